"""Sending the notifications that a server stopped before it could store."""

from contextlib import suppress

from cinquillo.service.documents import READ_AT_A_STRETCH
from cinquillo.service.groups.documents import KNOCKED, group_documents
from cinquillo.service.news.door import repeat_knocks
from cinquillo.service.news.lobbies import repeat_lobby
from cinquillo.service.pacing import paced
from cinquillo.service.ports import Ports
from cinquillo.service.stored import UNREADABLE
from cinquillo.service.tables import rows
from cinquillo.service.tables.loaded import LoadedTables

RECENT_MS = 120_000
"""How far back to look for tables. A notification is stored up to 13 seconds after its move, and another
server may take half a minute more to notice that the first has died."""


class CatchUp:
    """Works out the recent notifications again from what is stored. The notifier drops those it has sent."""

    def __init__(self, ports: Ports, loaded: LoadedTables) -> None:
        self._ports, self._loaded = ports, loaded
        self.is_due = True
        """Set when this server starts, when it loses the database, and whenever another server dies."""

    async def run_if_due(self) -> None:
        """Call this at start-up, and then twice a minute or so."""
        if not self.is_due:
            return
        self.is_due = False
        try:
            await self._of_tables()
            async for group in group_documents(self._ports).each(KNOCKED):
                repeat_knocks(self._ports, group)
        except BaseException:
            self.is_due = True
            raise

    async def _of_tables(self) -> None:
        async for row in paced(await self._ports.store.tables.touched_last(RECENT_MS), READ_AT_A_STRETCH):
            with suppress(*UNREADABLE):
                table = rows.seated_table(row)
                await repeat_lobby(self._ports, table)
                # Only a table in memory notifies turns. A live one is loaded when its pages reconnect,
                # but a match at leisure may have no page open, so it is loaded here.
                if table.leisure and (opened := await self._loaded.peek(row.id)):
                    opened.check_presence()
