"""Loading, opening and deleting tournaments. Nobody's right to one is checked here."""

from contextlib import suppress

from cinquillo.groups.group import FORMAT, Group
from cinquillo.groups.tournaments import copies, rounds
from cinquillo.groups.tournaments.tournament import CODE_DIGITS, Tournament
from cinquillo.protocol import tournaments as asked
from cinquillo.protocol.errors import Refusal, StoreError
from cinquillo.protocol.fields import digits_in
from cinquillo.service.groups.groups import Groups
from cinquillo.service.groups.results import GroupResults
from cinquillo.service.ports import Ports
from cinquillo.service.tournaments.documents import code_key, tournament_documents, undeleted_key
from cinquillo.service.tournaments.open_tournament import OpenTournament
from cinquillo.service.tournaments.venues import Venue
from cinquillo.table import tokens

KEPT_OPEN = 1000
"""How many tournaments are kept in memory before the idle ones are dropped."""


class TournamentStore:
    def __init__(
        self, ports: Ports, groups: Groups, results: GroupResults, on_screens: Venue, on_pads: Venue
    ) -> None:
        self._ports, self._groups, self.documents = ports, groups, tournament_documents(ports)
        self._on_screens, self._on_pads = on_screens, on_pads
        self._results = results
        self._open: dict[str, OpenTournament] = {}

    async def find_code(self, typed: str) -> str | None:
        digits = digits_in(typed)
        found = await self.documents.find(code_key(digits)) if len(digits) == CODE_DIGITS else {}
        return max(found, key=lambda id: found[id].made_ms, default=None)

    async def load(self, id: str) -> tuple[OpenTournament, Group]:
        if not tokens.is_id(id):
            raise Refusal("no_such_tournament")
        tournament = await self.documents.get(id)
        if tournament.deleted or not (group := await self._groups.documents.peek(tournament.group)):
            raise Refusal("no_such_tournament")
        return self.opened(tournament), group if group.format >= FORMAT else await self._groups.get(group.id)

    def opened(self, tournament: Tournament) -> OpenTournament:
        if tournament.id not in self._open:
            if len(self._open) >= KEPT_OPEN:
                self._open = {id: each for id, each in self._open.items() if each.queue.locked()}
            venue = self._on_pads if tournament.plan.medium == "pads" else self._on_screens
            opened = OpenTournament(
                self._ports, self._groups, self._results, self.documents, tournament, venue
            )
            self._open[tournament.id] = opened
        return self._open[tournament.id]

    async def caught_up(self, tournament: Tournament, group: Group) -> Tournament:
        if tournament.deleted:
            return tournament
        async with (opened := self.opened(tournament)).queue:
            return await opened.catch_up(group)

    async def delete(self, tournament: Tournament) -> None:
        async with (opened := self.opened(tournament)).queue:
            if tournament.plan.medium != "pads":  # End it first, or its tables would stay sealed.
                with suppress(StoreError):
                    await opened.catch_up(None)
                    await opened.edit(lambda was: rounds.end(was, len(was.rounds)))
                    await opened.catch_up(None)
            for id in (await opened.venue.ids(await self.documents.get(tournament.id))).values():
                await opened.venue.withdraw(id)
            await opened.edit(copies.deleted)
        self._open.pop(tournament.id, None)

    async def check_room(self, group: str) -> None:
        if len(await self.documents.ids(undeleted_key(group))) >= asked.MAX_TOURNAMENTS:
            raise Refusal("too_many_tournaments", limit=asked.MAX_TOURNAMENTS)

    async def new_code(self) -> str:
        while await self.find_code(code := tokens.new_code(self._ports.random, CODE_DIGITS)):
            continue
        return code
