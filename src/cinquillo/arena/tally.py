"""Sums over deals. They are integers, so the order of adding cannot change a result."""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from math import inf, lcm, sqrt
from statistics import NormalDist
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from cinquillo.game.rules import Rules

WIN = lcm(*range(1, 9))
"""The value of one win, chosen so that any number of tied winners can divide it exactly."""

RISK = 0.05
"""The chance that a confidence interval misses the true value."""

_STUDENT = (12.706, 4.303, 3.182, 2.776, 2.571, 2.447, 2.365, 2.306)


class Estimate(NamedTuple):
    mean: float
    half_width: float
    """Half the width of the 95% interval. Infinite when there is only one deal."""


@dataclass(frozen=True)
class Tally:
    """The sums, and the sums of pairwise products, of quantities that are measured once per deal.

    The products give the variance, and so an interval, of any weighted sum of the quantities.
    """

    deals: int
    sums: tuple[int, ...]
    products: tuple[int, ...]

    @classmethod
    def of(cls, rows: ArrayLike) -> "Tally":
        """Tallies a table of integers that has a row for each deal and a column for each quantity."""
        table = np.asarray(rows, np.int64)
        return cls(len(table), tuple(table.sum(axis=0).tolist()), tuple((table.T @ table).ravel().tolist()))

    def __add__(self, other: "Tally") -> "Tally":
        return Tally(
            self.deals + other.deals,
            tuple(a + b for a, b in zip(self.sums, other.sums, strict=True)),
            tuple(a + b for a, b in zip(self.products, other.products, strict=True)),
        )

    def estimate(self, weights: Sequence[Fraction], risk: float = RISK) -> Estimate:
        """The mean over deals of a weighted sum of the quantities."""
        total = sum(weight * value for weight, value in zip(weights, self.sums, strict=True))
        mean = Fraction(total, self.deals)
        if self.deals < 2:
            return Estimate(float(mean), inf)
        pairs = (a * b for a in weights for b in weights)
        squares = sum(weight * value for weight, value in zip(pairs, self.products, strict=True))
        variance = (squares - total * mean) / (self.deals - 1)
        return Estimate(float(mean), _student(self.deals - 1, risk) * sqrt(variance / self.deals))


def tally_games(rules: Rules, scores: ArrayLike, winners: ArrayLike) -> Tally:
    """Each entrant's wins, then each one's score, summed over a deal's rotations.

    Both arrays are indexed by deal and rotation; `scores` then by seat, and `winners` has a bit a seat.
    """
    players, side = rules.players, len(rules.side_of(0))
    credit = [
        [(mask >> seat & 1) * WIN * side // max(side, mask.bit_count()) for seat in range(players)]
        for mask in range(1 << players)
    ]
    wins = np.take(credit, np.asarray(winners), axis=0)
    columns = [
        sum(by_seat[:, rotation, (entrant + rotation) % players] for rotation in range(players))
        for by_seat in (wins, np.asarray(scores))
        for entrant in range(players)
    ]
    return Tally.of(np.array(columns).T)


def _student(freedom: int, risk: float) -> float:
    """The two-sided critical value of Student's t, by Fisher's expansion.

    The expansion is poor under 9 degrees of freedom. There a table gives the value for `RISK`, and any other
    risk gives infinity.
    """
    if freedom <= len(_STUDENT):
        return _STUDENT[freedom - 1] if risk == RISK else inf
    z = NormalDist().inv_cdf(1 - risk / 2)
    terms = (
        z,
        (z**3 + z) / 4,
        (5 * z**5 + 16 * z**3 + 3 * z) / 96,
        (3 * z**7 + 19 * z**5 + 17 * z**3 - 15 * z) / 384,
    )
    return sum(term / freedom**power for power, term in enumerate(terms))
