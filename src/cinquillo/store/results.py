"""Queries on groups' results."""

from collections.abc import Collection, Sequence
from itertools import groupby

from sqlalchemy import Connection, func, select

from cinquillo.service.ports.documents import GROUP, Ledger, ResultRow
from cinquillo.store.schema import documents, results

DELETED_AT_ONCE = 200
"""Few enough that deleting them does not hold up moves."""


def save(connection: Connection, rows: Sequence[ResultRow]) -> None:
    for group, some in groupby(sorted(rows, key=lambda row: row.group), lambda row: row.group):
        # Locking the group's row keeps two servers from giving two results one number.
        there = select(documents.c.id).filter_by(kind=GROUP, id=group).with_for_update()
        if not connection.scalar(there):
            continue
        values = {row.id: {"text": row.text, "played_ms": row.played_ms} for row in some}
        count, corrections = ledger(connection, group)
        for id in by_id(connection, group, values):
            known = results.update().filter_by(group_id=group, id=id)
            connection.execute(known.values(**values.pop(id), correction=corrections + 1))
        if values:
            new = [{"number": n, "id": id, **each} for n, (id, each) in enumerate(values.items(), count)]
            connection.execute(results.insert().values(group_id=group, correction=0), new)


def ledger(connection: Connection, group: str) -> Ledger:
    last, corrections = (
        connection.scalar(select(func.max(column)).where(results.c.group_id == group))
        for column in (results.c.number, results.c.correction)
    )
    return Ledger(0 if last is None else last + 1, corrections or 0)


def numbered(connection: Connection, group: str, start: int, stop: int) -> list[str]:
    query = select(results.c.text).filter_by(group_id=group).where(results.c.number.between(start, stop - 1))
    return list(connection.scalars(query.order_by(results.c.number)))


def latest(connection: Connection, group: str, skip: int, limit: int) -> list[str]:
    query = select(results.c.text).filter_by(group_id=group).offset(skip).limit(limit)
    return list(connection.scalars(query.order_by(results.c.played_ms.desc(), results.c.number.desc())))


def by_id(connection: Connection, group: str, ids: Collection[str]) -> dict[str, str]:
    query = select(results.c.id, results.c.text).filter_by(group_id=group).where(results.c.id.in_(list(ids)))
    return {row.id: row.text for row in connection.execute(query)}


def delete_some(connection: Connection, group: str) -> int:
    first = ledger(connection, group).entries - DELETED_AT_ONCE
    return connection.execute(
        results.delete().filter_by(group_id=group).where(results.c.number >= first)
    ).rowcount
