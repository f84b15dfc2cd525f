"""Adding up a score pad: its totals, who is out, and its result."""

from dataclasses import dataclass, field

from cinquillo import Rules
from cinquillo.game.deal import next_dealer
from cinquillo.game.scoring import Outcome, judge_match, score
from cinquillo.groups import pad_rounds
from cinquillo.groups.pad import Pad, check_seats
from cinquillo.groups.results import finishers
from cinquillo.protocol.errors import Refusal
from cinquillo.protocol.pads import (
    PadLine,
    PadRound,
)
from cinquillo.protocol.results import Finisher, GroupResult


@dataclass
class Tally:
    rules: Rules
    totals: tuple[int, ...]
    lines: list[PadLine] = field(default_factory=list)
    counted: int = 0
    last: Outcome | None = None
    eliminated: tuple[int, ...] = ()
    winners: tuple[int, ...] = ()
    dealer: int | None = None
    incomplete: int | None = None

    @property
    def playing(self) -> tuple[int, ...]:
        return tuple(seat for seat in range(self.rules.players) if seat not in self.eliminated)


def tally(pad: Pad) -> Tally:
    """Add up the pad's rounds.

    A correction may change who was out in later rounds, or end the match before them. Such rounds stay on the
    pad, and are not counted.
    """
    rules = pad.rules
    so_far = Tally(rules, (0,) * rules.players, dealer=0)
    for number, round in enumerate(pad.rounds, 1):
        written = pad_rounds.written_for(rules, round)
        if so_far.winners or so_far.incomplete:
            so_far.lines.append(PadLine(round, written, None, ()))
        elif set(so_far.playing) - set(written):
            so_far.incomplete = number
            so_far.lines.append(PadLine(round, so_far.playing, None, ()))
        else:
            _count(so_far, round)
    if so_far.winners or so_far.incomplete:
        so_far.dealer = None
    elif pad.dealer in so_far.playing:
        so_far.dealer = pad.dealer
    return so_far


def _count(so_far: Tally, round: PadRound) -> None:
    rules, playing = so_far.rules, so_far.playing
    so_far.last = outcome = score(pad_rounds.ending(rules, round))
    scores = [points if seat in playing else None for seat, points in enumerate(outcome.scores)]
    so_far.counted += 1
    so_far.totals = tuple(total + (points or 0) for total, points in zip(so_far.totals, scores, strict=True))
    so_far.eliminated, so_far.winners = judge_match(rules, so_far.totals, so_far.eliminated, so_far.counted)
    so_far.lines.append(PadLine(round, playing, scores, outcome.winners))
    if not so_far.winners:
        so_far.dealer = next_dealer(rules, round.dealer, (round.out or outcome.winners)[0], so_far.eliminated)


def check_consistent(pad: Pad) -> None:
    """Refuse a pad from a file unless its seats, rounds, dealer and ending are consistent."""
    rules = pad.rules
    check_seats(rules, pad.seats)
    for round in pad.rounds:
        pad_rounds.check(rules, round, pad.names, pad_rounds.written_for(rules, round))
    if (pad.dealer or 0) >= rules.players:
        raise Refusal("malformed", field="'dealer'")
    if bool(tally(pad).winners) != (pad.ended_ms is not None):
        raise Refusal("malformed", field="'ended_ms'")


def standing(pad: Pad, so_far: Tally) -> list[Finisher]:
    """Each seat's total and place if the match ended now."""
    counted = so_far.lines[: so_far.counted]
    # Those who are still in have outlasted anyone whom the last round put out.
    lasted = [
        sum(seat in line.playing for line in counted) + (seat in so_far.playing)
        for seat in range(len(pad.seats))
    ]
    sitters = [(seat.member, seat.name, False) for seat in pad.seats]
    return finishers(so_far.rules, sitters, so_far.totals, so_far.winners, lasted)


def result(pad: Pad) -> GroupResult:
    """An unfinished pad's result is void. A group stores it only if the pad was once finished."""
    so_far = tally(pad)
    return GroupResult(
        id=pad.result,
        played_ms=pad.touched_ms if pad.ended_ms is None else pad.ended_ms,
        game=pad.game,
        source="pad",
        rounds=so_far.counted,
        seats=standing(pad, so_far),
        friendly=pad.friendly,
        void=pad.ended_ms is None,
    )
