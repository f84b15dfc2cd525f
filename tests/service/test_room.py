"""The room: who is seated with whom and when, what strangers can do, and what a match does to a rating."""

from contextlib import closing, suppress
from dataclasses import replace

import pytest

from cinquillo.protocol.errors import StoreError
from cinquillo.protocol.groups import GroupFromTable
from cinquillo.protocol.requests import Settings
from cinquillo.protocol.room import THINGS, TOWNS, Nickname
from cinquillo.room import tables as room_tables
from cinquillo.service.stored import compact
from cinquillo.table import copies
from tests.service.circle import Circle
from tests.service.house import DAY, house_at, refusal
from tests.service.strangers import (
    ask,
    finish_match,
    go_to,
    heads,
    room,
    set_rating,
    sit_together,
    wait_for_seats,
)
from tests.store.test_database import spoil


def company(tables):
    return sorted("".join(d for d in tables if tables[d] == table) for table in set(tables.values()))


def test_four_sit_at_once_and_someone_alone_sits_with_robots_within_fifteen_seconds(location):
    with house_at(location) as house:
        began = house.clock.now()
        state = sit_together(house, *"ABCD", game="parejas")
        assert (house.clock.now() - began, state.rules.game, state.you.rated) == (1, "parejas", True)

        assert ask(house, "E").seconds_left == 14
        assert heads(house) == {"classic": (1, 0), "parejas": (0, 4)}
        state = sit_together(house, "E")
        assert 12 < house.clock.now() - began <= 15
        assert [seat.name.split()[0] for seat in state.seats if seat.level] == ["Robot"] * 3
        assert (state.you.rated, heads(house)["classic"]) == (False, (0, 1))


def test_like_sits_with_like_and_each_game_has_its_own_queue(house):
    for device, rating in zip("AaBbCcDd", (1200, 900, 1190, 905, 1210, 890, 1180, 910), strict=True):
        set_rating(house, device, rating)
    ask(house, "x", game="parejas")
    assert company(wait_for_seats(house, *"AaBbCcDd")) == ["ABCD", "abcd"]


def test_in_partners_the_best_helps_the_worst_and_two_people_oppose_each_other(house):
    for device, rating in zip("ABCD", (1030, 1020, 1010, 1000), strict=True):
        set_rating(house, device, rating)
    for devices, sides in (("ABCD", [0, 1, 1, 0]), ("EF", [0, 1])):
        sit_together(house, *devices, game="parejas")
        assert [house.state(device).you.seat % 2 for device in devices] == sides


def test_nobody_is_seated_after_cancelling_or_going_silent(house):
    for device in "AB":
        ask(house, device)
    assert house.run(house.service.room.stop_waiting("A")).people[0].waiting == 1
    house.wait(4)
    assert heads(house)["classic"] == (0, 0)
    state = sit_together(house, "C")
    assert sum(not seat.level for seat in state.seats) == 1
    house.wait(10)
    house.run(house.service.tidy_people())
    assert house.run(house.service.room.players.peek("B")).ticket is None  # No mark of an address is left.
    assert house.run(house.service.room.stop_waiting("C")).table == house.table


def test_people_from_one_address_or_group_are_kept_apart_or_else_not_rated(house):
    Circle(house, "C", "D")
    at_home = {"A": "home", "B": "home"}
    tables = wait_for_seats(house, *"ABCDEFGH", addresses=at_home)
    assert tables["A"] != tables["B"]
    assert tables["C"] != tables["D"]
    assert house.state("A").you.rated

    Circle(house, "K", "L", name="Club")
    assert not sit_together(house, "I", "J", addresses={"I": "bar", "J": "bar"}, game="parejas").you.rated
    assert not sit_together(house, "K", "L").you.rated


def test_a_newcomer_takes_a_robots_seat_between_rounds_unless_they_may_know_someone_there(house):
    sit_together(house, "A", "B")
    table = house.table
    house.finish_round("A", "B")
    for _ in range(6):
        places = ask(house, "C"), ask(house, "relative", "A", game="classic")
        house.wait(1)
    assert [place.table for place in places] == [None, None]  # They have each other to begin a match with.
    house.run(house.service.room.stop_waiting("C"))
    house.wait(1)
    assert ask(house, "relative", "A").table is None
    house.run(house.service.room.stop_waiting("relative"))

    assert wait_for_seats(house, "D", seconds=6) == {"D": table}
    state = house.state("D")
    assert (state.match.round_number, state.you.rated, house.state("A").you.rated) == (1, False, True)
    assert [notice.kind for notice in state.notices] == ["joined"]
    finish_match(house, "A", "B", "D")
    assert [room(house, device).matches for device in "ABD"] == [1, 1, 0]
    assert len(house.export("D")["matches"]) == 1


def test_nothing_typed_reaches_a_stranger_and_nobody_can_host_watch_or_ask(house):
    house.run(house.service.profile.change("A", Settings(name="Ana Secreta"), ["name"]))
    for device in "AB":
        house.run(house.service.room.pick_nickname(device, Nickname(THINGS[0], TOWNS[0], "owl")))
    state = sit_together(house, "A", "B")
    assert [seat.name for seat in state.seats[:2]] == ["Abanico de Almería", "Abanico de Almería 2"]
    assert (state.host, state.code, state.hints, state.you.take_back) == (None, None, False, None)
    for type, fields in {
        "sit": {"name": "Hola", "same_device": True},
        "ask": {"name": "Hola", "same_device": True},
        "new_link": {},
        "set_options": {"hints": True},
        "set_child_help": {"player": 1, "child_help": "show"},
        "cover": {"player": 2},
        "remove": {"player": 2},
        "take_back": {"to": 0},
        "end_match": {},
    }.items():
        assert refusal(house.send, "A", type, **fields) == "among_strangers"
    assert refusal(house.run, house.service.coaching.hint(house.table, "A")) == "no_hints"
    assert refusal(house.connect, "a passer-by") == "no_such_table"
    with closing(house.run(house.service.tables.watch(house.table, "A", screen=True))) as screen:
        assert screen.is_over
    house.send("A", "say", phrase="hello")
    assert house.state("B").notices[-1].phrase == "hello"

    finish_match(house, "A", "B")
    keep = house.service.groups_from_tables.keep("A", house.table, GroupFromTable(name="Escríbeme"))
    assert refusal(house.run, keep) == "stale"
    assert "Secreta" not in compact([house.state("B"), house.export("B"), room(house, "B")])


def test_an_app_cannot_send_a_table_of_the_room_with_cards_of_its_choosing(house):
    house.open("A")
    row, log = house.run(house.store.tables.load(house.table))
    copy = copies.copy_of(house.run(house.service.tables.table(row.id, "A")), log, 0)
    assert copies.from_copy(copy, "origin", "A").table.is_playing
    assert refusal(copies.from_copy, replace(copy, kind="room"), "origin", "A") == "malformed"


def test_the_computer_plays_for_whoever_drops_until_they_come_back_even_across_a_restart(house):
    sit_together(house, "A", "B")
    house.play_until(lambda state: state.you.legal_moves and not state.you.forced, "A", "B")
    house.restart()
    house.run(house.service.loaded_tables.resume_unattended())
    house.wait(50)
    house.run(house.service.loaded_tables.tidy())
    assert heads(house)["classic"] == (0, 0)
    assert ask(house, "A").table == house.table
    state = house.send("A", "back")
    assert [seat.covered for seat in state.seats[:2]] == [False, True]
    assert heads(house)["classic"] == (0, 1)

    finish_match(house, "A")
    stayed, gone = room(house, "A").last, room(house, "B").last
    assert (stayed.left, gone.left, gone.rating_change) == (False, True, -stayed.rating_change)
    assert stayed.rating_change > 0


def test_a_match_that_everyone_has_dropped_ends_by_itself_and_profits_nobody(house):
    sit_together(house, "A", "B")
    go_to(house, None)
    for _ in range(40):
        house.wait(30)
        house.run(house.service.loaded_tables.tidy())
    states = [room(house, device) for device in "AB"]
    assert [(each.place.table, each.rating, each.matches) for each in states] == [(None, 1000, 1)] * 2
    assert house.service.loaded_tables.count == 0


@pytest.mark.parametrize("game", ["classic", "parejas"])
def test_leaving_is_last_place_at_once_and_the_others_are_rated_by_how_they_finish(house, game):
    sit_together(house, *"ABCD", game=game)
    page = house.pages["D"]
    house.send("D", "leave")
    left = room(house, "D")
    assert (left.rating < 1000, left.last.left, left.place.table, page.is_over) == (True, True, None, True)
    house.disconnect("D")
    assert refusal(house.connect, "D") == "no_such_table"

    match = finish_match(house, *"ABC").match
    rating = {house.state(device).you.seat: room(house, device).rating for device in "ABC"}
    ahead = [(one, other) for one in rating for other in rating if match.totals[one] > match.totals[other]]
    assert ahead
    assert all(rating[one] > rating[other] >= left.rating for one, other in ahead)
    assert [(room(house, d).matches, len(house.export(d)["matches"])) for d in "AD"] == [(1, 1), (1, 0)]
    assert room(house, "D").rating == left.rating
    assert house.run(house.service.profile.me("A")).tables == []


def test_whoever_keeps_leaving_people_waits_longer_until_a_day_has_passed(house):
    def walk_out(*others):
        sit_together(house, "A", *others)
        house.run(house.service.tables.dismiss(house.table, "A"))
        penalty = room(house, "A").place.penalty_seconds
        assert not penalty or ask(house, "A").seconds_left is None
        go_to(house, None)
        house.wait(penalty)
        return penalty

    assert [walk_out(), walk_out(), walk_out(*"BCD"), walk_out(*"EFG"), walk_out(*"HIJ")] == [
        0,
        0,
        0,
        60,
        180,
    ]
    house.wait(DAY)
    assert walk_out(*"KLM") == 0


def test_the_same_people_play_again_in_the_same_seats_and_the_best_of_the_month_are_listed(house):
    seats = {}
    for _ in range(3):
        before = house.table
        if before:
            ask(house, "A", game="parejas", after=before)
            assert [seat.ready for seat in house.state("B").seats].count(True) == 1
            ask(house, "a newcomer", game="parejas")
        sit_together(house, *"ABCD", game="parejas", after=before)
        assert all(seats.setdefault(d, house.state(d).you.seat) == house.state(d).you.seat for d in "ABCD")
        assert not before or not any(
            p.ready for p in house.run(house.service.tables.table(before, "B")).people
        )
        assert room(house, "A").best == []
        finish_match(house, *"ABCD")
    best = room(house, "A").best
    assert [each.rating for each in best] == sorted((room(house, d).rating for d in "ABCD"), reverse=True)
    assert [each.name for each in best if each.is_you] == [room(house, "A").name]

    # Nobody else asks this time, and someone who never sat there cannot be one of the party.
    before = house.table
    tables = wait_for_seats(house, "A", "an intruder", game="parejas", after=before)
    assert None not in tables.values()
    house.send("A", "leave")
    house.wait(32 * DAY)
    assert (room(house, "B").best, room(house, "B").matches) == ([], 3)


def test_two_servers_that_seat_one_person_store_only_one_table(location):
    with house_at(location) as house:
        for device in "ABC":
            ask(house, device)
        a, b, c = (house.run(house.service.room.players.peek(device)) for device in "ABC")
        first, second = (room_tables.new_table(people, house.random) for people in ([a, b], [c, b]))
        assert [house.run(house.service.tables.store_new(each)) for each in (first, second)] == [True, False]
        assert house.run(house.store.tables.load(second.table.id)) is None
        assert [ask(house, device).table for device in "ABC"] == [first.table.id, first.table.id, None]


def test_a_result_counts_once_if_its_write_is_refused_or_lands_without_an_answer(house, monkeypatch):
    save, faults = house.store.tables.save, ["before", "after"]

    async def unreliable(write):
        fault = faults.pop(0) if write.history and faults else None
        if fault != "before":
            await save(write)
        if fault:
            raise StoreError("database_unavailable")

    sit_together(house, "A", "B")
    monkeypatch.setattr(house.store.tables, "save", unreliable)
    while faults:
        with suppress(StoreError):
            finish_match(house, "A", "B")
    house.wait(30)
    assert [(room(house, d).matches, len(house.export(d)["matches"])) for d in "AB"] == [(1, 1)] * 2


def test_a_damaged_table_or_record_traps_nobody(tmp_path):
    with house_at(tmp_path) as house:
        table = sit_together(house, "A", "B").id
    spoil(tmp_path, "tables", "seating", "seats", f"id = '{table}'")
    spoil(tmp_path, "room_players", "text", "nickname", "device = 'B'")
    with house_at(tmp_path) as house:
        house.random.seed(1)
        house.wait(60)
        assert sit_together(house, "A", "B").id != table


def test_joining_two_devices_keeps_the_seat_and_rating_and_deleting_a_person_keeps_nothing(house):
    sit_together(house, "A", "B", "C")
    name = room(house, "A").name
    house.run(house.service.joining.join("A", "A's tablet"))
    house.run(house.service.erasing.erase("C"))
    assert (room(house, "A's tablet").name, room(house, "A's tablet").place.table) == (name, house.table)
    house.disconnect("A", "C")
    finish_match(house, "A's tablet", "B")
    assert room(house, "A's tablet").matches == 1
    assert [house.run(house.store.room.of_devices(["A", "C"]))] == [[]]
    assert '"C"' not in house.run(house.store.tables.load(house.table))[0].seating


@pytest.mark.parametrize("at_one_table", [True, False])
def test_two_seated_devices_that_are_joined_keep_one_seat(house, at_one_table):
    tables = wait_for_seats(house, *("ABXY" if at_one_table else "AWXYBCDE"))
    assert (tables["A"] == tables["B"]) == at_one_table
    house.run(house.service.joining.join("A", "B"))
    assert [table.id for table in house.run(house.service.profile.me("B")).tables] == [tables["B"]]
    assert room(house, "B").place.table == tables["B"]
    assert heads(house)["classic"] == (0, len(tables) - 1)


def test_nobody_returns_to_a_match_that_they_left_or_replays_any_but_their_last(house):
    first = sit_together(house, "A", "B").id
    finish_match(house, "A", "B")
    second = sit_together(house, "A", "B", after=first).id
    house.finish_round("A", "B")
    house.send("A", "leave")
    assert wait_for_seats(house, "A")["A"] != second
    for device in "AB":
        house.run(house.service.tables.dismiss(room(house, device).place.table, device))
    assert set(wait_for_seats(house, "A", "B", seconds=5, after=first).values()) == {None}
