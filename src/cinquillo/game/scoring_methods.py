"""The ways to score. Each is one value that says all about itself, so nothing else asks for its name."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, NamedTuple

from cinquillo.game.auction import Sale

if TYPE_CHECKING:
    from cinquillo.game.rules import Rules

GOING_OUT = 5


class Ending(NamedTuple):
    """How a round ended. `hands` (masks), `held` (their sizes) and `stakes` are by seat."""

    rules: "Rules"
    hands: Sequence[int]
    held: Sequence[int]
    stakes: Sequence[int]
    sales: Sequence[Sale]
    winners: Sequence[int]
    losers: Sequence[int]


@dataclass(frozen=True)
class ScoringMethod:
    name: str
    terms: Callable[[Ending, int], list[int]]
    """What a seat scores in a round, as the parts of a sum."""
    target: int | None
    """The default. Without one, a match lasts a number of rounds."""
    targets: range = range(1, 501)
    takes: tuple[str, ...] = ()
    """The house rules that adjust it."""
    lower_is_better: bool = False
    eliminates: bool = False
    """A total over the target puts its player out."""
    has_pot: bool = False
    is_race: bool = False
    """Winning the round is all that counts: what a loser holds matters little or not at all."""
    counts_rounds: bool = False
    counts_faces: bool = False
    fewest_cards_win: bool = False
    """Rather than going out. Tied winners divide the score."""


def _points(end: Ending, seat: int) -> list[int]:
    if seat in end.winners:
        return [GOING_OUT, *(end.held[loser] for loser in end.losers)]
    return [-end.held[own] for own in end.rules.side_of(seat) if end.rules.losers_pay]


def _wins(end: Ending, seat: int) -> list[int]:
    return [1] if seat in end.winners else []


def _penalty(end: Ending, seat: int) -> list[int]:
    faces = [card.rank for card in end.rules.pack.cards_in(end.hands[seat])]
    return faces + [sale.price for sale in end.sales if sale.seat == seat and sale.price]


def _chips(end: Ending, seat: int) -> list[int]:
    if seat in end.winners:
        return [end.stakes[loser] + end.held[loser] for loser in end.losers]
    return [-end.stakes[seat], -end.held[seat]]


def _stranded(end: Ending, seat: int) -> list[int]:
    return [end.held[loser] for loser in end.losers if seat in end.winners]


SCORING_METHODS = {
    method.name: method
    for method in (
        ScoringMethod("points", _points, 30, takes=("losers_pay",), is_race=True),
        ScoringMethod("wins", _wins, 1, range(1, 51), is_race=True, counts_rounds=True),
        ScoringMethod("penalty", _penalty, 100, lower_is_better=True, eliminates=True, counts_faces=True),
        ScoringMethod("chips", _chips, None, has_pot=True),
        ScoringMethod("stranded", _stranded, 30, fewest_cards_win=True),
    )
}
