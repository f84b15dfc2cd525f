"""What a table does next if nobody acts, and after how long."""

from typing import NamedTuple

from cinquillo.table.orders import awaited
from cinquillo.table.room import Room
from cinquillo.table.table import PACES, Table


class Due(NamedTuple):
    """A timer keeps running for as long as the same thing is due."""

    kind: str
    """bot, cover, idle, deal or hurry."""
    seconds: float
    step: int


def next_due(table: Table, room: Room) -> Due | None:
    # An empty table waits, or bots covering every seat would finish the family's match without them.
    if not any(map(room.is_present, table.people)):
        return None
    if not table.is_playing:
        host = room.host(table)
        others_wait = host and host.id not in room.idle and len(table.people) > 1
        return Due("idle", room.timing.idle, table.step) if others_wait else None
    if room.hurrying:
        return Due("hurry", 0, table.step)
    player = table.to_move()
    if player is None:
        if not any(person.ready for person in table.people):
            return None
        return Due("deal", room.timing.next_round if awaited(table, room) else 0, table.step)
    if player.level or player.covered:
        dealing = table.match is not None and not table.match.round.history
        return Due("bot", PACES[table.pace] * (1.5 if dealing else 1), table.step)
    if table.turn_seconds:
        return Due("cover", table.turn_seconds, table.step)
    if table.is_shared and player.id not in room.idle:
        return Due("idle", room.timing.idle, table.step)
    return None
