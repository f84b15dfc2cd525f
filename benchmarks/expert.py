"""How strong the expert is. It takes about 90 minutes of one core, and exits with 1 if a target is missed.

python -m benchmarks.expert [--jobs N] [--scale 0.1] [--only TEXT]
"""

import argparse
import sys
import time
from pathlib import Path
from typing import NamedTuple

from cinquillo import Card, Match, Move, Rules, View
from cinquillo.arena.run import run_arena
from cinquillo.bots import make_bot
from cinquillo.game.presets import PRESETS

SEED = 79  # never used in tuning
MUST_BEAT = ("penalty", "doble", "parejas", "cabron", "sevens")
STRANGER = f"{Path(__file__).resolve()}:LongSuit"


class LongSuit:
    """A style that the expert has no model of: the highest card of its longest suit."""

    def choose(self, view: View) -> Move:
        def liking(move: Move) -> tuple[int, int]:
            assert isinstance(move, Card)
            return sum(card.suit == move.suit for card in view.hand), move.rank

        return max(view.legal_moves, key=liking) if len(view.legal_moves) > 1 else view.legal_moves[0]


class Trial(NamedTuple):
    name: str
    rules: Rules
    bots: list[str]
    rounds: int
    share: float = 0
    """The least share of rounds to win."""
    must_beat: bool = False
    """By the game's own score, beyond the interval; otherwise it must be no worse."""


def trials() -> list[Trial]:
    classic = Rules.preset("classic")
    found = [
        Trial("against hard", classic, ["expert", *["hard"] * 3], 40_000, 0.28, True),
        Trial("against easy", classic, ["expert", *["easy"] * 3], 60_000, 0.46, True),
        Trial("stranger, expert", classic, ["expert", *[STRANGER] * 3], 6000),
        Trial("stranger, hard", classic, ["hard", *[STRANGER] * 3], 6000),
        Trial("game: classic for two", Rules.preset(players=2), ["expert", "hard"], 2000, must_beat=True),
    ]
    for game in list(PRESETS)[1:]:
        rules = Rules.preset(game)
        bots = ["expert", "hard"] * 2 if rules.teams else ["expert", *["hard"] * 3]
        found.append(
            Trial(f"game: {game}", rules, bots, 2000 if game in MUST_BEAT else 1000, 0, game in MUST_BEAT)
        )
    return found


def milliseconds_a_choice() -> float:
    times = []
    for seed in range(200):
        round, expert = Match.new(Rules.preset("classic"), seed).round, make_bot("expert", seed)
        while not round.is_over:
            view, start = round.view(round.turn), time.process_time()
            round = round.play((make_bot("hard", seed) if round.turn else expert).choose(view))
            if view.seat == 0 and len(view.legal_moves) > 1:
                times.append(1000 * (time.process_time() - start))
    return sum(times[1:]) / len(times[1:])  # the first one loads the kernel


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--jobs", type=int, default=2)
    parser.add_argument("--scale", type=float, default=1)
    parser.add_argument("--only", default="")
    options = parser.parse_args()
    if options.only in "against hard":
        print(f"{milliseconds_a_choice():.1f} ms a choice against hard", flush=True)
    missed, strangers = False, []
    for trial in (trial for trial in trials() if options.only in trial.name):
        rounds = int(trial.rounds * options.scale)
        row = run_arena(trial.rules, trial.bots, rounds=rounds, seed=SEED, jobs=options.jobs).bots[0]
        share, lead = row.win_share, row.lead
        met = share.mean >= trial.share and lead.mean > (
            lead.half_width if trial.must_beat else -lead.half_width
        )
        if STRANGER in trial.bots:
            strangers.append(share.mean)
        missed |= not met
        print(
            f"{trial.name:24}{rounds:6} rounds  wins {100 * share.mean:.1f} ± {100 * share.half_width:.1f}%"
            f"  lead {lead.mean:.2f} ± {lead.half_width:.2f}  {'' if met else 'MISSED'}",
            flush=True,
        )
    sys.exit(missed or strangers != sorted(strangers, reverse=True))


if __name__ == "__main__":
    main()
