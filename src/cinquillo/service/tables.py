"""Opening, finding and commanding tables. One is loaded when asked for, and dropped when nobody uses it."""

import asyncio
import logging
from collections.abc import Callable, Iterable, Mapping
from contextlib import suppress
from functools import partial

from cinquillo.game.picking import chosen
from cinquillo.groups.seats import for_group
from cinquillo.protocol.commands import Command, MySeat
from cinquillo.protocol.errors import Refusal, StoreError
from cinquillo.protocol.fields import digits_in
from cinquillo.protocol.replies import Id, Link
from cinquillo.protocol.requests import NewTable
from cinquillo.protocol.state import State
from cinquillo.service import daily, rows, unfinished
from cinquillo.service.groups import Groups
from cinquillo.service.open_table import OpenTable, load
from cinquillo.service.ports import News, Ports
from cinquillo.service.shared_table import SharedTable
from cinquillo.service.watcher import Watcher
from cinquillo.table import days, opening, seating, tokens
from cinquillo.table.daily_deal import deal_of
from cinquillo.table.events import Change
from cinquillo.table.kinds import CHALLENGE, DAILY
from cinquillo.table.table import Table

log = logging.getLogger(__name__)

IDLE_SECONDS = 120
CODE_TRIES = 8
FIRST_TRY_IDS = 100
"""A table can outlast its result, which "Delete all" clears, and then the next id is needed."""


class Tables:
    def __init__(self, ports: Ports) -> None:
        self._ports = ports
        self._open: dict[str, OpenTable] = {}
        self._loading: dict[str, asyncio.Task[OpenTable]] = {}
        self._is_closing = False

    async def open(self, device: str, wanted: NewTable, seed: int | None = None) -> State:
        ports = self._ports
        if wanted.kind == DAILY.name:
            return await self._open_daily(device, wanted)
        if wanted.kind != CHALLENGE.name:
            group = (await Groups(ports).belonging(wanted.group, device))[0] if wanted.group else None
            return await self.add(
                device,
                lambda: for_group(
                    opening.new_table(device, wanted, ports.clock.now(), ports.random, seed), group
                ),
            )
        if not (text := await ports.store.challenge(wanted.challenge)):
            raise Refusal("no_such_table")
        try:
            return await self.add(device, lambda: opening.challenge_table(text, device, wanted, ports.random))
        except rows.UNREADABLE as error:
            raise Refusal("bad_challenge") from error

    async def _open_daily(self, device: str, wanted: NewTable) -> State:
        """The one that has been begun, or else today's first try, or else practice."""
        ports = self._ports
        today = days.own_today(wanted.today, ports.clock.now())
        day = days.day_to_play(wanted.day, today)
        dealt = await ports.analyst.aside(partial(deal_of, day))
        for number in range(FIRST_TRY_IDS):
            # In this order, a first try that ends meanwhile is in one or the other.
            begun = await daily.begun(ports.store, device)
            counts = day == today and day not in await daily.first_tries(ports.store, device)
            same_day = [table for table in begun if table.day == day and (table.first_try or not counts)]
            overnight = [t for t in begun if t.first_try and t.day == day - days.ONE_DAY and not wanted.day]
            for table in same_day + overnight:
                if state := await self._resume(table.id, device):
                    return state
            change = opening.daily_table(day, dealt, device, wanted, ports.random)
            if counts:
                change = opening.as_first_try(change, device, number)
            if state := await self._create(device, change):
                return state
        raise Refusal("server_full")

    async def _resume(self, id: str, device: str) -> State | None:
        """None if it is damaged, or has just been given up."""
        try:
            opened = await self._find(id, device)
        except Refusal as error:
            if error.code in ("match_damaged", "no_such_table"):
                return None
            raise
        opened.hear(device, looking=True)
        return opened.state(device)

    async def add(self, device: str, make: Callable[[], Change]) -> State:
        for _ in range(CODE_TRIES):
            if state := await self._create(device, make()):
                return state
        raise Refusal("server_full")

    async def add_once(self, change: Change) -> None:
        """Unless a table has its id. It is loaded when someone comes to it."""
        try:
            await self._ports.store.save(rows.write_for(None, change, 1, self._ports.now_ms()))
        except StoreError as error:
            if error.code != "conflict":
                raise

    async def peek(self, id: str) -> OpenTable | None:
        """For the service's own use. None if it is gone or damaged."""
        try:
            return await self._loaded(id)
        except Refusal as error:
            if error.code in ("match_damaged", "no_such_table"):
                return None
            raise

    async def _create(self, device: str, change: Change) -> State | None:
        """None if its id or its short code is taken."""
        table = change.table
        if self._ports.peers:
            await self._ports.peers.connected()
        try:
            await self._ports.store.save(rows.write_for(None, change, 1, self._ports.now_ms()))
        except StoreError as error:
            if error.code == "conflict":
                return None
            raise
        kind = "shared" if table.is_shared else table.kind.name
        log.info("table %s opened: %s, %s", table.id[:6], table.rules.game, kind)
        ports, peers = self._ports, self._ports.peers
        opened = self._admit(SharedTable(ports, peers, table, 1) if peers else OpenTable(ports, table, 1))
        opened.hear(device, looking=True)
        return opened.state(device)

    async def watch(self, id: str, device: str, *, screen: bool = False, looking: bool = True) -> Watcher:
        """A big `screen` is nobody, whoever's browser it is in."""
        return Watcher(await self._find(id, device), "" if screen else device, looking=looking)

    async def command(self, id: str, device: str, command: Command) -> State | Link:
        opened = await self._find(id, device)
        return await opened.obey(device, command) or opened.state(device)

    async def dismiss(self, id: str, device: str) -> None:
        """Leave with every seat, and keep none to come back to. Doing it again changes nothing."""
        try:
            opened = await self._find(id, device)
        except Refusal as error:
            if error.code == "match_damaged" and (found := await self._ports.store.load(id)):
                with suppress(*rows.UNREADABLE):  # then it is not listed either
                    if rows.seated_table(found[0]).held_by(device):
                        await self._ports.store.save(rows.without_device(found[0], device))
            elif error.code != "no_such_table":
                raise
            return
        for seats_of in (Table.held_by, Table.vacated_by):
            if seats_of(opened.table, device):
                await opened.obey(device, MySeat("leave"))

    async def hand_over(self, device: str, heir: str) -> None:
        for row in await unfinished.latest_rows(self._ports.store, device):
            try:
                opened = await self._find(row.id, device)
            except Refusal as error:
                if error.code in ("match_damaged", "no_such_table"):
                    continue
                raise
            await opened.arrange(partial(seating.handed_over, device=device, heir=heir))

    async def reconnect(self, device: str) -> None:
        """Its pages may now be someone else's, which they learn by connecting again."""
        self.dismissed(device)
        if self._ports.peers:
            await self._ports.peers.dismiss(device)

    async def is_playing_now(self, device: str, also_at: Iterable[str]) -> bool:
        """Against other people, with the table open: one that it can continue, or one of those given."""
        found = await self._ports.store.resumable(device, unfinished.MAX_LISTED, rows.PLAYING)
        for id in (*also_at, *(row.id for row in found)):
            opened = await self.peek(id) if self._ports.peers else self._open.get(id)
            if (
                opened
                and opened.table.is_playing
                and not opened.table.rivals
                and opened.table.held_by(device)
            ):
                presence = opened.presence
                if device in presence.visitors or device in presence.elsewhere:
                    return True
        return False

    async def table(self, id: str, device: str) -> Table:
        """With every hand, so for the service's own use."""
        return (await self._find(id, device)).table

    async def find_code(self, typed: str) -> str | None:
        return await self._ports.store.find_code(digits_in(typed), self._ports.now_ms())

    async def find_unfinished(self, device: str, asked: Mapping[str, object]) -> str | None:
        """The latest that has the game, house rules, level and seed that were asked for."""
        for row in await unfinished.latest_rows(self._ports.store, device):
            with suppress(*rows.UNREADABLE):
                table = rows.seated_table(row)
                has = vars(table.rules) | chosen(table.rules) | {"level": table.level, "seed": table.seed}
                if all(value in (None, has[option]) for option, value in asked.items()):
                    return table.id
        return None

    async def challenge(self, id: str, device: str) -> Id:
        """Keep the round that has just ended for others to try."""
        text = opening.challenge_text(await self.table(id, device), device)
        key = tokens.hashed(id + text)[:16]
        return Id(await self._ports.store.add_challenge(key, text, self._ports.now_ms()))

    async def reload(self, id: str) -> None:
        """Someone else has written to it."""
        if opened := self._open.get(id):
            await opened.reload()

    async def tidy(self) -> None:
        """To be called every minute or so."""
        for id, opened in list(self._open.items()):
            if opened.listeners:
                await opened.renew_code()
            elif self._open.get(id) is opened and self._ports.clock.now() - opened.last_used >= IDLE_SECONDS:
                self.forget([id])

    async def delete_abandoned(self, days: int) -> None:
        before_ms = self._ports.now_ms() - days * 24 * 3600 * 1000
        while count := await self._ports.store.delete_abandoned(before_ms, {*self._open, *self._loading}):
            log.info("deleted %d tables untouched for %d days", count, days)

    def forget(self, ids: Iterable[str]) -> None:
        for id in ids:
            if opened := self._open.pop(id, None):
                opened.close()

    def close(self) -> None:
        """Stop every timer and send every watcher home."""
        self._is_closing = True
        for opened in self._open.values():
            opened.close()

    @property
    def count(self) -> int:
        return len(self._open)

    # As the `Audience` of other servers.

    def told(self, id: str, news: News) -> None:
        opened = self._open.get(id)

        async def hear() -> None:
            if isinstance(opened, SharedTable) and not opened.closed:
                await opened.told(news)
            elif not self._is_closing:  # it is still listed there, and takes itself off once it has looked
                with suppress(Refusal):
                    await self._loaded(id)

        self._ports.clock.call_later(0, hear)

    def dismissed(self, device: str) -> None:
        for opened in self._open.values():
            opened.dismiss(device)

    def peers_left(self) -> None:
        for opened in self._open.values():
            opened.take_roll()

    def cut_off(self) -> None:
        self.forget(list(self._open))

    async def _find(self, id: str, device: str) -> OpenTable:
        opened = await self._loaded(id)
        if opened.table.code is None and not opened.table.held_by(device):
            raise Refusal("no_such_table")
        return opened

    async def _loaded(self, id: str) -> OpenTable:
        if not tokens.is_id(id):
            raise Refusal("no_such_table")
        opened = self._open.get(id)
        if isinstance(opened, SharedTable) and not opened.closed:
            try:
                await opened.refresh()  # the last request may have gone to another server
            except Refusal:
                if not opened.closed:
                    raise
        if not opened or (opened.closed and not self._is_closing):
            # After a restart every page asks at once, and one replay serves them all.
            if id not in self._loading:
                self._loading[id] = asyncio.create_task(self._load(id))
            opened = await asyncio.shield(self._loading[id])
        opened.last_used = self._ports.clock.now()
        return opened

    async def _load(self, id: str) -> OpenTable:
        try:
            if peers := self._ports.peers:
                await peers.connected()
                name = peers.name
                opened: OpenTable = await SharedTable.load(self._ports, peers, id)
                if name not in peers.roster:
                    opened.close()
                    raise StoreError("database_unavailable")
            else:
                opened = OpenTable(self._ports, *await load(self._ports, id))
            await self._admit(opened).renew_code()
            return opened
        finally:
            del self._loading[id]

    def _admit(self, opened: OpenTable) -> OpenTable:
        self._open[opened.table.id] = opened
        if self._is_closing:
            opened.close()
        return opened
