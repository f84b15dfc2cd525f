"""A group's results as a table with a row for each seat: a workbook for people, or CSV for programs."""

import csv
import io
from collections.abc import AsyncIterator, Sequence
from datetime import datetime

from cinquillo.groups.group import Group
from cinquillo.protocol.results import GroupResult
from cinquillo.protocol.spreadsheets import inert
from cinquillo.protocol.workbook import Row, workbook
from cinquillo.protocol.zones import local_time

COLUMNS = {
    "played": 18,
    "result": 20,
    "game": 10,
    "source": 8,
    "rounds": 8,
    "name": 26,
    "member": 10,
    "place": 8,
    "total": 8,
    "side": 8,
    "computer": 10,
    "friendly": 10,
    "void": 8,
    "left": 8,
}
"""Each column's heading, and its width in a workbook."""

Batches = AsyncIterator[Sequence[GroupResult]]


def as_workbook(group: Group, results: Batches) -> AsyncIterator[bytes]:
    return workbook(COLUMNS, _rows(group, results))


async def as_csv(group: Group, results: Batches) -> AsyncIterator[bytes]:
    # The byte order mark tells a spreadsheet that the file is UTF-8.
    yield f"{','.join(COLUMNS)}\r\n".encode("utf-8-sig")
    async for rows in _rows(group, results):
        writer = csv.writer(text := io.StringIO(), quoting=csv.QUOTE_NONNUMERIC)
        writer.writerows(map(_csv_cell, row) for row in rows)
        yield text.getvalue().encode()


def _csv_cell(value: str | int | datetime) -> str | int:
    if isinstance(value, datetime):
        return value.isoformat()
    return inert(value) if isinstance(value, str) else value


async def _rows(group: Group, results: Batches) -> AsyncIterator[list[Row]]:
    """The rows of each batch, with times in the group's zone and members under their present names."""
    known = {id: group.find(id) for id in (*group.merged, *(member.id for member in group.everyone))}
    async for batch in results:
        rows: list[Row] = []
        for result in batch:
            played = local_time(result.played_ms, group.zone)
            match = played, f"#{result.id}", result.game, result.source, result.rounds
            for seat in result.seats:
                member = known.get(seat.member or "")
                who = (member or seat).name, int(bool(member))
                flags = map(int, (seat.computer, result.friendly, result.void, seat.left))
                rows.append((*match, *who, seat.place, seat.total, seat.side, *flags))
        yield rows
