"""An unfinished match of one person's, as their devices send it to each other."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import date

from cinquillo import Match, Round, Rules
from cinquillo.bots.cast import level_of
from cinquillo.protocol.errors import Refusal
from cinquillo.protocol.fields import clean_name
from cinquillo.protocol.kept import KeptAttempt, KeptSeat, KeptTable
from cinquillo.protocol.requests import Guest
from cinquillo.table import daily_deal, journey, seating, tutorial
from cinquillo.table.attempt import Attempt
from cinquillo.table.events import Change, Copied, Step
from cinquillo.table.kinds import DAILY, JOURNEY, KINDS
from cinquillo.table.log import replayed
from cinquillo.table.player import Departure, Player
from cinquillo.table.table import Table
from cinquillo.table.views import rules_state

_AS_THEY_ARE = (
    *("choices", "edits", "level", "pace", "hints", "one_device", "turn_seconds", "seed", "first_try"),
    *("challenger_left", "auto_play", "stop"),
)


def copy_of(table: Table, log: Sequence[Step], touched_ms: int) -> KeptTable:
    """`table` need not have its match, which is in the `log`."""
    attempt = table.attempt
    return KeptTable(
        id=table.id,
        touched_ms=touched_ms,
        game=table.rules.game,
        house=dict(rules_state(table.rules).house),
        chosen_house=dict(rules_state(table.chosen_rules).house) if table.chosen_rules else None,
        kind=table.kind.name,
        seats=[_kept_seat(table, player) for player in table.players],
        log=[(step.kind, step.text) for step in log],  # type: ignore[misc]
        day=str(table.day) if table.day else None,
        challenger=table.challenger,
        attempt=KeptAttempt([*attempt.moves], attempt.won, attempt.score) if attempt else None,
        **{name: getattr(table, name) for name in _AS_THEY_ARE},
    )


def _kept_seat(table: Table, player: Player) -> KeptSeat:
    left = departure.person if (departure := table.kept_for(player)) else None
    return KeptSeat(
        id=player.id,
        name=player.name,
        avatar=player.avatar,
        level=player.level,
        child_help=player.child_help,
        wins=player.wins,
        left_by=Guest(name=left.name, avatar=left.avatar) if left else None,
    )


def from_copy(copy: KeptTable, origin: str, device: str, old: Table | None = None, had: int = 0) -> Change:
    """The table that a copy describes, by replaying it. Raises if the game could not have made it.

    The table takes the place of `old`, whose match has `had` so many of the copy's steps. If that is
    none, the copy is logged as a new match, since a log is only ever added to.
    """
    table, last = _seated(copy, origin, device), old.step if old else 0
    match = old.match if old and had else None
    steps = [Step(number, *step) for number, step in enumerate(copy.log[had:], last + 1)]
    for step in steps:
        if (step.kind == "start") != (match is None):
            raise Refusal("malformed", field="'log'")
        match = replayed(table, match, step)
    first_step = old.first_step if old and had else last + 1
    table = replace(table, id=(old or copy).id, match=match, first_step=first_step, step=last + len(steps))
    if not (table.is_playing and _fits_its_kind(table, table.current_match())):
        raise Refusal("malformed", field="'log'")
    return Change(table, (*steps, Copied(copy.touched_ms)))


def _seated(copy: KeptTable, origin: str, device: str) -> Table:
    rules, attempt = Rules.preset(copy.game, **copy.house), copy.attempt
    seats = tuple(
        Player(
            s.id,
            s.name,
            s.avatar,
            s.level,
            () if s.level else (device,),
            wins=s.wins,
            child_help=s.child_help,
        )
        for s in copy.seats
    )
    people, ids = sum(player.is_person for player in seats), {player.id for player in seats}
    if not (len(ids) == len(seats) == rules.players and people and (people == 1 or copy.one_device)):
        raise Refusal("malformed", field="'seats'")
    if any(player.character and player.level != level_of(player.character) for player in seats):
        raise Refusal("malformed", field="'seats'")
    departures = tuple(
        Departure(Player(0, seat.left_by.name, seat.left_by.avatar, devices=(device,)), "left", seat.id)
        for seat in copy.seats
        if seat.left_by
    )
    return Table(
        copy.id,
        rules,
        seats,
        kind=KINDS[copy.kind],
        origin=origin,
        arrivals=max(ids),
        departures=departures,
        # Whoever left may be the one who is holding the device, so the last hand stays covered until
        # asked for.
        passed_around=(device,) if departures and people == 1 else (),
        chosen_rules=None if copy.chosen_house is None else Rules.preset(copy.game, **copy.chosen_house),
        day=date.fromisoformat(copy.day) if copy.day else None,
        challenger=None if copy.challenger is None else clean_name(copy.challenger),
        attempt=Attempt(tuple(attempt.moves), attempt.won, attempt.score) if attempt else None,
        **{name: getattr(copy, name) for name in _AS_THEY_ARE},
    )


def _fits_its_kind(table: Table, match: Match) -> bool:
    """Whether the replies that the table fixes for the computer will be legal, and a first try is a real
    one."""
    dealt = Round(match.round.deal)
    if not table.is_own or (table.kind.one_round and (match.round_number > 1 or table.one_device)):
        return False
    if table.day and table.rules != daily_deal.RULES:
        return False
    if table.stop or table.kind == JOURNEY:
        stop, seated = journey.find_stop(table.stop), tuple(player.character for player in table.players)
        is_fair = not (table.hints or table.turn_seconds or table.one_device or table.day or table.attempt)
        return is_fair and (table.kind, table.rules, seated) == (JOURNEY, stop.rules, (None, *stop.rivals))
    if table.first_try:
        is_seated = table.seat_of(table.people[0]) == daily_deal.SEAT
        return table.kind == DAILY and is_seated and bool(table.day and daily_deal.day_of(dealt, [table.day]))
    if table.kind.traits.scripted:
        lesson = tutorial.deal()
        for _ in match.round.history:
            lesson = lesson.play(tutorial.scripted(lesson).move)
        return (lesson.deal, lesson.history) == (dealt.deal, match.round.history)
    for move in table.attempt.moves if table.attempt else ():
        dealt = dealt.play(move)
    return not table.attempt or (dealt.is_over and table.kind.one_round)


def retired(table: Table) -> Change:
    """Close a copy whose match has ended or gone further elsewhere. It records nothing, having no result."""
    for person in table.people:
        table = seating.seat_bot(table, table.seat_of(person))
    table = replace(table, departures=(), one_device=False, first_try=False, retired=True)
    return Change(table, (Copied(0),))
