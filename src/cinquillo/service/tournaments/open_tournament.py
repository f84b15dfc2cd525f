"""A tournament in use: one queue of changes, and its tables and results kept in step with it.

The tournament's document says what its tables should be, and is written first. The next request then does
whatever is left to do (`catch_up`), so a crash between two writes loses nothing.
"""

import asyncio
from collections.abc import Callable
from dataclasses import replace
from functools import partial

from cinquillo.groups.group import Group
from cinquillo.groups.tournaments import namesakes, rounds
from cinquillo.groups.tournaments.tournament import Tournament
from cinquillo.groups.tournaments.views import Progress
from cinquillo.service.documents import Documents
from cinquillo.service.groups.groups import Groups
from cinquillo.service.groups.results import read_results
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
        documents: Documents[Tournament],
        tournament: Tournament,
        venue: Venue,
    ) -> None:
        self.queue, self.venue = asyncio.Lock(), venue
        self._ports, self._groups, self._documents, self._id = ports, groups, documents, tournament.id
        self._locks = Locks(ports.cluster.lock)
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
        if group and tournament.stage != "over" and namesakes.recognised(tournament, group) != tournament:
            tournament = await self.edit(partial(namesakes.recognised, group=group))
        tournament = await self._take_results(tournament)
        if tournament.rounds and not tournament.is_copy and _digest(tournament, group) != tournament.aligned:
            async with self._locks.hold(self._id):
                await self._update_tables(await self._documents.get(self._id), group)
        return tournament

    async def progress(self, tournament: Tournament) -> dict[int, Progress]:
        """How far each table has got. It is cached until a change, so a room of screens costs little more
        than one."""
        round, changes = len(tournament.rounds), self._topic.changes
        if self._progress_at != (round, changes):
            self._progress = {
                table: await self.venue.progress(tournament.table_id(round, table))
                for table, sitting in tournament.latest_sittings
                if not sitting.is_over
            }
            self._progress_at = (round, changes)
        return {table: self._progress[table] for table in tournament.playing if table in self._progress}

    async def _open_tables(self, tournament: Tournament, group: Group | None) -> Tournament:
        tournament, round = await self._enrol(tournament) if group else tournament, len(tournament.rounds)
        for table, _ in enumerate(tournament.rounds[-2].sittings if round > 1 else (), 1):
            await self.venue.update(tournament, group, round - 1, table)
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

    async def _take_results(self, tournament: Tournament) -> Tournament:
        store, ledger = self._ports.store, await self._ports.store.results.ledger(tournament.group)
        sittings = [each for round in tournament.rounds for each in round.sittings if each.result_id]
        if self._read_at == (ledger, len(sittings)):
            return tournament
        corrected = not self._read_at or self._read_at[0].corrections != ledger.corrections
        ids = [each.result_id or "" for each in sittings if corrected or not each.is_over]
        texts = await store.results.by_id(tournament.group, ids) if ids else {}
        results = {result.id: result for result in read_results(texts.values())}
        if rounds.with_results(tournament, results) != tournament:
            tournament = await self.edit(partial(rounds.with_results, results=results))
        self._read_at = (ledger, len(sittings))
        return tournament

    async def _update_tables(self, tournament: Tournament, group: Group | None) -> None:
        if (digest := _digest(tournament, group)) != tournament.aligned and not _has_unopened(tournament):
            for table, _ in tournament.latest_sittings:
                await self.venue.update(tournament, group, len(tournament.rounds), table)
            await self.edit(lambda was: replace(was, aligned=digest))


def _has_unopened(tournament: Tournament) -> bool:
    return any(not (each.result_id or each.is_over) for _, each in tournament.latest_sittings)


def _digest(tournament: Tournament, group: Group | None) -> str:
    """A digest of everything about a tournament that its tables depend on."""
    latest = tournament.rounds[-1]
    wanted = (
        len(tournament.rounds),
        tournament.stage == "playing",
        [each.left_out for each in latest.sittings],
        [(each.playing_on, each.name, each.member) for each in map(tournament.entrant, latest.entrants)],
        tournament.founders_devices(group),
    )
    return tokens.id_from(compact(wanted))
