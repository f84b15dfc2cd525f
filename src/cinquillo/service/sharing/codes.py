"""Finding a table or a tournament by its short code."""

from cinquillo.protocol.errors import Refusal
from cinquillo.protocol.replies import FoundTournament, Id
from cinquillo.protocol.requests import ShortCode
from cinquillo.service.calls import Spend, call
from cinquillo.service.tables.tables import Tables
from cinquillo.service.tournaments.store import TournamentStore


class Codes:
    def __init__(self, tables: Tables, tournaments: TournamentStore) -> None:
        self._tables, self._tournaments = tables, tournaments

    @call("findTable", "POST codes", repeat="never")
    async def find(self, asked: ShortCode, spend: Spend) -> Id | FoundTournament:
        """Finds the table or tournament that has a short code.

        Only wrong guesses count against the rate limit, but past the limit a right one is refused too.
        """
        tournament = await self._tournaments.find_code(asked.code)
        id = tournament or await self._tables.find_code(asked.code)
        spend("codes", 0 if id else 1)
        if not id:
            raise Refusal("no_such_code")
        return FoundTournament(id) if tournament else Id(id)
