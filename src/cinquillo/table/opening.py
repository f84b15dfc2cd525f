"""Opening a table of any kind, and keeping a shared table's short code alive."""

import json
from dataclasses import replace
from datetime import date
from random import Random

from cinquillo import Round, Rules
from cinquillo.protocol.fields import clean_name
from cinquillo.protocol.requests import NewTable
from cinquillo.table import daily_deal, journey, leisure, play, seating, tokens
from cinquillo.table.attempt import Attempt, played_out
from cinquillo.table.challenge_text import dealt_in
from cinquillo.table.events import Change
from cinquillo.table.kinds import CHALLENGE, DAILY, JOURNEY, KINDS, Kind, Position
from cinquillo.table.table import Table

CODE_MS = 48 * 3600 * 1000
"""How long a short code lasts. Codes expire so that someone who guesses has few tables to hit."""
INVITATION_MS = 30 * 24 * 3600 * 1000
"""How long it lasts in the lobby of a match at leisure, where the other player may take weeks to come."""


def new_table(device: str, wanted: NewTable, now: float, random: Random, seed: int | None = None) -> Change:
    kind = KINDS[wanted.kind]
    if kind == JOURNEY:
        return _journey_table(journey.find_stop(wanted.stop), device, wanted, random)
    if kind.position:
        return at_position(kind, kind.position(), device, wanted, random)
    rules = (
        Rules.preset(kind.game, deck=kind.deck) if kind.game else Rules.preset(wanted.game, **wanted.house)
    )
    table = replace(_empty(kind, rules, wanted, random), seed=seed)
    if wanted.shared and kind.traits.whole_match:
        table = replace(table, code=None if wanted.one_device else "", one_device=wanted.one_device)
        table = replace(table, hints=False)
    table = with_live_code(leisure.set_leisure(table, wanted.leisure), now, random)
    table = seating.sit(table, device, wanted.name, wanted.avatar)
    table = table.with_everyone(table.people, child_help=wanted.child_help)
    table = seating.seat_rivals(table, () if kind.level else wanted.rivals)
    return Change(table) if table.is_shared else play.start_match(table, random)


def _journey_table(stop: journey.Stop, device: str, wanted: NewTable, random: Random) -> Change:
    table = replace(_empty(JOURNEY, stop.rules, wanted, random), stop=stop.town, hints=False)
    table = seating.seat_person(table, journey.SEAT, device, wanted.name, wanted.avatar)
    return play.start_match(seating.seat_rivals(table, stop.rivals), random)


def continues(begun: Table, new: Table) -> bool:
    """Whether to resume `begun` instead of opening `new`, a table of the same kind.

    `begun` must be unfinished and, for a challenge, be the same challenge.
    """
    if not begun.is_playing:
        return False
    return new.kind != CHALLENGE or _challenge_of(begun) == _challenge_of(new)


def _challenge_of(table: Table) -> object:
    deal, seat = table.current_match().round.deal, table.seat_of(table.people[0])
    return deal, seat, table.challenger, table.challenger_left, table.attempt


def with_help_of(begun: Table, new: Table) -> Change:
    """Give a resumed table the child's help asked for in `new`, which an adult may have changed meanwhile."""
    step = new.people[0].child_help
    if step in (None, begun.people[0].child_help):
        return Change(begun)
    return Change(begun.with_everyone(begun.people, child_help=step).edited())


def at_position(kind: Kind, position: Position, device: str, wanted: NewTable, random: Random) -> Change:
    table = replace(_empty(kind, position.dealt.rules, wanted, random), seed=position.seed)
    table = seating.seat_person(table, position.seat, device, wanted.name, wanted.avatar)
    change = play.start_match(seating.seat_rivals(table, position.rivals), random, position.dealt)
    for move in position.moves:
        change = change.then(play.play_move, move)
    return change


def daily_table(day: date, dealt: Round, device: str, wanted: NewTable, random: Random) -> Change:
    """A practice table for a day's deal. `as_first_try` turns it into the try that counts."""
    table, events = at_position(DAILY, Position(dealt, daily_deal.SEAT), device, wanted, random)
    return Change(replace(table, day=day), events)


def as_first_try(practice: Change, device: str, number: int) -> Change:
    """Turn a practice table for a day's deal into the first try, which counts and has no hints.

    The id is derived, so two tabs that open the try at once get the same id and the store refuses one.
    """
    id = tokens.id_from(f"{device}/{practice.table.day}/{number}")
    return Change(replace(practice.table, id=id, first_try=True, hints=False), practice.events)


def _empty(kind: Kind, rules: Rules, wanted: NewTable, random: Random) -> Table:
    id, seats = tokens.new_id(random), (None,) * rules.players
    level = kind.level or wanted.level
    return Table(id, rules, seats, kind=kind, level=level, pace=wanted.pace, auto_play=wanted.auto_play)


def with_live_code(table: Table, now: float, random: Random) -> Table:
    """Make the table's short code last at least half its time again, or replace the code if it has
    expired."""
    now_ms, life_ms = int(1000 * now), INVITATION_MS if table.leisure and not table.match else CODE_MS
    if table.code is None or table.code_until_ms > now_ms + life_ms // 2:
        return table
    code = table.code if table.code_until_ms > now_ms else tokens.new_code(random)
    return replace(table, code=code, code_until_ms=now_ms + life_ms)


def challenge_table(text: str, device: str, wanted: NewTable, random: Random) -> Change:
    """Open a table from a challenge's text. The text may come from a link, so nothing in it is trusted."""
    dealt, seat, level, rivals = dealt_in(challenge := json.loads(text))
    table, events = at_position(
        CHALLENGE, Position(dealt, seat, seed=0, rivals=rivals), device, replace(wanted, level=level), random
    )
    table = replace(table, challenger=clean_name(challenge["name"]), challenger_left=int(challenge["left"]))
    if "choices" in challenge:  # A challenge from release 1.0 has no choices.
        table = replace(table, attempt=Attempt.of(played_out(dealt, challenge["choices"]), seat))
    return Change(table, events)
