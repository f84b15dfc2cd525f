"""What is stored for its players when a match ends: their history, and their progress."""

from collections.abc import Sequence
from typing import Any

from cinquillo import write_record
from cinquillo.groups.entries import unextended
from cinquillo.protocol.daily import PROGRESS_KIND, FirstTry
from cinquillo.protocol.journey import WonStop
from cinquillo.protocol.requests import PastMatch
from cinquillo.service.person import past_matches
from cinquillo.service.ports.person import DUELS, ENDED, WON_STOPS, Addition, HistoryRow, ProgressRow
from cinquillo.table import journey, tokens
from cinquillo.table.challenge_text import Seated, try_of
from cinquillo.table.daily_deal import cards_played
from cinquillo.table.kinds import CHALLENGE
from cinquillo.table.table import Table


def history_of(table: Table, now_ms: int) -> list[HistoryRow]:
    """The finished match as a row of history for each device that held exactly one seat."""
    names = [player.name for player in table.players]
    record = write_record(table.current_match())
    origin = past_id(table.match_id, table.choices) if table.is_own else None
    return [
        past_matches.row_of(
            device,
            past_matches.kept(
                PastMatch(now_ms, table.seat_of(person), names, table.rivals, record, origin=origin),
                table.current_match(),
            ),
        )
        for person in table.people
        for device in person.devices
        if table.kind.traits.whole_match and len(table.held_by(device)) == 1
    ]


def past_id(match_id: str, choices: str) -> str:
    """The id that a match at an own table has in the history, on whichever device it is finished."""
    return tokens.id_from(f"{match_id}/{choices}")


def progress_of(before: Table, table: Table, now_ms: int) -> list[Addition]:
    """What to store if this change ends a match at an own table, by a move or by giving up."""
    if not (before.is_own and before.is_playing and before.people) or (table.is_playing and table.people):
        return []
    owners = {device for person in before.people for device in person.devices}
    additions = [
        Addition(ProgressRow(each, ENDED, before.match_id, [table.choices]), with_endings) for each in owners
    ]
    if before.first_try:
        tried = FirstTry(str(table.day), cards_played(table.current_match().round), table.is_playing, now_ms)
        additions += [Addition(ProgressRow(each, PROGRESS_KIND, tried.day, vars(tried))) for each in owners]
    if before.kind == CHALLENGE and not table.is_playing:
        seat = before.seat_of(before.people[0])
        played = Seated(table.current_match().round, seat, table.level, before.rivals_of(seat))
        mine = try_of(played, now_ms, mine=True)
        additions += [Addition(ProgressRow(each, DUELS, mine.cards, vars(mine))) for each in owners]
    if before.stop and journey.STOPS[before.stop].is_won_by(table.current_match()):
        won = WonStop(now_ms, write_record(table.current_match()))
        additions += [Addition(ProgressRow(each, WON_STOPS, before.stop, vars(won))) for each in owners]
    return additions


def with_endings(stored: Any, more: Sequence[str]) -> list[str]:
    """The `choices` with which a match's copies have ended, without any that another one goes beyond."""
    every = {*(stored if isinstance(stored, list) else ()), *more}
    return sorted(unextended([*every], str.startswith, len))
