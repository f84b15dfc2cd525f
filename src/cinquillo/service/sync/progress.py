"""A person's progress as entries: tries at daily deals, puzzles and duels, mistakes, and stops won."""

import re
from abc import abstractmethod
from collections.abc import Collection, Mapping
from contextlib import suppress
from dataclasses import asdict
from typing import Any, TypeVar

from cinquillo import read_record
from cinquillo.coach.puzzles import shipped
from cinquillo.groups.entries import text_of
from cinquillo.protocol.daily import PROGRESS_KIND, FirstTry
from cinquillo.protocol.duels import KeptTry
from cinquillo.protocol.errors import Refusal
from cinquillo.protocol.fields import clean_name
from cinquillo.protocol.journey import WonStop
from cinquillo.protocol.puzzles import PUZZLE_ID, OwnMistake, PuzzleTry
from cinquillo.service.groups.league_records import LeagueRecords
from cinquillo.service.learning import puzzle_progress as puzzles
from cinquillo.service.learning.first_tries import is_possible, read_first_try
from cinquillo.service.learning.won_stops import read_won_stop
from cinquillo.service.pacing import paced
from cinquillo.service.ports import Ports
from cinquillo.service.ports.person import DUELS, WON_STOPS
from cinquillo.service.sync.source import Deletable, Outcome, outcome_of, stamp_of
from cinquillo.service.tables.tables import Tables
from cinquillo.table import challenge_text, days, duels, journey

T = TypeVar("T", FirstTry, PuzzleTry, OwnMistake, WonStop, KeptTry)

MOST_MISTAKES = puzzles.MOST_SOLVED + 10 * puzzles.MOST_UNSOLVED
"""More than the usual limit on mistakes, since several devices may each have reached that while apart."""


class _ProgressEntries(Deletable[T]):
    """Progress of the kind `name`."""

    def __init__(self, ports: Ports) -> None:
        self._progress, self._now = ports.store.progress, ports.clock.now

    @abstractmethod
    def from_store(self, stored: Any) -> T | None:
        """None if the value is missing or damaged."""

    @abstractmethod
    def combined(self, one: T, other: T) -> T: ...

    async def stamps(self, device: str) -> dict[str, str]:
        stored = paced((await self._progress.of_kind(device, self.name)).items())
        return {id: stamp_of(value) async for id, each in stored if (value := self.from_store(each))}

    async def read(self, device: str, ids: Collection[str]) -> dict[str, T]:
        stored = await self._progress.of_kind(device, self.name)
        return {id: value for id in ids if (value := self.from_store(stored.get(id)))}

    async def merge_all(self, device: str, values: Mapping[str, T]) -> dict[str, Outcome]:
        outcomes: dict[str, Outcome] = {}

        def merged(id: str, stored: Any) -> Any:
            mine = self.from_store(stored)
            kept = self.combined(values[id], mine or values[id])
            outcomes[id] = outcome_of(mine and text_of(mine), text_of(kept))
            return asdict(kept)

        await self._progress.edit_all(device, self.name, [*values], merged)
        return outcomes

    async def drop(self, device: str, id: str) -> None:
        await self._progress.edit(device, self.name, id, lambda _: None)


class _RankedEntries(_ProgressEntries[T]):
    """Progress of which one version stands whole."""

    @abstractmethod
    def rank(self, value: T) -> Any:
        """Of two versions, the one that ranks lower stands."""

    def combined(self, one: T, other: T) -> T:
        return min(one, other, key=lambda each: (self.rank(each), text_of(each)))

    async def restore(self, device: str, id: str, value: T) -> Outcome:
        """A file wins no tie, so it never replaces a try that is as early as its own."""
        mine = self.from_store(await self._progress.get(device, self.name, id))
        if mine and self.rank(mine) <= self.rank(value):
            return "known"
        return await self.merge(device, id, value)


class FirstTries(_RankedEntries[FirstTry]):
    name, value_type = PROGRESS_KIND, FirstTry

    def __init__(self, ports: Ports, tables: Tables) -> None:
        super().__init__(ports)
        self._tables, self._leagues = tables, LeagueRecords(ports)

    async def merge_all(self, device: str, values: Mapping[str, FirstTry]) -> dict[str, Outcome]:
        outcomes = await super().merge_all(device, values)
        await self._leagues.record(device)
        await self._tables.settle_first_tries(device)
        return outcomes

    def from_store(self, stored: Any) -> FirstTry | None:
        return read_first_try(stored)

    def rank(self, value: FirstTry) -> int:
        return value.tried_ms or 0

    def check(self, id: str, value: FirstTry) -> None:
        days.day_to_play(value.day, days.latest_today(self._now()))
        if id != value.day or not is_possible(value):
            raise Refusal("malformed", field="'played'")


class PuzzleTries(_RankedEntries[PuzzleTry]):
    name, value_type = puzzles.TRIES, PuzzleTry

    def from_store(self, stored: Any) -> PuzzleTry | None:
        return puzzles.read_try(stored)

    def rank(self, value: PuzzleTry) -> int:
        return value.tried_ms

    def check(self, id: str, value: PuzzleTry) -> None:
        if id not in shipped():
            raise Refusal("no_such_puzzle")
        shipped()[id].match().play(value.move)


class WonStops(_RankedEntries[WonStop]):
    name, value_type = WON_STOPS, WonStop

    def from_store(self, stored: Any) -> WonStop | None:
        return read_won_stop(stored)

    def rank(self, value: WonStop) -> int:
        return value.won_ms

    def check(self, id: str, value: WonStop) -> None:
        if not journey.find_stop(id).is_won_by(read_record(value.record)):
            raise Refusal("malformed", field="'record'")


class Mistakes(_RankedEntries[OwnMistake]):
    name, value_type = puzzles.MISTAKES, OwnMistake

    def from_store(self, stored: Any) -> OwnMistake | None:
        return puzzles.read_mistake(stored)

    def rank(self, value: OwnMistake) -> tuple[bool, int, bool]:
        """A solved mistake stays solved. After that the latest try counts, and a dropped position stays
        so."""
        return value.due_ms is not None, -(value.last.tried_ms if value.last else 0), value.choice is not None

    def check(self, id: str, value: OwnMistake) -> None:
        if not re.fullmatch(PUZZLE_ID, id):
            raise Refusal("malformed", field="'key'")
        puzzle = puzzles.puzzle_of(value.choice) if value.choice else None
        if (value.choice or value.due_ms is not None) and not (puzzle and puzzle.id == id):
            raise Refusal("malformed", field="'choice'")

    async def merge_all(self, device: str, values: Mapping[str, OwnMistake]) -> dict[str, Outcome]:
        here = await self._progress.of_kind(device, self.name)
        beyond = [id for id in values if id not in here][max(0, MOST_MISTAKES - len(here)) :]
        outcomes = await super().merge_all(device, {id: values[id] for id in values if id not in beyond})
        return outcomes | dict.fromkeys(beyond, Refusal("too_many_mistakes", limit=MOST_MISTAKES))


class DuelEntries(_ProgressEntries[KeptTry]):
    name, value_type = DUELS, KeptTry

    def from_store(self, stored: Any) -> KeptTry | None:
        with suppress(TypeError):
            return KeptTry(**stored)
        return None

    def combined(self, one: KeptTry, other: KeptTry) -> KeptTry:
        return duels.combined(one, other)

    def check(self, id: str, value: KeptTry) -> None:
        real = challenge_text.try_of(challenge_text.played_in(value.challenge), 0, mine=value.mine)
        is_real = all(getattr(real, name) == getattr(value, name) for name in ("cards", "game", "merit"))
        if not (is_real and id == duels.id_of(value) and value.name == clean_name(value.name)):
            raise Refusal("malformed", field="'challenge'")

    async def duels_of(self, device: str) -> duels.Duels:
        stored = (await self._progress.of_kind(device, DUELS)).values()
        return duels.Duels(filter(None, map(self.from_store, stored)))
