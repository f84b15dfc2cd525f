"""Exporting and importing a device's tries at puzzles and at the deals of the day."""

from collections.abc import Sequence
from dataclasses import asdict
from functools import partial
from typing import Any

from cinquillo.coach.puzzles import shipped
from cinquillo.protocol.daily import PROGRESS_KIND, FirstTry
from cinquillo.protocol.errors import Problem, Refusal
from cinquillo.protocol.puzzles import KeptMistake, TriedPuzzle
from cinquillo.protocol.replies import Imported, Rejected
from cinquillo.protocol.requests import Achieved, ProgressImport
from cinquillo.service.calls import Reader, call
from cinquillo.service.learning.daily import first_tries
from cinquillo.service.learning.puzzle_progress import (
    MISTAKES,
    MOST_SOLVED,
    MOST_UNSOLVED,
    TRIES,
    Solver,
    puzzle_of,
)
from cinquillo.service.ports import Ports
from cinquillo.service.tables.tables import Tables
from cinquillo.table import days
from cinquillo.table.daily_deal import SEAT, deal_of


class Progress:
    def __init__(self, ports: Ports, tables: Tables) -> None:
        self._tables = tables
        self._store, self._aside, self._now = ports.store, ports.analyst.aside, ports.clock.now

    async def export(self, device: str) -> list[Achieved]:
        solver = await Solver.load(self._store, device)
        return [
            *(await first_tries(self._store, device)).values(),
            *(TriedPuzzle(id, tried) for id, tried in solver.tries.items()),
            *(KeptMistake(id, kept) for id, kept in solver.mistakes.items()),
        ]

    @call(
        "importProgress", "POST history/progress", "imports", "stored", repeat="always", slow=True, large=True
    )
    async def add_some(self, device: str, some: ProgressImport, read: Reader) -> Imported:
        """Imports tries at puzzles and deals of the day. Valid ones are added, and the rest are listed."""
        return await self.add_all(device, [read(Achieved, each) for each in some.progress])

    async def add_all(self, device: str, entries: Sequence[Achieved | Refusal]) -> Imported:
        """Add the valid entries and list the rest. A `Refusal` in `entries` stands for one that was
        unreadable.

        An entry that the device already has is left as it is, since only a first try counts.
        """
        here = {_store_key(each): each for each in await self.export(device)}
        added, refused = 0, []
        for index, entry in enumerate(entries):
            try:
                if isinstance(entry, Refusal):
                    raise entry
                if _store_key(entry) in here:
                    continue
                value = await self._aside(partial(self._checked, entry, list(here.values())))
            except Refusal as error:
                refused.append(Rejected(index, Problem.of(error)))
                continue
            await self._store.progress.edit(device, *_store_key(entry), partial(_unless_there, value))
            here[_store_key(entry)] = entry
            added += 1
        await self._tables.settle_first_tries(device)
        return Imported(added, len(entries) - added - len(refused), refused)

    def _checked(self, entry: Achieved, here: list[Achieved]) -> dict[str, Any]:
        """Check an imported entry, and return it in the form in which it is stored."""
        if isinstance(entry, FirstTry):
            hand = deal_of(days.day_to_play(entry.day, days.latest_today(self._now()))).hands[SEAT]
            if len({*entry.played} & {*map(str, hand)}) < len(entry.played):
                raise Refusal("malformed", field="'played'")
            return asdict(entry)
        if isinstance(entry, TriedPuzzle):
            if entry.puzzle not in shipped():
                raise Refusal("no_such_puzzle")
            return asdict(entry.tried)
        choice, solved = entry.kept.choice, entry.kept.due_ms is None
        puzzle = puzzle_of(choice) if choice else None
        if (choice or not solved) and not (puzzle and puzzle.id == entry.mistake):
            raise Refusal("malformed", field="'choice'")
        most = MOST_SOLVED if solved else MOST_UNSOLVED
        alike = sum(isinstance(each, KeptMistake) and (each.kept.due_ms is None) == solved for each in here)
        if alike >= most:
            raise Refusal("too_many_mistakes", limit=most)
        return asdict(entry.kept)


def _store_key(entry: Achieved) -> tuple[str, str]:
    """The kind and key under which an entry is stored."""
    if isinstance(entry, FirstTry):
        return PROGRESS_KIND, entry.day
    return (TRIES, entry.puzzle) if isinstance(entry, TriedPuzzle) else (MISTAKES, entry.mistake)


def _unless_there(new: dict[str, Any], stored: Any) -> Any:
    return stored or new
