"""Exporting a group whole, and importing one a part at a time. An import can be repeated, or resumed."""

import asyncio
from collections.abc import AsyncIterator, Awaitable, Callable, Sequence
from functools import partial
from typing import Any, Literal

from cinquillo.game.errors import GameError
from cinquillo.groups import commands, copies, spreadsheet
from cinquillo.groups.group import Group
from cinquillo.protocol.errors import Problem, Refusal, StoreError
from cinquillo.protocol.groups import GroupBatch, GroupExport, GroupId, GroupImport
from cinquillo.protocol.pads import KeptPad
from cinquillo.protocol.replies import Id, Imported, Rejected
from cinquillo.protocol.results import GroupResult
from cinquillo.protocol.tournaments import KeptTournament
from cinquillo.protocol.workbook import MEDIA_TYPE
from cinquillo.service.calls import File, Reader, call
from cinquillo.service.groups.groups import Groups, member_on
from cinquillo.service.groups.results import checked_seats, read_results
from cinquillo.service.locks import Locks
from cinquillo.service.pads.pads import Pads
from cinquillo.service.ports import Ports
from cinquillo.service.stored import compact, group_key, result_row
from cinquillo.service.tournaments.tournaments import Tournaments

FORMAT = 1
QUOTA = 100_000
"""The number of results beyond which a group takes no imports. Nothing is ever removed to meet it."""
AT_ONCE = 200
"""How many results an export reads from the store at a time."""


class GroupCopies:
    def __init__(self, ports: Ports, groups: Groups, pads: Pads, tournaments: Tournaments) -> None:
        self._ports, self._groups = ports, groups
        self._parts: dict[str, tuple[type, Pads | Tournaments]] = {
            "pads": (KeptPad, pads),
            "tournaments": (KeptTournament, tournaments),
        }
        self._locks = Locks(ports.cluster.lock)

    @call("exportGroup", "GET groups/{id}/export", "exports", repeat="always", slow=True, schema=GroupExport)
    def export(self, device: str, id: GroupId, format: Literal["json", "csv", "xlsx"] = "json") -> File:
        """Downloads the whole group as JSON, or its results as a table. See docs/players/groups.md."""
        if format == "json":
            return File("application/json", self._json(device, id))
        return File("text/csv" if format == "csv" else MEDIA_TYPE, self._spreadsheet(device, id, format))

    async def _json(self, device: str, id: str) -> AsyncIterator[str]:
        group, _ = await self._groups.belonging(id, device)
        head, comma = {"cinquillo_group": FORMAT, "group": copies.exported(group)}, ""
        head |= {part: await owner.export(id) for part, (_, owner) in self._parts.items()}
        yield compact(head)[:-1] + ',"results":[\n'
        async for some in self._results(id):
            if some:
                yield comma + ",\n".join(map(compact, some))
                comma = ",\n"
        yield "\n]}\n"

    async def _spreadsheet(self, device: str, id: str, format: str) -> AsyncIterator[bytes]:
        group, _ = await self._groups.belonging(id, device)
        write = spreadsheet.as_csv if format == "csv" else spreadsheet.as_workbook
        async for part in write(group, self._results(id)):
            yield part

    async def _results(self, id: str) -> AsyncIterator[list[GroupResult]]:
        store = self._ports.store
        for start in range(0, (await store.results.ledger(id)).entries, AT_ONCE):
            yield read_results(await store.results.numbered(id, start, start + AT_ONCE))

    @call("importGroup", "POST groups/import", "tables", "stored", repeat="always", large=True)
    async def begin(self, device: str, asked: GroupImport) -> Id:
        """Starts an import: creates the group, or adds its members to the copy that this device
        already has."""

        def joined(group: Group) -> Group:
            commands.check_keeper(member_on(group, device))
            return copies.with_members_from(group, asked.group)

        async with self._locks.hold(f"import {device}"):
            for id, group in (await self._groups.documents.find(device)).items():
                if group.origin == asked.group.origin:
                    await self._groups.documents.edit(id, joined)
                    return Id(id)
            group = copies.from_export(asked.group, device, asked.me, self._ports.random)
            await self._groups.add(group, device)
        return Id(group.id)

    @call(
        "importPart", "POST groups/{id}/import", "imports", "stored", repeat="always", slow=True, large=True
    )
    async def add(self, device: str, id: GroupId, batch: GroupBatch, read: Reader) -> Imported:
        """Imports a batch of results, pads or tournaments. Valid items are added, and the rest are listed."""
        group, me = await self._groups.belonging(id, device)
        commands.check_keeper(me)
        if batch.part == "results":
            return await self._add_results(group, batch.items, partial(read, GroupResult))
        kind, owner = self._parts[batch.part]
        had = len(await owner.export(id))
        refused = await _each(batch.items, partial(read, kind), partial(owner.adopt, id))
        added = len(await owner.export(id)) - had
        return Imported(added, len(batch.items) - added - len(refused), refused)

    async def _add_results(self, group: Group, items: Sequence[Any], read: Callable[[Any], Any]) -> Imported:
        store, good = self._ports.store, dict[str, GroupResult]()

        async def take(result: GroupResult) -> None:
            checked_seats(group, result.seats)
            good.setdefault(result.id, result)

        refused = await _each(items, read, take)
        had = await store.results.by_id(group.id, good)
        # A stored result is replaced only if a keeper has corrected the imported one and not this one.
        amended = [good[r.id] for r in read_results(had.values()) if good[r.id].corrected and not r.corrected]
        new = [result for id, result in good.items() if id not in had]
        if new and (await store.results.ledger(group.id)).entries + len(new) > QUOTA:
            raise Refusal("results_full", limit=QUOTA)
        await store.results.save([result_row(group.id, result) for result in (*amended, *new)])
        self._ports.changes.tell(group_key(group.id))
        return Imported(len(new), len(items) - len(new) - len(refused), refused)


async def _each(
    items: Sequence[Any], read: Callable[[Any], Any], take: Callable[[Any], Awaitable[object]]
) -> list[Rejected]:
    refused = []
    for index, item in enumerate(items):
        if index % 20 == 19:
            await asyncio.sleep(0)  # Let other requests run, so that tables are not held up.
        try:
            if isinstance(value := read(item), Refusal):
                raise value
            await take(value)
        except StoreError:
            raise
        except (Refusal, GameError) as error:
            refused.append(Rejected(index, Problem.of(error)))
    return refused
