"""The tables in memory. A table is loaded when it is asked for, and dropped when nobody uses it."""

import asyncio
import logging
from collections.abc import Iterable

from cinquillo.protocol.errors import Refusal
from cinquillo.service.ports import Ports
from cinquillo.service.tables.open_table import OpenTable
from cinquillo.service.tables.stored_table import StoredTable
from cinquillo.table import tokens
from cinquillo.table.table import Table
from cinquillo.table.timers import moves_alone

log = logging.getLogger(__name__)

IDLE_SECONDS = 120
ABANDONED_DAYS = 180


class LoadedTables:
    """Gives any table to any caller. `Tables` is what checks that a device may see one."""

    def __init__(self, ports: Ports) -> None:
        self.is_closing = False
        self._ports = ports
        self._open: dict[str, OpenTable] = {}
        self._loading: dict[str, asyncio.Task[OpenTable]] = {}

    @property
    def count(self) -> int:
        return len(self._open)

    async def get(self, id: str) -> OpenTable:
        if not tokens.is_id(id):
            raise Refusal("no_such_table")
        opened = self._open.get(id)
        if opened and not opened.closed:
            try:
                await opened.refresh()
            except Refusal:
                if not opened.closed:  # a closed one is loaded afresh below
                    raise
        if not opened or (opened.closed and not self.is_closing):
            # After a restart every page asks at once, and one replay serves them all.
            if id not in self._loading:
                self._loading[id] = asyncio.create_task(self._load(id))
            opened = await asyncio.shield(self._loading[id])
        opened.last_used = self._ports.clock.now()
        return opened

    async def peek(self, id: str) -> OpenTable | None:
        """Like `get`, but gives None for a table that is gone or damaged."""
        try:
            return await self.get(id)
        except Refusal as error:
            if error.code in ("match_damaged", "no_such_table"):
                return None
            raise

    def admit_new(self, table: Table) -> OpenTable:
        """Opens a table that has just been stored for the first time, without reading it back."""
        return self._admit(OpenTable(self._ports, StoredTable(self._ports, table, 1)))

    async def reload(self, id: str) -> None:
        """Reads a table again, if it is in memory, because another tab of the app has written to it."""
        if opened := self._open.get(id):
            await opened.reload()

    async def tidy(self) -> None:
        """Renews the codes of tables in use, and drops idle tables. Call it every minute or so."""
        for id, opened in list(self._open.items()):
            is_idle = self._ports.clock.now() - opened.last_used >= IDLE_SECONDS
            if opened.listeners:
                await opened.renew_code()
            elif is_idle and self._open.get(id) is opened and not moves_alone(opened.table):
                self.forget([id])

    async def resume_unattended(self) -> None:
        """Sets going the tables that have a move to make with nobody connected, as after a restart.

        Call it at start-up, and then every minute or so in case another server has died.
        """
        for id in await self._ports.store.tables.moving_alone():
            if opened := await self.peek(id):
                opened.check_presence()

    async def delete_abandoned(self, days: int | None = None) -> None:
        """Deletes the old tables that nobody would miss. Given `days`, deletes every table that old."""
        everything, days = days is not None, days or ABANDONED_DAYS
        before_ms = self._ports.now_ms() - days * 24 * 3600 * 1000
        delete = self._ports.store.tables.delete_abandoned
        while count := await delete(before_ms, {*self._open, *self._loading}, everything=everything):
            log.info("deleted %d tables untouched for %d days", count, days)

    def forget(self, ids: Iterable[str]) -> None:
        """Closes these tables and drops them from memory. They stay in the store."""
        for id in ids:
            if opened := self._open.pop(id, None):
                opened.close()

    def dismiss(self, device: str) -> None:
        """Ends a device's connections to this server, whatever they follow."""
        self._ports.changes.dismiss(device)
        for opened in self._open.values():
            opened.dismiss(device)

    def close(self) -> None:
        """Stops every timer and ends every connection."""
        self.is_closing = True
        for opened in self._open.values():
            opened.close()
        self._ports.changes.dismiss()

    async def _load(self, id: str) -> OpenTable:
        try:
            await self._ports.cluster.wait_until_ready()
            opened = OpenTable(self._ports, await StoredTable.load(self._ports, id))
            try:
                await opened.refresh()
            except Refusal:
                opened.close()
                raise
            await self._admit(opened).renew_code()
            return opened
        finally:
            del self._loading[id]

    def _admit(self, opened: OpenTable) -> OpenTable:
        self._open[opened.table.id] = opened
        if self.is_closing:
            opened.close()
        return opened
