"""Queries on tables and their logs."""

from collections.abc import Collection, Sequence

from sqlalchemy import Connection, bindparam, func, select

from cinquillo.protocol.errors import StoreError
from cinquillo.service.ports.peers import News
from cinquillo.service.ports.tables import TableRow, Write
from cinquillo.store import progress, results
from cinquillo.store.listener import live_servers
from cinquillo.store.schema import challenges, history, sittings, steps, tables
from cinquillo.table.events import Step

DELETED_AT_ONCE = 200
"""So few that moves are not held up."""

_ROW = select(*(tables.c[name] for name in TableRow._fields))
_WHOLE_ROW = _ROW.add_columns(tables.c.company).where(tables.c.id == bindparam("id"))
_LOCK = select(tables.c.id).where(tables.c.id.in_(bindparam("ids"))).order_by(tables.c.id).with_for_update()
_LATER = (steps.c.table_id == bindparam("id"), steps.c.number > bindparam("after"))
_START = select(func.max(steps.c.number)).where(*_LATER, steps.c.kind == "start").correlate(None)
_LATER_STEPS = (
    select(steps.c.number, steps.c.kind, steps.c.text)
    .where(*_LATER, steps.c.number >= func.coalesce(_START.scalar_subquery(), 0))
    .order_by(steps.c.number)
)
_LOG = steps.insert()
_UPDATE = tables.update().where(tables.c.id == bindparam("which"), tables.c.version == bindparam("was"))


def save(connection: Connection, writes: Sequence[Write]) -> None:
    if new := [write.row._asdict() for write in writes if write.row and write.version == 1]:
        connection.execute(tables.insert(), new)
    alike: dict[int, list[dict[str, object]]] = {}  # one statement needs the same columns in each row
    for write in (write for write in writes if write.version > 1):
        values: dict[str, object] = write.row._asdict() if write.row else {"version": write.version}
        if write.company:
            values["company"] = write.company
        alike.setdefault(len(values), []).append(values | {"which": write.id, "was": write.version - 1})
    for rows in alike.values():
        if connection.execute(_UPDATE, rows).rowcount != len(rows):
            raise StoreError("conflict")
    if logged := [{"table_id": write.id, **step._asdict()} for write in writes for step in write.steps]:
        connection.execute(_LOG, logged)
    if ended := [row._asdict() for write in writes for row in write.history]:
        connection.execute(history.insert(), ended)
    results.save(connection, [row for write in writes for row in write.results])
    for write in writes:
        id = write.id
        for row in write.progress:
            progress.add(connection, row)
        if write.code and write.row:
            now_ms = write.row.touched_ms
            lapsed = tables.update().where(tables.c.code == write.code, tables.c.code_until_ms <= now_ms)
            connection.execute(lapsed.values(code=None))
            connection.execute(tables.update().where(tables.c.id == id).values(code=write.code))
        if write.devices is not None:
            connection.execute(sittings.delete().where(sittings.c.table_id == id))
        if write.devices:
            connection.execute(sittings.insert(), [{"table_id": id, "device": d} for d in write.devices])


def lock_in_order(connection: Connection, ids: Sequence[str]) -> None:
    """So that two servers' batches cannot wait for each other."""
    connection.execute(_LOCK, {"ids": ids})


def load(connection: Connection, id: str) -> tuple[TableRow, list[Step]] | None:
    found = news(connection, id, 0, 0)
    return (found.row, list(found.steps)) if found and found.row else None


def news(connection: Connection, id: str, version: int, step: int) -> News | None:
    found = connection.execute(_WHOLE_ROW, {"id": id}).first()
    while found and found.version != version:
        log = [Step(*each) for each in connection.execute(_LATER_STEPS, {"id": id, "after": step})]
        # Another server may have written between the two reads.
        before, found = found, connection.execute(_WHOLE_ROW, {"id": id}).first()
        if found and found.version == before.version:
            return News(found.version, found.company, log, TableRow(*found[:-1]))
    return News(version, found.company) if found else None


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


def delete_abandoned(
    connection: Connection, before_ms: int, in_use: Collection[str], *, everything: bool
) -> int:
    """A table at which any live server has a visitor is in use too."""
    company = func.coalesce(tables.c.company, "")
    unvisited = (~company.contains(f'"{server}"', autoescape=True) for server in live_servers(connection))
    old = select(tables.c.id).where(tables.c.touched_ms < before_ms, *unvisited)
    if not everything:
        played_in = select(steps).where(steps.c.table_id == tables.c.id, steps.c.kind == "move").exists()
        old = old.where(~tables.c.resumable | ~played_in)
    old = old.limit(DELETED_AT_ONCE + len(in_use)).with_for_update(skip_locked=True)
    ids = [id for id in connection.scalars(old) if id not in in_use][:DELETED_AT_ONCE]
    delete(connection, ids)
    if everything:
        connection.execute(challenges.delete().where(challenges.c.made_ms < before_ms))
    return len(ids)


def delete(connection: Connection, ids: Sequence[str]) -> None:
    for start in range(0, len(ids), DELETED_AT_ONCE):
        for column in (tables.c.id, steps.c.table_id, sittings.c.table_id):
            connection.execute(column.table.delete().where(column.in_(ids[start : start + DELETED_AT_ONCE])))
