"""A tournament agrees with its group's results and members, and with the other copies of its group."""

import json
from copy import copy
from dataclasses import replace
from pathlib import Path

import pytest

from cinquillo.device.storage import MemoryStorage
from cinquillo.device.store import DeviceStore
from cinquillo.protocol.tournaments import MAX_TOURNAMENTS
from tests.service.circle import imported
from tests.service.house import House, refusal
from tests.service.test_tournaments import GROUP, Cup, won_by, write_on

DATA = Path(__file__).parents[1] / "data"


def on_pads(house, count=2, **plan):
    cup = Cup(house, count, medium="pads", **plan)
    cup.send("Profe", "deal", round=1)
    return cup


def points(cup):
    state = cup.state()
    names = {entrant.id: entrant.name for entrant in state.entrants}
    return {names[each.entrant]: each.points for each in state.standings}


def wins(cup):
    return {name: line.wins for name, line in cup.circle.lines().items()}


def elsewhere(cup, saved=None):
    """The same tournament in a new copy of its group."""
    other = copy(cup)
    other.house = House(DeviceStore(MemoryStorage()), cup.house.run)
    other.house.random.seed(2)
    other.circle, _ = imported(other.house, saved or cup.circle.export(), "Profe")
    other.id = other.listed().id
    return other


def take(cup, saved):
    report = imported(cup.house, saved, "Profe")[1]["tournaments"]
    return report.added, report.updated, [each.error.code for each in report.refused]


@pytest.mark.parametrize("medium", ["pads", "screens"])
@pytest.mark.parametrize("kind", ["seats", "points", "void"])
def test_a_correction_and_its_undoing_move_the_standings_and_the_listed_winner(house, medium, kind):
    cup = Cup(house, 2, medium=medium, rounds=1)
    cup.send("Profe", "deal", round=1)
    write_on(cup, 1, won_by(0)) if medium == "pads" else cup.finish_all()
    (result,), before = cup.circle.results(), points(cup)
    winner, loser = sorted(before, key=before.get, reverse=True)
    assert cup.listed().winners == [winner]
    swapped = ("member", "name") if kind == "seats" else ("total",)
    pairs = zip(result.seats, reversed(result.seats), strict=True)
    seats = [vars(seat) | {name: getattr(other, name) for name in swapped} for seat, other in pairs]
    asked = {"void": True} if kind == "void" else {"seats": seats}
    cup.circle.send("Profe", "correct_result", result=result.id, **asked)
    house.restart()
    assert set(cup.listed().winners) == ({winner, loser} if kind == "void" else {loser})
    assert points(cup) == ({winner: 50, loser: 50} if kind == "void" else {winner: 0, loser: 100})
    made = cup.circle.results()[0].corrections[0].id
    cup.circle.send("Profe", "undo_correction", result=result.id, correction=made)
    assert (cup.listed().winners, points(cup)) == ([winner], before)


def test_the_groups_page_follows_a_pad_while_nobody_looks_at_the_tournament(house):
    cup = on_pads(house, rounds=1)
    people, pad = cup.people(1), cup.state().tables[0].id
    state = cup.state()
    cup.state = lambda: state
    for seat in (0, 1):
        write_on(cup, 1, won_by(seat))
        assert cup.listed().winners == [people[seat]]
    (source,) = house.run(house.service.group_results.latest("Profe", GROUP)).sources.values()
    assert (source.pad, source.tournament) == (pad, cup.id)


def test_the_groups_page_reads_no_tournament_that_has_not_changed(house, monkeypatch):
    cup, kinds, get = on_pads(house, rounds=1), [], house.store.documents.get
    write_on(cup, 1, won_by(0))
    listed = cup.listed()
    house.restart()
    monkeypatch.setattr(house.store.documents, "get", lambda kind, id: kinds.append(kind) or get(kind, id))
    assert (cup.listed(), "group" in kinds, "tournament" in kinds) == (listed, True, False)


def test_an_entrant_has_the_members_present_name_and_is_listed_once_after_a_merge(house):
    cup = on_pads(house, 4)
    for table in (1, 2):
        write_on(cup, table, won_by(0))
    (winner, _), (_, loser) = cup.people(1), cup.people(2)
    ids = {name: cup.circle.member(name) for name in (winner, loser)}
    cup.circle.send("Profe", "edit_member", member=ids[winner], name="Abuela", avatar="owl")
    assert ("Abuela", "owl") in [(each.name, each.avatar) for each in cup.state().entrants]
    assert refusal(cup.send, "Profe", "add", name="Abuela") == "entrant_name_taken"
    before = points(cup)
    cup.circle.send("Profe", "merge_members", member=ids[winner], into=ids[loser])
    assert (points(cup)[loser], len(cup.state().entrants), cup.listed().entrants) == (100, 3, 3)
    cup.circle.send("Profe", "undo_merge", member=ids[winner])
    assert points(cup) == before
    cup.circle.send("Profe", "merge_members", member=ids[winner], into=ids[loser])
    state = cup.send("Profe", "deal", round=2)
    assert sum(len(table.seats) for table in state.tables) + len(state.resting) == 3


@pytest.mark.parametrize("medium", ["pads", "screens"])
def test_a_table_that_is_left_out_counts_nowhere_until_it_is_put_back(house, medium):
    cup = Cup(house, 2, medium=medium)
    cup.send("Profe", "deal", round=1)
    assert cup.send("Profe", "leave_out", round=1, table=1).tables[0].may_put_back
    write_on(cup, 1, won_by(0)) if medium == "pads" else cup.play(1)
    assert (set(points(cup).values()), wins(cup)) == ({50}, {})
    cup.send("Profe", "deal", round=2)
    assert refusal(cup.send, "Ana", "put_back", round=1, table=1) == "organiser_only"
    for _ in range(2):
        cup.send("Profe", "put_back", round=1, table=1)
    assert sorted(points(cup).values()) == [0, 100]
    assert wins(cup) == {name: score // 100 for name, score in points(cup).items()}


def test_a_table_of_the_same_cards_is_not_put_back_once_the_hands_have_shown(house):
    cup = Cup(house, 4, medium="same_cards")
    cup.send("Profe", "deal", round=1)
    assert cup.send("Profe", "leave_out", round=1, table=1).tables[0].may_put_back
    assert not cup.send("Profe", "finish", round=1, table=2).tables[0].may_put_back
    assert refusal(cup.send, "Profe", "put_back", round=1, table=1) == "stale"


def test_a_table_of_real_cards_plays_on_without_someone_who_leaves_after_seating(house):
    cup = on_pads(house, 3, size=3)

    def on_pad():
        return {
            seat.name for seat in house.run(house.service.pads.state("Profe", cup.state().tables[0].id)).seats
        }

    cup.send("Ana", "leave")
    assert on_pad() == {"Blas", "Cris"}
    cup.send("Ana", "enter", name="Ana")
    assert on_pad() == {"Ana", "Blas", "Cris"}
    cup.send("Profe", "remove", entrant=cup.state("Cris").you)
    write_on(cup, 1, won_by(0))
    assert points(cup) == dict(zip(cup.people(1), (100, 0), strict=True))
    cup.send("Profe", "deal", round=2)
    assert cup.send("Ana", "leave").tables[0].status == "left_out"


def test_earlier_pads_are_reached_by_an_organiser_and_by_their_own_players(house):
    cup = on_pads(house, 4)
    pads, player = [table.id for table in cup.state().tables], cup.people(2)[0]
    for table in (1, 2):
        write_on(cup, table, won_by(0))
    cup.send("Profe", "deal", round=2)
    seen = {who: [table.id for table in cup.state(who).earlier[0]] for who in ("Profe", player, "stranger")}
    assert seen == {"Profe": pads, player: pads[1:], "stranger": []}
    assert house.run(house.service.pads.state(player, pads[1])).winners


def test_an_unfinished_tournament_goes_on_in_a_copy_and_comes_back_whole(house):
    cup = on_pads(house, rounds=3)
    write_on(cup, 1, won_by(0))
    cup.send("Profe", "deal", round=2)
    other = elsewhere(cup, old := cup.circle.export())
    assert (other.listed().stage, other.listed().winners, points(other)) == ("playing", [], points(cup))
    write_on(other, 1, won_by(0))
    other.send("Profe", "add", name="Abuela")
    cup.send("Profe", "add", name="Nieto")
    other.send("Profe", "remove", entrant=1)
    other.send("Profe", "deal", round=3)
    write_on(other, 1, won_by(1))
    assert take(cup, other.circle.export()) == (0, 1, [])
    assert take(cup, other.circle.export()) == take(cup, old) == (0, 0, [])
    assert (points(cup), cup.listed().winners) == (points(other), other.listed().winners)
    assert [each.name for each in cup.state().entrants] == ["Ana", "Blas", "Nieto", "Abuela"]
    assert (cup.listed().stage, len(cup.circle.export()["pads"]), len(cup.results())) == ("over", 3, 3)


def test_of_two_copies_that_dealt_the_same_round_the_one_that_played_it_counts(house):
    cup = Cup(house, 4, medium="same_cards")
    other = elsewhere(cup)
    for each in (cup, other):
        each.send("Profe", "deal", round=1)
    cup.play(1)
    player = cup.people(1)[0]
    other.finish_all()
    saved = cup.circle.export()
    assert not any(secret in json.dumps(saved) for secret in ("seed", "device", cup.state().code))
    take(other, saved)
    assert take(cup, other.circle.export()) == (0, 1, [])
    assert (points(cup), len(cup.results())) == (points(other), 3)
    assert any(house.state(player).match.result.hands)
    cup.send("Profe", "deal", round=2)
    assert cup.finish_all().stage == "over"


def test_a_deletion_reaches_a_copy_and_no_older_file_undoes_it(house):
    cup = on_pads(house)
    other = elsewhere(cup, old := cup.circle.export())
    house.run(cup.service.delete("Profe", cup.id))
    assert (take(cup, old), take(other, cup.circle.export())) == ((0, 0, []), (0, 1, []))
    assert cup.circle.state().tournaments == other.circle.state().tournaments == []
    assert refusal(other.state) == "no_such_tournament"


def test_an_import_obeys_the_limits_and_refuses_what_does_not_add_up(house):
    cup = on_pads(house)
    saved = cup.circle.export()
    (kept,) = saved["tournaments"]
    crowd = [kept["entrants"][0] | {"id": id, "name": f"{id}", "member": None} for id in range(10, 73)]
    bad = [kept | {"entrants": []}, kept | {"entrants": kept["entrants"] + crowd}]
    assert take(cup, saved | {"tournaments": bad}) == (0, 0, ["malformed", "tournament_full"])
    many = [kept | {"id": f"{number:016x}", "rounds": []} for number in range(MAX_TOURNAMENTS)]
    assert take(cup, saved | {"tournaments": many}) == (MAX_TOURNAMENTS - 1, 0, ["too_many_tournaments"])


def test_an_export_of_format_1_gains_its_members_and_is_unfinished_if_matches_remain(house):
    saved = json.loads((DATA / "group-1.json").read_text("utf-8"))
    saved["tournaments"][0]["plan"]["rounds"] = 3
    circle, _ = imported(house, saved)
    (listed,) = circle.state().tournaments
    assert (listed.stage, listed.winners) == ("between", [])
    circle.send("Ana", "edit_member", member=circle.member("Gema"), name="Gemma", avatar="owl")
    assert "Gemma" in [
        each.name for each in house.run(house.service.tournaments.state("Ana", listed.id)).entrants
    ]


@pytest.mark.parametrize("origin", ["5a3f1e00c0ffee01", "f" * 16])
def test_a_stored_tournament_of_format_1_is_listed_unfinished_even_if_it_was_imported(house, origin):
    cup, stored = Cup(house, 0), json.loads((DATA / "tournament-1.json").read_text("utf-8"))
    if origin != stored["id"]:
        stored |= {"origin": origin, "ended": True, "code": None}
    house.run(
        house.store.documents.save("tournament", stored["id"], 1, json.dumps(stored), [f"group:{GROUP}"], [])
    )
    house.run(house.service.groups.documents.edit(GROUP, lambda was: replace(was, format=2)))
    cup.id = stored["id"]
    assert (cup.id, "between") in [(each.id, each.stage) for each in cup.circle.state().tournaments]
    assert cup.send("Profe", "deal", round=2).code


@pytest.mark.parametrize("form", ["stored", "exported"])
def test_a_tournament_of_format_3_opens_and_goes_on(house, form):
    cup, sample = Cup(house, 0), json.loads((DATA / "tournament-3.json").read_text("utf-8"))
    house.run(cup.service.delete("Profe", cup.id))
    if form == "stored":
        cup.id = sample["stored"]["id"]
        house.run(house.store.documents.save("tournament", cup.id, 1, json.dumps(sample["stored"]), [], []))
    else:
        assert take(cup, cup.circle.export() | {"tournaments": [sample["exported"]]}) == (1, 0, [])
        cup.id = cup.listed().id
    assert points(cup) == sample["points"]
    assert cup.send("Profe", "deal", round=2).stage == "playing"
