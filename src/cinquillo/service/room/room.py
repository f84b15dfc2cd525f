"""What a player can ask of the room."""

from dataclasses import replace
from functools import partial
from math import ceil

from cinquillo.protocol.room import HeadCount, Nickname, Ranked, RoomPlace, RoomState, SeatWanted
from cinquillo.room import matching, tables
from cinquillo.room.player import BEST_NEEDS, RoomPlayer, joined, month_at
from cinquillo.service.calls import Spend, call
from cinquillo.service.ports import Ports
from cinquillo.service.room.matchmaker import Matchmaker, Request
from cinquillo.service.room.players import RoomPlayers
from cinquillo.service.tables.loaded import LoadedTables
from cinquillo.service.tables.tables import Tables

BEST_LISTED = 10
HEARING_SECONDS = 2
"""How long after the tables are filled it may take a page to hear of its own."""
TRUSTED_MS = 30_000
"""For how long after someone was active at a table it is taken to exist, which saves loading it."""

room_call = partial(call, on_device=False, feature="room")


class Room:
    def __init__(self, ports: Ports, tables: Tables, loaded: LoadedTables) -> None:
        self._ports, self._tables, self._loaded = ports, tables, loaded
        self.players = RoomPlayers(ports)
        self._matchmaker = Matchmaker(ports, self.players, tables, loaded)

    @room_call("room", "GET room", repeat="by_caller")
    async def state(self, device: str) -> RoomState:
        """Your nickname and rating, who is there, and the month's best."""
        me = await self._freed(await self.players.peek(device) or RoomPlayer.new(device))
        best = await self.players.best(month_at(self._ports.now_ms()), BEST_LISTED)
        ranked = [Ranked(p.nickname.name, p.nickname.avatar, p.skill.shown, p.device == device) for p in best]
        place, nickname = await self._place(me), me.nickname
        return RoomState(
            place, nickname, nickname.name, me.skill.shown, me.skill.matches, me.last, ranked, BEST_NEEDS
        )

    @room_call("pickNickname", "PUT room/nickname", "stored", repeat="always")
    async def pick_nickname(self, device: str, nickname: Nickname) -> RoomState:
        await self.players.edit(device, lambda me: replace(me, nickname=nickname))
        return await self.state(device)

    @room_call("waitForSeat", "PUT room/wait", repeat="by_caller")
    async def wait(self, device: str, address: str, spend: Spend, wanted: SeatWanted) -> RoomPlace:
        """Joins the queue, or stays in it. Send it every second until the answer has a `table`."""
        spend("tables", 0)  # This refuses if the budget has gone. Only a new place in the queue is charged.
        asked_ms = self._ports.now_ms()
        opened = await self._loaded.peek(wanted.after) if wanted.after else None
        rematch = tables.rematch_of(opened.table, device, wanted.game) if opened else None
        players, people = await self._matchmaker.ask(Request(device, address, wanted.game, rematch))
        me = await self._freed(players[device])
        if me.ticket and me.ticket.since_ms >= asked_ms:
            spend("tables", 1)
        if rematch:
            await self._show_wish(rematch.table, me)
        return await self._place(me, people)

    @room_call("stopWaiting", "DELETE room/wait", repeat="always")
    async def stop_waiting(self, device: str) -> RoomPlace:
        """Leaves the queue. If the answer has a `table`, it was too late."""
        before = await self.players.peek(device) or RoomPlayer.new(device)
        me = await self.players.upsert(device, lambda me: me and me.not_waiting()) or before
        if before.ticket and before.ticket.rematch:
            await self._show_wish(before.ticket.rematch.table, me)
        return await self._place(me)

    async def hand_over(self, device: str, heir: str) -> None:
        """Call it once the heir has the device's tables. Someone who now has two seats leaves one."""
        if not (self._ports.store.room and (absorbed := await self.players.peek(device))):
            return
        me = await self.players.upsert(heir, partial(joined, absorbed, device=heir))
        if me and absorbed.table:
            await self._tables.dismiss(absorbed.table, device if me.table == absorbed.table else heir)
        await self.players.upsert(device, lambda _: None)

    async def tidy(self) -> None:
        """Takes the pages that have gone out of the queue, and with them the marks of their addresses."""
        now_ms = self._ports.now_ms()
        for player in await self.players.in_places("waiting") if self._ports.store.room else ():
            if player.has_lapsed(now_ms):
                await self.players.upsert(
                    player.device, lambda now: now.not_waiting() if now and now.has_lapsed(now_ms) else now
                )

    async def _freed(self, me: RoomPlayer) -> RoomPlayer:
        """Frees a player from a table that has been deleted or damaged."""
        if not (id := me.table) or self._ports.now_ms() < me.active_ms + TRUSTED_MS:
            return me
        opened = await self._loaded.peek(id)
        if opened and opened.table.is_playing and opened.table.held_by(me.device):
            return me
        return await self.players.edit(me.device, lambda me: me.away_from(id))

    async def _show_wish(self, table: str, me: RoomPlayer) -> None:
        if opened := await self._loaded.peek(table):
            await opened.arrange(
                partial(tables.show_wish, device=me.device, wants_another=me.place == "waiting")
            )

    async def _place(self, me: RoomPlayer, people: list[HeadCount] | None = None) -> RoomPlace:
        now_ms, seconds_left = self._ports.now_ms(), None
        if me.place == "waiting" and me.ticket:
            until_filled = max(0, me.ticket.since_ms + matching.FILL_MS - now_ms)
            seconds_left = ceil(until_filled / 1000) + HEARING_SECONDS
        penalty = ceil(me.penalty_ms(now_ms) / 1000)
        return RoomPlace(me.table, seconds_left, penalty, people or await self.players.head_count(now_ms))
