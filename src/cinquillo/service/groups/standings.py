"""A group's standings. They are derived from its results, and the sums that are stored only save time."""

import json
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import partial
from typing import Any

from cinquillo.groups.entries import text_of
from cinquillo.groups.group import Group
from cinquillo.groups.rating import Skill, rate
from cinquillo.groups.tally import Outcome, Tally, outcome_of, season_of
from cinquillo.protocol.errors import StoreError
from cinquillo.protocol.fields import Text
from cinquillo.protocol.groups import GroupId
from cinquillo.protocol.results import Season, Standings
from cinquillo.service.calls import call
from cinquillo.service.documents import Documents
from cinquillo.service.groups.groups import Groups
from cinquillo.service.locks import Locks
from cinquillo.service.ports import Ports
from cinquillo.service.ports.documents import Ledger
from cinquillo.service.stored import UNREADABLE, group_key
from cinquillo.table import tokens

ALL_TIME = "all"
SAVED_EVERY = 100
"""Sums are stored again once this many results have been added to them."""
READ_AT_ONCE = 1000


@dataclass
class Sums:
    """What a group's first `entries` results add up to. Each season's is stored whole, and needs no other."""

    basis: str
    tally: Tally
    entries: int = 0
    skills: dict[str, Skill] = field(default_factory=dict)
    """Ratings carry over from season to season, so every result counts toward these."""
    seasons: list[int] = field(default_factory=list)
    """The seasons that have a result."""
    last: tuple[int, str] = (-1, "")
    """The time and id of the result played last. Only later ones can be added to these sums."""

    @classmethod
    def read(cls, stored: Any) -> "Sums":
        skills = {member: Skill(*skill) for member, skill in stored["skills"].items()}
        return cls(
            **stored | {"tally": Tally.read(stored["tally"]), "skills": skills, "last": tuple(stored["last"])}
        )


def basis_of(group: Group, ledger: Ledger) -> str:
    """Changes with each correction, merge or move of the season's start, which all make old sums wrong."""
    return f"{ledger.corrections}.{tokens.id_from(text_of(group.merged))}.{group.season_month}.{group.zone}"


class GroupStandings:
    def __init__(self, ports: Ports, groups: Groups) -> None:
        self._ports, self._groups = ports, groups
        self._stored = Documents(ports, "tally", Sums.read, lambda it: [group_key(it.tally.group)])
        self._locks = Locks()

    @call("standings", "GET groups/{id}/standings", "analyses", repeat="always", slow=True)
    async def read(
        self, device: str, id: GroupId, season: Season | None = None, member: Text | None = None
    ) -> Standings:
        """`season` is a year, `ALL_TIME`, or None for the present one. `member` is whose rivalries."""
        await self._groups.belonging(id, device)
        async with self._locks.hold(id):  # so that one rebuild serves everyone
            group, me = await self._groups.belonging(id, device)
            present = season_of(self._ports.now_ms(), group.season_month, group.zone)
            wanted = str(season or present)
            sums = await self._up_to_date(group, wanted)
        tally = sums.tally
        return Standings(
            None if wanted == ALL_TIME else int(wanted),
            sorted({present, *sums.seasons}, reverse=True),
            tally.standings(group),
            tally.rivalries(group, (group.find(member) or me).id),
            tally.feats(group),
        )

    async def delete_of_group(self, id: str) -> None:
        for found in await self._ports.store.documents.find("tally", group_key(id)):
            await self._stored.put(found.id, None)
        # Release 1.1 kept the ratings in a document of their own.
        await Documents(self._ports, "count", dict).put(id, None)

    async def _up_to_date(self, group: Group, season: str) -> Sums:
        """Adds the newer results to the season's stored sums. With none that hold, it starts from nothing."""
        ledger, sums = await self._ports.store.results.ledger(group.id), None
        basis = basis_of(group, ledger)
        with suppress(StoreError):  # damaged, or in an earlier release's form
            sums = await self._stored.peek(f"{group.id}/{season}")
        if not (sums and sums.basis == basis and sums.entries <= ledger.entries):
            sums = Sums(basis, Tally(group.id))
        outcomes = await self._outcomes(group, sums.entries, ledger.entries)
        if outcomes and outcomes[0][:2] < sums.last:  # it was stored later than a match that it came before
            sums, outcomes = Sums(basis, Tally(group.id)), await self._outcomes(group, 0, ledger.entries)
        tallies, start = {season: sums.tally}, sums.entries
        # Rating is most of the work, so a rebuild tallies every season in the same pass.
        await self._ports.analyst.aside(
            partial(_add, group, sums, tallies, outcomes, every_season=start == 0)
        )
        sums.entries = ledger.entries
        if sums.entries - start >= SAVED_EVERY:
            with suppress(StoreError):  # a full disk does not stop anyone reading
                for key, tally in tallies.items():
                    await self._stored.put(f"{group.id}/{key}", replace(sums, tally=tally))
        return sums

    async def _outcomes(self, group: Group, start: int, stop: int) -> list[Outcome]:
        """Those of the results with these numbers, in the order in which they were played."""
        outcomes = []
        for first in range(start, stop, READ_AT_ONCE):
            texts = await self._ports.store.results.numbered(group.id, first, min(first + READ_AT_ONCE, stop))
            outcomes += await self._ports.analyst.aside(partial(_read_outcomes, texts, group))
        return await self._ports.analyst.aside(partial(sorted, outcomes, key=lambda outcome: outcome[:2]))


def _read_outcomes(texts: list[str], group: Group) -> list[Outcome]:
    outcomes = []
    for text in texts:
        with suppress(*UNREADABLE):  # a damaged result must not hide the rest
            outcomes.append(outcome_of(json.loads(text), group.merged))
    return [outcome for outcome in outcomes if outcome]


def _add(
    group: Group, sums: Sums, tallies: dict[str, Tally], outcomes: list[Outcome], *, every_season: bool
) -> None:
    """Rates each outcome, and adds it to the tallies of its season and of all time."""
    for outcome in outcomes:
        if outcome.rated:
            rate(sums.skills, [side for _, side in outcome.rated], [place for place, _ in outcome.rated])
        sums.last = outcome[:2]
        season = season_of(outcome.played_ms, group.season_month, group.zone)
        if season not in sums.seasons:
            sums.seasons.append(season)
        for key in (ALL_TIME, str(season)):
            if every_season and key not in tallies:
                tallies[key] = Tally(group.id)
            if key in tallies:
                tallies[key].add(outcome, sums.skills)
