"""How fast and how truthful the coach is, in four-player `classic`. Exits with 1 if a target is missed.

python -m benchmarks.coach
"""

import sys
import time
from collections.abc import Iterator
from random import Random
from statistics import fmean

import numpy as np

from cinquillo import Card, Match, Move, Rules, View
from cinquillo.bots import make_bot
from cinquillo.bots.bot import Bot, PolicyBot
from cinquillo.bots.policies import gentle
from cinquillo.coach.assessment import rank_moves, searches
from cinquillo.coach.review import review
from cinquillo.coach.verdicts import verdict

SEED = 9_000_000
LEVELS = ("easy", "normal", "hard")
STATED = 9000
JUDGED = 240


def play(
    number: int, me: Bot, level: str | Bot, game: str = "classic", **house: str
) -> tuple[list[View], bool]:
    """Seat 0's views through a round, and whether it won."""
    round = Match.new(Rules.preset(game, **house), SEED + number).round
    rival, views = make_bot(level, number) if isinstance(level, str) else level, []
    while not round.is_over:
        views.append(round.view(0))
        round = round.play((rival if round.turn else me).choose(round.view(round.turn)))
    return [*views, round.view(0)], 0 in round.winners


def calibration() -> tuple[float, float, float]:
    """One stated chance a round, so that they are independent. The player goes on as `hard` would."""
    random, stated, won = Random(0), [], []
    for number in range(STATED):
        level = LEVELS[number % 3]
        views, result = play(number, make_bot("hard", number), level)
        ply = random.randrange(9)  # chosen without looking at how long the round lasted
        ply, view = [(ply, view) for ply, view in enumerate(views) if view.legal_moves][ply]
        stated.append(next(o.chance for o in rank_moves(view, level) if o.move == views[-1].history[ply][1]))
        won.append(result)
    said, happened = np.array(stated, float), np.array(won, float)
    deciles = np.array_split(said.argsort(), 10)
    for decile in deciles:
        print(f"  stated {100 * said[decile].mean():5.1f}%, happened {100 * happened[decile].mean():5.1f}%")
    worst = max(abs(said[decile].mean() - happened[decile].mean()) for decile in deciles)
    return 100 * worst, float(np.mean((said - happened) ** 2)), float(np.mean((0.25 - happened) ** 2))


def blunders(view: View, level: str) -> Iterator[Move]:
    """By a separate, longer search, the moves that cost ten points of winning chance or more."""
    bits = [move.bit for move in view.legal_moves if isinstance(move, Card)]
    chains = searches(view, level)
    for chain in chains:
        chain.try_moves([], 2000)  # past the deals that the coach uses
    chances = np.mean([chain.try_moves(bits, 3000).wins.mean(axis=0) for chain in chains], axis=0)
    yield from (
        move for move, chance in zip(view.legal_moves, chances, strict=True) if chances.max() - chance >= 0.1
    )


def main() -> None:
    reviews, hints, own, planted = [], [], [], []
    for number in range(JUDGED):
        level = LEVELS[number % 3]
        views, won = play(number, make_bot("expert", number), level)
        start = time.perf_counter()
        judged = review(views, won, level)
        reviews.append(time.perf_counter() - start)
        for choice in judged.choices:
            own.append(choice.verdict == "mistake")
            view, start = views[choice.ply], time.perf_counter()
            options = rank_moves(view, level)
            hints.append(time.perf_counter() - start)
            bad = set(blunders(view, level))
            planted += [
                verdict(view, option, options[0]) == "mistake" for option in options if option.move in bad
            ]
    worst, brier, naive = calibration()
    child = fmean(
        play(n, make_bot("easy", n), PolicyBot("gentle", gentle, n), "single", deck="numbers40")[1]
        for n in range(2000)
    )
    results = [
        ("slowest review, s", max(reviews), max(reviews) <= 2),
        ("slowest hint, ms", 1000 * max(hints), max(hints) <= 0.3),
        ("worst decile, points", worst, worst <= 3),
        (f"Brier score (always 25%: {naive:.3f})", brier, brier < 0.85 * naive),
        (f"expert's {len(own)} choices called mistakes, %", 100 * fmean(own), fmean(own) < 0.01),
        (f"{len(planted)} blunders caught, %", 100 * fmean(planted), fmean(planted) >= 0.9),
        ("a random child's wins, %", 100 * child, child > 0.35),
    ]
    for name, value, met in results:
        print(f"{name:48}{value:8.3f}  {'' if met else 'MISSED'}")
    sys.exit(not all(met for _, _, met in results))


if __name__ == "__main__":
    main()
