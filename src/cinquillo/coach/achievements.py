"""Achievements: what one seat did in a finished match, worked out from its record and its rivals' level."""

from collections.abc import Callable
from itertools import accumulate
from typing import NamedTuple

from cinquillo.coach.replay import finished_rounds
from cinquillo.game.cards import Card
from cinquillo.game.match import Match
from cinquillo.game.moves import PASS
from cinquillo.game.round import Round

EDITION = 1
"""Raise it when an achievement is added or changes its meaning, so that stored matches are gone over
again."""


class Played(NamedTuple):
    match: Match
    seat: int
    level: str | None
    """The level of the rivals, if they were all computer players of one level."""

    @property
    def is_won(self) -> bool:
        return self.seat in self.match.winners


def _rivals(round: Round, seat: int) -> list[int]:
    absent = (*round.rules.side_of(seat), *round.deal.eliminated)
    return [other for other in range(round.rules.players) if other not in absent]


def _laid(round: Round, seat: int) -> list[Card]:
    return [move for mover, move in round.history if mover == seat and isinstance(move, Card)]


def _anchor_position(round: Round) -> int:
    # The first card on the table is always an anchor, even where the leader chooses the rank.
    return next(move for _, move in round.history if isinstance(move, Card)).position


def _anchors_laid(round: Round, seat: int) -> int:
    return [card.position for card in _laid(round, seat)].count(_anchor_position(round))


def _never_passed(round: Round, seat: int) -> bool:
    """A pass in an auction, before the first card is laid, does not count."""
    start = next(index for index, (_, move) in enumerate(round.history) if isinstance(move, Card))
    return (seat, PASS) not in round.history[start:]


def _three_kings(round: Round, seat: int) -> bool:
    return sum(card.position == len(round.rules.pack.ranks) - 1 for card in _laid(round, seat)) >= 3


def _blockade(round: Round, seat: int) -> bool:
    """Whether rivals passed five times while the seat held an anchor that it had chosen not to lay."""
    rivals, position, kept, passes = _rivals(round, seat), Round(round.deal), set[Card](), 0
    anchor = _anchor_position(round)
    for mover, move in round.history:
        if mover == seat and isinstance(move, Card):
            legal = (each for each in position.legal_moves() if isinstance(each, Card))
            # Of two anchors that are a seat's only moves, one has to wait, which is no choice.
            if move.position != anchor:
                kept |= {card for card in legal if card.position == anchor}
            kept.discard(move)
        passes += bool(kept) and move == PASS and mover in rivals
        position = position.play(move)
    return passes >= 5


def _rout(round: Round, seat: int) -> bool:
    return any(len(round.hands[rival]) >= 6 for rival in _rivals(round, seat))


def _by_a_whisker(round: Round, seat: int) -> bool:
    left = [len(round.hands[rival]) for rival in _rivals(round, seat)]
    return len(left) >= 3 and set(left) == {1}


def _comeback(played: Played) -> bool:
    """Whether the winner had been last, behind every rival, after the second round or a later one."""
    match, seat, _ = played
    rounds, sign = finished_rounds(match), match.rules.sign
    totals = [[*accumulate(sign * each.scores[s] for each in rounds)] for s in range(match.rules.players)]
    return played.is_won and any(
        all(totals[seat][number] < totals[rival][number] for rival in _rivals(round, seat))
        for number, round in enumerate(rounds)
        if number >= 1
    )


def _sweep(played: Played) -> bool:
    rounds = finished_rounds(played.match)
    return played.is_won and len(rounds) >= 3 and all(played.seat in round.winners for round in rounds)


def _beats(*levels: str) -> Callable[[Played], bool]:
    def test(played: Played) -> bool:
        return played.is_won and played.level in levels and len(_rivals_at_start(played)) >= 3

    return test


def _rivals_at_start(played: Played) -> list[int]:
    return _rivals(finished_rounds(played.match)[0], played.seat)


def _going_out(test: Callable[[Round, int], bool]) -> Callable[[Played], bool]:
    """`test` must hold in a round that the seat won by laying all its own cards."""
    return lambda played: any(
        played.seat in round.winners and not round.hands[played.seat] and test(round, played.seat)
        for round in finished_rounds(played.match)
    )


ACHIEVEMENTS: dict[str, Callable[[Played], bool]] = {
    "first_win": lambda played: played.is_won,
    "never_passed": _going_out(_never_passed),
    "no_fives": _going_out(lambda round, seat: _anchors_laid(round, seat) == 0),
    "whisker": _going_out(_by_a_whisker),
    "blockade": _going_out(_blockade),
    "rout": _going_out(_rout),
    "three_kings": _going_out(_three_kings),
    "four_fives": lambda played: any(
        _anchors_laid(round, played.seat) == 4 for round in finished_rounds(played.match)
    ),
    "comeback": _comeback,
    "sweep": _sweep,
    "beat_hard": _beats("hard", "expert"),
    "beat_expert": _beats("expert"),
}
"""The catalogues have each one's name under `achievement.<id>`, and its terms under
`achievement.<id>.how`."""


def achieved(match: Match, seat: int, level: str | None = None) -> list[str]:
    played = Played(match, seat, level)
    return [name for name, test in ACHIEVEMENTS.items() if test(played)]
