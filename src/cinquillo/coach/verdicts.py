"""Judging one seat's choices in a finished round, using only what that seat could see."""

from collections.abc import Sequence

from cinquillo.coach.findings import Choice, Judged, Measure, Option, Review, Verdict
from cinquillo.coach.themes import theme_of
from cinquillo.game.moves import Move
from cinquillo.game.rules import Rules
from cinquillo.game.view import View

NOISE_MARGIN = 3
"""How many standard errors a loss must exceed to be more than noise."""
SETTLED = 0.00005
"""A choice that changes the chance of winning the match by less than this is taken to change nothing."""
ROUND_LOSS = 0.05
SCORE_LOSS = 0.08
"""The least loss that is a mistake: in the chance of winning the round, or as a share of a typical score."""
LUCK = 0.25
"""A deal is good or poor when its chance is this much above or below par, in proportion."""


def measure_of(rules: Rules) -> Measure:
    method = rules.method
    if method.is_race:
        return "chance"
    return "penalty" if method.lower_is_better else "chips" if method.has_pot else "points"


def verdict(view: View, played: Option, best: Option) -> Verdict:
    if played.move == best.move:
        return "best"
    sure = played.behind > NOISE_MARGIN * played.noise or _changes_nothing(played)
    return "mistake" if sure and _matters(view.rules, played, best) else "fine"


def soundest(rules: Rules, ranked: Sequence[Option]) -> Option:
    """The option that is best for the match.

    If others are as good within the noise, it is the one of them that does best in this round.
    """
    level = [
        option
        for option in ranked
        if _changes_nothing(option)
        or (option.behind <= NOISE_MARGIN * option.noise and _matters(rules, ranked[0], option))
    ]
    return min(level, key=lambda option: _lost(rules, option, ranked[0]))


def _changes_nothing(option: Option) -> bool:
    return option.behind + NOISE_MARGIN * option.noise < SETTLED


def _matters(rules: Rules, played: Option, best: Option) -> bool:
    least = ROUND_LOSS if rules.method.is_race else SCORE_LOSS * rules.method.usual(rules)
    return _lost(rules, played, best) >= least


def _lost(rules: Rules, played: Option, best: Option) -> float:
    return rules.sign * ((best.figure or 0) - (played.figure or 0))


def first_position(views: Sequence[View]) -> View:
    """The first view after any auctions. `views` are one seat's, before each move and after the last."""
    return next(view for view in views if not view.auction)


def turns(views: Sequence[View]) -> list[tuple[View, Move]]:
    """Each of the seat's turns and the move that it made, without the forced passes of an auction."""
    return [
        (view, views[-1].history[len(view.history)][1])
        for view in views
        if len(view.legal_moves) > bool(view.auction)
    ]


def judge(views: Sequence[View], won: bool, dealt: float, rankings: Sequence[Sequence[Option]]) -> Review:
    """Builds a review.

    `dealt` is the chance at the `first_position`, and `rankings` has the ranked moves at each of the `turns`.
    """
    first, end = first_position(views), len(views) - 1
    choices, bids = [], []
    measure = measure_of(first.rules)
    figures = {len(first.history): dealt} if measure == "chance" else {}
    for (view, move), options in zip(turns(views), rankings, strict=True):
        ply = len(view.history)
        played = next(option for option in options if option.move == move)
        figures |= {ply: options[0].figure or 0, ply + 1: played.figure or 0}
        judged = (ply, played, options[0], verdict(view, played, options[0]), list(options))
        if view.auction:
            bids.append(Judged(*judged))
        elif len(options) > 1:
            choices.append(Choice(*judged, theme_of(view, options)))
    par = len(first.rules.side_of(first.seat)) / (first.rules.players - len(first.eliminated))
    margin = LUCK * min(par, 1 - par)
    scored = views[-1].totals[first.seat] - first.totals[first.seat]
    figures[end] = float(won if measure == "chance" else scored)
    losses = {
        c.ply: _lost(first.rules, c.played, c.best) for c in [*bids, *choices] if c.verdict == "mistake"
    }
    return Review(
        dealt,
        par,
        "good" if dealt > par + margin else "poor" if dealt < par - margin else "average",
        choices,
        measure,
        sorted(figures.items()),
        max(losses, key=losses.__getitem__, default=None),
        bids,
    )
