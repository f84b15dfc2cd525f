"""Any commands from several devices, with time passing, pages closing and the service restarting."""

import re
from collections import Counter
from contextlib import suppress
from random import Random

import pytest

from cinquillo.game.errors import GameError
from cinquillo.protocol.errors import Refusal, StoreError
from cinquillo.protocol.replies import Link
from cinquillo.protocol.state import State
from cinquillo.protocol.validation import adapter

DEVICES = ["Ana", "Bea", "Tablet", "Phone"]
NAMES = ["Ana", "Bea", "Carlos", "Dora", "Eva", "Lola"]
GAMES = ["single", "pujas", "cabron", "parejas", "fantan", "penalty"]
STEPS = 250


class Evening:
    """Knows, by its own reckoning, which devices may be in someone else's hands."""

    def __init__(self, house, seed, **options):
        self.house, self.random, self.keys, self.done = house, Random(seed), ["none"], Counter()
        self.handed_round = set()
        house.open("Ana", "Bea", seed=seed, game=GAMES[seed % len(GAMES)], pace="fast", **options)
        for name in NAMES[2 : 2 + seed % 3]:
            house.send("Tablet", "sit", name=name, same_device=True)
        self.note("Ana", "")

    @property
    def table(self):
        return self.house.run(self.house.service.tables.table(self.house.table, "Ana"))

    def any_command(self, device):
        pick, state = self.random.choice, self.house.state(device)
        ids = [player.id for player in state.seats if player] or [0]
        whose = {"player": pick([None, *ids])}
        if state.you.legal_moves and self.random.random() < 0.6:
            return "play", {"move": pick(state.you.legal_moves)}
        commands = {
            "play": {"move": pick(["5o", "pass", "bid 2"])},
            "take_back": {"to": 0},
            "sit": {"name": pick(NAMES), "same_device": pick([True, False])},
            "ask": {
                "player": pick(state.you.vacated or [None, *ids]),
                "name": pick(NAMES),
                "same_device": pick([True, False]),
            },
            "answer": {
                "ask": pick([ask.id for ask in state.asks] or [0]),
                "allow": pick([True, True, False]),
            },
            "use_link": {"key": pick(self.keys[-2:])},
            "say": {"phrase": "hello"},
            "set_child_help": {"player": pick(ids), "child_help": pick(["ask", "show", None])},
            "add_bot": {"seat": pick(range(6))},
            "swap": {"seats": [pick(range(5)), pick(range(5))]},
            "set_rules": {"game": pick(GAMES), "house": {"players": pick([2, 4, 6])}},
            "set_seats": {"count": pick(range(1, 8))},
            "set_options": {"turn_seconds": pick([0, 20])},
            **{kind: {"player": pick(ids)} for kind in ("remove", "cover")},
            **dict.fromkeys(("leave", "back", "new_link", "keep_seat", "its_me"), whose),
            **{kind: {} for kind in ("deal", "ready", "skip", "end_match", "withdraw", "noted")},
        }
        kind = pick([*commands, "deal", "ready", "ask", "answer", "answer"])
        return kind, commands[kind]

    def act(self):
        device, luck = self.random.choice(DEVICES), self.random.random()
        if luck < 0.03:
            before = self.table
            self.house.restart()
            assert self.table == before
        elif luck < 0.08:
            self.house.disconnect(device)
        elif luck < 0.2:
            self.house.wait(self.random.choice([0.6, 2, 11, 25, 100]))
        else:
            kind, fields = self.any_command(device)
            before = self.table
            try:
                answer = self.house.send(device, kind, **fields)
            except (Refusal, GameError) as error:
                assert not isinstance(error, StoreError)
                assert kind == "answer" or self.table == before  # an answer waits, and bots play meanwhile
            else:
                self.keys += [answer.key] if isinstance(answer, Link) else []
                self.note(device, kind)
                if kind != "answer":
                    self.check_nobody_is_unseated_silently(before, device)

    def check_nobody_is_unseated_silently(self, before, actor):
        """Nor does anyone lose a seat to a guest in it."""
        table = self.table
        for person in before.people:
            still = [d for now in table.people if now.name == person.name for d in now.devices]
            if actor in person.guests:
                assert set(person.own_devices) <= set(still)
            for device in set(person.devices) - {actor, *still}:
                (listed,) = (t for t in self.home(device).tables if t.id == table.id)
                assert listed.unseated.name == person.name

    def home(self, device):
        return self.house.run(self.house.service.profile.me(device))

    def note(self, device, kind):
        self.done[kind] += 1
        table = self.table
        for each in DEVICES:
            held = len(table.held_by(each))
            if held > 1:
                self.handed_round.add(each)
            elif not (held and table.match) or (kind == "play" and each == device):
                self.handed_round.discard(each)

    def check_hidden_cards(self):
        table = self.table
        for device, page in self.house.pages.items():
            state, may_see = page.state(), set()
            if match := table.match:
                view = match.view(0)
                may_see = {*view.table, *view.open_places, *sum(view.dead, ()), *(s.card for s in view.sales)}
                may_see |= {view.auction.card} if view.auction else set()
                may_see |= {move for round in match.past_rounds if table.leisure for _, move in round.history}
                for player, hand in zip(table.seats, match.round.hands, strict=True):
                    playing = player == table.to_move() and not player.covered and state.you.shared
                    if view.is_over or (
                        device in player.devices and (playing or device not in self.handed_round)
                    ):
                        may_see.update(hand)
            sent = adapter(State).dump_json(state).decode()
            assert set(re.findall(r'"((?:\d+|[AJQK])[ocebdhs])"', sent)) <= may_see, device
            assert all(
                ask.player in (None, *(p.id for p in table.players)) and table.people for ask in state.asks
            )

    def check_it_can_go_on(self):
        """Whoever is still there, or a newcomer, gets the table two steps further."""
        house, goal = self.house, self.table.step + 2
        for _ in range(8):
            for device in [person.devices[0] for person in self.table.people] or ["Newcomer"]:
                state = house.state(device)
                tries = [("play", {"move": move}) for move in state.you.legal_moves[:1]]
                tries += [("seen", {"step": state.step}), ("ready", {}), ("deal", {})]
                tries += [("sit", {"name": "Sister", "same_device": True})] if state.leisure else []
                if not state.you.seats:
                    bots = [player for player in state.seats if player]
                    tries = [
                        ("sit", {"name": "New"}),
                        *(("ask", {"player": bot.id, "name": bot.was or "New"}) for bot in bots),
                    ]
                for kind, fields in tries:
                    with suppress(Refusal, GameError):
                        house.send(device, kind, **fields)
            house.wait(1)
            if self.table.step >= goal:
                return
        raise AssertionError("the table is stuck")

    def spend(self):
        for _ in range(STEPS):
            self.act()
            self.check_hidden_cards()
        self.check_it_can_go_on()
        return self.done


@pytest.mark.parametrize(("seed", "options"), [(1, {"auto_play": "cards"}), (4, {"leisure": True})])
def test_the_same_holds_where_moves_are_made_for_people(house, seed, options):
    assert Evening(house, seed, **options).spend()["play"]


@pytest.mark.parametrize("first_seed", [0, 6])
def test_no_hand_is_shown_no_table_is_stuck_and_every_restart_finds_the_same_table(house, first_seed):
    done = Counter()
    for seed in range(first_seed, first_seed + 6):
        done += Evening(house, seed).spend()
        house.restart()
    assert {"play", "sit", "ask", "answer", "use_link", "remove", "cover", "leave", "deal", "ready"} <= set(
        done
    )
