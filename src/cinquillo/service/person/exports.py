"""Everything of a person's in one file, and importing such a file in batches."""

from collections.abc import AsyncIterator, Sequence
from dataclasses import MISSING, fields, is_dataclass
from typing import Any

from cinquillo.game.errors import GameError
from cinquillo.protocol.daily import PROGRESS_KIND, FirstTry
from cinquillo.protocol.errors import Problem, Refusal
from cinquillo.protocol.puzzles import KeptMistake, TriedPuzzle
from cinquillo.protocol.replies import Added, Export, Imported, Rejected
from cinquillo.protocol.requests import Achieved, Import, PastMatch, ProgressImport
from cinquillo.protocol.sync import Entries, KeptEntry
from cinquillo.service.calls import File, Reader, call
from cinquillo.service.learning.puzzle_progress import MISTAKES, TRIES
from cinquillo.service.person import past_matches
from cinquillo.service.ports import Ports
from cinquillo.service.ports.person import DUELS, WON_STOPS
from cinquillo.service.stored import compact
from cinquillo.service.sync.holdings import Holdings, parts_of
from cinquillo.service.sync.source import Outcome

FORMAT = 2
EXPORTED_AT_ONCE = 15
PROGRESS = (PROGRESS_KIND, TRIES, MISTAKES)
"""The kinds of entry that a file lists under `progress`."""
OTHERS = ("setting", "table", "pad", DUELS, WON_STOPS)
"""The kinds that it lists under `entries`."""


class Exports:
    def __init__(self, ports: Ports, holdings: Holdings) -> None:
        self._store, self._aside = ports.store, ports.analyst.aside
        self._holdings = holdings

    @call("exportHistory", "GET history/export", "analyses", repeat="always", slow=True, schema=Export)
    def export(self, device: str) -> File:
        """Returns everything of this person's: matches, finished or not, progress, settings and own pads."""
        return File("application/json", self._export(device))

    async def _export(self, device: str) -> AsyncIterator[str]:
        """An `Export` as JSON, oldest match first. It comes in parts, so that none is large or slow."""
        yield f'{{"cinquillo_history":{FORMAT}'
        lists = {
            "matches": [f"match/{id}" for id in await self._store.history.ids(device)],
            "progress": [*await self._holdings.stamps(device, PROGRESS)],
            "entries": sorted(await self._holdings.stamps(device, OTHERS)),
        }
        for name, keys in lists.items():
            yield f',"{name}":['
            comma, size = "", len(keys) + 1 if name == "progress" else EXPORTED_AT_ONCE
            for start in range(0, len(keys), size):
                if items := await self._items(device, keys[start : start + size]):
                    yield comma + items
                    comma = ","
            yield "]"
        yield "}"

    async def _items(self, device: str, keys: Sequence[str]) -> str:
        values = (await self._holdings.values(device, keys)).items()
        return ",".join(compact(_without_defaults(_item(key, it))) for key, it in values if it)

    @call("importMatch", "POST history", "imports", "stored", repeat="always", large=True)
    async def add_match(self, device: str, entry: PastMatch) -> Added:
        (outcome,) = await self._add_matches(device, [entry])
        if isinstance(outcome, Exception):
            raise outcome
        return Added(outcome == "added")

    @call("importMatches", "POST history/import", "imports", "stored", repeat="always", slow=True, large=True)
    async def add_matches(self, device: str, some: Import, read: Reader) -> Imported:
        """Imports a batch of matches. Valid ones are added, and the rest are listed."""
        return _report(await self._add_matches(device, [read(PastMatch, each) for each in some.matches]))

    async def _add_matches(self, device: str, entries: Sequence[PastMatch | Refusal]) -> list[Outcome]:
        def replayed(entry: PastMatch | Refusal) -> Any:
            try:
                return entry if isinstance(entry, Refusal) else past_matches.replayed(entry)
            except (Refusal, GameError) as error:
                return error

        matches = await self._aside(lambda: [*map(replayed, entries)])
        ids = [None if isinstance(each, Exception) else past_matches.id_of(each.match) for each in matches]
        good = {id: match for id, match in zip(ids, matches, strict=True) if id}
        merged = await self._holdings.sources["match"].merge_all(device, good) if good else {}
        # A match that is in the batch twice is known the second time.
        return [merged.pop(id, "known") if id else error for id, error in zip(ids, matches, strict=True)]

    @call(
        "importProgress", "POST history/progress", "imports", "stored", repeat="always", slow=True, large=True
    )
    async def add_progress(self, device: str, some: ProgressImport, read: Reader) -> Imported:
        """Imports tries at puzzles and deals of the day. Valid ones are added, and the rest are listed."""
        outcomes = await self._holdings.restore(
            device, [_entry(read(Achieved, each)) for each in some.progress]
        )
        return _report(outcomes)

    @call(
        "importEntries", "POST history/entries", "imports", "stored", repeat="always", slow=True, large=True
    )
    async def add_entries(self, device: str, some: Entries, read: Reader) -> Imported:
        """Imports settings, unfinished matches and own pads. Valid ones are merged, and the rest are
        listed."""
        entries = [read(KeptEntry, each) for each in some.entries]
        arrivals = [
            self._holdings.parse(each, read) if isinstance(each, KeptEntry) else each for each in entries
        ]
        return _report(await self._holdings.restore(device, arrivals))


def _item(key: str, value: Any) -> object:
    """An entry in the form that its list in the file uses."""
    kind, id = parts_of(key)
    if kind in (TRIES, MISTAKES):
        return (TriedPuzzle if kind == TRIES else KeptMistake)(id, value)
    if kind in OTHERS:
        return KeptEntry(key, value)
    return value.match if kind == "match" else value


def _entry(item: Achieved | Refusal) -> KeptEntry | Refusal:
    match item:
        case FirstTry():
            return KeptEntry(f"{PROGRESS_KIND}/{item.day}", item)
        case TriedPuzzle():
            return KeptEntry(f"{TRIES}/{item.puzzle}", item.tried)
        case KeptMistake():
            return KeptEntry(f"{MISTAKES}/{item.mistake}", item.kept)
    return item


def _report(outcomes: list[Outcome]) -> Imported:
    refused = [
        Rejected(n, Problem.of(each)) for n, each in enumerate(outcomes) if isinstance(each, Exception)
    ]
    return Imported(outcomes.count("added"), outcomes.count("known"), refused, outcomes.count("updated"))


def _without_defaults(value: object) -> object:
    if isinstance(value, list):
        return [_without_defaults(item) for item in value]
    if not is_dataclass(value):
        return value
    usual = {
        f.name: f.default if f.default_factory is MISSING else f.default_factory() for f in fields(value)
    }
    return {name: _without_defaults(item) for name, item in vars(value).items() if item != usual[name]}
