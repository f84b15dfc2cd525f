"""Queries on tables and their logs."""

from collections.abc import Collection, Sequence

from sqlalchemy import Connection, bindparam, func, select

from cinquillo.protocol.errors import StoreError
from cinquillo.service.ports import TableRow, Write
from cinquillo.store import documents, progress
from cinquillo.store.schema import challenges, history, sittings, steps, tables
from cinquillo.table.events import Step

DELETED_AT_ONCE = 200
"""So few that moves are not held up."""

_ROW = select(*(tables.c[name] for name in TableRow._fields))
_LOG = steps.insert()
_UPDATE = tables.update().where(tables.c.id == bindparam("which"), tables.c.version == bindparam("was"))


def save(connection: Connection, writes: Sequence[Write]) -> None:
    if new := [write.row._asdict() for write in writes if write.row and write.version == 1]:
        connection.execute(tables.insert(), new)
    changed = [
        (write, {"which": write.id, "was": write.version - 1}) for write in writes if write.version > 1
    ]
    moved = [where | {"version": write.version} for write, where in changed if not write.row]
    reseated = [where | write.row._asdict() for write, where in changed if write.row]
    for rows in (moved, reseated):
        if rows and connection.execute(_UPDATE, rows).rowcount != len(rows):
            raise StoreError("conflict")
    if logged := [{"table_id": write.id, **step._asdict()} for write in writes for step in write.steps]:
        connection.execute(_LOG, logged)
    if ended := [row._asdict() for write in writes for row in write.history]:
        connection.execute(history.insert(), ended)
    documents.save_results(connection, [row for write in writes for row in write.results])
    for write in writes:
        id = write.id
        for row in write.progress:
            progress.put(connection, row)
        if write.code and write.row:
            now_ms = write.row.touched_ms
            lapsed = tables.update().where(tables.c.code == write.code, tables.c.code_until_ms <= now_ms)
            connection.execute(lapsed.values(code=None))
            connection.execute(tables.update().where(tables.c.id == id).values(code=write.code))
        if write.devices is not None:
            connection.execute(sittings.delete().where(sittings.c.table_id == id))
        if write.devices:
            connection.execute(sittings.insert(), [{"table_id": id, "device": d} for d in write.devices])


def load(connection: Connection, id: str) -> tuple[TableRow, list[Step]] | None:
    if not (row := connection.execute(_ROW.where(tables.c.id == id)).first()):
        return None
    start = select(func.max(steps.c.number)).where(steps.c.table_id == id, steps.c.kind == "start")
    log = select(steps.c.number, steps.c.kind, steps.c.text).where(
        steps.c.table_id == id, steps.c.number >= (connection.scalar(start) or 0)
    )
    return TableRow(*row), [Step(*step) for step in connection.execute(log.order_by(steps.c.number))]


def find_code(connection: Connection, code: str, now_ms: int) -> str | None:
    id: str | None = connection.scalar(
        select(tables.c.id).where(tables.c.code == code, tables.c.code_until_ms > now_ms)
    )
    return id


def resumable(connection: Connection, device: str, limit: int, holding: str = "") -> list[TableRow]:
    mine = _ROW.join(sittings, sittings.c.table_id == tables.c.id).where(sittings.c.device == device)
    wanted = mine.where(tables.c.resumable, tables.c.seating.contains(holding, autoescape=True))
    latest = wanted.order_by(tables.c.touched_ms.desc()).limit(limit)
    return [TableRow(*row) for row in connection.execute(latest)]


def delete_abandoned(connection: Connection, before_ms: int, in_use: Collection[str]) -> int:
    old = select(tables.c.id).where(tables.c.touched_ms < before_ms).limit(DELETED_AT_ONCE + len(in_use))
    ids = [id for id in connection.scalars(old) if id not in in_use][:DELETED_AT_ONCE]
    delete(connection, ids)
    connection.execute(challenges.delete().where(challenges.c.made_ms < before_ms))
    return len(ids)


def delete(connection: Connection, ids: Sequence[str]) -> None:
    for start in range(0, len(ids), DELETED_AT_ONCE):
        for column in (steps.c.table_id, sittings.c.table_id, tables.c.id):
            connection.execute(column.table.delete().where(column.in_(ids[start : start + DELETED_AT_ONCE])))
