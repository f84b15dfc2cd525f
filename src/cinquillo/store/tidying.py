"""Deleting tables."""

from collections.abc import Collection, Sequence

from sqlalchemy import Connection, select

from cinquillo.store.database import Database
from cinquillo.store.schema import challenges, sittings, steps, tables

AT_ONCE = 200


def delete_tables(connection: Connection, ids: Sequence[str]) -> None:
    for start in range(0, len(ids), AT_ONCE):
        for column in (steps.c.table_id, sittings.c.table_id, tables.c.id):
            connection.execute(column.table.delete().where(column.in_(ids[start : start + AT_ONCE])))


def delete_abandoned(database: Database, before_ms: int, in_use: Collection[str]) -> int:
    """A few at a time, so that moves are not held up. Gives how many tables went."""
    old = select(tables.c.id).where(tables.c.touched_ms < before_ms).limit(AT_ONCE + len(in_use))
    with database.transaction() as connection:
        ids = [id for id in connection.scalars(old) if id not in in_use][:AT_ONCE]
        delete_tables(connection, ids)
        connection.execute(challenges.delete().where(challenges.c.made_ms < before_ms))
    return len(ids)
