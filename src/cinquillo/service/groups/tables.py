"""A group's tables."""

from contextlib import suppress
from functools import partial

from cinquillo.groups import seats, views
from cinquillo.protocol.groups import GroupTable
from cinquillo.service.ports import Ports
from cinquillo.service.stored import UNREADABLE
from cinquillo.service.tables import rows
from cinquillo.service.tables.loaded import LoadedTables
from cinquillo.service.tables.unfinished import MAX_LISTED

TABLES_LISTED = 30
LOBBY_MS = 12 * 3600 * 1000
"""How long a table with no match in play stays on its group's page."""


async def open_tables(ports: Ports, group: str, device: str) -> list[GroupTable]:
    tables = []
    for row in await ports.store.tables.on_group_page(group, TABLES_LISTED):
        with suppress(*UNREADABLE):
            table, playing = rows.seated_table(row), rows.is_playing(row)
            fresh = row.touched_ms > ports.now_ms() - LOBBY_MS
            if table.is_shared and table.people and (playing or fresh):
                tables.append(views.table_state(table, playing, device))
    return tables


async def shut_out_of_tables(ports: Ports, loaded: LoadedTables, group: str, device: str) -> None:
    for row in await ports.store.tables.resumable(device, MAX_LISTED, group=group):
        if opened := await loaded.peek(row.id):
            await opened.arrange(partial(seats.as_guest, device=device))
