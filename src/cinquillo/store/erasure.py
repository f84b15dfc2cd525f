"""Queries for deleting a person."""

from collections.abc import Collection, Sequence

from sqlalchemy import Connection, func, or_, select

from cinquillo.service.ports.erasure import Found
from cinquillo.store.schema import (
    challenges,
    devices,
    documents,
    history,
    in_turn,
    progress,
    room_players,
    sittings,
    tables,
)

SEARCHED_AT_ONCE = 500
_TEXTS = {"table": tables.c.seating, "challenge": challenges.c.challenge}


def search(connection: Connection, subject: str, wanted: Collection[str], after: str) -> Found:
    text = _TEXTS.get(subject, documents.c.text)
    id = text.table.c.id
    later = [id > after] if subject in _TEXTS else [documents.c.kind == subject, id > after]
    ids = select(id).where(*later).order_by(id).limit(SEARCHED_AT_ONCE).subquery()
    if (last := connection.scalar(select(func.max(ids.c.id)))) is None:
        return Found({}, None)
    matches = or_(*(text.contains(each, autoescape=True) for each in wanted))
    rows = connection.execute(select(id, text).where(*later, id <= last, matches))
    return Found({row[0]: row[1] for row in rows}, last)


def delete_challenges(connection: Connection, ids: Sequence[str]) -> None:
    connection.execute(challenges.delete().where(challenges.c.id.in_(ids)))


def delete_person(connection: Connection, device: str) -> None:
    in_turn(connection, device)
    for column in (
        devices.c.id,
        history.c.device,
        progress.c.device,
        sittings.c.device,
        room_players.c.device,
    ):
        connection.execute(column.table.delete().where(column == device))
