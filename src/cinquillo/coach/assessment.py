"""Ranking the legal moves by playing each one out on sampled deals that agree with a view."""

from collections.abc import Sequence
from dataclasses import replace
from hashlib import sha256
from math import fsum, sqrt

from cinquillo.bots import LEVELS
from cinquillo.bots.kernel.fields import NO_MOVE
from cinquillo.bots.kernel.priors import FOR_ADVICE, for_level
from cinquillo.bots.kernel.search import Search, number_of, worth_trying
from cinquillo.coach.differences import explained
from cinquillo.coach.findings import Option
from cinquillo.coach.reasons import reason_for, reason_to_bid
from cinquillo.coach.verdicts import measure_of, soundest
from cinquillo.game.view import View

# Deals within one chain are alike, so the noise is measured between separate chains.
CHAINS = 8
PLAYOUTS = 32_000
MOST_DEALS = 1200
NO_CHANCE = 0.005
"""A chance below this is shown as 0%."""


def searches(view: View, rivals: str | None, lacks: Sequence[int] = (), salt: int = 0) -> list[Search]:
    """Starts the independent chains of deals for a view. The same view always gets the same deals.

    `rivals` is the level of the other seats, if they are all bots of one level.
    """
    priors = for_level(rivals) if rivals in LEVELS else FOR_ADVICE
    seed = int.from_bytes(sha256(f"{view.hand}{view.history}".encode()).digest()[:7]) + salt
    return [Search(view, seed * CHAINS + chain, priors, lacks) for chain in range(CHAINS)]


def rank_moves(
    view: View,
    rivals: str | None = None,
    lacks: Sequence[int] = (),
    *,
    played: str | None = None,
    effort: float = 1,
    salt: int = 0,
) -> list[Option]:
    """The legal moves, best first; in an auction, only a pass, the least raise and any bid `played`.

    `effort` multiplies the number of deals, and another `salt` gives other deals.
    """
    moves = [move for move in view.legal_moves if move == played or move in worth_trying(view)]
    numbers = [number_of(move) for move in moves]
    deals = int(effort * min(MOST_DEALS, PLAYOUTS // CHAINS // max(len(moves), 3)))
    if len(moves) == 1:
        deals //= 3
    trials = [search.try_moves(numbers, deals) for search in searches(view, rivals, lacks, salt)]
    values = [[trial.values[n] / deals for trial in trials] for n in range(len(moves))]
    chances = [sum(trial.wins[n] for trial in trials) / (CHAINS * deals) for n in range(len(moves))]
    scores = [sum(trial.scored[n] for trial in trials) / (CHAINS * deals) for n in range(len(moves))]
    method, measure = view.rules.method, measure_of(view.rules)
    figures = chances if measure == "chance" else scores
    hopeless = max(chances) < NO_CHANCE and not view.auction and (method.is_race or method.fewest_cards_win)
    reasons = [reason_for(view, move) for move in moves]

    def ranked_behind(best: list[float]) -> list[Option]:
        options = [
            Option(move, chances[n], reasons[n], *_gap(best, values[n]), figures[n], measure, hopeless)
            for n, move in enumerate(moves)
        ]
        return sorted(options, key=lambda option: (option.behind, -view.rules.sign * (option.figure or 0)))

    first = soundest(view.rules, ranked_behind(max(values, key=fsum))).move
    leading = next(value for move, value in zip(moves, values, strict=True) if move == first)
    ranked = sorted(ranked_behind(leading), key=lambda option: option.move != first)
    if auction := view.auction:
        return [replace(option, reason=reason_to_bid(auction, option.move, first)) for option in ranked]
    return explained(view, ranked)


def _gap(best: Sequence[float], values: Sequence[float]) -> tuple[float, float]:
    """How far a move is behind the best, and the standard error of that gap.

    Each list has a value per chain.
    """
    gaps = [ahead - value for ahead, value in zip(best, values, strict=True)]
    behind = fsum(gaps) / CHAINS
    return max(behind, 0.0), sqrt(fsum((gap - behind) ** 2 for gap in gaps) / (CHAINS - 1) / CHAINS)


def chance_now(view: View, rivals: str | None) -> float:
    """The viewer's chance of winning the round from this position, whoever is to move."""
    wins = sum(search.try_moves([NO_MOVE], MOST_DEALS).wins[0] for search in searches(view, rivals))
    return wins / (CHAINS * MOST_DEALS)
