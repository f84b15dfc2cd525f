"""A correction or a merge shows everywhere, once, and can be undone."""

import asyncio
import json
from pathlib import Path

import pytest

from cinquillo.protocol.errors import Refusal
from cinquillo.protocol.groups import CorrectResult
from cinquillo.protocol.pads import NewPad, PadChange, PadRound, PadSeat, RemoveRound, WriteRound
from cinquillo.service.ports.documents import ResultRow
from tests.service.circle import Circle, imported
from tests.service.house import house_at


class Family(Circle):
    def __init__(self, house):
        super().__init__(house, "Ana", "Abuela", "Ramón")
        self.pads, self.changes = house.service.pads, 0

    def score(self, winner=0, game="classic", **round):
        """A match of one round between Abuela and Ramón."""
        self.changes += 1
        seats = [PadSeat(name=name) for name in ("Abuela", "Ramón")]
        wanted = NewPad(once=f"{self.changes:08}", seats=seats, group=self.id, game=game, house={"rounds": 1})
        return self.run(self.rewrite(self.run(self.pads.open("Ramón", wanted)), winner, **round))

    def rewrite(self, pad, winner, **round):
        self.changes += 1
        written = PadRound(dealer=0, out=[winner], **round or {"cards": [3 * winner, 3 - 3 * winner]})
        return self.pads.change(
            "Ramón",
            pad.id,
            PadChange(f"{self.changes:08}", pad.revision, WriteRound("write_round", 1, written)),
        )

    def pad(self, pad):
        return self.run(self.pads.state("Ramón", pad.id))

    def listed(self, browser="Ramón"):
        return self.run(self.house.service.pad_lists.of_device(self.device(browser))).pads

    def swap_points(self):
        (result,) = self.results()
        seats = [
            vars(seat) | {"total": other.total}
            for seat, other in zip(result.seats, result.seats[::-1], strict=True)
        ]
        self.send("Ana", "correct_result", result=result.id, seats=seats)

    def wins(self):
        return {name: line.wins for name, line in self.lines().items()}


@pytest.fixture
def family(house):
    return Family(house)


@pytest.mark.parametrize("match", [{}, {"game": "penalty", "faces": [[], [3, 4]]}], ids=["points", "penalty"])
def test_the_winner_follows_corrected_points_on_the_pad_too_until_it_is_undone(family, match):
    pad = family.score(**match)
    family.swap_points()
    (result,), shown = family.results(), family.pad(pad)
    assert (family.wins(), shown.winners, family.listed()[0].winners) == (
        {"Abuela": 0, "Ramón": 1},
        (1,),
        (1,),
    )
    assert (shown.totals, shown.correction.by) == (pad.totals[::-1], family.member("Ana"))
    with pytest.raises(Refusal, match="keeper_only"):
        family.send("Ramón", "undo_correction", result=result.id, correction=shown.correction.id)
    for _ in range(2):
        family.send("Ana", "undo_correction", result=result.id, correction=shown.correction.id)
    assert (family.wins(), family.pad(pad)) == ({"Abuela": 1, "Ramón": 0}, pad)
    assert [(each.undone, each.undone_by) for each in family.results()[0].corrections] == [
        (True, family.member("Ana"))
    ]


def test_places_that_a_keeper_means_stand_whatever_the_points(family):
    family.score()
    (result,) = family.results()
    seats = [vars(seat) | {"total": 10 * seat.place} for seat in result.seats]
    family.send("Ana", "correct_result", result=result.id, seats=seats, placed=True)
    assert family.wins() == {"Abuela": 1, "Ramón": 0}


def test_undoing_a_correction_gives_what_the_pad_says_by_then(family):
    pad = family.score()
    family.send("Ana", "correct_result", result=pad.result, void=True)
    pad = family.run(family.rewrite(pad, 1))
    assert (family.wins(), pad.correction.void) == ({}, True)
    family.send("Ana", "undo_correction", result=pad.result, correction=pad.correction.id)
    assert family.wins() == {"Abuela": 0, "Ramón": 1}


def test_a_void_sent_while_the_pad_is_corrected_is_never_lost(location):
    with house_at(location) as house:
        family = Family(house)

        async def void(pad, delay):
            for _ in range(delay):
                await house.store.results.ledger("")
            await house.service.membership.command(
                "Ana", family.id, CorrectResult("correct_result", pad.result, void=True)
            )

        async def together(pad, delay):
            await asyncio.gather(family.rewrite(pad, 1), void(pad, delay))

        for delay in range(6):
            house.run(together(family.score(), delay))
        assert [(each.void, each.seats[1].place) for each in family.results()] == [(True, 1)] * 6


def test_a_result_leads_to_its_pad_or_its_table_while_they_are_there(house, family):
    pad = family.score()
    table = house.open("Ana", "Ramón", group=family.id, game="single")
    house.send("Ana", "deal")
    house.finish_round("Ana", "Ramón")

    def sources():
        page = house.run(house.service.group_results.latest("Ana", family.id))
        return [(page.sources[each.id].pad, page.sources[each.id].table) for each in page.results]

    assert sources() == [(None, table), (pad.id, None)]
    house.run(family.pads.delete("Ana", pad.id))
    assert (sources()[1], family.lines()["Abuela"].wins, family.listed()) == ((None, None), 1, [])


def test_a_pad_shows_its_members_present_names(family):
    pad = family.score()
    family.send("Ana", "edit_member", member=family.member("Ramón"), name="Moncho", avatar="bull")
    assert [seat.name for seat in family.pad(pad).seats] == family.listed()[0].names == ["Abuela", "Moncho"]
    assert family.pad(pad).digest != pad.digest


def test_a_merge_keeps_the_matches_in_which_the_two_met_and_is_undone_whole(family):
    family.score()
    ramon, key = family.member("Ramón"), family.about("Ramón", "personal_link", "Ramón").personal_key
    family.about("Ana", "make_keeper", "Ramón")
    before = family.lines(), family.state().members
    family.about("Ana", "merge_members", "Ramón", into=family.member("Abuela"))
    assert {name: (line.played, line.wins) for name, line in family.lines().items()} == {"Abuela": (1, 1)}
    assert len(family.listed("Abuela")) == 1
    assert family.listed("Abuela") == family.listed("Ramón")
    assert [(each.member, each.name) for each in family.state().merges] == [(ramon, "Ramón")]
    for _ in range(2):
        family.send("Ana", "undo_merge", member=ramon)
    assert (family.lines(), family.state().members) == before
    assert (family.state("Ramón").me, family.door("new", key=key).name, family.state("Abuela").newcomers) == (
        ramon,
        "Ramón",
        [],
    )


def test_standings_follow_the_order_of_playing_and_not_of_storing(house):
    matches, books = [(["Ana", "Luis"], 3), (["Luis", "Ana"], 2), (["Ana", "Luis"], 1)], []
    for name, order in {"In order": (0, 1, 2), "Late": (0, 2, 1)}.items():
        circle = Circle(house, "Ana", "Luis", name=name)
        for number in order:
            circle.write(matches[number][0], days_ago=matches[number][1])
            circle.standings()
        books.append(([line.rating for line in circle.lines().values()], circle.standings().feats))
        assert [result.seats[0].name for result in circle.results()] == ["Ana", "Luis", "Ana"]
    assert books[0] == books[1] == (books[0][0], [])


def test_a_leaver_takes_their_seats_place_but_never_a_win(house):
    circle, places = Circle(house, "Ana", "Luis"), []
    for seed in range(6):
        house.open("Ana", "Luis", group=circle.id, game="single", house={"players": 2}, seed=seed)
        house.send("Ana", "deal")
        house.send("Luis", "leave")
        house.finish_round("Ana")
        places += [seat.place for seat in circle.results()[0].seats if seat.left and seat.name == "Luis"]
    lines = circle.lines()
    assert (sorted(set(places)), lines["Luis"].played, lines["Luis"].wins) == ([1, 2], 6, 0)
    assert (lines["Ana"].wins, lines["Luis"].rating < 1000) == (places.count(2), True)


def test_a_copy_on_the_same_server_goes_back_into_the_original_without_doubling(house, family):
    pad = family.score()
    copy, _ = imported(house, family.export(), "Ramón", device="elsewhere")
    (theirs,) = house.run(house.service.pad_lists.of_device("elsewhere")).pads
    written = WriteRound("write_round", 1, PadRound(dealer=0, out=[1], cards=[5, 0]))
    house.run(family.pads.change("elsewhere", theirs.id, PadChange("in the copy", 0, written)))
    _, reports = imported(house, copy.export())
    assert (theirs.id != pad.id, reports["pads"].updated, len(family.export()["pads"])) == (True, 1, 1)
    assert (family.pad(pad).winners, family.wins()) == ((1,), {"Abuela": 0, "Ramón": 1})
    family.run(family.rewrite(family.pad(pad), 0))
    house.run(family.pads.change("elsewhere", theirs.id, PadChange("and again", 1, written)))
    imported(house, copy.export())
    assert (len(family.pad(pad).others), sum(family.wins().values())) == (1, 1)


def test_release_1_1s_doubled_pads_become_one_and_its_correction_can_be_undone(anywhere):
    sample = json.loads((Path(__file__).parents[1] / "data/group-1.json").read_text("utf-8"))
    kept = json.loads((Path(__file__).parents[1] / "data/stored-group-1.json").read_text("utf-8"))
    group, store = kept["documents"][0], anywhere.store
    anywhere.run(store.documents.save("group", group["id"], 1, json.dumps(group["value"]), ["Ana"], ()))
    result = kept["results"][0] | {"void": True, "corrected": True}
    pad = sample["pads"][0] | {"result": result["id"], "ended_ms": result["played_ms"]}
    pad |= {"house": {"players": 2, "rounds": 1}, "rounds": [{"dealer": 0, "out": [0], "cards": [0, 3]}]}
    pad |= {"group": group["id"], "devices": ["Ana"], "revision": 3, "done": []}
    for id in (pad["id"], "f" * 16):
        keys = ["device:Ana", f"group:{group['id']}"]
        anywhere.run(store.documents.save("pad", id, 1, json.dumps(pad | {"id": id}), keys, ()))
    anywhere.run(store.results.save([ResultRow(group["id"], result["id"], json.dumps(result))]))
    circle = Circle(anywhere, id=group["id"])
    assert [each.winners for each in anywhere.run(anywhere.service.pad_lists.of_device("Ana")).pads] == [()]
    circle.send(
        "Ana", "undo_correction", result=result["id"], correction=circle.results()[0].corrections[0].id
    )
    assert sum(line.wins for line in circle.lines().values()) == 1


@pytest.mark.parametrize(("device", "name"), [("Luis", "Zorro"), ("Visitor", "Visitor"), ("Luis", "Luis")])
def test_a_leaver_keeps_the_result_if_a_guest_takes_their_seat_and_only_for_that_match(house, device, name):
    circle = Circle(house, "Ana", "Luis")
    house.open("Ana", "Luis", group=circle.id, game="single", house={"players": 2})
    house.send("Ana", "deal")
    house.send("Luis", "leave")
    house.send("Luis", "leave")  # The second time gives up the seat that was kept for him.
    house.connect(device)
    house.send(device, "ask", name=name, player=next(p.id for p in house.state("Ana").seats if p.was))
    house.send("Ana", "answer", ask=house.state("Ana").asks[0].id, allow=True)
    house.restart()
    house.connect("Ana", device)
    house.finish_round("Ana", device)
    assert {(seat.name, seat.left) for seat in circle.results()[0].seats} == {
        ("Ana", False),
        ("Luis", name != "Luis"),
    }
    house.wait(1)
    house.send("Ana", "deal")
    house.finish_round("Ana", device)
    assert {(seat.name, seat.left) for seat in circle.results()[0].seats} == {("Ana", False), (name, False)}


def test_a_keeper_who_merges_themselves_into_someone_else_can_undo_it(family):
    ana, before = family.member("Ana"), family.state().members
    family.about("Ana", "merge_members", "Ana", into=family.member("Abuela"))
    family.send("Ana", "undo_merge", member=ana)
    assert (family.state().me, [each in family.state().members for each in before]) == (ana, [True] * 3)


def test_a_keeper_can_count_a_pad_that_was_reopened_and_never_finished(family):
    pad = family.score()
    taken_back = PadChange("taken back", pad.revision, RemoveRound("remove_round", 1))
    family.run(family.pads.change("Ramón", pad.id, taken_back))
    (result,) = family.results()
    family.send("Ana", "correct_result", result=result.id, seats=[*map(vars, result.seats)], placed=True)
    assert (result.void, family.results()[0].void) == (True, False)


def test_a_correction_of_points_can_be_undone_after_a_void_was_lifted(family):
    family.score()
    family.swap_points()
    (result,) = family.results()
    for void in (True, False):
        family.send("Ana", "correct_result", result=result.id, void=void)
    assert family.wins() == {"Abuela": 0, "Ramón": 1}
    family.send("Ana", "undo_correction", result=result.id, correction=result.corrections[0].id)
    assert family.wins() == {"Abuela": 1, "Ramón": 0}


def test_a_leaver_keeps_the_result_if_another_member_takes_their_seat(house):
    circle = Circle(house, "Ana", "Luis", "Eva")
    house.open("Ana", "Luis", group=circle.id, game="single", house={"players": 2})
    house.send("Ana", "deal")
    house.send("Luis", "leave")
    house.send("Luis", "leave")  # The second time gives up the seat that was kept for him.
    house.connect("Eva")
    house.send("Eva", "ask", name="Eva", player=next(p.id for p in house.state("Ana").seats if p.was))
    house.send("Ana", "answer", ask=house.state("Ana").asks[0].id, allow=True)
    house.finish_round("Ana", "Eva")
    assert {(seat.name, seat.left) for seat in circle.results()[0].seats} == {("Ana", False), ("Luis", True)}
