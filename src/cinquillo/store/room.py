"""Queries on the room's players."""

from collections.abc import Sequence

from sqlalchemy import Connection, bindparam, case, func, select

from cinquillo.service.ports.documents import GROUP
from cinquillo.service.ports.room import RoomEdit, RoomRow
from cinquillo.store.schema import document_keys, in_turn, room_players

_ROWS = select(*(room_players.c[name] for name in RoomRow._fields))
_DEVICE = room_players.c.device
_OF_DEVICES = _ROWS.where(_DEVICE.in_(bindparam("devices")))
# Locking the rows in order keeps two servers' batches from waiting for each other.
_LOCKED = _OF_DEVICES.order_by(_DEVICE).with_for_update()
_UPDATE = room_players.update().where(bindparam("which") == _DEVICE)


def of_devices(connection: Connection, devices: Sequence[str]) -> list[RoomRow]:
    return [RoomRow(*row) for row in connection.execute(_OF_DEVICES, {"devices": devices})]


def groups_of(connection: Connection, devices: Sequence[str]) -> dict[str, list[str]]:
    query = select(document_keys.c.key, document_keys.c.id).filter_by(kind=GROUP)
    groups: dict[str, list[str]] = {}
    for device, id in connection.execute(query.where(document_keys.c.key.in_(devices))):
        groups.setdefault(device, []).append(id)
    return groups


def edit(connection: Connection, edits: Sequence[RoomEdit]) -> list[RoomRow]:
    in_turn(connection, "room")  # A newcomer has no row to lock yet.
    return edit_known(connection, edits)


def edit_known(connection: Connection, edits: Sequence[RoomEdit]) -> list[RoomRow]:
    if not edits:
        return []
    devices = [each.device for each in edits]
    had = {row.device: RoomRow(*row) for row in connection.execute(_LOCKED, {"devices": devices})}
    rows = {device: had.get(device) for device in devices}
    for device, change in edits:
        rows[device] = change(rows[device])
    if gone := [device for device in had if not rows[device]]:
        connection.execute(room_players.delete().where(_DEVICE.in_(gone)))
    if new := [row._asdict() for device, row in rows.items() if row and device not in had]:
        connection.execute(room_players.insert(), new)
    if changed := [row for device, row in rows.items() if row and had.get(device, row) != row]:
        connection.execute(_UPDATE, [row._asdict() | {"which": row.device} for row in changed])
    return [row for row in rows.values() if row]


def in_places(connection: Connection, *places: str) -> list[RoomRow]:
    return [RoomRow(*row) for row in connection.execute(_ROWS.where(room_players.c.place.in_(places)))]


def head_count(
    connection: Connection, waiting_since_ms: int, seated_since_ms: int
) -> list[tuple[str, bool, int]]:
    place, game = room_players.c.place, room_players.c.game
    since_ms = case((place == "waiting", waiting_since_ms), else_=seated_since_ms)
    query = select(game, place, func.count()).where(place > "", room_players.c.active_ms > since_ms)
    return [(row[0], row[1] == "waiting", row[2]) for row in connection.execute(query.group_by(game, place))]


def best(connection: Connection, month: str, limit: int) -> list[RoomRow]:
    query = _ROWS.filter_by(best_of=month).order_by(room_players.c.rating.desc(), _DEVICE).limit(limit)
    return [RoomRow(*row) for row in connection.execute(query)]
