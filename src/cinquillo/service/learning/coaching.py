"""Hints, clues, records, reviews and retries."""

from contextlib import suppress
from dataclasses import replace
from functools import partial

from cinquillo import Match, View, read_record, write_record
from cinquillo.coach import verdicts
from cinquillo.coach.findings import Review
from cinquillo.coach.replay import finished_rounds, last_round, positions
from cinquillo.game.deal import check_seat
from cinquillo.protocol.errors import Refusal, StoreError
from cinquillo.protocol.fields import Index, Level, Pace
from cinquillo.protocol.replies import Frame, Hint, Id, Replay, TableClues
from cinquillo.protocol.requests import NewTable
from cinquillo.service.calls import Record, call
from cinquillo.service.learning import daily
from cinquillo.service.learning.puzzles import Puzzles
from cinquillo.service.learning.seat_notes import read_note, renamed
from cinquillo.service.person.profile import Profile
from cinquillo.service.ports import Ports
from cinquillo.service.ports.jobs import FindClues, Priority, RankMoves, WeighDeal
from cinquillo.service.tables.tables import Tables
from cinquillo.table import opening, views
from cinquillo.table.daily_deal import RULES
from cinquillo.table.events import Change
from cinquillo.table.kinds import DAILY, RETRY, Position
from cinquillo.table.table import Table
from cinquillo.table.tournament_table import check_unsealed


class Coaching:
    """The coach's calls. In each, `round` counts from 1, and 0 means the last finished round that the seat
    played."""

    def __init__(self, ports: Ports, tables: Tables, profile: Profile, puzzles: Puzzles) -> None:
        self._analyst, self._random, self._now = ports.analyst, ports.random, ports.clock.now
        self._tables, self._profile, self._puzzles = tables, profile, puzzles

    @call("hint", "GET tables/{id}/hint", "analyses", repeat="by_caller", slow=True)
    async def hint(self, id: str, device: str) -> Hint:
        table, view = await self._coached(id, device)
        if not view.legal_moves:
            raise Refusal("not_your_turn")
        options = await self._analyst.analyse(RankMoves(Priority.HINT, view, table.rivals))
        return Hint(**vars(options[0]), step=table.step, options=options)

    @call("clues", "GET tables/{id}/clues", "analyses", repeat="by_caller", slow=True)
    async def clues(self, id: str, device: str) -> TableClues:
        table, view = await self._coached(id, device)
        clues = await self._analyst.analyse(FindClues(Priority.HINT, view, table.rivals))
        return TableClues(clues.rivals, clues.awaited, table.step)

    @call("record", "GET tables/{id}/record", "analyses", repeat="always")
    async def record(self, id: str, device: str) -> str:
        """Returns the finished rounds of the table's match as a record."""
        match = check_unsealed(await self._tables.table(id, device)).current_match()
        return await self._analyst.aside(partial(write_record, match, finished_only=True))

    @call("replay", "POST replays", "analyses", repeat="always", large=True)
    async def replay(self, record: Record, round: Index = 0, seat: Index | None = None) -> Replay:
        """Returns each position in one round of a record, with every hand shown."""
        match = await self._read(record)
        note = read_note(record, match.rules)
        found = positions(match, round or last_round(match, note.seat if note and seat is None else seat))
        frames = [
            Frame(**vars(replace(views.match_state(position, 0), result=None)), hands=position.round.hands)
            for position in found
        ]
        day = daily.current_day_of(found[0].round, self._now())
        rounds = len(finished_rounds(match))
        return Replay(views.rules_state(match.rules), rounds, frames, note, str(day) if day else None)

    @call("review", "POST reviews", "analyses", repeat="by_caller", slow=True, large=True)
    async def review(
        self,
        device: str,
        record: Record,
        round: Index = 0,
        seat: Index = 0,
        level: Level | None = None,
        mine: bool = False,
    ) -> Review:
        """Judges one seat's choices in a round of a record. `level` is the rivals' level, if they were all
        bots.

        If `mine` is true, the seat's clear mistakes come back to this device as puzzles.
        """
        found = await self._round_of(record, round, seat)
        review = await self.judge(found, seat, level)
        if mine:
            with suppress(StoreError):  # a full disk need not hide the verdicts
                await self._puzzles.keep_mistakes(device, found, seat, level, review)
        return review

    async def judge(self, found: list[Match], seat: int, rivals: str | None) -> Review:
        """Review one seat's play in a round, whose positions are `found`.

        Each position is a job of its own, so that a move or a hint never waits for a whole review.
        """
        _check_playing(found[0], seat)
        seen, analyse = [position.view(seat) for position in found], self._analyst.analyse
        dealt = await analyse(WeighDeal(Priority.REVIEW, verdicts.first_position(seen), rivals))
        rankings = [
            await analyse(RankMoves(Priority.REVIEW, view, rivals, move))
            for view, move in verdicts.turns(seen)
        ]
        return verdicts.judge(seen, seat in found[-1].round.winners, dealt, rankings)

    @call("retry", "POST retries", "tables", "analyses", repeat="never", large=True)
    async def retry(
        self,
        device: str,
        record: Record,
        round: Index = 0,
        seat: Index = 0,
        ply: Index = 0,
        level: Level = "normal",
        pace: Pace = "normal",
    ) -> Id:
        """Opens a practice table at the position after `ply` moves of a round in a record."""
        found = await self._round_of(record, round, seat)
        _check_playing(found[0], seat)
        if ply >= len(found) - 1:
            raise Refusal("round_over")
        me = await self._profile.settings(device)
        # A retry of the deal of the day keeps its day, so that it has the same rivals and is not offered as a
        # challenge.
        day = daily.current_day_of(found[0].round, self._now()) if found[0].rules == RULES else None
        wanted = NewTable(name=me.name, avatar=me.avatar, level=(day and DAILY.level) or level, pace=pace)
        position = Position(found[0].round, seat, moves=[move for _, move in found[ply].round.history])
        note = read_note(record, found[0].rules)

        def make() -> Change:
            table, events = opening.at_position(RETRY, position, device, wanted, self._random)
            return Change(replace(renamed(table, note) if note else table, day=day), events)

        return Id((await self._tables.add(device, make)).id)

    async def _coached(self, id: str, device: str) -> tuple[Table, View]:
        table = await self._tables.table(id, device)
        if (seat := views.shown_seat(table, device)) is None:
            raise Refusal("not_your_turn" if table.held_by(device) else "not_seated")
        if not table.hints:
            raise Refusal("no_hints")
        return table, table.current_match().view(seat)

    async def _round_of(self, record: Record, number: int, seat: int) -> list[Match]:
        match = await self._read(record)
        return positions(match, number or last_round(match, seat))

    async def _read(self, record: Record) -> Match:
        return await self._analyst.aside(partial(read_record, record))


def _check_playing(match: Match, seat: int) -> None:
    check_seat(match.rules, seat)
    if seat in match.eliminated:
        raise Refusal("seat_was_out")
