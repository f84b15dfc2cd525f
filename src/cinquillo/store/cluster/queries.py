"""The queries that only several servers make."""

import json
from collections.abc import Sequence

from sqlalchemy import Connection, bindparam, func, select, text

from cinquillo.service.cluster.peers import TableUpdate, notice_of
from cinquillo.service.ports.tables import Write
from cinquillo.store import schema, tables
from cinquillo.store.cluster.listener import channel_of
from cinquillo.store.schema import lock_key, table_servers

MAX_NOTICE = 7900
"""PostgreSQL refuses a notice of 8,000 bytes or more."""

_ID = schema.tables.c.id
_LOCK_ROWS = select(_ID).where(_ID.in_(bindparam("ids"))).order_by(_ID).with_for_update()
_NOTIFY = text(
    "SELECT pg_notify(it ->> 0, it ->> 1) FROM jsonb_array_elements(CAST(:notices AS jsonb)) AS it"
)


def save_and_notify(connection: Connection, writes: Sequence[Write]) -> None:
    if len(writes) > 1:
        # Locking the rows in order keeps two servers' batches from waiting for each other.
        connection.execute(_LOCK_ROWS, {"ids": [write.id for write in writes]})
    tables.save(connection, writes)
    shared = [(write, write.sharing) for write in writes if write.sharing]
    if moved := {write.id: sharing.servers for write, sharing in shared if sharing.servers is not None}:
        connection.execute(table_servers.delete().where(table_servers.c.table_id.in_(moved)))
        if rows := [{"table_id": id, "server": name} for id, names in moved.items() for name in names]:
            connection.execute(table_servers.insert(), rows)
    notices = [(sharing.recipients, _notice(write)) for write, sharing in shared if sharing.recipients]
    notify(connection, [(channel_of(server), notice) for servers, notice in notices for server in servers])


def read_update(connection: Connection, id: str, version: int, step: int) -> TableUpdate | None:
    if not (found := tables.read_since(connection, id, version, step)):
        return None
    row, steps, shared_state = found
    return TableUpdate(row.version, shared_state, steps, None if row.version == version else row)


def notify(connection: Connection, notices: Sequence[tuple[str, str]]) -> None:
    """Sends each (channel, text) when the transaction commits."""
    if notices:
        connection.execute(_NOTIFY, {"notices": json.dumps(notices)})


def try_lock(connection: Connection, key: str) -> bool:
    return bool(connection.scalar(select(func.pg_try_advisory_lock(lock_key(f"job {key}")))))


def unlock(connection: Connection, key: str) -> None:
    connection.execute(select(func.pg_advisory_unlock(lock_key(f"job {key}"))))


def _notice(write: Write) -> str:
    brief = {"table": write.id, "version": write.version}
    whole = json.dumps(brief | notice_of(write)._asdict())
    return json.dumps(brief) if len(whole) > MAX_NOTICE else whole
