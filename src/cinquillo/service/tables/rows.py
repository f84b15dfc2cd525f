"""A table as a row of the store, and back. The keys of its `seating` are part of the stored format."""

import asyncio
import json
from collections.abc import Sequence
from dataclasses import replace
from datetime import date
from typing import Any

from cinquillo import Rules
from cinquillo.protocol.errors import StoreError
from cinquillo.protocol.state import InTournament
from cinquillo.service.ports.tables import TableRow
from cinquillo.service.stored import UNREADABLE, compact
from cinquillo.table.attempt import Attempt
from cinquillo.table.events import Step
from cinquillo.table.kinds import KINDS
from cinquillo.table.log import replayed
from cinquillo.table.player import Departure, Player
from cinquillo.table.table import CallToPlay, RatedSeat, Table
from cinquillo.table.views import rules_state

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
"""The fields of `Table` that are stored as they are."""
_OPTIONAL = ("one_device", "origin", "choices", "edits", "retired", "auto_play", "leisure", "stop")
"""More fields that are stored as they are. A table from release 1.1 lacks them."""
_PEOPLE = ("seats", "removed", "passed_around", "departures")


def seating_of(table: Table) -> str:
    seating = {name: getattr(table, name) for name in (*_PLAIN, *_OPTIONAL, *_PEOPLE)} | {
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
    return compact(seating)


def with_people_of(table: Table, seating: str) -> str:
    """A stored seating with the table's seats and departures. What it says of the match stays."""
    return compact(json.loads(seating) | {name: getattr(table, name) for name in _PEOPLE})


def standing(table: Table) -> tuple[int | None, list[int]]:
    """The round number and the totals. They are stored in the seating so that listing replays no match."""
    return (table.match.round_number, list(table.match.totals)) if table.match else (None, [])


def seated_table(row: TableRow) -> Table:
    """The table of a row, without its match. Raises one of `UNREADABLE` if the row is damaged."""
    seating = json.loads(row.seating)
    game, chosen = seating["game"], seating.get("chosen_house")
    return Table(
        row.id,
        Rules.preset(game, **seating["house"]),
        tuple(seat and _player(seat) for seat in seating["seats"]),
        code_until_ms=row.code_until_ms,
        touched_ms=row.touched_ms,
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
        **{name: seating[name] for name in _OPTIONAL if name in seating},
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
