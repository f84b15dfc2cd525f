"""A tournament in use: one queue of changes, and its tables and results kept in step with it.

The tournament's document says what its tables should be, and is written first. The next request then does
whatever is left to do (`catch_up`), so a crash between two writes loses nothing.
"""

import asyncio
from collections.abc import Callable
from contextlib import nullcontext
from dataclasses import replace
from functools import partial

from cinquillo.groups.group import Group
from cinquillo.groups.tournaments import namesakes
from cinquillo.groups.tournaments.results import with_results
from cinquillo.groups.tournaments.tournament import Tournament, merges_among
from cinquillo.groups.tournaments.views import Progress
from cinquillo.service.documents import Documents
from cinquillo.service.groups.groups import Groups
from cinquillo.service.groups.results import GroupResults
from cinquillo.service.locks import Locks
from cinquillo.service.ports import Ports
from cinquillo.service.ports.documents import Ledger
from cinquillo.service.stored import compact, group_key
from cinquillo.service.tournaments.venues import Venue
from cinquillo.table import tokens


class OpenTournament:
    """A tournament in memory. Callers must hold `queue` while they call any method."""

    def __init__(
        self,
        ports: Ports,
        groups: Groups,
        results: GroupResults,
        documents: Documents[Tournament],
        tournament: Tournament,
        venue: Venue,
    ) -> None:
        self.queue, self.venue = asyncio.Lock(), venue
        self._ports, self._groups, self._documents, self._id = ports, groups, documents, tournament.id
        self._results, self._locks = results, Locks(ports.cluster.lock)
        self._read_at: tuple[Ledger, int] | None = None
        self._progress: dict[int, Progress] = {}
        self._topic = ports.changes.topic(group_key(tournament.group))
        self._progress_at: tuple[int, int] | None = None
        """The round, and the group's count of changes, when the tables were last asked how far they are."""

    async def edit(self, edit: Callable[[Tournament], Tournament]) -> Tournament:
        return await self._documents.edit(self._id, edit)

    async def catch_up(self, group: Group | None) -> Tournament:
        """Open any tables that are missing, take in new results, and bring the tables up to date."""
        # Tables are changed under the lock and from a fresh read, or a slower server could undo a quicker
        # one's work.
        if _has_unopened(tournament := await self._documents.get(self._id)):
            async with self._locks.hold(self._id):
                if _has_unopened(tournament := await self._documents.get(self._id)):
                    tournament = await self._open_tables(tournament, group)
        tournament = await self._take_members(tournament, group)
        if (scored := await self._take_results(tournament, group)) is not tournament:
            tournament = await self._take_members(scored, group)
        if tournament.rounds and _digest(tournament, group) != tournament.aligned:
            async with self._locks.hold(self._id):
                await self._update_tables(await self._documents.get(self._id), group)
        return tournament

    async def progress(self, tournament: Tournament) -> dict[int, Progress]:
        """How far each table has got. It is cached until a change, so a room of screens costs little more
        than one."""
        round, changes = len(tournament.rounds), self._topic.changes
        if self._progress_at != (round, changes):
            ids = await self.venue.ids(tournament) if tournament.playing else {}
            self._progress = {
                table: await self.venue.progress(ids[round, table])
                for table in tournament.playing
                if (round, table) in ids
            }
            self._progress_at = (round, changes)
        return {table: self._progress[table] for table in tournament.playing if table in self._progress}

    async def _open_tables(self, tournament: Tournament, group: Group | None) -> Tournament:
        tournament, round = await self._enrol(tournament) if group else tournament, len(tournament.rounds)
        earlier = await self.venue.ids(tournament)
        for table, _ in enumerate(tournament.rounds[-2].sittings if round > 1 else (), 1):
            await self.venue.update(tournament, group, round - 1, table, earlier.get((round - 1, table)))
        ids = {n: await self.venue.open(tournament, group, round, n) for n, _ in tournament.latest_sittings}

        def opened(tournament: Tournament) -> Tournament:
            for table, id in ids.items():
                tournament = tournament.with_sitting(round, table, result_id=id)
            return tournament

        return await self.edit(opened)

    async def _enrol(self, tournament: Tournament) -> Tournament:
        enrol = partial(namesakes.enrol_seated, tournament=tournament)
        group = await self._groups.documents.edit(tournament.group, enrol)
        return await self.edit(partial(namesakes.recognised, group=group))

    async def _take_members(self, tournament: Tournament, group: Group | None) -> Tournament:
        def linked(was: Tournament) -> Tournament:
            assert group
            was = was if was.stage == "over" else namesakes.recognised(was, group)
            return namesakes.under_present_names(was, group)

        return await self.edit(linked) if group and linked(tournament) != tournament else tournament

    async def _take_results(self, tournament: Tournament, group: Group | None) -> Tournament:
        members = (each.member for each in tournament.entrants)
        is_stale = tournament.stale or bool(group and tournament.merges != merges_among(members, group))
        # A tournament is marked as stale under this lock just before a result changes. Clearing the mark
        # without it could miss the change.
        async with self._results.lock(tournament.group) if is_stale else nullcontext():
            ledger = await self._ports.store.results.ledger(tournament.group)
            sittings = [each for _, _, each in tournament.sittings if each.result_id]
            if self._read_at == (ledger, len(sittings)) and not is_stale:
                return tournament
            read_all = is_stale or not self._read_at or self._read_at[0].corrections != ledger.corrections
            ids = [each.result_id or "" for each in sittings if read_all or not each.is_over]
            results = await self._results.by_id(tournament.group, ids)

            def scored(was: Tournament) -> Tournament:
                now = with_results(was, results, group if read_all else None)
                # An import may have brought the result or the pad of a table that is left out here.
                return replace(now, stale=False, aligned="") if is_stale else now

            if scored(tournament) != tournament:
                tournament = await self.edit(scored)
        self._read_at = (ledger, len(sittings))
        return tournament

    async def _update_tables(self, tournament: Tournament, group: Group | None) -> None:
        if (digest := _digest(tournament, group)) != tournament.aligned and not _has_unopened(tournament):
            ids, rounds = await self.venue.ids(tournament), tournament.rounds
            last_here = max((at for at, each in enumerate(rounds, 1) if not each.imported), default=0)
            for round, table, sitting in tournament.sittings:
                if round in (len(rounds), last_here) or sitting.left_out or sitting.changes:
                    await self.venue.update(tournament, group, round, table, ids.get((round, table)))
            await self.edit(lambda was: replace(was, aligned=digest))


def _has_unopened(tournament: Tournament) -> bool:
    unopened = any(not (each.result_id or each.is_over) for _, each in tournament.latest_sittings)
    return unopened and not tournament.rounds[-1].imported


def _digest(tournament: Tournament, group: Group | None) -> str:
    """A digest of everything about a tournament that its tables depend on."""
    latest = tournament.rounds[-1]
    wanted = (
        len(tournament.rounds),
        tournament.stage == "playing",
        [(each.left_out, each.changes) for _, _, each in tournament.sittings],
        [
            (each.playing_on, each.name, each.avatar, each.member)
            for each in map(tournament.entrant, latest.entrants)
        ],
        tournament.founders_devices(group),
    )
    return tokens.id_from(compact(wanted))
