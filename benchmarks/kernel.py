"""The kernel's rounds a second, alone and beside the peer. Linux only; exits with 1 under a target.

python -m benchmarks.kernel
"""

import os
import sys
import time
from statistics import median

from benchmarks.peer import peer
from benchmarks.usage import memory_mb
from cinquillo import Rules
from cinquillo.arena.run import run_arena
from cinquillo.bots.kernel.batch import play_deals

CHUNK, CHUNKS = 20_000, 10
TURNS = 9
ROUNDS = 2_000_000
CASES = [
    *(f"classic {level}" for level in ("hard", "normal", "easy")),
    *(f"{game} hard" for game in ("penalty", "sevens", "pujas", "parejas", "cabron")),
]


def in_kernel(case: str) -> float:
    game, level = case.split()
    rules, seats = Rules.preset(game), [[level] * 4]
    play_deals(rules, seats, 1, range(1))
    start = time.perf_counter()
    for first in range(0, CHUNK * CHUNKS, CHUNK):
        play_deals(rules, seats, 1, range(first, first + CHUNK))
    return CHUNK * CHUNKS / (time.perf_counter() - start)


def through_arena(level: str, jobs: int) -> float:
    start = time.perf_counter()
    run_arena(Rules.preset("classic"), [level] * 4, rounds=ROUNDS, seed=1, jobs=jobs)
    return ROUNDS / (time.perf_counter() - start)


def spread(values: list[float], form: str) -> str:
    return f"{median(values):{form}} ({min(values):{form}} to {max(values):{form}})"


def alone() -> bool:
    rates = {case: [in_kernel(case) for _ in range(TURNS)] for case in CASES}
    for case, turns in rates.items():
        print(f"{case:16}{spread(turns, ',.0f')} rounds/s")
    return median(rates["classic easy"]) >= 1.5e6


def beside_peer() -> bool:
    through_arena("hard", 2)
    before = memory_mb(os.getpid(), "VmRSS")
    with peer() as theirs:
        turns = [
            (through_arena("easy", 1), through_arena("hard", 1), theirs(3000), through_arena("hard", 2))
            for _ in range(TURNS)
        ]
    easy, hard, other, both = map(list, zip(*turns, strict=True))
    print(f"the peer: {spread(other, ',.0f')} rounds/s")
    for level, rates in (("easy", easy), ("hard", hard)):
        times = [rate / slower for rate, slower in zip(rates, other, strict=True)]
        print(f"arena, {level}: {median(rates):,.0f} rounds/s, {spread(times, ',.0f')} times the peer")
    after, cores = memory_mb(os.getpid(), "VmRSS"), median(both) / median(hard)
    print(f"two cores: {cores:.2f} times one (target 1.7)")
    print(f"memory: {before:.0f} MB, and {after:.0f} MB after {3 * TURNS * ROUNDS:,} more rounds")
    return cores >= 1.7 and after <= before + 10


if __name__ == "__main__":
    sys.exit(not all([alone(), beside_peer()]))
