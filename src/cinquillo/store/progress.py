"""Queries on what a player has done outside matches."""

import json
from collections.abc import Callable
from contextlib import suppress
from typing import Any

from sqlalchemy import Connection, select

from cinquillo.service.ports.person import ProgressRow
from cinquillo.store.schema import in_turn, insert_into, progress


def of_kind(connection: Connection, device: str, kind: str, key: str | None = None) -> dict[str, Any]:
    query = select(progress.c.key, progress.c.value).filter_by(device=device, kind=kind)
    found = {}
    for name, text in sorted(connection.execute(query if key is None else query.filter_by(key=key))):
        with suppress(ValueError):  # one that is damaged must not hide the rest
            found[name] = json.loads(text)
    return found


def edit(connection: Connection, device: str, kind: str, key: str, edit: Callable[[Any], Any]) -> Any:
    in_turn(connection, device)
    value = edit(of_kind(connection, device, kind, key).get(key))
    put(connection, ProgressRow(device, kind, key, value))
    return value


def add(connection: Connection, row: ProgressRow) -> None:
    """Leaves alone a key that has a value already."""
    edit(connection, row.device, row.kind, row.key, lambda stored: stored or row.value)


def put(connection: Connection, row: ProgressRow) -> None:
    where, new = {"device": row.device, "kind": row.kind, "key": row.key}, {"value": json.dumps(row.value)}
    if row.value is None:
        connection.execute(progress.delete().filter_by(**where))
    else:
        insert = insert_into(connection, progress).values(where | new)
        connection.execute(insert.on_conflict_do_update(index_elements=list(where), set_=new))
