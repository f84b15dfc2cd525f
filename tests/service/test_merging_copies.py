"""Copies of a group that exchange exports in any order, repeated or cut short, all end alike."""

import json
from collections import Counter
from contextlib import suppress
from random import Random

import pytest

from cinquillo.device.storage import MemoryStorage
from cinquillo.device.store import DeviceStore
from cinquillo.protocol.errors import Refusal
from cinquillo.protocol.groups import GroupBatch, GroupImport
from cinquillo.protocol.pads import NewPad, PadChange, PadSeat
from cinquillo.protocol.tournaments import NewTournament, TournamentCommand
from cinquillo.protocol.validation import adapter, read_or_refusal
from tests.service.circle import Circle, imported
from tests.service.house import DAY, House

NAMES = ["Luis", "Eva", "Pau", "Sol", "Teo", "Mar"]
PARTS = ("results", "pads", "tournaments")


class Copy:
    """One copy of the group, on which Ana makes changes at random. Each copy's clock is wrong by months."""

    def __init__(self, circle, random, favourite):
        self.favourite = favourite
        self.circle, self.house, self.random = circle, circle.house, random
        self.house.random.seed(random.random())
        self.house.wait(random.randrange(200) * DAY)

    def change(self):
        acts = [getattr(self, name) for name in dir(self) if name.startswith("do_")]
        acts += [act for act in acts if self.favourite in act.__name__] * 3
        self.house.wait(self.random.randrange(2) * 3600)
        with suppress(Refusal, IndexError):  # IndexError: there is nothing of that kind to pick
            self.random.choice(acts)()

    def send(self, type, **fields):
        return self.circle.send("Ana", type, **fields)

    def members(self, count=1):
        present = [member for member in self.circle.state().members if not member.removed]
        return self.random.sample(present, min(count, len(present))) * count

    def pad(self):
        ids = [pad["id"] for pad in self.circle.export()["pads"]]
        return self.house.run(self.house.service.pads.state("Ana", self.random.choice(ids)))

    def write(self, pad, **change):
        asked = {"once": self.random.randbytes(6).hex(), "revision": pad.revision, "change": change}
        return self.house.run(
            self.house.service.pads.change("Ana", pad.id, adapter(PadChange).validate_python(asked))
        )

    def a_round(self):
        out = self.random.randrange(2)
        return {
            "dealer": 0,
            "out": [out],
            "cards": [0 if seat == out else self.random.randint(1, 9) for seat in (0, 1)],
        }

    def do_add_member(self):
        self.send("add_member", name=self.random.choice(NAMES))

    def do_rename(self):
        self.send("edit_member", member=self.members()[0].id, name=self.random.choice(NAMES), avatar="owl")

    def do_remove(self):
        self.send("remove_member", member=self.members()[0].id)

    def do_merge(self):
        one, other, *_ = self.members(2)
        self.send("merge_members", member=one.id, into=other.id)

    def do_undo_merge(self):
        self.send("undo_merge", member=self.random.choice(self.circle.state().merges).member)

    def do_set_group(self):
        self.send(
            "set_group",
            **self.random.choice(
                [
                    {"name": self.random.choice(NAMES)},
                    {"season_month": self.random.randint(1, 12)},
                    {"game": "fantan"},
                ]
            ),
        )

    def do_play_on_a_screen(self):
        self.circle.random = self.random
        names = list(dict.fromkeys(member.name for member in self.members(2)))
        self.circle.write([names[0], names[1]], days_ago=self.random.randrange(9))

    def do_open_pad(self):
        seats = [PadSeat(name=member.name, member=member.id) for member in self.members(2)[:2]]
        wanted = NewPad(
            once=self.random.randbytes(6).hex(), seats=seats, group=self.circle.id, house={"rounds": 2}
        )
        pad = self.house.run(self.house.service.pads.open("Ana", wanted))
        for number in range(1, self.random.randint(1, 3)):
            pad = self.write(pad, type="write_round", number=number, round=self.a_round())

    def do_write_or_correct_a_round(self):
        pad = self.pad()
        self.write(
            pad, type="write_round", number=self.random.randint(1, len(pad.lines) + 1), round=self.a_round()
        )

    def do_take_back_a_round(self):
        self.write(self.pad(), type="remove_round", number=1)

    def do_choose_a_version(self):
        pad = self.pad()
        self.write(pad, type="choose_version", version=self.random.choice([None, *pad.others]))

    def do_delete_pad(self):
        self.house.run(self.house.service.pads.delete("Ana", self.pad().id))

    def do_correct(self):
        result = self.random.choice(self.circle.results())
        seats = [vars(seat) | {"total": self.random.randrange(40)} for seat in result.seats]
        self.send(
            "correct_result", result=result.id, **self.random.choice([{"void": True}, {"seats": seats}])
        )

    def do_undo_a_correction(self):
        result, made = self.random.choice([(r, c) for r in self.circle.results() for c in r.corrections])
        self.send("undo_correction", result=result.id, correction=made.id)

    def cup(self):
        id = self.random.choice(self.circle.state().tournaments).id
        return self.house.run(self.house.service.tournaments.state("Ana", id))

    def tell(self, cup, type, device="Ana", **fields):
        command = adapter(TournamentCommand).validate_python({"type": type, **fields})
        return self.house.run(self.house.service.tournaments.command(device, cup.id, command))

    def do_start_a_tournament(self):
        if len(self.circle.state().tournaments) < 2:
            medium, once = self.random.choice(["pads", "pads", "screens"]), self.random.randbytes(6).hex()
            wanted = NewTournament(group=self.circle.id, once=once, medium=medium, size=2, rounds=3, hands=1)
            cup = self.house.run(self.house.service.tournaments.create("Ana", wanted))
            for name in self.random.sample(NAMES, 5):
                self.enter(cup, name)

    def enter(self, cup, name):
        self.tell(cup, *(["add"] if cup.plan.medium == "pads" else ["enter", name]), name=name)

    def do_change_a_tournaments_entrants(self):
        cup = self.cup()
        if (type := self.random.choice(["enter", "remove", "bring_back"])) == "enter":
            self.enter(cup, self.random.choice(NAMES))
        else:
            self.tell(cup, type, entrant=self.random.choice(cup.entrants).id)

    def do_play_in_a_tournament(self):
        if (cup := self.cup()).stage != "playing":
            cup = self.tell(cup, "deal", round=cup.round + 1)
        for table in cup.tables:
            if table.status != "playing" or self.random.random() < 0.2:
                continue
            if cup.plan.medium == "screens" or table.elsewhere:
                self.tell(
                    cup, "leave_out" if table.elsewhere else "finish", round=cup.round, table=table.number
                )
            else:
                pad = self.house.run(self.house.service.pads.state("Ana", table.id))
                cards = self.random.sample(range(len(pad.seats)), len(pad.seats))
                played = {"dealer": 0, "out": [cards.index(0)], "cards": cards}
                self.write(pad, type="write_round", number=1, round=played)

    def do_leave_out_or_put_back_a_tournaments_table(self):
        cup = self.cup()
        table = self.random.choice(cup.tables)
        self.tell(cup, "put_back" if table.may_put_back else "leave_out", round=cup.round, table=table.number)

    def do_end_or_delete_a_cup(self):
        cup = self.cup()
        if (luck := self.random.random()) < 0.3:
            self.tell(cup, "end", round=cup.round)
        elif luck < 0.6:
            self.house.run(self.house.service.tournaments.delete("Ana", cup.id))

    def do_swap_seats(self):
        result = self.random.choice(self.circle.results())
        pairs = zip(result.seats, reversed(result.seats), strict=True)
        seats = [vars(seat) | {"member": other.member, "name": other.name} for seat, other in pairs]
        self.send("correct_result", result=result.id, seats=seats)

    def cups(self):
        """Each tournament as its page shows it, after checking that the group's page agrees."""
        shown = []
        for listed in self.circle.state().tournaments:
            cup = self.house.run(self.house.service.tournaments.state("Ana", listed.id))
            names = {entrant.id: entrant.name for entrant in cup.entrants}
            lines = sorted((each.place, names[each.entrant], each.points) for each in cup.standings)
            winners = [name for place, name, _ in lines if place == 1 and cup.stage == "over"]
            assert (listed.stage, sorted(listed.winners)) == (cup.stage, winners)
            shown.append((cup.stage, cup.round, sorted(names.values()), lines))
        return sorted(shown)

    def take(self, saved, *, cut_short=False):
        copies, run = self.house.service.group_copies, self.house.run
        assert (
            run(copies.begin("Ana", adapter(GroupImport).validate_python({"group": saved["group"]}))).id
            == self.circle.id
        )
        for part in self.random.sample(PARTS, self.random.randrange(4) if cut_short else 3):
            items = self.random.sample(
                saved[part], self.random.randint(0, len(saved[part])) if cut_short else len(saved[part])
            )
            assert (
                run(copies.add("Ana", self.circle.id, GroupBatch(part, items), read_or_refusal)).refused == []
            )

    def book(self):
        """All that must be the same in every copy. Ids of pads, and who is a keeper, are each copy's own."""
        saved = self.circle.export()
        members = saved["group"].pop("members") + saved["group"].pop("absorbed")
        lists = {
            "members": [member | {"keeper": None} for member in members],
            "pads": [pad | {"id": None, "back": None} for pad in saved["pads"]],
            "results": saved["results"],
            "tournaments": saved["tournaments"],
        }
        standings = self.circle.standings(member=min(member["id"] for member in members))
        ordered = {
            name: sorted(json.dumps(each, sort_keys=True) for each in some) for name, some in lists.items()
        }
        return (
            saved["group"]
            | ordered
            | {"standings": (standings.standings, standings.rivalries, standings.feats), "cups": self.cups()}
        )


def recount(saved):
    """Matches played and won, and the longest run of wins, from an export alone."""
    present = {member["id"] for member in saved["group"]["members"] if not member["removed"]}
    played, wins, run, longest = Counter(), Counter(), Counter(), 0
    for result in sorted(saved["results"], key=lambda result: (result["played_ms"], result["id"])):
        best = {}
        for seat in result["seats"] if not (result["void"] or result["friendly"]) else ():
            member = saved["group"]["merged"].get(seat["member"], seat["member"])
            best[member] = min(best.get(member, seat), seat, key=lambda each: each["place"])
        for member in present.intersection(best):
            played[member] += 1
            won = best[member]["place"] == 1 and not best[member]["left"]
            wins[member] += won
            run[member] = run[member] + 1 if won else 0
            longest = max(longest, run[member])
    return {member: (played[member], wins[member]) for member in played}, longest if longest > 1 else None


def check_standings(copy):
    copy.cups()
    standings = copy.circle.standings()
    run = next((feat.figure for feat in standings.feats if feat.kind == "run"), None)
    lines = {line.member: (line.played, line.wins) for line in standings.standings}
    assert (lines, run) == recount(copy.circle.export())


def play_out(house, seed, favourite="pad", steps=90):
    random, original = Random(seed), Circle(house)
    for name in NAMES[:3]:
        original.send("Ana", "add_member", name=name)
    elsewhere = (House(DeviceStore(MemoryStorage()), house.run) for _ in range(random.randint(1, 2)))
    circles = [original, *(imported(each, original.export())[0] for each in elsewhere)]
    copies, files = [Copy(circle, random, favourite) for circle in circles], [original.export()]
    for _ in range(steps):
        copy, luck = random.choice(copies), random.random()
        if luck < 0.7:
            copy.change()
        elif luck < 0.82:
            files.append(copy.circle.export())
        else:
            copy.take(random.choice(files[-3:] if luck < 0.95 else files), cut_short=random.random() < 0.4)
            check_standings(copy)
    # Taking a file may itself make a change, such as merging two namesakes, so the exchange goes on until
    # a whole turn changes nothing.
    for _ in range(5):
        before = [copy.book() for copy in copies]
        for giver, taker in random.sample([(a, b) for a in copies for b in copies], len(copies) ** 2):
            taker.take(giver.circle.export())
        if before == [copy.book() for copy in copies]:
            break
    assert all(copy.book() == before[0] for copy in copies)
    for copy in copies:
        check_standings(copy)
    copies[0].take(files[0])
    assert copies[0].book() == before[0]


@pytest.mark.parametrize("seed", range(2))
@pytest.mark.parametrize("favourite", ["pad", "tournament"])
def test_all_copies_end_with_the_same_book_and_it_adds_up(house, seed, favourite, monkeypatch):
    monkeypatch.setattr("cinquillo.groups.tournaments.seating.EFFORT", 1)
    play_out(house, seed, favourite)
