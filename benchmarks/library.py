"""Random `classic` rounds a second through the library, beside the peer. Exits with 1 under the target.

python -m benchmarks.library
"""

import sys
import time
from random import Random
from statistics import median

from benchmarks.peer import peer
from cinquillo import Match, Rules

ROUNDS = 5000
TURNS = 5
TARGET = 1.5


def ours(rounds: int) -> float:
    rules, choose = Rules.preset("classic"), Random(0).choice
    start = time.perf_counter()
    for seed in range(rounds):
        round = Match.new(rules, seed).round
        while not round.is_over:
            round = round.play(choose(round.legal_moves()))
    return rounds / (time.perf_counter() - start)


def main() -> None:
    with peer() as theirs:
        # In turns, so that a slow moment of the machine falls on both.
        rates = [(ours(ROUNDS), theirs(ROUNDS)) for _ in range(TURNS)]
    mine, other = (median(column) for column in zip(*rates, strict=True))
    print(f"{mine:,.0f} rounds/s, the peer {other:,.0f}: {mine / other:.2f} times (target {TARGET})")
    sys.exit(mine / other < TARGET)


if __name__ == "__main__":
    main()
