"""Migrations that fill new columns from what is stored, run in place on both databases."""

from contextlib import closing

from sqlalchemy import MetaData, select

from cinquillo.store.database import Database, migrate
from cinquillo.store.schema import metadata
from tests.service.circle import Circle
from tests.service.house import house_at
from tests.store.test_database import spoil

DAMAGED_SEATINGS = [
    "",
    '{"kind":"chi',
    "[1]",
    "null",
    "[" * 5000,
    '{"kind":7,"group":["a"]}',
    '{"kind":"far too long to be any kind","group":"\\u0000\\ud800"}',
]


def put_back_to_version_3(location, group_tables, more_tables=()):
    """Stores the same things as version 3 did, where a group sat at its tables as if it were a device."""
    with closing(Database(location)) as database, database.transaction() as connection:
        rows = {name: connection.execute(select(it)).mappings().all() for name, it in metadata.tables.items()}
        rows["sittings"] += [
            {"table_id": id, "device": f"group:{group}"} for id, group in group_tables.items()
        ]
        rows["tables"] += [{**rows["tables"][0], "code": None, **row} for row in more_tables]
        metadata.drop_all(connection)
        connection.exec_driver_sql("DELETE FROM alembic_version")
        migrate(connection, "3")
        (old := MetaData()).reflect(connection)
        for name, table in old.tables.items():
            for row in rows.get(name, ()):
                connection.execute(table.insert(), {c: row.get(c) for c in table.columns.keys()})  # noqa: SIM118


def test_tables_stored_by_version_3_are_found_by_group_and_kind_despite_damaged_ones(location):
    with house_at(location) as house:
        circle = Circle(house, "Ana", "Luis")
        listed = house.open("Ana", "Luis", group=circle.id)
        unrelated = house.open("Ana", "Luis")
        child = house.open("Ana", kind="child")
        spoilt = house.open("Eva")
    broken = [{"id": f"{n:016x}", "seating": text} for n, text in enumerate(DAMAGED_SEATINGS)]
    put_back_to_version_3(location, {listed: circle.id}, broken)

    spoil(location, "tables", "seating", "Eva", f"id = '{spoilt}'")

    with house_at(location) as house:
        tables = house.store.tables
        assert [table.id for table in Circle(house, id=circle.id).state().tables] == [listed]
        assert house.open("Ana", kind="child", seed=2) == child
        assert [row.id for row in house.run(tables.resumable("Luis", 9, group=circle.id))] == [listed]
        assert {row.id for row in house.run(tables.resumable("Luis", 9, kind="match"))} == {listed, unrelated}
        assert house.run(tables.resumable(f"group:{circle.id}", 9)) == []
        assert [house.run(tables.load(row["id"]))[0].seating for row in broken] == DAMAGED_SEATINGS
