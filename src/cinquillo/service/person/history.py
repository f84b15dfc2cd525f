"""A device's own past matches."""

import json
from collections.abc import AsyncIterator, Sequence
from contextlib import suppress
from dataclasses import MISSING, fields, is_dataclass, replace
from functools import partial

from cinquillo import read_record, write_record
from cinquillo.coach.skill import Loss
from cinquillo.game.deal import check_seat
from cinquillo.game.errors import GameError
from cinquillo.protocol.errors import Problem, Refusal, StoreError
from cinquillo.protocol.fields import PAGE, HexId, Index, PageSize
from cinquillo.protocol.replies import Added, Export, Imported, Listed, Overview, Rejected
from cinquillo.protocol.requests import Import, PastMatch, Study
from cinquillo.service.calls import File, Reader, call
from cinquillo.service.learning.progress import Progress
from cinquillo.service.ports import Ports
from cinquillo.service.ports.person import HistoryRow
from cinquillo.service.stored import UNREADABLE, compact
from cinquillo.service.tables import rows
from cinquillo.service.tables.loaded import LoadedTables

FORMAT = 1
EXPORTED_AT_ONCE = 25
QUOTA = 100_000
"""The number of matches beyond which a device takes no imports: three a day for ninety years.

Nothing is ever removed to meet it.
"""


class History:
    def __init__(self, ports: Ports, tables: LoadedTables, progress: Progress) -> None:
        self._store, self._aside, self._tables = ports.store, ports.analyst.aside, tables
        self._progress = progress

    @call("history", "GET history", repeat="always")
    async def overview(self, device: str, skip: Index = 0, limit: PageSize = PAGE) -> Overview:
        """Returns a page of past matches, latest first, and the wins by game and level."""
        found = await self._store.history.latest(device, skip, limit)
        return Overview([_listed(row) for row in found], await self._store.history.wins(device))

    @call("exportHistory", "GET history/export", "analyses", repeat="always", slow=True, schema=Export)
    def export(self, device: str) -> File:
        return File("application/json", self._export(device))

    async def _export(self, device: str) -> AsyncIterator[str]:
        """An `Export` as JSON, oldest match first. It comes in parts, so that none is large or slow."""
        ids, comma = await self._store.history.ids(device), ""
        yield f'{{"cinquillo_history":{FORMAT},"matches":['
        for start in range(0, len(ids), EXPORTED_AT_ONCE):
            if matches := await self._exported_matches(device, ids[start : start + EXPORTED_AT_ONCE]):
                yield comma + matches
                comma = ","
        progress = await self._progress.export(device)
        yield f'],"progress":{_exported(progress)}}}' if progress else "]}"

    async def _exported_matches(self, device: str, ids: Sequence[str]) -> str:
        """These matches as JSON. A damaged one is left out, so that it does not block the export
        of the rest."""
        entries = map(_entry, await self._store.history.matches(device, ids))
        return ",".join(_exported(entry) for entry in entries if entry)

    @call("pastMatch", "GET history/{id}", repeat="always")
    async def one(self, device: str, id: HexId) -> PastMatch:
        if not (found := await self._store.history.matches(device, [id])):
            raise Refusal("not_found")
        if not (entry := _entry(found[0])):
            raise StoreError("match_damaged")
        return entry

    @call("importMatch", "POST history", "imports", "stored", repeat="always", large=True)
    async def add(self, device: str, entry: PastMatch) -> Added:
        (added,) = await self._store.history.add([await self._aside(partial(_checked, device, entry))], QUOTA)
        if added is None:
            raise Refusal("history_full", limit=QUOTA)
        return Added(added)

    @call("importMatches", "POST history/import", "imports", "stored", repeat="always", slow=True, large=True)
    async def add_some(self, device: str, some: Import, read: Reader) -> Imported:
        """Imports a batch of matches. Valid ones are added, and the rest are listed."""
        return await self.add_all(device, [read(PastMatch, each) for each in some.matches])

    async def add_all(self, device: str, entries: Sequence[PastMatch | Refusal]) -> Imported:
        """Add the valid matches and list the rest. A `Refusal` in `entries` stands for one that was
        unreadable."""
        good: dict[int, HistoryRow] = {}
        bad: dict[int, Refusal | GameError] = {}

        def sort() -> None:
            for index, entry in enumerate(entries):
                try:
                    if isinstance(entry, Refusal):
                        raise entry
                    good[index] = _checked(device, entry)
                except (Refusal, GameError) as error:
                    bad[index] = error

        await self._aside(sort)
        added = await self._store.history.add(list(good.values()), QUOTA) if good else []
        bad |= {
            n: Refusal("history_full", limit=QUOTA) for n, was in zip(good, added, strict=True) if was is None
        }
        return Imported(
            added.count(True), added.count(False), [Rejected(n, Problem.of(bad[n])) for n in sorted(bad)]
        )

    @call("deleteHistory", "DELETE history", repeat="never", slow=True)
    async def delete(self, device: str) -> None:
        self._tables.forget(await self._store.history.delete(device))

    @call("deleteMatch", "DELETE history/{id}", repeat="always")
    async def delete_one(self, device: str, id: HexId) -> None:
        await self._store.history.delete(device, id)


def _checked(device: str, entry: PastMatch) -> HistoryRow:
    match = read_record(entry.record)
    check_seat(match.rules, entry.seat)
    if not match.is_over:
        raise Refusal("match_in_play")
    return rows.history_row(device, replace(entry, record=write_record(match)), match)


def _entry(row: HistoryRow) -> PastMatch | None:
    with suppress(Refusal, *UNREADABLE):
        entry = PastMatch(**json.loads(row.entry))
        if row.choices is not None:
            entry.study = Study(row.choices, row.mistakes or 0, read_losses(row.losses))
        return entry
    return None


def _exported(value: object) -> str:
    return compact(_without_defaults(value))


def _without_defaults(value: object) -> object:
    if isinstance(value, list):
        return [_without_defaults(item) for item in value]
    if not is_dataclass(value):
        return value
    usual = {
        f.name: f.default if f.default_factory is MISSING else f.default_factory() for f in fields(value)
    }
    return {name: _without_defaults(item) for name, item in vars(value).items() if item != usual[name]}


def read_losses(text: str | None) -> list[Loss] | None:
    """Parse a match's stored losses. None if they are missing or damaged, since they can be
    worked out again."""
    with suppress(*UNREADABLE):
        return [(theme, int(lost), int(by_lot)) for theme, lost, by_lot in json.loads(text or "")]
    return None


def _listed(row: HistoryRow) -> Listed:
    entry = _entry(row._replace(choices=None))
    rivals = [name for seat, name in enumerate(entry.names) if name and seat != entry.seat] if entry else []
    return Listed(row.id, row.played_ms, row.game, row.level, row.won, row.choices, row.mistakes, rivals)
