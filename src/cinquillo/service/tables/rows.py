"""Tables and past matches as a store keeps them. The keys here are part of the stored format."""

import asyncio
import json
from collections.abc import Sequence
from dataclasses import replace
from datetime import date
from typing import Any

from cinquillo import Rules, write_record
from cinquillo.groups.entries import unextended
from cinquillo.groups.seats import result_of
from cinquillo.protocol.daily import PROGRESS_KIND, FirstTry
from cinquillo.protocol.errors import StoreError
from cinquillo.protocol.journey import WonStop
from cinquillo.protocol.requests import PastMatch
from cinquillo.protocol.state import InTournament
from cinquillo.service.person import past_matches
from cinquillo.service.ports.person import DUELS, ENDED, WON_STOPS, Addition, HistoryRow, ProgressRow
from cinquillo.service.ports.tables import Listing, TableRow, Write
from cinquillo.service.room.players import edits_for
from cinquillo.service.stored import UNREADABLE, compact, result_row
from cinquillo.table import departures, journey, timers, tokens
from cinquillo.table.attempt import Attempt
from cinquillo.table.challenge_text import Seated, try_of
from cinquillo.table.daily_deal import cards_played
from cinquillo.table.events import Change, Copied, MatchEnded, Step
from cinquillo.table.kinds import CHALLENGE, KINDS
from cinquillo.table.log import replayed
from cinquillo.table.player import Departure, Player
from cinquillo.table.table import CallToPlay, RatedSeat, Table
from cinquillo.table.views import rules_state

# The fields of `Table` that are stored as they are, and those that hold tuples or dataclasses.
_PLAIN = (
    "code",
    "hints",
    "challenger",
    "challenger_left",
    "level",
    "pace",
    "turn_seconds",
    "arrivals",
    "seed",
    "first_step",
)
_SINCE_SYNC = ("one_device", "origin", "choices", "edits", "retired", "auto_play", "leisure", "stop")
"""These are stored as they are too, but a table from release 1.1 lacks them."""
_NESTED = ("seats", "removed", "passed_around", "departures")


def write_for(before: Table | None, change: Change, version: int, now_ms: int) -> Write:
    """The write that stores a change, with the table's whole row. `before` is None for a new table."""
    table, events = change
    steps = [event for event in events if isinstance(event, Step)]
    seating = {name: getattr(table, name) for name in (*_PLAIN, *_SINCE_SYNC, *_NESTED)} | {
        "kind": table.kind.name,
        "game": table.rules.game,
        "house": rules_state(table.rules).house,
        "chosen_house": table.chosen_rules and rules_state(table.chosen_rules).house,
        "has_match": table.match is not None,
        "standing": standing(table),
        "attempt": table.attempt,
        "day": table.day and str(table.day),
        "first_try": table.first_try,
        "group": table.group,
        "friendly": table.friendly,
        "call": table.call,
        "tournament": table.tournament,
        "rated": table.rated,
        "playing": table.is_playing,
    }
    devices, listing = _devices(table), _listing(table)
    resumable = table.tournament is not None or (
        (table.has_lobby or table.is_playing) and bool(devices or listing.on_group_page)
    )
    ended = MatchEnded() in events
    copied = next((event for event in events if isinstance(event, Copied)), None)
    touched_ms = min(copied.at_ms, now_ms) if copied else now_ms
    # A match whose cards were sealed goes into the history only once they no longer are.
    unsealed = before is not None and before.is_sealed and not table.is_playing
    return Write(
        table.id,
        version,
        steps,
        TableRow(table.id, version, compact(seating), resumable, touched_ms, table.code_until_ms),
        history=_history_of(table, now_ms) if (ended or unsealed) and not table.is_sealed else (),
        code=None if before and before.code == table.code else table.code,
        devices=None if before and _devices(before) == devices else devices,
        listing=None if before and _listing(before) == listing else listing,
        progress=_progress(before, table, now_ms) if before and not copied else (),
        results=[result_row(table.group, result_of(table, now_ms))] if ended and table.group else (),
        room=edits_for(before, table, now_ms),
    )


def _progress(before: Table, table: Table, now_ms: int) -> list[Addition]:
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


def standing(table: Table) -> tuple[int | None, list[int]]:
    """The round number and the totals. They are stored in the seating so that listing replays no match."""
    return (table.match.round_number, list(table.match.totals)) if table.match else (None, [])


def without_device(row: TableRow, device: str) -> Write:
    """The write that takes a device off a table whose match is damaged, where no command can be given."""
    table = departures.forget(seated_table(row), device)
    table = replace(table, seats=tuple(player and player.without(device) for player in table.seats))
    seating = json.loads(row.seating) | {name: getattr(table, name) for name in _NESTED}
    row = row._replace(version=row.version + 1, seating=compact(seating))
    return Write(row.id, row.version, (), row, devices=_devices(table))


def plain_move(before: Table, change: Change, version: int) -> Write | None:
    """A write to the log alone, if the change is one move that alters nothing else and ends no round."""
    table, step = change.table, next(iter(change.events), None)
    if not (isinstance(step, Step) and step.kind == "move" and table.step == before.step + 1):
        return None
    same = table.seats is before.seats and table.passed_around is before.passed_around
    same = same and (table.choices, table.edits) == (before.choices, before.edits)
    same = same and not table.leisure  # there any move may change the listing
    return Write(table.id, version, [step]) if same and table.to_move() else None


def _devices(table: Table) -> set[str]:
    """The devices that list the table: those seated, those with a seat kept, and those that lost one."""
    if table.tournament:  # the tournament's own page leads to it
        return set()
    away = [each.untold if each.reason == "left" else each.person.devices for each in table.departures]
    kept = [each.person.own_devices for each in table.departures if each.stand_in and table.is_playing]
    return set().union(*(person.devices for person in table.people), *away, *kept)


def _listing(table: Table) -> Listing:
    # A tournament's tables are reached from the tournament's own page.
    on_group_page = bool(table.group and table.people and not table.tournament)
    return Listing(table.kind.name, table.group, on_group_page, timers.moves_alone(table))


def _history_of(table: Table, now_ms: int) -> list[HistoryRow]:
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


def seated_table(row: TableRow) -> Table:
    """The table of a row, without its match. Raises one of `UNREADABLE` if the row is damaged."""
    seating = json.loads(row.seating)
    game, chosen = seating["game"], seating.get("chosen_house")
    return Table(
        row.id,
        Rules.preset(game, **seating["house"]),
        tuple(seat and _player(seat) for seat in seating["seats"]),
        code_until_ms=row.code_until_ms,
        kind=KINDS[seating["kind"]],
        removed=tuple(seating["removed"]),
        departures=tuple(
            map(_departure, seating.get("departures") or _departures_in_seats(seating["seats"]))
        ),
        chosen_rules=None if chosen is None else Rules.preset(game, **chosen),
        passed_around=tuple(seating.get("passed_around", ())),
        attempt=_attempt(**seating["attempt"]) if seating.get("attempt") else None,
        day=date.fromisoformat(seating["day"]) if seating.get("day") else None,
        first_try=seating.get("first_try", False),
        group=seating.get("group"),
        friendly=seating.get("friendly", False),
        call=CallToPlay(*seating["call"]) if seating.get("call") else None,
        rated=tuple(RatedSeat(*each) for each in seating.get("rated", ())),
        **{name: seating[name] for name in _SINCE_SYNC if name in seating},
        tournament=InTournament(**seating["tournament"]) if seating.get("tournament") else None,
        **{name: seating[name] for name in _PLAIN},
    )


def is_playing(row: TableRow) -> bool:
    """Whether a match is in play, which `seated_table` cannot tell. Release 1.0 did not store it."""
    return bool(json.loads(row.seating).get("playing", True))


def _attempt(moves: list[str], won: bool, score: int) -> Attempt:
    return Attempt(tuple(moves), won, score)


def _player(seat: dict[str, Any]) -> Player:
    devices: dict[str, Any] = {name: tuple(seat.get(name, ())) for name in ("devices", "guests", "warned")}
    return Player(**{name: value for name, value in seat.items() if name != "former"} | devices)


def _departure(stored: dict[str, Any]) -> Departure:
    person, untold = _player(stored["person"]), tuple(stored["untold"])
    return Departure(person, stored["reason"], stored["stand_in"], untold, stored.get("given_away"))


def _departures_in_seats(seats: list[dict[str, Any] | None]) -> list[dict[str, Any]]:
    """Up to release 1.1, someone who had left was stored as `former` in the bot that took over."""
    return [
        {"person": {"id": 0, **seat["former"]}, "reason": "left", "stand_in": seat["id"], "untold": []}
        for seat in seats
        if seat and seat.get("former")
    ]


async def whole_table(row: TableRow, log: Sequence[Step], earlier: Table | None = None) -> Table:
    """The table with its match replayed. Given an `earlier` state of it, `log` holds only later steps."""
    try:
        table, match = seated_table(row), None
        if json.loads(row.seating)["has_match"]:
            first = table.first_step
            if earlier and earlier.match and earlier.first_step == first:
                match, first = earlier.match, earlier.step + 1
            if not (log or match) or [step.number for step in log] != [*range(first, first + len(log))]:
                raise LookupError("a step is missing")
            for step in log:
                match = replayed(table, match, step)
                if step.kind == "deal":
                    await asyncio.sleep(0)  # other tables play on while a long match loads
        return replace(table, match=match, step=log[-1].number if log else earlier.step if earlier else 0)
    except UNREADABLE as error:
        raise StoreError("match_damaged") from error
