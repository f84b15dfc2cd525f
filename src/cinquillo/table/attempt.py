"""How a challenger played a round, and how another try at it compares."""

from dataclasses import dataclass
from typing import Literal

from cinquillo import Round


@dataclass(frozen=True)
class Attempt:
    moves: tuple[str, ...]
    """The moves of every seat, in order."""
    won: bool
    score: int

    @classmethod
    def of(cls, round: Round, seat: int) -> "Attempt":
        return cls(tuple(str(move) for _, move in round.history), seat in round.winners, round.scores[seat])

    def reply(self, round: Round) -> str | None:
        """The next move in the challenger's round, if every move so far has matched that round."""
        so_far = tuple(move for _, move in round.history)
        return self.moves[len(so_far)] if self.moves[: len(so_far)] == so_far else None


def compare(
    round: Round, seat: int, left: int, theirs: Attempt | None
) -> Literal["ahead", "level", "behind"]:
    """Compare a finished round with the challenger's: by who won, then by score, then by fewer cards left.

    `left` is the challenger's cards left, which is all that a challenge from release 1.0 has.
    """
    wins = (seat in round.winners) - theirs.won if theirs else 0
    points = round.rules.sign * (round.scores[seat] - theirs.score) if theirs else 0
    lead = (wins, points, left - len(round.hands[seat]))
    return "level" if not any(lead) else "ahead" if lead > (0, 0, 0) else "behind"


def choices_in(round: Round) -> str:
    """A round's moves, short enough for a link: for each real choice, its index among the legal moves."""
    places, position = [], Round(round.deal)
    for _, move in round.history:
        if len(legal := position.legal_moves()) > 1:
            places.append(legal.index(move))
        position = position.play(move)
    return " ".join(map(str, places))


def played_out(round: Round, choices: str) -> Round:
    """Replay `choices_in` text on a deal. Raises `LookupError` or `ValueError` if the choices do
    not fit it."""
    # `str.split` raises TypeError if a link supplied something other than text.
    places = [int(place) for place in reversed(str.split(choices))]
    while legal := round.legal_moves():
        round = round.play(legal[places.pop() if len(legal) > 1 else 0])
    if places:
        raise ValueError("choices are left over")
    return round
