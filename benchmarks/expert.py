"""How strong the expert is over whole matches. Exits with 1 if a target is missed.

    python -m benchmarks.expert [--jobs N] [--scale 0.1] [--only TEXT]

It takes about 75 minutes of one core.
"""

import argparse
import sys
import time
from collections import Counter
from concurrent.futures import Executor, ProcessPoolExecutor
from functools import partial
from math import sqrt
from statistics import stdev
from typing import NamedTuple

from cinquillo import Card, Match, Move, Rules, View
from cinquillo.bots import make_bot
from cinquillo.game.presets import PRESETS

FIRST_SEED = 80_000_000  # never used in tuning
MOST_MILLISECONDS = 15

Sums = Counter[str]
"""Totals over the matches of one seed, which is played once from every seat."""


class Trial(NamedTuple):
    name: str
    rounds: int
    game: str = "classic"
    players: int = 4
    rivals: str = "hard"
    share: float = 0
    """The least share of rounds to win. In every trial, the expert must not trail beyond the interval."""


TRIALS = [
    *(Trial(f"game: {game}", 1600, game) for game in list(PRESETS)[1:]),
    Trial("game: classic for two", 1600, players=2),
    Trial("stranger", 4000, rivals="stranger"),
    Trial("against hard", 52_000, share=0.292),
    Trial("against easy", 52_000, rivals="easy", share=0.46),
]


def long_suit(view: View) -> Move:
    """A style that the expert has no model of: the highest card of its longest suit."""

    def liking(move: Move) -> tuple[int, int]:
        assert isinstance(move, Card)
        return sum(card.suit == move.suit for card in view.hand), move.rank

    return max(view.legal_moves, key=liking)


def play_round(match: Match, side: tuple[int, ...], level: str, rivals: str, seed: int, sums: Sums) -> Match:
    while not match.round.is_over:
        seat, moves = match.round.turn, match.round.legal_moves()
        if len(moves) == 1:
            match = match.play(moves[0])
            continue
        view, player, start = match.view(seat), level if seat in side else rivals, time.process_time()
        # Luck goes by the position, so two versions of the expert that choose alike get the same replies.
        luck = (seed * 1000 + match.round_number) * 1000 + len(view.history)
        move = long_suit(view) if player == "stranger" else make_bot(player, luck).choose(view)
        if seat in side:
            sums["seconds"] += time.process_time() - start
            sums["choices"] += 1
        match = match.play(move)
    return match


def play_seed(trial: Trial, level: str, seed: int) -> Sums:
    rules, sums = Rules.preset(trial.game, players=trial.players), Sums()
    for seat in range(2 if rules.teams else rules.players):
        match, side = Match.new(rules, seed), rules.side_of(seat)
        while True:
            rivals = [other for other in range(rules.players) if other not in (*side, *match.eliminated)]
            match = play_round(match, side, level, trial.rivals, seed, sums)
            winners, scores = match.round.winners, match.round.scores
            sums["rounds"] += 1
            sums["wins"] += (seat in winners) * len(side) / len(winners)
            lead = scores[seat] - sum(scores[rival] for rival in rivals) / len(rivals)
            sums["lead"] += -lead if rules.scoring == "penalty" else lead
            if match.is_over or seat in match.eliminated:
                break
            match = match.next_round()
        sums["matches"] += 1
        sums["matches_won"] += len(side) / len(match.winners) if seat in match.winners else 0
    return sums


def load_kernel() -> None:
    """Makes one choice, so that loading the kernel is not timed as part of another."""
    match = Match.new(Rules.preset(anchor="leader"))
    make_bot("expert").choose(match.view(match.round.turn))


def ratio(seeds: list[Sums], of: str, per: str = "rounds") -> tuple[float, float]:
    """A ratio of two totals, and half of its 95% interval.

    A seed's matches share their deals, so they count as one sample. The first factor is close to Student's t.
    """
    total = sum(seed[per] for seed in seeds)
    mean = sum(seed[of] for seed in seeds) / total
    errors = [(seed[of] - mean * seed[per]) / total for seed in seeds]
    return mean, (1.96 + 2.5 / (len(errors) - 1)) * stdev(errors) * sqrt(len(errors))


def measure(trial: Trial, scale: float, pool: Executor) -> bool:
    rounds_a_seed = sum(play_seed(trial, "hard", seed)["rounds"] for seed in range(10)) / 10
    count = max(2, round(scale * trial.rounds / rounds_a_seed))
    seeds = list(pool.map(partial(play_seed, trial, "expert"), range(FIRST_SEED, FIRST_SEED + count)))
    milliseconds = 1000 * ratio(seeds, "seconds", "choices")[0]
    shares = {"wins": ratio(seeds, "wins"), "matches": ratio(seeds, "matches_won", "matches")}
    lead, half_width = ratio(seeds, "lead")
    met = shares["wins"][0] >= trial.share and lead + half_width >= 0 and milliseconds <= MOST_MILLISECONDS
    print(
        f"{trial.name:22}{sum(seed['rounds'] for seed in seeds):6} rounds {milliseconds:4.1f} ms",
        *(f" {name} {100 * mean:.2f} ± {100 * half:.2f}%" for name, (mean, half) in shares.items()),
        f" lead {lead:.2f} ± {half_width:.2f}",
        "" if met else "MISSED",
        flush=True,
    )
    return met


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--jobs", type=int, default=2)
    parser.add_argument("--scale", type=float, default=1)
    parser.add_argument("--only", default="")
    options = parser.parse_args()
    with ProcessPoolExecutor(options.jobs, initializer=load_kernel) as pool:
        results = [measure(trial, options.scale, pool) for trial in TRIALS if options.only in trial.name]
    sys.exit(not all(results))


if __name__ == "__main__":
    main()
