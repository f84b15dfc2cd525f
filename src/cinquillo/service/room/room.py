"""What a player can ask of the room."""

from dataclasses import replace
from functools import partial
from math import ceil

from cinquillo.protocol.room import GAMES, HeadCount, Nickname, Ranked, RoomPlace, RoomState, SeatWanted
from cinquillo.room import matching, tables
from cinquillo.room.player import BEST_NEEDS, RoomPlayer, Ticket, joined, month_at
from cinquillo.service.calls import Spend, call
from cinquillo.service.groups.groups import Groups
from cinquillo.service.ports import Ports
from cinquillo.service.room.matchmaker import Matchmaker, has_lapsed
from cinquillo.service.room.players import RoomPlayers
from cinquillo.service.tables.loaded import LoadedTables
from cinquillo.service.tables.tables import Tables
from cinquillo.table import tokens

BEST_LISTED = 10
COUNT_LASTS_MS = 1000
LONGEST_ROUND_MS = 20 * 60_000
HEARING_SECONDS = 2
"""How long after the tables are filled it may take a page to hear of its own."""
MARK_LENGTH = 6
"""A mark is so short that hundreds of addresses have the same one, yet two strangers hardly ever do."""

room_call = partial(call, on_device=False, feature="room")


class Room:
    def __init__(self, ports: Ports, groups: Groups, tables: Tables, loaded: LoadedTables) -> None:
        self._ports, self._groups, self._loaded = ports, groups, loaded
        self._players = RoomPlayers(ports)
        self._matchmaker = Matchmaker(ports, self._players, tables, loaded)
        self._count: list[HeadCount] = []
        self._counted_ms = 0

    @room_call("room", "GET room", repeat="by_caller")
    async def state(self, device: str) -> RoomState:
        """Your nickname and rating, who is there, and the month's best."""
        me = await self._me(device)
        best = await self._players.best(month_at(self._ports.now_ms()), BEST_LISTED)
        ranked = [Ranked(p.nickname.name, p.nickname.avatar, p.skill.shown, p.device == device) for p in best]
        place, nickname = await self._place(me), me.nickname
        return RoomState(
            place, nickname, nickname.name, me.skill.shown, me.skill.matches, me.last, ranked, BEST_NEEDS
        )

    @room_call("pickNickname", "PUT room/nickname", "stored", repeat="always")
    async def pick_nickname(self, device: str, nickname: Nickname) -> RoomState:
        await self._players.edit(device, lambda me: replace(me, nickname=nickname))
        return await self.state(device)

    @room_call("waitForSeat", "PUT room/wait", repeat="by_caller")
    async def wait(self, device: str, address: str, spend: Spend, wanted: SeatWanted) -> RoomPlace:
        """Joins the queue, or stays in it. Send it every second until the answer has a `table`."""
        me, now_ms = await self._me(device), self._ports.now_ms()
        if not (me.table or me.penalty_ms(now_ms)):
            if me.ticket and not has_lapsed(me, now_ms):
                ticket = me.ticket
            else:
                spend("tables", 1)
                ticket = Ticket(wanted.game, now_ms, await self._circles(device, address))
            ticket = await self._for(ticket, wanted, device)
            me = await self._players.edit(device, lambda me: me.waiting(ticket, self._ports.now_ms()))
            self._matchmaker.wake()
        await self._show_wish(wanted.after, me)
        return await self._place(me)

    @room_call("stopWaiting", "DELETE room/wait", repeat="always")
    async def stop_waiting(self, device: str) -> RoomPlace:
        """Leaves the queue. If the answer has a `table`, it was too late."""
        before = await self._me(device)
        me = await self._players.upsert(device, lambda me: me and me.not_waiting()) or before
        self._counted_ms = 0
        if before.ticket and before.ticket.rematch:
            await self._show_wish(before.ticket.rematch.table, me)
        return await self._place(me)

    async def hand_over(self, device: str, heir: str) -> None:
        if self._ports.store.room and (absorbed := await self._players.peek(device)):
            await self._players.upsert(heir, partial(joined, absorbed, device=heir))
            await self._players.upsert(device, lambda _: None)

    async def _me(self, device: str) -> RoomPlayer:
        """The caller, who is freed from a table that has been deleted or damaged."""
        me = await self._players.peek(device) or RoomPlayer.new(device)
        if (id := me.table) and (opened := await self._loaded.peek(id)):
            async with opened.lock:  # A seat that has just been stored may not be in memory yet.
                if opened.table.is_playing and opened.table.held_by(device):
                    return me
        return await self._players.edit(device, lambda me: me.away_from(id)) if id else me

    async def _circles(self, device: str, address: str) -> tuple[str, ...]:
        circles = [address, *await self._groups.documents.ids(device)]
        return tuple(tokens.hashed(each)[:MARK_LENGTH] for each in circles)

    async def _for(self, ticket: Ticket, wanted: SeatWanted, device: str) -> Ticket:
        """The ticket for what is wanted now. A change of game keeps its place in the queue."""
        opened = await self._loaded.peek(wanted.after) if wanted.after else None
        rematch = tables.rematch_of(opened.table, device, wanted.game) if opened else None
        return replace(ticket, game=wanted.game, rematch=rematch)

    async def _show_wish(self, table: str | None, me: RoomPlayer) -> None:
        if table and (opened := await self._loaded.peek(table)):
            await opened.arrange(
                partial(tables.show_wish, device=me.device, wants_another=me.place == "waiting")
            )

    async def _place(self, me: RoomPlayer) -> RoomPlace:
        now_ms, seconds_left = self._ports.now_ms(), None
        if me.place == "waiting" and me.ticket:
            until_filled = max(0, me.ticket.since_ms + matching.FILL_MS - now_ms)
            seconds_left = ceil(until_filled / 1000) + HEARING_SECONDS
        penalty = ceil(me.penalty_ms(now_ms) / 1000)
        return RoomPlace(me.table, seconds_left, penalty, await self._head_count(me))

    async def _head_count(self, me: RoomPlayer) -> list[HeadCount]:
        """One count serves everyone for a second, unless it lacks the caller."""
        now_ms = self._ports.now_ms()
        is_new = me.ticket and me.ticket.since_ms >= self._counted_ms
        if is_new or not 0 <= now_ms - self._counted_ms < COUNT_LASTS_MS:
            counts = {game: HeadCount(game) for game in GAMES}
            since = now_ms - matching.SILENCE_MS, now_ms - LONGEST_ROUND_MS
            for game, is_waiting, people in await self._players.store.head_count(*since):
                counts[game].waiting += people * is_waiting
                counts[game].playing += people * (not is_waiting)
            self._count, self._counted_ms = [*counts.values()], now_ms
        return self._count
