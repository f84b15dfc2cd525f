"""How each legal move fares on deals that fit a view."""

from collections.abc import Sequence
from hashlib import sha256

import numpy as np

from cinquillo.bots import LEVELS, make_bot
from cinquillo.bots.kernel.priors import FOR_ADVICE, for_level
from cinquillo.bots.kernel.search import NO_MOVE, Search
from cinquillo.coach.findings import Option
from cinquillo.coach.reasons import reason_for
from cinquillo.game.cards import Card
from cinquillo.game.view import View

# Deals within one chain are alike, so the noise is measured between separate chains.
CHAINS = 8
PLAYOUTS = 32_000
MOST_DEALS = 1200


def searches(view: View, rivals: str | None, lacks: Sequence[int] = ()) -> list[Search]:
    """`rivals` is their level, if they are all bots. The same view always gets the same deals."""
    priors = for_level(rivals) if rivals in LEVELS else FOR_ADVICE
    seed = int.from_bytes(sha256(f"{view.hand}{view.history}".encode()).digest()[:7])
    return [Search(view, seed * CHAINS + chain, priors, lacks) for chain in range(CHAINS)]


def rank_moves(view: View, rivals: str | None = None, lacks: Sequence[int] = ()) -> list[Option]:
    """The legal moves, best first; in an auction, only the one to make."""
    if view.auction:
        move = make_bot("hard").choose(view)
        return [Option(move, None, reason_for(view, move))]
    bits = [move.bit if isinstance(move, Card) else 0 for move in view.legal_moves]
    deals = min(MOST_DEALS, PLAYOUTS // CHAINS // max(len(bits), 3))
    trials = [
        search.try_moves(bits, deals if len(bits) > 1 else deals // 3)
        for search in searches(view, rivals, lacks)
    ]
    values = np.array([trial.values.mean(axis=0) for trial in trials])
    chances = np.mean([trial.wins.mean(axis=0) for trial in trials], axis=0)
    behind = values[:, [values.mean(axis=0).argmax()]] - values
    noise = behind.std(axis=0, ddof=1) / CHAINS**0.5
    options = [
        Option(move, float(chances[n]), reason_for(view, move), float(behind[:, n].mean()), float(noise[n]))
        for n, move in enumerate(view.legal_moves)
    ]
    return sorted(options, key=lambda option: option.behind)


def chance_now(view: View, rivals: str | None) -> float:
    """Of winning the round, whoever is to move."""
    return float(np.mean([search.try_moves([NO_MOVE], MOST_DEALS).wins for search in searches(view, rivals)]))
