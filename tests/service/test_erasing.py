"""Deleting everything about a person, checked by reading the whole database."""

import itertools
import shutil
from contextlib import suppress
from functools import partial

import pytest

from cinquillo.protocol.errors import StoreError
from cinquillo.protocol.pads import NewPad, PadSeat
from cinquillo.protocol.person import GroupLeft
from cinquillo.protocol.requests import Settings
from cinquillo.store import erasure
from cinquillo.store.schema import metadata
from tests.service.circle import Circle
from tests.service.house import house_at, refusal
from tests.service.test_arriving import Browser, browsers
from tests.service.test_tournaments import Cup

NAME = "Zenobia"
PHONE, TABLET = "f0" * 10, "7a" * 10


def where(house, text):
    """The tables, or kinds of document, that have this text in any column."""
    found = set()
    with house.store.database.transaction() as connection:
        for table in metadata.tables.values():
            for row in connection.execute(table.select()):
                # A browser's own id must stay, to tell the app in it to empty its storage.
                cells = [cell for name, cell in row._mapping.items() if (name, row[0]) != ("id", "alias")]
                if any(text in str(cell) for cell in cells):
                    found.add(row.kind if table.name.startswith("document") else table.name)
    return found


def erase(house, browser):
    house.run(house.service.erasing.erase(Browser(house, browser).device))
    house.run(house.service.tidy_people())


def furnish(house, device):
    """Gives the device something of every kind that involves nobody else."""
    service = house.service
    house.run(service.profile.change(device, Settings(name=NAME), ["name"]))
    table = house.open(device, name=NAME, game="single")
    house.finish_round(device)
    house.run(service.challenges.send(table, device))
    house.open(device, name=NAME, kind="daily")
    house.finish_round(device)
    house.open(device, name=NAME)
    house.open(device, name=NAME, shared=True)
    house.disconnect(device)
    seats = [PadSeat(name=name) for name in (NAME, "B", "C")]
    pads = [house.run(service.pads.open(device, NewPad(seats=seats, once=n * 8))) for n in "12"]
    house.run(service.pads.delete(device, pads[0].id))
    Browser(house, device).add_passkey()
    house.run(service.computer.note(device))


def test_nothing_is_left_of_someone_who_played_alone(location, monkeypatch):
    monkeypatch.setattr(erasure, "SEARCHED_AT_ONCE", 3)
    with house_at(location) as house:
        phone, tablet, namesake = browsers(house, PHONE, TABLET, "namesake")
        for device in (PHONE, TABLET):
            furnish(house, device)
        tablet.arrive(key := phone.link(), "join")
        assert where(house, NAME) >= {"devices", "tables", "history", "challenges", "pad"}
        assert where(house, PHONE) >= {"progress", "sittings", "pass", "passkey", "join", "computer"}
        erase(house, TABLET)
        assert [where(house, text) for text in (NAME, PHONE, TABLET)] == [set()] * 3
        with house.store.database.transaction() as connection:
            assert not connection.execute(metadata.tables["steps"].select()).first()
        assert [house.run(house.service.people.tenure(each)).erased for each in (PHONE, TABLET)] == [1, 1]
        assert (phone.you().has_played, phone.device == tablet.device) == (False, False)
        assert refusal(namesake.arrive, key) == "old_personal_link"


def test_what_a_browser_left_behind_when_release_1_1_joined_it_goes_too(house):
    furnish(house, TABLET)
    house.run(house.service.people.redirect(TABLET, PHONE))  # That release kept no record of a join.
    erase(house, PHONE)
    assert where(house, NAME) == set()


def test_a_damaged_match_or_pad_does_not_hold_up_the_rest(house):
    furnish(house, PHONE)
    house.open("Ana", shared=True)
    house.send(PHONE, "sit", name="Zeta")
    house.send("Ana", "deal")
    house.run(house.store.documents.save("pad", "0" * 16, 1, f"[{PHONE}", [], ()))
    with house.store.database.transaction() as connection:
        connection.execute(metadata.tables["steps"].update().values(text="?"))
    house.restart()
    erase(house, PHONE)
    assert (where(house, NAME), where(house, PHONE)) == (set(), {"pad"})


def test_a_namesake_and_a_browsers_earlier_owner_lose_nothing(house):
    phone, tablet = browsers(house, PHONE, TABLET)
    for device in (PHONE, TABLET):
        furnish(house, device)
    key, before = tablet.link(), (tablet.has(), tablet.me().tables)
    tablet.sign_out()
    tablet.arrive(phone.link())
    erase(house, PHONE)
    tablet.arrive(key)
    assert (tablet.has(), tablet.me().tables) == before
    assert where(house, NAME) >= {"challenges", "pad"}


def test_the_others_play_on_and_keep_their_results(location):
    with house_at(location) as house:
        Circle(house, "Eva", name="Club").knock(PHONE, NAME)
        family = Circle(house, "Ana", "Luis")
        family.knock(PHONE, NAME)
        family.let_in("Ana")
        family.about("Ana", "make_keeper", NAME)
        family.about(PHONE, "unmake_keeper", "Ana")
        family.write([NAME, "Ana", "Luis"])
        seats = [PadSeat(name=name) for name in (NAME, "Ana", "Luis")]
        house.run(house.service.pads.open(PHONE, NewPad(seats=seats, once="12345678", group=family.id)))
        for ending in ("leave", "removed", None):
            house.open("Ana", shared=True, game="single", group=family.id)
            house.send(PHONE, "sit", name=NAME)
            house.send("Ana", "deal")
            if ending == "leave":
                house.send(PHONE, "leave")
            elif ending:
                house.send("Ana", "remove", player=house.state("Ana").seats[1].id)
        standings = family.lines()
        assert house.run(house.service.erasing.foresee(PHONE)).groups == [
            GroupLeft("Los García", False, "Ana")
        ]
        erase(house, PHONE)
        assert where(house, PHONE) == set()
        assert family.lines() == standings
        assert [member.name for member in family.state().members if member.keeper] == ["Ana"]
        assert len(family.state().pads) == 1
        house.finish_round("Ana")
        assert [seat.left for seat in family.results()[0].seats if seat.name == NAME] == [True]


def test_a_table_outside_any_group_forgets_the_name(house):
    house.open("Ana", shared=True)
    house.send(PHONE, "sit", name=NAME)
    house.send("Ana", "deal")
    erase(house, PHONE)
    assert where(house, NAME) == set()
    house.finish_round("Ana")


def test_a_group_goes_only_if_nobody_else_can_open_it(house):
    alone, expected = Circle(house, PHONE, name="Alone"), Circle(house, PHONE, name="Expected")
    for circle in (alone, expected):
        circle.send(PHONE, "add_member", name="Abuela")
        circle.write(["Abuela", PHONE])
    key = expected.about(PHONE, "personal_link", "Abuela").personal_key
    assert house.run(house.service.erasing.foresee(PHONE)).groups == [
        GroupLeft("Alone", True, None),
        GroupLeft("Expected", False, "Abuela"),
    ]
    erase(house, PHONE)
    assert where(house, alone.id) == set()
    expected.door("Abuela", "enter", key)
    assert expected.send("Abuela", "set_group", name="Mine").name == "Mine"


@pytest.mark.parametrize("medium", ["screens", "pads"])
def test_a_tournament_goes_on_without_them(house, medium):
    cup = Cup(house, 3, medium=medium)
    cup.send(PHONE, "enter", name=NAME)
    cup.send(TABLET, "claim", name="Ana")
    for round in (1, 2):
        cup.send("Profe", "deal", round=round)
        if round == 1:
            for table in (1, 2):
                cup.send("Profe", "finish" if medium == "screens" else "leave_out", round=1, table=table)
    erase(house, PHONE)
    erase(house, TABLET)
    assert where(house, PHONE) | where(house, TABLET) == set()
    assert [each.name for each in cup.state().entrants if each.status == "left"] == [NAME]
    if medium == "screens":
        assert cup.finish_all().stage == "over"


def test_a_lender_and_a_borrower_keep_their_own(house):
    phone, luis, eva = (each.play() for each in browsers(house, PHONE, "Luis", "Eva"))
    luis.play().arrive(phone.link(), "borrow")
    phone.arrive(eva.link(), "borrow")
    erase(house, "Luis")
    assert (luis.has(), phone.has(), where(house, PHONE)) == ((2, []), (1, []), set())
    phone.sign_out()
    assert phone.has() == (0, [])


def test_a_deletion_that_is_cut_short_at_any_write_finishes_by_itself(tmp_path):
    with house_at(tmp_path / "before") as house:
        furnish(house, PHONE)
        Browser(house, TABLET).play().arrive(Browser(house, PHONE).link(), "join")
        house.run(house.service.tidy_people())
        house.open("Ana", shared=True)
        house.send(PHONE, "sit", name=NAME)
        family = Circle(house, "Ana")
        family.knock(PHONE, "Zeta")
        family.let_in("Ana")
    for writes in itertools.count(1):
        with house_at(shutil.copytree(tmp_path / "before", tmp_path / str(writes))) as house:
            count, finished, store = itertools.count(), False, house.store
            house.random.seed(writes)

            async def write(real, *args, count=count, writes=writes):
                if next(count) >= writes:
                    raise StoreError("disk_full")
                return await real(*args)

            with pytest.MonkeyPatch.context() as monkeypatch, suppress(StoreError):
                deletions = [(store.erasure, f"delete_{each}") for each in ("tables", "challenges", "person")]
                for part, name in [(store.tables, "save"), (store.documents, "save"), *deletions]:
                    monkeypatch.setattr(part, name, partial(write, getattr(part, name)))
                house.run(house.service.erasing.erase(PHONE))
                finished = True
            house.restart()
            house.run(house.service.tidy_people())
            assert [where(house, text) for text in (NAME, PHONE, TABLET)] == [set()] * 3
        if finished:
            break
    assert writes > 12


def test_what_a_slow_request_writes_afterwards_goes_too(house):
    house.run(house.service.erasing.erase(PHONE))
    house.open(PHONE, name=NAME)
    house.run(house.service.tidy_people())
    assert where(house, NAME) == set()
