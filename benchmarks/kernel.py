"""The kernel's random `classic` rounds a second, beside the peer. Linux only; exits with 1 under a target.

python -m benchmarks.kernel
"""

import os
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from statistics import median

from benchmarks.peer import peer
from benchmarks.usage import memory_mb
from cinquillo import Rules
from cinquillo.bots.kernel.batch import play_deals

CHUNK = 20_000
ROUNDS = 4_000_000
TURNS = 5


def rate(threads: int, rounds: int = ROUNDS) -> float:
    rules = Rules.preset("classic")

    def play(first: int) -> None:
        play_deals(rules, [["easy"] * 4], 1, range(first, first + CHUNK))

    start = time.perf_counter()
    with ThreadPoolExecutor(threads) as pool:
        list(pool.map(play, range(0, rounds, CHUNK)))
    return rounds / (time.perf_counter() - start)


def main() -> None:
    rate(2, 20 * CHUNK)
    before = memory_mb(os.getpid(), "VmRSS")
    with peer() as theirs:
        turns = [(rate(1), rate(2), theirs(3000)) for _ in range(TURNS)]
    one, two, other = (median(column) for column in zip(*turns, strict=True))
    after = memory_mb(os.getpid(), "VmRSS")
    print(
        f"one core: {one:,.0f} rounds/s (target 1,500,000), {one / other:.0f} times the peer's {other:,.0f}"
    )
    print(f"two cores: {two:,.0f} rounds/s, {two / one:.2f} times one (target 1.7)")
    print(f"memory: {before:.0f} MB, and {after:.0f} MB after {2 * TURNS * ROUNDS:,} more rounds")
    sys.exit(one < 1.5e6 or two < 1.7 * one or after > before + 10)


if __name__ == "__main__":
    main()
