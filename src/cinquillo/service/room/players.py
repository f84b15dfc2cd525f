"""The room's players as a store keeps them."""

import json
from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import suppress
from functools import partial

from cinquillo.protocol.room import GAMES, HeadCount
from cinquillo.room import outcomes
from cinquillo.room.matching import SILENCE_MS
from cinquillo.room.player import Place, RoomPlayer
from cinquillo.service.ports import Ports
from cinquillo.service.ports.room import RoomEdit, RoomRow, RoomStore
from cinquillo.service.stored import UNREADABLE, compact
from cinquillo.table.kinds import ROOM
from cinquillo.table.table import Table

LONGEST_ROUND_MS = 20 * 60_000


class RoomPlayers:
    def __init__(self, ports: Ports) -> None:
        self._ports = ports

    @property
    def store(self) -> RoomStore:
        assert self._ports.store.room
        return self._ports.store.room

    async def peek(self, device: str) -> RoomPlayer | None:
        return (await self.of_devices([device])).get(device)

    async def of_devices(self, devices: Sequence[str]) -> dict[str, RoomPlayer]:
        return {player.device: player for player in _read_all(await self.store.of_devices(devices))}

    async def edit(self, device: str, edit: Callable[[RoomPlayer], RoomPlayer]) -> RoomPlayer:
        return (await self.edit_all({device: edit}))[device]

    async def edit_all(
        self, edits: Mapping[str, Callable[[RoomPlayer], RoomPlayer]]
    ) -> dict[str, RoomPlayer]:
        """Edits players by their devices, in one transaction. Anyone new is made first."""

        def edited(device: str, player: RoomPlayer | None) -> RoomPlayer:
            return edits[device](player or RoomPlayer.new(device))

        rows = await self.store.edit([_row_edit(device, partial(edited, device)) for device in edits])
        return {player.device: player for player in _read_all(rows)}

    async def upsert(self, device: str, edit: outcomes.Edit) -> RoomPlayer | None:
        return next(iter(_read_all(await self.store.edit([_row_edit(device, edit)]))), None)

    async def head_count(self, now_ms: int) -> list[HeadCount]:
        counts = {game: HeadCount(game) for game in GAMES}
        found = await self.store.head_count(now_ms - SILENCE_MS, now_ms - LONGEST_ROUND_MS)
        for game, is_waiting, people in found:
            counts[game].waiting += people * is_waiting
            counts[game].playing += people * (not is_waiting)
        return [*counts.values()]

    async def in_places(self, *places: Place) -> list[RoomPlayer]:
        return _read_all(await self.store.in_places(*places))

    async def best(self, month: str, limit: int) -> list[RoomPlayer]:
        return _read_all(await self.store.best(month, limit))


def edits_for(before: Table | None, after: Table, now_ms: int) -> list[RoomEdit]:
    """What to store along with a change to a table."""
    edits = outcomes.edits(before, after, now_ms) if after.kind == ROOM else ()
    return [_row_edit(*each) for each in edits]


def _row_edit(device: str, edit: outcomes.Edit) -> RoomEdit:
    return RoomEdit(device, lambda row: _row_of(player) if (player := edit(_read(row))) else None)


def _row_of(player: RoomPlayer) -> RoomRow:
    game = player.ticket.game if player.ticket else None
    return RoomRow(
        player.device,
        compact(player),
        player.place,
        game,
        player.active_ms,
        player.best_of,
        player.skill.shown,
    )


def _read(row: RoomRow | None) -> RoomPlayer | None:
    """A damaged row reads as none, so that it can hold up neither the queue nor other people's match."""
    with suppress(*UNREADABLE):
        return RoomPlayer.read(json.loads(row.text)) if row else None
    return None


def _read_all(rows: Iterable[RoomRow]) -> list[RoomPlayer]:
    return [player for player in map(_read, rows) if player]
