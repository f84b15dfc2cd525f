"""A group's standings. They are derived from its results, and what is stored of them only saves time."""

import asyncio
import json
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any
from weakref import WeakValueDictionary

from cinquillo.groups.group import Group
from cinquillo.groups.rating import Ratings, Skill
from cinquillo.groups.tally import Tally, outcome_of, season_of
from cinquillo.protocol.errors import StoreError
from cinquillo.protocol.results import Standings
from cinquillo.service import rows
from cinquillo.service.documents import Documents
from cinquillo.service.groups import Groups
from cinquillo.service.ports import Ledger, Ports

ALL_TIME = "all"
SAVED_EVERY = 20
READ_AT_ONCE = 1000
BETWEEN_PAUSES = 5
"""About a millisecond's work, after which tables get their turn."""


@dataclass
class _Count:
    """How far the adding up has come."""

    basis: str
    entries: int = 0
    skills: dict[str, Skill] = field(default_factory=dict)
    editions: dict[str, str] = field(default_factory=dict)
    """By season, of the stored tally that goes with this count."""

    @classmethod
    def read(cls, stored: Any) -> "_Count":
        return cls(**stored | {"skills": {id: Skill(*skill) for id, skill in stored["skills"].items()}})


class _OutOfStep(Exception):
    """A crash came between two writes, or one of them is damaged."""


def basis_of(group: Group, ledger: Ledger) -> str:
    """Whatever, if it changes, means adding everything up again. Merges are only ever added."""
    return f"{ledger.corrections}.{len(group.merged)}.{group.season_month}"


class GroupStandings:
    def __init__(self, ports: Ports, groups: Groups) -> None:
        self._ports, self._groups = ports, groups
        self._counts = Documents(ports.store, "count", _Count.read)
        self._tallies = Documents(ports.store, "tally", Tally.read, lambda it: [rows.group_key(it.group)])
        self._queues: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()

    async def read(self, device: str, id: str, season: int | str | None, member: str | None) -> Standings:
        """`season` is a year, `ALL_TIME`, or None for the present one. `member` is whose rivalries."""
        await self._groups.belonging(id, device)
        async with self._queues.setdefault(id, asyncio.Lock()):  # so that one rebuild serves everyone
            group, me = await self._groups.belonging(id, device)
            present = season_of(self._ports.now_ms(), group.season_month)
            wanted, ledger = str(season or present), await self._ports.store.ledger(id)
            try:
                count = await self._stored_count(group, ledger)
                tally = await self._caught_up(group, count, ledger, wanted)
            except _OutOfStep:
                tally = await self._caught_up(group, count := _Count(basis_of(group, ledger)), ledger, wanted)
        return Standings(
            None if wanted == ALL_TIME else int(wanted),
            sorted({present, *(int(key) for key in count.editions if key != ALL_TIME)}, reverse=True),
            tally.standings(group),
            tally.rivalries(group, (group.find(member) or me).id),
            tally.feats(group),
        )

    async def delete_of_group(self, id: str) -> None:
        for found in await self._ports.store.documents("tally", rows.group_key(id)):
            await self._tallies.put(found.id, None)
        await self._counts.put(id, None)

    async def _stored_count(self, group: Group, ledger: Ledger) -> _Count:
        with suppress(StoreError):
            count = await self._counts.peek(group.id)
            if count and count.basis == basis_of(group, ledger) and count.entries <= ledger.entries:
                return count
        raise _OutOfStep

    async def _caught_up(self, group: Group, count: _Count, ledger: Ledger, wanted: str) -> Tally:
        tallies, ratings, began = dict[str, Tally](), Ratings(count.skills), count.entries
        for start in range(began, ledger.entries, READ_AT_ONCE):
            texts = await self._ports.store.results(
                group.id, start, min(start + READ_AT_ONCE, ledger.entries)
            )
            for number, text in enumerate(texts, 1):
                if not number % BETWEEN_PAUSES:
                    await asyncio.sleep(0)
                try:
                    outcome = outcome_of(json.loads(text), group.merged, ratings)
                except rows.UNREADABLE:  # one that is damaged must not hide the rest
                    continue
                if not outcome:
                    continue
                for key in (ALL_TIME, str(season_of(outcome.played_ms, group.season_month))):
                    if key not in tallies:
                        tallies[key] = await self._stored_tally(group, count, key)
                    tallies[key].add(outcome, count.skills)
        tally = tallies.get(wanted) or await self._stored_tally(group, count, wanted)
        count.entries = ledger.entries
        for key, each in tallies.items():
            count.editions[key] = each.edition = f"{count.basis}.{count.entries}"
        if count.entries - began >= SAVED_EVERY:
            with suppress(StoreError):  # a full disk does not stop anyone reading
                for key, each in tallies.items():
                    await self._tallies.put(f"{group.id}/{key}", each)
                await self._counts.put(group.id, count)
        return tally

    async def _stored_tally(self, group: Group, count: _Count, key: str) -> Tally:
        if key not in count.editions:
            return Tally(group.id)
        with suppress(StoreError):
            if (tally := await self._tallies.peek(f"{group.id}/{key}")) and tally.edition == count.editions[
                key
            ]:
                return tally
        raise _OutOfStep
