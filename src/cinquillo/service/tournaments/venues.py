"""Where a tournament's rounds are played: at tables, or on score pads. Any call can safely be made again."""

from functools import partial
from random import Random
from typing import Protocol

from cinquillo.groups.group import Group
from cinquillo.groups.seats import result_id
from cinquillo.groups.tournaments.tables import new_table, updated_table
from cinquillo.groups.tournaments.tournament import Tournament
from cinquillo.groups.tournaments.views import Progress
from cinquillo.protocol.errors import Refusal
from cinquillo.protocol.pads import PadSeat
from cinquillo.service.pads.pads import Pads
from cinquillo.service.tables.loaded import LoadedTables
from cinquillo.service.tables.tables import Tables
from cinquillo.table.tournament_table import finish


class Venue(Protocol):
    async def open(self, tournament: Tournament, group: Group | None, round: int, table: int) -> str:
        """Create one table or pad of a round. Returns the id that its result will have in the group."""

    async def update(self, tournament: Tournament, group: Group | None, round: int, table: int) -> None:
        """Bring one table or pad up to date with who is playing and how the round stands."""

    async def progress(self, id: str) -> Progress: ...

    async def finish(self, id: str) -> None: ...

    async def withdraw(self, id: str) -> None: ...


class OnScreens:
    """Plays at online tables. One that is damaged or has expired is skipped, so that the rest go on."""

    def __init__(self, tables: Tables, loaded: LoadedTables, random: Random) -> None:
        self._tables, self._loaded, self._random = tables, loaded, random

    async def open(self, tournament: Tournament, group: Group | None, round: int, table: int) -> str:
        change = new_table(tournament, group, round, table, self._random)
        await self._tables.store_new(change)  # Does nothing if the table was stored before a crash.
        return result_id(change.table)

    async def update(self, tournament: Tournament, group: Group | None, round: int, table: int) -> None:
        if opened := await self._loaded.peek(tournament.table_id(round, table)):
            await opened.arrange(partial(updated_table, tournament=tournament, round=round, number=table))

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
    def __init__(self, pads: Pads) -> None:
        self._pads = pads

    async def open(self, tournament: Tournament, group: Group | None, round: int, table: int) -> str:
        await self.update(tournament, None, round, table)
        handed_out = await self._pads.progress(tournament.table_id(round, table))
        assert handed_out
        return handed_out.result

    async def update(self, tournament: Tournament, group: Group | None, round: int, table: int) -> None:
        people = [tournament.entrant(id) for id in tournament.sitting(round, table).seats if id is not None]
        await self._pads.hand_out(
            tournament.table_id(round, table),
            tournament.rules(len(people)),
            [PadSeat(name=each.name, avatar=each.avatar, member=each.member) for each in people],
            devices=[*(e.playing_on for e in people if e.playing_on), *tournament.founders_devices(group)],
            back=f"#/tournament/{tournament.id}",
            group=tournament.group,
            friendly=not tournament.plan.ranked,
        )

    async def progress(self, id: str) -> Progress:
        so_far = await self._pads.progress(id)
        return Progress(so_far.rounds if so_far else 0)

    async def finish(self, id: str) -> None:
        raise Refusal("cannot_finish")

    async def withdraw(self, id: str) -> None:
        await self._pads.withdraw(id)
