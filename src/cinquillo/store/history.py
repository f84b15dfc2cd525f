"""Queries on past matches. Each is limited to one device, so it cannot reach anyone else's."""

from collections.abc import Sequence
from typing import Any

from sqlalchemy import Connection, Integer, bindparam, cast, func, select

from cinquillo.protocol.replies import Wins
from cinquillo.service.ports.person import (
    DUELS,
    ENDED,
    LIVES,
    OUTLINES_AT_ONCE,
    WON_STOPS,
    HistoryRow,
    Outline,
    ProgressRow,
)
from cinquillo.store import progress as progress_queries
from cinquillo.store import tables as table_queries
from cinquillo.store.schema import (
    history,
    in_turn,
    insert_into,
    progress,
    sittings,
    tables,
)
from cinquillo.table.kinds import ROOM

_ROW = [history.c[name] for name in HistoryRow._fields]
_OUTLINES = (
    select(history.c.id, history.c.played_ms, history.c.choices, history.c.mistakes)
    .where(history.c.device == bindparam("device"), history.c.id > bindparam("after"))
    .order_by(history.c.id)
    .limit(OUTLINES_AT_ONCE)
)


def wins(connection: Connection, device: str) -> list[Wins]:
    c = history.c
    query = select(c.game, c.level, func.count(), func.sum(cast(c.won, Integer))).where(c.device == device)
    ordered = query.group_by(c.game, c.level).order_by(func.count().desc(), c.game, c.level)
    return [Wins(*row) for row in connection.execute(ordered)]


def latest(connection: Connection, device: str, skip: int, limit: int) -> list[HistoryRow]:
    # The ids alone are sorted, since the records are a hundred times their size.
    ids = _latest(device, history.c.id).offset(skip).limit(limit)
    return [
        HistoryRow(*row) for row in connection.execute(_latest(device, *_ROW).where(history.c.id.in_(ids)))
    ]


def ids(connection: Connection, device: str) -> list[str]:
    return list(connection.scalars(_latest(device, history.c.id)))[::-1]


def matches(connection: Connection, device: str, ids: Sequence[str]) -> list[HistoryRow]:
    query = select(*_ROW).where(history.c.device == device, history.c.id.in_(ids))
    found = {row.id: HistoryRow(*row) for row in connection.execute(query)}
    return [found[id] for id in ids if id in found]


def outlines(connection: Connection, device: str, after: str) -> list[Outline]:
    return [tuple(row) for row in connection.execute(_OUTLINES, {"device": device, "after": after})]


def losses(connection: Connection, device: str, limit: int) -> list[tuple[str, int, str | None]]:
    query = _latest(device, history.c.id, history.c.played_ms, history.c.losses).limit(limit)
    return [(id, played_ms, text) for id, played_ms, text in connection.execute(query)]


def add(connection: Connection, rows: Sequence[HistoryRow], quota: int) -> list[bool | None]:
    in_turn(connection, rows[0].device)
    mine = history.c.device == rows[0].device
    room = quota - (connection.scalar(select(func.count()).where(mine)) or 0)
    insert = insert_into(connection, history).on_conflict_do_nothing().returning(history.c.id)
    added: list[bool | None] = []
    for row in rows:
        if added.count(True) < room:
            added.append(bool(connection.scalar(insert, row._asdict())))
        else:
            added.append(False if matches(connection, row.device, [row.id]) else None)
    return added


def replace(connection: Connection, row: HistoryRow) -> None:
    connection.execute(history.update().filter_by(device=row.device, id=row.id).values(row._asdict()))


def set_study(connection: Connection, device: str, id: str, choices: int, mistakes: int, losses: str) -> None:
    match = history.update().where(history.c.device == device, history.c.id == id)
    connection.execute(match.values(choices=choices, mistakes=mistakes, losses=losses))


def delete(
    connection: Connection, device: str, id: str | None = None, marks: Sequence[ProgressRow] = ()
) -> list[str]:
    progress_queries.put(connection, marks)
    mine = history.delete().where(history.c.device == device)
    if id is not None:
        connection.execute(mine.where(history.c.id == id))
        return []
    connection.execute(mine)
    connection.execute(
        progress.delete().where(
            progress.c.device == device, progress.c.kind.not_in([LIVES, ENDED, DUELS, WON_STOPS])
        )
    )
    finished = select(tables.c.id).join(sittings, sittings.c.table_id == tables.c.id)
    # A table among strangers stays, since the others may still be looking at it.
    finished = finished.where(~tables.c.resumable, tables.c.kind.is_distinct_from(ROOM.name))
    gone = list(connection.scalars(finished.where(sittings.c.device == device)))
    table_queries.delete(connection, gone)
    return gone


def hand_over(connection: Connection, device: str, heir: str) -> None:
    for table in (history, progress):
        theirs = table.alias()
        same = [theirs.c[key.name] == key for key in table.primary_key if key.name != "device"]
        lacked = ~select(theirs).where(theirs.c.device == heir, *same).exists()
        connection.execute(table.update().where(table.c.device == device, lacked).values(device=heir))
        connection.execute(table.delete().where(table.c.device == device))


def _latest(device: str, *columns: Any) -> Any:
    c = history.c
    return select(*columns).where(c.device == device).order_by(c.played_ms.desc(), c.id.desc())
