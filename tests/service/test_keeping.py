"""What the service stores, on SQLite and on PostgreSQL."""

import asyncio
import subprocess
import sys

import pytest
from hypothesis import given, settings

from cinquillo.protocol.errors import Refusal, StoreError
from cinquillo.store import tables
from tests.games import any_rules
from tests.service.house import DAY, House, house_at


@pytest.fixture
def house(location):
    with house_at(location) as running:
        yield running


def table_of(house, device="Ana"):
    return house.run(house.service.tables.table(house.table, device))


def listed(house, device):
    return [table.id for table in house.run(house.service.profile.me(device)).tables]


def test_the_service_loads_without_the_servers_libraries_and_starts_no_thread():
    heavy = {"fastapi", "sqlalchemy", "pydantic", "numpy", "numba"}
    code = "import sys, threading, cinquillo.service; "
    code += f"print({heavy} & set(sys.modules), threading.active_count())"
    assert subprocess.run([sys.executable, "-c", code], capture_output=True, text=True).stdout == "set() 1\n"


def test_any_game_is_loaded_as_it_was_saved(house):
    @settings(max_examples=8)
    @given(any_rules())
    def check(rules):
        house.open("Ana", game=rules.game, house=rules.house_rules, pace="instant")
        house.send("Ana", "deal" if house.finish_round("Ana").match.winners else "ready")
        state = house.play_until(lambda state: state.you.take_back is not None or state.match.result, "Ana")
        if not state.match.result:
            house.send("Ana", "take_back", to=state.you.take_back)
        before = table_of(house)
        house.restart()
        assert table_of(house) == before

    check()


@pytest.mark.parametrize("command", [{"type": "deal"}, {"type": "set_options", "pace": "slow"}], ids=str)
def test_a_write_to_a_table_that_has_changed_or_is_gone_fails(house, command):
    other = House(house.store, house.run)
    other.table = house.open("Ana", "Bea")
    other.send("Carlos", "sit", name="Carlos")
    with pytest.raises(StoreError, match="conflict"):
        house.send("Ana", **command)
    assert house.send("Ana", "back").seats[2].name == "Carlos"
    with house.store.database.transaction() as connection:
        tables.delete(connection, [house.table])
    with pytest.raises(StoreError, match="conflict"):
        house.send("Ana", **command)
    with pytest.raises(Refusal, match="no_such_table"):
        house.send("Ana", **command)


def test_only_abandoned_tables_are_deleted_and_never_one_that_is_being_opened(house):
    ids = {name: house.open(name, shared=True) for name in ("Old", "Opening", "Open")}
    house.restart()
    house.wait(31 * DAY)
    house.connect("Open")
    ids["Recent"] = house.open("Recent", shared=True)

    async def at_once():
        opening = asyncio.create_task(house.service.tables.watch(ids["Opening"], "Opening"))
        await asyncio.sleep(0)
        await house.service.loaded_tables.delete_abandoned(30)
        await opening

    house.run(at_once())
    house.table = ids["Opening"]
    step = house.send("Opening", "deal").step
    house.restart()
    assert house.state("Opening").step == step
    assert [name for name in ids if not listed(house, name)] == ["Old"]


def test_by_default_only_tables_that_nobody_would_miss_are_deleted(house):
    def played(*devices, **wanted):
        house.open(*devices, game="fantan", **wanted)
        if len(devices) > 1:
            house.send(devices[0], "deal")
        state = house.play_until(lambda state: state.you.legal_moves, *devices)
        house.send(devices[0], "play", move=state.you.legal_moves[0])
        return house.table

    ids = {"alone": played("Ana"), "family": played("Bea", "Cris"), "given up": played("Dani")}
    house.run(house.service.tables.dismiss(house.table, "Dani"))
    ids["never dealt"] = house.open("Eva", shared=True)
    ids["finished"] = house.open("Fran", game="single")
    house.finish_round("Fran")
    challenge = house.run(house.service.challenges.send(house.table, "Fran")).id

    def left_after(days, *keep_days):
        house.restart()
        house.wait(days * DAY)
        house.run(house.service.loaded_tables.delete_abandoned(*keep_days))
        return [name for name, id in ids.items() if house.run(house.store.tables.load(id))]

    assert left_after(179) == list(ids)
    assert left_after(3000) == ["alone", "family"]
    assert house.open("Gema", kind="challenge", challenge=challenge)
    assert len(house.export("Fran")["matches"]) == 1
    assert left_after(0, 365) == []


def test_pages_that_reconnect_together_share_one_load(house, monkeypatch):
    house.open("Ana", "Bea")
    house.restart()
    loads, load = [], house.store.tables.load
    monkeypatch.setattr(house.store.tables, "load", lambda id: loads.append(id) or load(id))

    async def reconnect():
        return await asyncio.gather(*(house.service.tables.watch(house.table, str(n)) for n in range(40)))

    assert (len(house.run(reconnect())), loads) == (40, [house.table])


def test_the_code_of_an_idle_table_lapses_and_its_link_gives_a_new_one(house):
    def found(code):
        return house.run(house.service.tables.find_code(code))

    house.open("Ana", "Bea")
    old = house.state("Ana").code
    for _ in range(3):  # a page is open all along
        house.wait(1.5 * DAY)
        house.run(house.service.loaded_tables.tidy())
    assert found(old) == house.table
    house.restart()
    house.wait(2.1 * DAY)
    assert found(old) is None
    new = house.state("Bea").code
    assert (found(old), found(new)) == (None, house.table)


def test_a_code_is_given_again_only_once_it_has_lapsed(house, monkeypatch):
    codes = iter(["111111", "111111", "222222", "111111"])
    monkeypatch.setattr("cinquillo.table.tokens.new_code", lambda _: next(codes))
    given = []
    for days in (0, 0, 3):
        house.wait(days * DAY)
        house.open("Ana", shared=True)
        given.append(house.state("Ana").code)
    assert given == ["111111", "222222", "111111"]
    assert house.run(house.service.tables.find_code("111111")) == house.table


def test_only_my_unfinished_matches_are_offered(house):
    mine = house.open("Ana")
    house.open("Bea")
    house.open("Ana", game="single", pace="instant")
    house.finish_round("Ana")
    assert listed(house, "Ana") == [mine]


@pytest.mark.parametrize(
    "damage",
    [
        "UPDATE steps SET text = '{' WHERE table_id = '%s'",
        "UPDATE tables SET seating = '[]' WHERE id = '%s'",
        "DELETE FROM steps WHERE table_id = '%s'",
    ],
)
def test_one_damaged_match_leaves_the_others(house, damage):
    bad, good = house.open("Ana"), house.open("Ana")
    with house.store.database.transaction() as connection:
        connection.exec_driver_sql(damage % bad)
    house.restart()
    assert house.state("Ana").id == good in listed(house, "Ana")
    with pytest.raises(StoreError, match="match_damaged"):
        house.run(house.service.tables.watch(bad, "Ana"))
