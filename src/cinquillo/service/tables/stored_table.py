"""A table as this server last read it from the store or wrote it there."""

from dataclasses import replace

from cinquillo.protocol.daily import PROGRESS_KIND
from cinquillo.protocol.errors import Refusal
from cinquillo.service.groups.league_records import LeagueRecords
from cinquillo.service.news.lobbies import tell_of_lobby
from cinquillo.service.ports import Ports
from cinquillo.service.ports.tables import Write
from cinquillo.service.stored import group_key
from cinquillo.service.tables import rows, writes
from cinquillo.table.events import Change
from cinquillo.table.table import Table

TOUCH_MS = 60_000
"""How far a table's stored time may lag behind its last move. Within it, a move writes only to the log."""


class StoredTable:
    def __init__(self, ports: Ports, table: Table, version: int) -> None:
        self.table, self.version = table, version
        self.in_doubt = False
        """Whether the store may hold something else. A write that reported failure may still have landed."""
        self.trouble: str | None = None
        """The code of the error that stopped a bot's move or a timer from being stored. Players see it."""
        self._ports = ports
        self._has_written_row = False
        """The first move after loading always renews the time, so the table last played is listed first."""

    @classmethod
    async def load(cls, ports: Ports, id: str) -> "StoredTable":
        if not (found := await ports.store.tables.load(id)):
            raise Refusal("no_such_table")
        return cls(ports, await rows.whole_table(*found), found[0].version)

    async def reload(self) -> None:
        fresh = await self.load(self._ports, self.table.id)
        self.table, self.version, self.in_doubt = fresh.table, fresh.version, False

    def write_for(self, change: Change) -> Write:
        """The smallest write that stores the change."""
        version, now_ms = self.version + 1, self._ports.now_ms()
        is_fresh = self._has_written_row and 0 <= now_ms - self.table.touched_ms < TOUCH_MS
        plain = writes.plain_move(self.table, change, version) if is_fresh else None
        return plain or writes.write_for(self.table, change, version, now_ms)

    async def save(self, table: Table, write: Write) -> None:
        self.in_doubt = True
        await self._ports.store.tables.save(write)
        for addition in write.progress:
            if addition.row.kind == PROGRESS_KIND:
                await LeagueRecords(self._ports).record(addition.row.device)
        self.in_doubt, before = False, self.table
        self.advance(table, write.version, write.row.touched_ms if write.row else None)
        if write.row:  # most moves leave the row alone, and show on no other page
            self.tell_group()
            tell_of_lobby(self._ports, before, table)

    def advance(self, table: Table, version: int, touched_ms: int | None) -> None:
        """Records a write that is now in the store. `touched_ms` is None if it left the row alone."""
        self.table = replace(table, touched_ms=touched_ms) if touched_ms else table
        self.version, self.trouble = version, None
        self._has_written_row |= bool(touched_ms)

    def tell_group(self) -> None:
        """Has the pages that follow the table's group, if it has one, read the group again."""
        if self.table.group:
            self._ports.changes.tell(group_key(self.table.group))
