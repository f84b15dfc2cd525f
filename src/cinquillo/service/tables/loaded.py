"""The tables in memory. One is loaded when asked for, and dropped when nobody uses it."""

import asyncio
import logging
from collections.abc import Iterable
from contextlib import suppress

from cinquillo.protocol.errors import Refusal, StoreError
from cinquillo.service.cluster.shared_table import SharedTable
from cinquillo.service.ports import Ports
from cinquillo.service.ports.peers import News
from cinquillo.service.tables.open_table import OpenTable, load
from cinquillo.table import tokens
from cinquillo.table.table import Table

log = logging.getLogger(__name__)

IDLE_SECONDS = 120
ABANDONED_DAYS = 180


class LoadedTables:
    """It gives any table to any caller: `Tables` says who may have which."""

    def __init__(self, ports: Ports) -> None:
        self._ports = ports
        self._open: dict[str, OpenTable] = {}
        self._loading: dict[str, asyncio.Task[OpenTable]] = {}
        self._is_closing = False

    @property
    def count(self) -> int:
        return len(self._open)

    async def get(self, id: str) -> OpenTable:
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

    async def peek(self, id: str) -> OpenTable | None:
        """None if it is gone or damaged."""
        try:
            return await self.get(id)
        except Refusal as error:
            if error.code in ("match_damaged", "no_such_table"):
                return None
            raise

    def admit_new(self, table: Table) -> OpenTable:
        """One that has just been stored for the first time."""
        ports, peers = self._ports, self._ports.peers
        return self._admit(SharedTable(ports, peers, table, 1) if peers else OpenTable(ports, table, 1))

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

    async def delete_abandoned(self, days: int | None = None) -> None:
        """Deletes the old tables that nobody would miss. Given `days`, every table untouched for so long."""
        everything, days = days is not None, days or ABANDONED_DAYS
        before_ms, delete = (
            self._ports.now_ms() - days * 24 * 3600 * 1000,
            self._ports.store.tables.delete_abandoned,
        )
        while count := await delete(before_ms, {*self._open, *self._loading}, everything=everything):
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
        self._ports.changes.dismiss()

    # As the `Audience` of other servers.

    def told(self, id: str, news: News) -> None:
        opened = self._open.get(id)

        async def hear() -> None:
            if isinstance(opened, SharedTable) and not opened.closed:
                await opened.told(news)
            elif not self._is_closing:  # this server is still listed there; loading it takes the name off
                with suppress(Refusal):
                    await self.get(id)

        self._ports.clock.call_later(0, hear)

    def changed(self, topic: str) -> None:
        self._ports.changes.hear(topic)

    def dismissed(self, device: str) -> None:
        self._ports.changes.dismiss(device)
        for opened in self._open.values():
            opened.dismiss(device)

    def peers_left(self) -> None:
        self._ports.changes.hear_all()  # one may have died between a write and its news
        for opened in self._open.values():
            opened.take_roll()

    def cut_off(self) -> None:
        self._ports.changes.dismiss()
        self.forget(list(self._open))

    async def _load(self, id: str) -> OpenTable:
        try:
            if peers := self._ports.peers:
                await peers.connected()
                name = peers.name
                opened: OpenTable = await SharedTable.load(self._ports, peers, id)
                if name not in peers.roster:  # it was cut off meanwhile, and has a new name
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
