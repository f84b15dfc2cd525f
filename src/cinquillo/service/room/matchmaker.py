"""Seating the people in the queue, twice a second for as long as anyone is in it.

Every server that someone waits at does this, in turn. None of them remembers anything: a table is stored in
one transaction with its people's seats, and is refused whole if any of them is no longer waiting.
"""

import asyncio
from collections.abc import Awaitable
from contextlib import suppress
from functools import partial

from cinquillo.protocol.errors import Refusal
from cinquillo.room import matching, tables
from cinquillo.room.player import RoomPlayer
from cinquillo.service.ports import Ports
from cinquillo.service.room.players import RoomPlayers
from cinquillo.service.tables.loaded import LoadedTables
from cinquillo.service.tables.tables import Tables

PAUSE_SECONDS = 0.5
LAPSE_MS = 20_000
"""How long a silent page keeps its place in the queue. It is enough to find another server."""


class Matchmaker:
    def __init__(self, ports: Ports, players: RoomPlayers, tables: Tables, loaded: LoadedTables) -> None:
        self._ports, self._players, self._tables, self._loaded = ports, players, tables, loaded
        self._is_awake = False

    def wake(self) -> None:
        if not (self._is_awake or self._loaded.is_closing):
            self._is_awake = True
            self._ports.clock.call_later(PAUSE_SECONDS, self._work)

    async def _work(self) -> None:
        anyone_waits = False
        try:
            with suppress(Refusal):  # The store has failed. The next page to ask wakes the matchmaker again.
                async with self._ports.cluster.lock("room"):
                    anyone_waits = await self._seat()
        finally:
            self._is_awake = False
        if anyone_waits:
            self.wake()

    async def _seat(self) -> bool:
        players, now_ms = await self._players.in_places("waiting", "between"), self._ports.now_ms()
        new, latecomers = matching.plan(players, now_ms)
        await _together(
            *(self._tables.store_new(tables.new_table(people, self._ports.random)) for people in new),
            *(self._seat_latecomer(id, player) for id, player in latecomers.items()),
            *(self._drop(each.device, now_ms) for each in players if has_lapsed(each, now_ms)),
        )
        return any(each.place == "waiting" for each in players)

    async def _seat_latecomer(self, id: str, player: RoomPlayer) -> None:
        if opened := await self._loaded.peek(id):
            await opened.arrange(partial(tables.seat_latecomer, player=player))

    async def _drop(self, device: str, now_ms: int) -> None:
        await self._players.upsert(
            device, lambda player: player.not_waiting() if player and has_lapsed(player, now_ms) else player
        )


def has_lapsed(player: RoomPlayer, now_ms: int) -> bool:
    return player.place == "waiting" and now_ms >= player.active_ms + LAPSE_MS


async def _together(*jobs: Awaitable[object]) -> None:
    """A job that is refused leaves its people in the queue, for the next try."""
    for outcome in await asyncio.gather(*jobs, return_exceptions=True):
        if isinstance(outcome, BaseException) and not isinstance(outcome, Refusal):
            raise outcome
