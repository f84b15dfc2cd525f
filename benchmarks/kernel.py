"""The kernel's rounds a second, beside release 1.0's and the peer. Linux only; exits with 1 under a target.

python -m benchmarks.kernel
"""

import os
import subprocess
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from statistics import median

from benchmarks.peer import peer
from benchmarks.release import RELEASE_1_0, environment, released
from benchmarks.usage import memory_mb
from cinquillo import Rules
from cinquillo.arena.run import run_arena

PROBE = Path(__file__).with_name("probes") / "kernel_rate.py"
TURNS = 9
ROUNDS = 2_000_000
CASES = [
    *(f"classic {level}" for level in ("hard", "normal", "easy")),
    *(f"{game} hard" for game in ("penalty", "sevens", "pujas", "parejas", "cabron")),
]


@contextmanager
def kernel_of(source: dict[str, str]) -> Iterator[Callable[[str], float]]:
    pipe = subprocess.PIPE
    with subprocess.Popen([sys.executable, PROBE], env=source, stdin=pipe, stdout=pipe, text=True) as probe:

        def rate(case: str) -> float:
            print(case, file=probe.stdin, flush=True)
            return float(probe.stdout.readline())

        yield rate


def through_arena(level: str, jobs: int) -> float:
    start = time.perf_counter()
    run_arena(Rules.preset("classic"), [level] * 4, rounds=ROUNDS, seed=1, jobs=jobs)
    return ROUNDS / (time.perf_counter() - start)


def spread(values: list[float], form: str) -> str:
    return f"{median(values):{form}} ({min(values):{form}} to {max(values):{form}})"


def beside_release() -> bool:
    rates, gains = {}, {}
    with released(RELEASE_1_0) as release, kernel_of(release) as old, kernel_of(environment()) as new:
        for case in CASES:
            turns = [(new(case), old(case)) for _ in range(TURNS)]
            rates[case], gains[case] = [now for now, _ in turns], [now / then for now, then in turns]
            print(f"{case:16}{median(rates[case]):10,.0f} rounds/s, {spread(gains[case], '.2f')} times 1.0")
    return median(gains["classic hard"]) >= 1.5 and median(rates["classic easy"]) >= 1.5e6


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
    sys.exit(not all([beside_release(), beside_peer()]))
