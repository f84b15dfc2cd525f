"""Exporting a group whole, and importing one a part at a time. An import can be repeated, or resumed."""

import asyncio
from collections import Counter
from collections.abc import AsyncIterator, Awaitable, Callable, Iterator, Sequence
from contextlib import contextmanager
from functools import partial
from typing import Any, Literal, TypeVar

from cinquillo.game.errors import GameError
from cinquillo.groups import commands, copies, corrections, spreadsheet
from cinquillo.groups.group import Group
from cinquillo.protocol.errors import Problem, Refusal, StoreError
from cinquillo.protocol.groups import GroupBatch, GroupExport, GroupId, GroupImport
from cinquillo.protocol.league import LeagueTry
from cinquillo.protocol.pads import KeptPad
from cinquillo.protocol.replies import Id, Imported, Rejected
from cinquillo.protocol.results import GroupResult
from cinquillo.protocol.tournaments import KeptTournament
from cinquillo.protocol.workbook import MEDIA_TYPE
from cinquillo.service.calls import File, Reader, call
from cinquillo.service.groups.groups import Groups, member_on
from cinquillo.service.groups.league import League
from cinquillo.service.groups.results import GroupResults, checked_seats, read_results
from cinquillo.service.locks import Locks
from cinquillo.service.pads.store import PadStore
from cinquillo.service.ports import Ports
from cinquillo.service.stored import compact
from cinquillo.service.tournaments.of_groups import GroupTournaments

FORMAT = 2
AT_ONCE = 100
"""How many items an export reads, or an import stores, before other requests get a turn."""
PART_BYTES = 30_000

T = TypeVar("T")


class GroupCopies:
    def __init__(
        self,
        ports: Ports,
        groups: Groups,
        results: GroupResults,
        pads: PadStore,
        tournaments: GroupTournaments,
        league: League,
    ) -> None:
        self._ports, self._groups, self._results = ports, groups, results
        self._pads, self._tournaments, self._league = pads, tournaments, league
        self._locks = Locks(ports.cluster.lock)

    @call("exportGroup", "GET groups/{id}/export", "exports", repeat="always", slow=True, schema=GroupExport)
    def export(self, device: str, id: GroupId, format: Literal["json", "csv", "xlsx"] = "json") -> File:
        """Downloads the whole group as JSON, or its results as a table. See docs/reference/groups.md."""
        if format == "json":
            return File("application/json", self._json(device, id))
        return File("text/csv" if format == "csv" else MEDIA_TYPE, self._spreadsheet(device, id, format))

    async def _json(self, device: str, id: str) -> AsyncIterator[str]:
        group, _ = await self._groups.belonging(id, device)
        yield compact({"cinquillo_group": FORMAT, "group": copies.exported(group)})[:-1]
        lists = {
            "pads": self._pads.export(id),
            "tournaments": self._tournaments.export(id),
            "league": self._league.export(device, group),
            "results": (result async for some in self._results_of(id) for result in some),
        }
        for name, items in lists.items():
            text, comma = f',"{name}":[', "\n"
            async for item in items:
                text, comma = text + comma + compact(item), ",\n"
                if len(text) > PART_BYTES:
                    yield text
                    text = ""
            yield text + "\n]"
        yield "}\n"

    async def _spreadsheet(self, device: str, id: str, format: str) -> AsyncIterator[bytes]:
        group, _ = await self._groups.belonging(id, device)
        write = spreadsheet.as_csv if format == "csv" else spreadsheet.as_workbook
        async for part in write(group, self._results_of(id)):
            yield part

    async def _results_of(self, id: str) -> AsyncIterator[list[GroupResult]]:
        store = self._ports.store
        for start in range(0, (await store.results.ledger(id)).entries, AT_ONCE):
            yield read_results(await store.results.numbered(id, start, start + AT_ONCE))

    @call("importGroup", "POST groups/import", "tables", "stored", repeat="always", large=True)
    async def begin(self, device: str, asked: GroupImport) -> Id:
        """Starts an import: creates the group, or merges its settings and members into this device's copy."""

        def joined(group: Group) -> Group:
            commands.check_keeper(member_on(group, device))
            return copies.with_export(group, asked.group, device, self._ports.now_ms())

        async with self._locks.hold(f"import {device}"):
            for id, group in (await self._groups.documents.find(device)).items():
                if group.origin == asked.group.origin:
                    await self._groups.documents.edit(id, joined)
                    return Id(id)
            group = copies.from_export(
                asked.group, device, asked.me, self._ports.random, self._ports.now_ms()
            )
            await self._groups.add(group, device)
        return Id(group.id)

    @call(
        "importPart", "POST groups/{id}/import", "imports", "stored", repeat="always", slow=True, large=True
    )
    async def add(self, device: str, id: GroupId, batch: GroupBatch, read: Reader) -> Imported:
        """Imports a batch of one of an export's lists. Valid items are added, and the rest are listed."""
        group, me = await self._groups.belonging(id, device)
        commands.check_keeper(me)
        report = _Report()
        if batch.part == "results":
            await self._take_results(
                group, await report.read(batch.items, partial(_result, group, read)), report
            )
        elif batch.part == "league":
            tries = await report.read(batch.items, partial(self._league_try, group, read))
            report.counts.update(await self._league.take(group, [*tries.values()]))
        elif batch.part == "pads":
            pads = await report.read(batch.items, partial(read, KeptPad))
            ids = await self._pads.find(id, [pad.result for pad in pads.values()])
            await self._results.check_room(id, sum(pad.result not in ids for pad in pads.values()))
            await report.take(pads, partial(self._pads.take, id, ids=ids))
        else:
            tournaments = await report.read(batch.items, partial(read, KeptTournament))
            await report.take(tournaments, partial(self._tournaments.take, id))
        return report.imported(len(batch.items))

    def _league_try(self, group: Group, read: Reader, item: Any) -> LeagueTry | Refusal:
        tried = read(LeagueTry, item)
        return tried if isinstance(tried, Refusal) else self._league.checked(group, tried)

    async def _take_results(self, group: Group, theirs: dict[int, GroupResult], report: "_Report") -> None:
        results = list(theirs.values())
        for start in range(0, len(results), AT_ONCE):
            some = results[start : start + AT_ONCE]
            async with self._results.lock(group.id):
                on_pads = await self._pads.as_played(
                    group.id, [each.id for each in some if each.source == "pad"]
                )
                added, updated = await self._results.take(group.id, some, on_pads)
            report.counts.update(added=added, updated=updated)


def _result(group: Group, read: Reader, item: Any) -> GroupResult | Refusal:
    if isinstance(result := read(GroupResult, item), Refusal):
        return result
    for seats in (
        result.seats,
        result.as_played and result.as_played.seats,
        *(c.seats for c in result.corrections),
    ):
        if seats:
            checked_seats(group, seats)
    return corrections.with_log(result)


class _Report:
    """What came of a batch. A bad item is listed, and does not stop the rest."""

    def __init__(self) -> None:
        self.counts = Counter[str]()
        self._refused: dict[int, Refusal | GameError] = {}

    async def read(self, items: Sequence[Any], read: Callable[[Any], T | Refusal]) -> dict[int, T]:
        good = {}
        for index, item in enumerate(items):
            await asyncio.sleep(0)  # Let other requests run, so that tables are not held up.
            with self._listing_refusal(index):
                if isinstance(value := read(item), Refusal):
                    raise value
                good[index] = value
        return good

    async def take(self, items: dict[int, T], take: Callable[[T], Awaitable[str]]) -> None:
        for index, item in items.items():
            with self._listing_refusal(index):
                self.counts[await take(item)] += 1

    def imported(self, total: int) -> Imported:
        added, updated = self.counts["added"], self.counts["updated"]
        refused = [Rejected(index, Problem.of(error)) for index, error in sorted(self._refused.items())]
        return Imported(added, total - added - updated - len(refused), refused, updated)

    @contextmanager
    def _listing_refusal(self, index: int) -> Iterator[None]:
        try:
            yield
        except (Refusal, GameError) as error:
            if isinstance(error, StoreError) and error.code != "entry_damaged":
                raise
            self._refused[index] = error
