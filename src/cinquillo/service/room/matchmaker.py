"""Seating the people in the queue. Each page's request for a seat sets off a round of it.

Requests that arrive during a round share the next, so a crowd costs little more than one person. Servers take
turns, and remember nothing: a table is stored in one transaction with its people's seats, and is refused
whole if any of them is no longer waiting.
"""

import asyncio
from collections.abc import Awaitable, Sequence
from functools import partial
from typing import NamedTuple

from cinquillo.protocol.errors import Refusal
from cinquillo.protocol.room import HeadCount
from cinquillo.room import matching, tables
from cinquillo.room.player import Rematch, RoomPlayer, Ticket, marks_of
from cinquillo.service.ports import Ports
from cinquillo.service.room.players import RoomPlayers
from cinquillo.service.tables.loaded import LoadedTables
from cinquillo.service.tables.tables import Tables

GATHERING_SECONDS = 0.25
"""In a busy room, the pause between rounds."""


class Request(NamedTuple):
    device: str
    address: str
    game: str
    rematch: Rematch | None


class Answers(NamedTuple):
    players: dict[str, RoomPlayer]
    """Those who asked, as the round left them."""
    people: list[HeadCount]


class Matchmaker:
    def __init__(self, ports: Ports, players: RoomPlayers, tables: Tables, loaded: LoadedTables) -> None:
        self._ports, self._players, self._tables, self._loaded = ports, players, tables, loaded
        self._requests: list[Request] = []
        self._next_round: asyncio.Task[Answers] | None = None
        self._one_at_a_time = asyncio.Lock()

    async def ask(self, request: Request) -> Answers:
        self._requests.append(request)
        self._next_round = self._next_round or asyncio.create_task(self._take_turn())
        return await asyncio.shield(self._next_round)

    async def _take_turn(self) -> Answers:
        is_busy = self._one_at_a_time.locked()
        async with self._one_at_a_time:
            await asyncio.sleep(GATHERING_SECONDS * is_busy)
            requests, self._requests, self._next_round = self._requests, [], None
            async with self._ports.cluster.lock("room"):
                return await self._round(requests)

    async def _round(self, requests: Sequence[Request]) -> Answers:
        # One time serves the whole round, so that however slow it is, those who asked do not seem silent.
        now_ms, players = self._ports.now_ms(), self._players
        groups = await players.store.groups_of([each.device for each in requests])
        tickets = {
            device: Ticket(game, now_ms, marks_of(address, *groups.get(device, ())), rematch)
            for device, address, game, rematch in requests
        }
        askers = await players.edit_all(
            {device: partial(RoomPlayer.waiting, ticket=ticket) for device, ticket in tickets.items()}
        )
        new, latecomers = matching.plan(await players.in_places("waiting", "between"), now_ms)
        await _together(
            *(self._tables.store_new(tables.new_table(people, self._ports.random)) for people in new),
            *(self._seat_latecomer(id, player) for id, player in latecomers.items()),
        )
        if new or latecomers:
            askers |= await players.of_devices(list(askers))
        return Answers(askers, await players.head_count(now_ms))

    async def _seat_latecomer(self, id: str, player: RoomPlayer) -> None:
        if opened := await self._loaded.peek(id):
            await opened.arrange(partial(tables.seat_latecomer, player=player))


async def _together(*jobs: Awaitable[object]) -> None:
    """A job that is refused leaves its people in the queue, for the next round."""
    for outcome in await asyncio.gather(*jobs, return_exceptions=True):
        if isinstance(outcome, BaseException) and not isinstance(outcome, Refusal):
            raise outcome
