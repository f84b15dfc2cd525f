"""Removing a deleted person from the tournaments, groups, tables and pads that name them.

Every step can be repeated.
"""

import json
from collections.abc import Collection, Iterator
from contextlib import contextmanager
from dataclasses import replace
from functools import partial

from cinquillo.groups import devices, erasing
from cinquillo.groups.pad import Pad
from cinquillo.protocol.errors import Refusal, StoreError
from cinquillo.protocol.tournaments import Leave
from cinquillo.service.groups.groups import Groups
from cinquillo.service.pads.documents import pad_documents
from cinquillo.service.ports import Ports
from cinquillo.service.ports.erasure import ErasureStore
from cinquillo.service.ports.tables import TableRow
from cinquillo.service.stored import UNREADABLE, group_key
from cinquillo.service.sync.progress import DuelEntries
from cinquillo.service.tables import rows, writes
from cinquillo.service.tables.loaded import LoadedTables
from cinquillo.service.tables.open_table import OpenTable
from cinquillo.service.tournaments.store import TournamentStore
from cinquillo.service.tournaments.tournaments import Tournaments
from cinquillo.table import erasing as table_erasing
from cinquillo.table import tokens
from cinquillo.table.table import Table


class Traces:
    def __init__(
        self,
        ports: Ports,
        groups: Groups,
        loaded: LoadedTables,
        tournaments: Tournaments,
        tournament_store: TournamentStore,
    ) -> None:
        self._ports, self._groups = ports, groups
        self._loaded, self._tournaments, self._tournament_store = loaded, tournaments, tournament_store
        self._pads = pad_documents(ports)

    @property
    def _store(self) -> ErasureStore:
        assert self._ports.store.erasure
        return self._ports.store.erasure

    async def remove(self, ids: Collection[str]) -> None:
        """Removes the person who has had these device ids."""
        # Tournaments and groups go first, since they hand out seats and pads. The history goes last, since a
        # table that ends in the meantime adds a match to it.
        for subject, remove in (("tournament", self._from_tournament), ("group", self._from_group)):
            for id, text in (await self._search(subject, ids)).items():
                for device in filter(text.__contains__, ids):
                    with _unless_refused():
                        await remove(id, device)
        await self._from_tables(ids)
        for id in await self._search("pad", ids):
            with _unless_refused():
                await self._from_pad(id, ids)
        for device in ids:
            await self._store.delete_person(device)

    async def _search(self, subject: str, wanted: Collection[str]) -> dict[str, str]:
        texts: dict[str, str] = {}
        after: str | None = ""
        while wanted and after is not None:
            found, after = await self._store.search(subject, wanted, after)
            texts |= found
        return texts

    async def _from_tournament(self, id: str, device: str) -> None:
        tournament = await self._tournament_store.documents.get(id)
        group = await self._groups.documents.peek(tournament.group)
        if group and tournament.stage != "over":
            with _unless_refused():  # The tournament may turn out to have ended.
                await self._tournaments.command(device, id, Leave("leave"))
        async with (opened := self._tournament_store.opened(tournament)).queue:
            await opened.edit(partial(erasing.out_of_tournament, device=device))
            await opened.catch_up(group)

    async def _from_group(self, id: str, device: str) -> None:
        if erasing.is_last(group := await self._groups.get(id), device):
            await self._groups.delete(id)
        else:
            await self._groups.stop_playing(id, devices.later_than(group, device))
            await self._groups.documents.edit(id, partial(erasing.without, device=device))

    async def _from_pad(self, id: str, ids: Collection[str]) -> None:
        def without(pad: Pad) -> Pad:
            return replace(pad, devices=[each for each in pad.devices if each not in ids])

        if (pad := await self._pads.get(id)).group:
            await self._pads.edit(id, without)
        elif without(pad) != pad:
            await self._pads.put(id, None)

    async def _from_tables(self, ids: Collection[str]) -> None:
        tables: list[Table] = []
        damaged: list[str] = []
        for id, seating in (await self._search("table", ids)).items():
            try:
                tables.append(rows.seated_table(TableRow(id, 0, seating, False, 0, 0)))
            except UNREADABLE:
                damaged.append(id)  # Nobody can open it.
        await self._delete_challenges(ids)
        await self._delete_unmarked_challenges(tables, ids)
        own = [each for each in tables if not each.tournament and table_erasing.devices_at(each) <= set(ids)]
        self._loaded.forget(gone := [*damaged, *(each.id for each in own)])
        await self._store.delete_tables(gone)
        self._loaded.forget(gone)  # A page may have opened one again meanwhile.
        for group in {each.group for each in own if each.group}:
            self._ports.changes.tell(group_key(group))
        for id in sorted({each.id for each in tables}.difference(gone)):
            for device in ids:
                if opened := await self._loaded.peek(id):
                    await _leave(opened, device)
                elif found := await self._ports.store.tables.load(id):
                    await self._ports.store.tables.save(writes.without_device(found[0], device))

    async def _delete_challenges(self, ids: Collection[str]) -> None:
        """Marks find the challenges. Anyone can copy a mark, so each challenge's id must prove its sender."""
        entries, marks = DuelEntries(self._ports), set()
        for device in ids:
            marks |= (await entries.duels_of(device)).marks
        found = (await self._search("challenge", marks)).items()
        await self._store.delete_challenges(
            [id for id, text in found if any(tokens.id_from(device + text) == id for device in ids)]
        )

    async def _delete_unmarked_challenges(self, tables: list[Table], ids: Collection[str]) -> None:
        """Up to release 1.1, a challenge's id was made from its text and the id of the table it came from."""
        sat_at: dict[str, set[str]] = {}
        for table in tables:
            for person in (*table.people, *(each.person for each in table.departures)):
                if person.name and any(device in ids for device in person.devices):
                    sat_at.setdefault(json.dumps({"name": person.name})[1:-1], set()).add(table.id)
        found = await self._search("challenge", sat_at)

        def theirs() -> list[str]:
            return [
                id
                for id, text in found.items()
                for name, among in sat_at.items()
                if name in text and any(tokens.id_from(table + text) == id for table in among)
            ]

        await self._store.delete_challenges(await self._ports.analyst.aside(theirs))


async def _leave(opened: OpenTable, device: str) -> None:
    await opened.arrange(lambda table: table_erasing.without(table, opened.presence, device))


@contextmanager
def _unless_refused() -> Iterator[None]:
    """Skips something that is gone or damaged, or that refuses the change. Trying again would not help, and
    would keep the rest from being deleted. A failing store does stop the deletion, until its next try."""
    try:
        yield
    except Refusal as error:
        if isinstance(error, StoreError) and not error.is_damaged_entry:
            raise
