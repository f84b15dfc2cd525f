"""Turning each entrant's results into a place, with an interval for that place."""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from itertools import combinations
from typing import Literal, NamedTuple

import numpy as np

from cinquillo.arena.contest import Contest
from cinquillo.arena.ranking.entries import Unranked
from cinquillo.arena.results import Row
from cinquillo.arena.tally import RISK, Tally

FEWEST_DEALS = 10
"""With fewer deals than this, the variance is too uncertain to tell any two entrants apart."""


class Finisher(NamedTuple):
    row: Row
    marks: Sequence[int]
    """The entrant's `mark` on each deal."""
    printed: int = 0
    """How many bytes the entrant printed."""


@dataclass(frozen=True)
class Placed:
    row: Row
    printed: int
    place: int
    """The place, from 1. Entrants with equal totals share one."""
    best_place: int
    worst_place: int
    """`best_place` to `worst_place` is a 95% interval for the place that endless deals would give."""
    clear_of_next: bool | None
    """Whether this entrant is significantly ahead of the next. None for the last."""


@dataclass(frozen=True)
class Ranking:
    contest: Contest
    """The contest that every entrant joins, here with the rivals' level in every seat."""
    deals: int
    ranked: tuple[Placed, ...]
    unranked: tuple[Unranked, ...]
    partial: bool

    @property
    def against(self) -> str:
        return self.contest.names[0]

    @property
    def played(self) -> int:
        """How many rounds or matches each ranked entrant played."""
        return self.deals * self.contest.rules.players


def ranked_by(contest: Contest) -> Literal["win_share", "lead"]:
    """The figure that orders the entrants. Where cards left or bids cost points, wins alone would mislead."""
    return "win_share" if contest.unit == "matches" or contest.rules.method.is_race else "lead"


def mark(contest: Contest, deal: Tally) -> int:
    """How well the first player's side did on one deal: `ranked_by`, times a constant."""
    rules = contest.rules
    wins, scores = deal.sums[: rules.players], deal.sums[rules.players :]
    side = rules.side_of(0)
    if ranked_by(contest) == "win_share":
        return sum(wins[position] for position in side)
    return rules.sign * (rules.players * sum(scores[position] for position in side) - len(side) * sum(scores))


def place(finishers: Sequence[Finisher]) -> tuple[Placed, ...]:
    order = sorted(finishers, key=lambda finisher: (-sum(finisher.marks), finisher.row.name))
    totals = [sum(finisher.marks) for finisher in order]
    clear = _clear_leads([finisher.marks for finisher in order])
    return tuple(
        Placed(
            finisher.row,
            finisher.printed,
            place=1 + totals.index(totals[index]),
            best_place=1 + sum((other, index) in clear for other in range(index)),
            worst_place=len(order) - sum((index, other) in clear for other in range(index, len(order))),
            clear_of_next=(index, index + 1) in clear if index + 1 < len(order) else None,
        )
        for index, finisher in enumerate(order)
    )


def _clear_leads(marks: Sequence[Sequence[int]]) -> set[tuple[int, int]]:
    """The pairs of entrants in which the first is significantly better.

    They are compared deal by deal, so that the luck of the cards cancels out.
    """
    if len(marks) < 2 or len(marks[0]) < FEWEST_DEALS:
        return set()
    # An entrant is compared with every other, and its chance of any false lead must stay within the risk.
    risk = RISK / (len(marks) - 1)
    table = np.array(marks)
    gaps = (
        ((upper, lower), Tally.of((table[upper] - table[lower])[:, None]).estimate([Fraction(1)], risk))
        for upper, lower in combinations(range(len(marks)), 2)
    )
    return {pair for pair, gap in gaps if gap.mean > gap.half_width}
