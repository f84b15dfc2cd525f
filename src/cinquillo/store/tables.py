"""Queries on tables and their logs."""

from collections.abc import Collection, Sequence

from sqlalchemy import Connection, Select, bindparam, func, select

from cinquillo.protocol.errors import StoreError
from cinquillo.service.ports.tables import TableRow, Write
from cinquillo.store import progress, results, room
from cinquillo.store.cluster.listener import live_servers
from cinquillo.store.schema import challenges, history, insert_into, sittings, steps, table_servers, tables
from cinquillo.table.events import Step

DELETED_AT_ONCE = 200
"""Few enough that deleting them does not hold up moves."""

_ROW = select(*(tables.c[name] for name in TableRow._fields))
_WHOLE_ROW = _ROW.add_columns(tables.c.shared_state).where(tables.c.id == bindparam("id"))
_RESUMABLE = _ROW.where(tables.c.resumable).order_by(tables.c.touched_ms.desc())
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
    if new := [_columns(write) for write in writes if write.version == 1]:
        connection.execute(tables.insert(), new)
    alike: dict[tuple[str, ...], list[dict[str, object]]] = {}  # one statement needs the same columns
    for write in (write for write in writes if write.version > 1):
        values = _columns(write)
        alike.setdefault(tuple(values), []).append(values | {"which": write.id, "was": write.version - 1})
    for rows in alike.values():
        if connection.execute(_UPDATE, rows).rowcount != len(rows):
            raise StoreError("conflict")
    if logged := [{"table_id": write.id, **step._asdict()} for write in writes for step in write.steps]:
        connection.execute(_LOG, logged)
    if ended := [row._asdict() for write in writes for row in write.history]:
        connection.execute(insert_into(connection, history).on_conflict_do_nothing(), ended)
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
    room.edit_known(connection, [edit for write in writes for edit in write.room])


def _columns(write: Write) -> dict[str, object]:
    """The columns of `tables` that a write sets."""
    values: dict[str, object] = write.row._asdict() if write.row else {"version": write.version}
    if write.columns:
        values["kind"], values["group_id"], values["on_group_page"], values["moves_alone"] = write.columns
    if write.sharing:
        values["shared_state"] = write.sharing.state
    return values


def load(connection: Connection, id: str) -> tuple[TableRow, list[Step]] | None:
    found = read_since(connection, id, 0, 0)
    return found[:2] if found else None


def read_since(
    connection: Connection, id: str, version: int, step: int
) -> tuple[TableRow, list[Step], str | None] | None:
    """A table's row, its latest match's steps after `step`, and its shared state.

    The log is not read if the table is still at `version`.
    """
    found, log = connection.execute(_WHOLE_ROW, {"id": id}).first(), []
    while found and found.version != version:
        log = [Step(*each) for each in connection.execute(_LATER_STEPS, {"id": id, "after": step})]
        # Another server may have written between the two reads, so the row is read until it holds still.
        version, found = found.version, connection.execute(_WHOLE_ROW, {"id": id}).first()
    return (TableRow(*found[:-1]), log, found.shared_state) if found else None


def find_code(connection: Connection, code: str, now_ms: int) -> str | None:
    id: str | None = connection.scalar(
        select(tables.c.id).where(tables.c.code == code, tables.c.code_until_ms > now_ms)
    )
    return id


def resumable(
    connection: Connection, device: str, limit: int, *, kind: str | None = None, group: str | None = None
) -> list[TableRow]:
    query = _RESUMABLE.join(sittings, sittings.c.table_id == tables.c.id).where(sittings.c.device == device)
    if kind:
        query = query.where(tables.c.kind == kind)
    if group:
        query = query.where(tables.c.group_id == group)
    return [TableRow(*row) for row in connection.execute(query.limit(limit))]


def on_group_page(connection: Connection, group: str, limit: int) -> list[TableRow]:
    query = _RESUMABLE.where(tables.c.group_id == group, tables.c.on_group_page)
    return [TableRow(*row) for row in connection.execute(query.limit(limit))]


def moving_alone(connection: Connection) -> list[str]:
    query = select(tables.c.id).where(tables.c.moves_alone, tables.c.id.not_in(_visited(connection)))
    return list(connection.scalars(query))


def touched_last(connection: Connection, within_ms: int) -> list[TableRow]:
    if not (latest := connection.execute(_RESUMABLE.limit(1)).first()):
        return []
    query = _RESUMABLE.where(tables.c.touched_ms >= latest.touched_ms - within_ms)
    return [TableRow(*row) for row in connection.execute(query)]


def _visited(connection: Connection) -> Select[tuple[str]]:
    return select(table_servers.c.table_id).where(table_servers.c.server.in_(live_servers(connection)))


def of_group_among(connection: Connection, group: str, ids: Collection[str]) -> set[str]:
    return set(
        connection.scalars(select(tables.c.id).where(tables.c.group_id == group, tables.c.id.in_(list(ids))))
    )


def delete_abandoned(
    connection: Connection, before_ms: int, in_use: Collection[str], *, everything: bool
) -> int:
    """Spares the tables in `in_use`, and those at which any live server has a visitor."""
    visited = _visited(connection)
    old = select(tables.c.id).where(tables.c.touched_ms < before_ms, tables.c.id.not_in(visited))
    if not everything:
        played_in = select(steps).where(steps.c.table_id == tables.c.id, steps.c.kind == "move").exists()
        old = old.where(~tables.c.resumable | ~played_in)
    old = old.limit(DELETED_AT_ONCE + len(in_use)).with_for_update(skip_locked=True)
    locked = list(connection.scalars(old))
    # A visitor may have arrived while that query ran. Now that the rows are locked, no more can.
    spared = {*in_use, *connection.scalars(visited)}
    ids = [id for id in locked if id not in spared][:DELETED_AT_ONCE]
    delete(connection, ids)
    if everything:
        connection.execute(challenges.delete().where(challenges.c.made_ms < before_ms))
    return len(ids)


def delete(connection: Connection, ids: Sequence[str]) -> None:
    for start in range(0, len(ids), DELETED_AT_ONCE):
        for column in (tables.c.id, steps.c.table_id, sittings.c.table_id, table_servers.c.table_id):
            connection.execute(column.table.delete().where(column.in_(ids[start : start + DELETED_AT_ONCE])))
