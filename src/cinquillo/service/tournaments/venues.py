"""Where a tournament's rounds are played: at tables, or on score pads. Any call can safely be made again."""

from functools import partial
from random import Random
from typing import Protocol

from cinquillo.groups.group import Group
from cinquillo.groups.seats import result_id
from cinquillo.groups.tournaments.tables import is_friendly, new_table, updated_table
from cinquillo.groups.tournaments.tournament import Entrant, Tournament
from cinquillo.groups.tournaments.views import Progress
from cinquillo.protocol.errors import Refusal
from cinquillo.protocol.fields import unused_name
from cinquillo.protocol.pads import PadSeat
from cinquillo.service.groups.results import GroupResults
from cinquillo.service.pads.pads import Pads
from cinquillo.service.pads.store import PadStore
from cinquillo.service.tables.loaded import LoadedTables
from cinquillo.service.tables.tables import Tables
from cinquillo.table.player import same_name
from cinquillo.table.tournament_table import finish

Ids = dict[tuple[int, int], str]
"""The ids of tables or pads, by the numbers of their round and their table."""


class Venue(Protocol):
    async def ids(self, tournament: Tournament) -> Ids:
        """The tournament's tables or pads that are in this copy of the group."""

    async def open(self, tournament: Tournament, group: Group | None, round: int, table: int) -> str:
        """Create one table or pad of a round. Returns the id that its result will have in the group."""

    async def update(
        self, tournament: Tournament, group: Group | None, round: int, table: int, id: str | None
    ) -> None:
        """Bring one table or pad up to date with who is playing and how the round stands.

        `id` is from `ids`, or None if the table or pad is not here.
        """

    async def progress(self, id: str) -> Progress: ...

    async def finish(self, id: str) -> None: ...

    async def withdraw(self, id: str) -> None: ...


class OnScreens:
    """Plays at online tables. One that is damaged or has expired is skipped, so that the rest go on."""

    def __init__(self, tables: Tables, loaded: LoadedTables, results: GroupResults, random: Random) -> None:
        self._tables, self._loaded, self._results, self._random = tables, loaded, results, random

    async def ids(self, tournament: Tournament) -> Ids:
        return _dealt_here(tournament)

    async def open(self, tournament: Tournament, group: Group | None, round: int, table: int) -> str:
        change = new_table(tournament, group, round, table, self._random)
        await self._tables.store_new(change)  # Does nothing if the table was stored before a crash.
        return result_id(change.table)

    async def update(
        self, tournament: Tournament, group: Group | None, round: int, table: int, id: str | None
    ) -> None:
        if id and (opened := await self._loaded.peek(id)):
            await opened.arrange(partial(updated_table, tournament=tournament, round=round, number=table))
        if (sitting := tournament.sitting(round, table)).result_id and (sitting.left_out or sitting.changes):
            await self._results.set_friendly(
                tournament.group, sitting.result_id, is_friendly(tournament, sitting)
            )

    async def progress(self, id: str) -> Progress:
        if not (opened := await self._loaded.peek(id)):
            return Progress()
        match = opened.table.current_match()
        return Progress(len(match.past_rounds) + match.round.is_over, opened.presence.missing(opened.table))

    async def finish(self, id: str) -> None:
        if not (opened := await self._loaded.peek(id)):
            raise Refusal("cannot_finish")
        await opened.arrange(partial(finish, random=self._random))

    async def withdraw(self, id: str) -> None:
        """Do nothing: the table expires like any other."""


class OnPads:
    def __init__(self, pads: Pads, store: PadStore) -> None:
        self._pads, self._store = pads, store

    async def ids(self, tournament: Tournament) -> Ids:
        ids = _dealt_here(tournament)
        imported = {
            s.result_id: (r, t) for r, t, s in tournament.sittings if s.result_id and (r, t) not in ids
        }
        found = await self._store.find(tournament.group, imported)
        return ids | {imported[result]: id for result, id in found.items()}

    async def open(self, tournament: Tournament, group: Group | None, round: int, table: int) -> str:
        await self.update(tournament, None, round, table, id := tournament.table_id(round, table))
        handed_out = await self._pads.progress(id)
        assert handed_out
        return handed_out.result

    async def update(
        self, tournament: Tournament, group: Group | None, round: int, table: int, id: str | None
    ) -> None:
        if not id:
            return
        sitting = tournament.sitting(round, table)
        people = [tournament.entrant(each) for each in sitting.seats if each is not None]
        await self._pads.hand_out(
            id,
            tournament.rules(len(people)),
            _pad_seats(people),
            devices=[*(e.playing_on for e in people if e.playing_on), *tournament.founders_devices(group)],
            back=f"#/tournament/{tournament.id}",
            group=tournament.group,
            friendly=is_friendly(tournament, sitting),
        )

    async def progress(self, id: str) -> Progress:
        so_far = await self._pads.progress(id)
        return Progress(so_far.rounds if so_far else 0)

    async def finish(self, id: str) -> None:
        raise Refusal("cannot_finish")

    async def withdraw(self, id: str) -> None:
        await self._pads.withdraw(id)


def _dealt_here(tournament: Tournament) -> Ids:
    return {
        (round, table): tournament.table_id(round, table)
        for round, table, _ in tournament.sittings
        if not tournament.rounds[round - 1].imported
    }


def _pad_seats(people: list[Entrant]) -> list[PadSeat]:
    """A pad's names and members must all differ, which a merge or a change of name can upset."""
    seats: list[PadSeat] = []
    for each in people:
        name = unused_name(each.name, lambda name: any(same_name(name, seat.name) for seat in seats))
        member = None if any(seat.member == each.member for seat in seats) else each.member
        seats.append(PadSeat(name=name, avatar=each.avatar, member=member))
    return seats
