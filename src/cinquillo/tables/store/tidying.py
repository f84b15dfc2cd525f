"""Deleting tables."""

from collections.abc import Sequence

from sqlalchemy import Connection

from cinquillo.tables.store.schema import sittings, steps, tables

AT_ONCE = 200


def delete_tables(connection: Connection, ids: Sequence[str]) -> None:
    for start in range(0, len(ids), AT_ONCE):
        for column in (steps.c.table_id, sittings.c.table_id, tables.c.id):
            connection.execute(column.table.delete().where(column.in_(ids[start : start + AT_ONCE])))
