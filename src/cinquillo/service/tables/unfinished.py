"""The tables that a device can continue."""

import json
from contextlib import suppress

from cinquillo.game.scoring import keeps_score
from cinquillo.protocol.errors import StoreError
from cinquillo.protocol.replies import Unfinished
from cinquillo.service.ports.store import Store
from cinquillo.service.ports.tables import TableRow
from cinquillo.service.stored import UNREADABLE
from cinquillo.service.tables import rows
from cinquillo.table import views
from cinquillo.table.kinds import KINDS, Kind
from cinquillo.table.player import Player
from cinquillo.table.table import Table

MAX_LISTED = 200
"""The most tables listed at once. With more, dismissing one brings an older one into view."""


async def latest_rows(store: Store, device: str) -> list[TableRow]:
    """A device's unfinished tables, latest first. Practice rounds never push a whole match off the list."""
    found = await store.tables.resumable(device, MAX_LISTED)
    for kind in KINDS.values() if len(found) == MAX_LISTED else ():
        if kind.traits.whole_match:
            found += await store.tables.resumable(device, MAX_LISTED, kind=kind.name)
    return sorted({row.id: row for row in found}.values(), key=lambda row: -row.touched_ms)


async def of_kind(store: Store, device: str, kind: Kind) -> list[Table]:
    """A device's unfinished tables of one kind, without their matches."""
    tables = []
    for row in await store.tables.resumable(device, MAX_LISTED, kind=kind.name):
        with suppress(*UNREADABLE):
            tables.append(rows.seated_table(row))
    return tables


async def listed(store: Store, device: str) -> list[Unfinished]:
    tables = []
    for row in await latest_rows(store, device):
        with suppress(*UNREADABLE):  # one damaged table must not hide the others
            tables.append(_described(row, device, *await _standing(store, row)))
    return tables


async def _standing(store: Store, row: TableRow) -> tuple[int | None, list[int]]:
    if "standing" in (seating := json.loads(row.seating)):
        round, totals = seating["standing"]
        return round, totals
    with suppress(StoreError):  # release 1.0 stored no standing, so the match is replayed
        if found := await store.tables.load(row.id):
            return rows.standing(await rows.whole_table(*found))
    return None, []


def _described(row: TableRow, device: str, round: int | None, totals: list[int]) -> Unfinished:
    table = rows.seated_table(row)
    practice = not table.kind.traits.whole_match
    held, vacated = table.held_by(device), table.vacated_by(device)
    mine = held or vacated

    def shown_in(seat: Player | None) -> Player | None:
        """Someone who has left is shown in the seat that they would come back to."""
        left = table.departure_behind(seat) if seat and (seat in mine or not table.people) else None
        return left.person if left else seat

    sitters = [*map(shown_in, table.seats)]
    people = [sitter.name for sitter in sitters if sitter and sitter.is_person]
    return Unfinished(
        id=row.id,
        shared=table.is_shared,
        own=table.is_own and table.first_step > 0,
        kind=table.kind.name,
        game=table.rules.game,
        names=[p.name for p in table.people]
        or people
        or [d.person.name for d in table.departures_of(device)],
        touched_ms=row.touched_ms,
        practice=practice,
        round=round,
        totals=totals if keeps_score(table.rules) and not practice else [],
        seat=table.seat_of(mine[0]) if len(mine) == 1 else None,
        left=not held,
        kept=bool(vacated),
        unseated=next(reversed(views.unseated(table, device)), None),
        warned=next((person.name for person in held if device in person.warned), None),
        first_try=table.first_try,
        players=[sitter.name if sitter else "" for sitter in sitters],
        avatars=[sitter.avatar if sitter else "" for sitter in sitters],
        over=round is not None and not rows.is_playing(row),
    )
