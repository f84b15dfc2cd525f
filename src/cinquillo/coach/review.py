"""Judging a finished round. It is given one seat's views, so it judges on what that seat could know."""

from collections.abc import Sequence
from typing import NamedTuple

from cinquillo.coach.assessment import Option, chance_now, rank_moves
from cinquillo.game.view import View

ERRORS = 3
"""How many standard errors a loss must exceed to be more than noise."""
ROUND_LOSS = 0.05
MATCH_LOSS = 0.015
"""The least loss that is a mistake: of the round where winning it is all, and otherwise of the match."""
LUCK = 0.25
"""A deal is good or poor when its chance is this much above or below par, in proportion."""


class Choice(NamedTuple):
    ply: int
    """How many moves came before it."""
    played: Option
    best: Option
    verdict: str
    """best, fine or mistake."""


class Review(NamedTuple):
    deal_chance: float
    par: float
    luck: str
    """good, average or poor."""
    chances: list[tuple[int, float]]
    """The chance of winning the round at the start, after each of the seat's moves and at the end."""
    choices: list[Choice]


def verdict(view: View, played: Option, best: Option) -> str:
    if played.move == best.move:
        return "best"
    if view.rules.scoring in ("points", "wins"):
        matters = (best.chance or 0) - (played.chance or 0) >= ROUND_LOSS
    else:
        matters = played.behind >= MATCH_LOSS
    return "mistake" if matters and played.behind > ERRORS * played.noise else "fine"


def review(views: Sequence[View], won: bool, rivals: str | None = None) -> Review:
    """`views` are one seat's, before each move and after the last. Bids are not judged."""
    start, first = next((ply, view) for ply, view in enumerate(views) if not view.auction)
    dealt = chance_now(first, rivals)
    chances, choices = [(start, dealt)], []
    for ply, view in enumerate(views[:-1]):
        if view.legal_moves and not view.auction:
            options = rank_moves(view, rivals)
            played = next(option for option in options if option.move == views[-1].history[ply][1])
            chances.append((ply + 1, played.chance or 0))
            if len(options) > 1:
                choices.append(Choice(ply, played, options[0], verdict(view, played, options[0])))
    end = len(views) - 1
    par = len(first.rules.side_of(first.seat)) / (first.rules.players - len(first.eliminated))
    margin = LUCK * min(par, 1 - par)
    luck = "good" if dealt > par + margin else "poor" if dealt < par - margin else "average"
    return Review(
        dealt, par, luck, [point for point in chances if point[0] < end] + [(end, float(won))], choices
    )
