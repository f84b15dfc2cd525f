"""Queries on a device's settings."""

import json
from collections.abc import Callable
from typing import Any

from sqlalchemy import Connection, select

from cinquillo.store.schema import (
    devices,
    in_turn,
    insert_into,
)


def get(connection: Connection, device: str) -> dict[str, Any]:
    try:
        return dict(json.loads(connection.scalar(select(devices.c.settings).where(devices.c.id == device))))
    except (ValueError, TypeError):  # damaged, or none yet
        return {}


def change(connection: Connection, device: str, changes: dict[str, Any]) -> None:
    in_turn(connection, device)
    new = {"settings": json.dumps(get(connection, device) | changes)}
    connection.execute(
        insert_into(connection, devices)
        .values(id=device, **new)
        .on_conflict_do_update(index_elements=["id"], set_=new)
    )


def edit(connection: Connection, device: str, name: str, edit: Callable[[Any], Any]) -> Any:
    in_turn(connection, device)
    value = edit(get(connection, device).get(name))
    change(connection, device, {name: value})
    return value
