"""Help for a child: who has it, that it lasts, and what the child is asked."""

import json
from random import Random

import pytest

from cinquillo import Card, Match, Rules
from cinquillo.game.presets import PRESETS
from cinquillo.protocol.errors import Refusal
from cinquillo.service.ports.tables import Write
from cinquillo.table import child_help


def steps(state):
    return [player.child_help for player in state.seats if player]


def test_the_childrens_game_counts_to_ten_at_the_step_chosen(house):
    house.open("Leo", kind="child", child_help="ask")
    state = house.play_until(lambda state: state.you.legal_moves, "Leo")
    assert state.rules.ranks == (*"123456789", "10")
    assert steps(state) == ["ask", None, None, None]
    assert {prompt.move for prompt in state.you.prompts} == set(state.you.legal_moves)
    house.send("Leo", "set_child_help", player=1, child_help=None)
    assert steps(house.state("Leo"))[0] == "show"


def test_a_childrens_table_of_the_first_release_plays_on_with_its_own_deck(house):
    house.open("Leo", game="single")
    row, _ = house.run(house.store.tables.load(house.table))
    seating = json.loads(row.seating) | {"kind": "child"}
    for seat in seating["seats"]:
        del seat["child_help"]
    row = row._replace(version=row.version + 1, seating=json.dumps(seating))
    house.run(house.store.tables.save(Write(row.id, row.version, (), row)))
    house.restart()
    state = house.play_until(lambda state: state.you.prompts, "Leo")
    assert (state.kind, state.rules.family, steps(state)[0]) == ("child", "spanish", "show")
    assert house.finish_round("Leo").match.winners


def test_on_a_shared_device_only_the_childs_seat_is_prompted_even_after_a_restart(house):
    house.open("Ana", "Bea")
    house.send("Ana", "sit", name="Leo", same_device=True)
    house.send("Ana", "set_child_help", player=3, child_help="alone")
    house.send("Ana", "deal")
    house.restart()
    prompted = set()

    def note(state):
        assert not house.state("Bea").you.prompts
        assert not house.state("TV").you.prompts
        prompted.add((state.you.seat, bool(state.you.prompts)))
        return state.match.result

    house.play_until(note, "Ana", "Bea")
    assert prompted == {(0, False), (2, True), (None, False)}


def test_it_is_set_by_the_seats_own_device_or_the_host_and_waits_for_a_child_who_leaves(house):
    house.open("Ana", "Leo", "Bea")
    house.send("Leo", "set_child_help", player=2, child_help="show")
    house.send("Ana", "deal")
    house.send("Ana", "set_child_help", player=2, child_help="ask")
    for device, player, code in [
        ("Bea", 2, "host_only"),
        ("Ana", 4, "no_child_help"),
        ("Ana", 9, "no_such_player"),
    ]:
        with pytest.raises(Refusal, match=code):
            house.send(device, "set_child_help", player=player, child_help="alone")
    house.send("Leo", "leave")
    assert steps(house.state("Ana")) == [None] * 4
    house.restart()
    house.send("Leo", "ask", player=house.state("Leo").you.vacated[0])
    assert steps(house.state("Ana")) == [None, "ask", None, None]
    house.open("Ana", kind="tutorial")
    with pytest.raises(Refusal, match="no_child_help"):
        house.send("Ana", "set_child_help", player=1, child_help="show")


def views(rules):
    for seed in range(12):
        round, random = Match.new(rules, seed).round, Random(seed)
        while not round.is_over:
            yield round.view(round.turn)
            round = round.play(random.choice(round.legal_moves()))


def test_every_question_in_every_game_is_true_and_a_sota_is_never_counted():
    games = [*map(Rules.preset, PRESETS), Rules.preset(players=2), Rules.preset(anchor="leader")]
    kinds, sotas = set(), set()
    for view in (view for rules in games for view in views(rules)):
        prompts = child_help.prompts(view)
        cards = {move for move in view.legal_moves if isinstance(move, Card)}
        assert {prompt.move for prompt in prompts} == (cards or {"pass"})
        for kind, move, beside in (vars(prompt).values() for prompt in prompts):
            kinds.add(kind)
            if kind in ("after", "before", "higher", "lower"):
                gap = int(move[:-1]) - int(beside[:-1])
                assert beside in view.table
                assert beside.suit == move.suit
                assert {"after": gap == 1, "before": gap == -1, "higher": gap > 1, "lower": gap < -1}[kind]
            if kind == "open":  # so any card of that number will do
                assert {card for card in view.hand if card.rank == move.rank} <= cards
            if view.rules.deck == "spanish40" and move.startswith("10"):
                sotas.add(kind)
        if any(prompt.kind in ("after", "before") for prompt in prompts):
            assert prompts[0].kind in ("after", "before")
    assert kinds == {"after", "before", "higher", "lower", "open", "find", "lead", "pass", "draw", "bid"}
    assert sotas == {"find", "lead"}
