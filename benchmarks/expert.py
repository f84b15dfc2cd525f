"""How strong the expert is over whole matches, and beside release 1.0's on the same deals.

    python -m benchmarks.expert [--jobs N] [--scale 0.1] [--only TEXT]

It takes about three hours of one core, and exits with 1 if a target is missed.
"""

import argparse
import json
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from math import sqrt
from pathlib import Path
from statistics import stdev
from typing import NamedTuple

from benchmarks.release import RELEASE_1_0, environment, released
from cinquillo.game.presets import PRESETS

FIRST_SEED = 80_000_000  # never used in tuning
MOST_MILLISECONDS = 15
PROBE = Path(__file__).with_name("probes") / "matches.py"

Sums = list[dict[str, float]]
"""By seed, as the probe prints them."""


class Trial(NamedTuple):
    name: str
    rounds: int
    game: str = "classic"
    players: int = 4
    rivals: str = "hard"
    share: float = 0
    """The least share of rounds to win. Without one, it must be no worse than release 1.0."""


TRIALS = [
    *(Trial(f"game: {game}", 1600, game) for game in list(PRESETS)[1:]),
    Trial("game: classic", 4000),
    Trial("game: classic for two", 1600, players=2),
    Trial("stranger", 4000, rivals="stranger"),
    Trial("against hard", 52_000, share=0.292),
    Trial("against easy", 52_000, rivals="easy", share=0.46),
]


def played(trial: Trial, level: str, seeds: range, source: dict[str, str], jobs: int) -> Sums:
    def part(job: int) -> Sums:
        first, end = (seeds.start + len(seeds) * each // jobs for each in (job, job + 1))
        task = json.dumps([trial.game, trial.players, level, trial.rivals, first, end - 1])
        return json.loads(subprocess.check_output([sys.executable, PROBE, task], env=source))

    with ThreadPoolExecutor(jobs) as pool:
        return [sums for found in pool.map(part, range(jobs)) for sums in found]


def ratio(sums: Sums, of: str, per: str = "rounds") -> tuple[float, list[float]]:
    """And each seed's part in its error. A seed's matches share their deals, so it counts as one sample."""
    total = sum(seed[per] for seed in sums)
    mean = sum(seed[of] for seed in sums) / total
    return mean, [(seed[of] - mean * seed[per]) / total for seed in sums]


def interval(errors: list[float]) -> float:
    """Half of the 95% one. The first factor is close to Student's t."""
    return (1.96 + 2.5 / (len(errors) - 1)) * stdev(errors) * sqrt(len(errors))


def figure(sums: Sums, of: str, per: str = "rounds") -> tuple[float, float]:
    mean, errors = ratio(sums, of, per)
    return mean, interval(errors)


def gain(sums: Sums, before: Sums, of: str) -> tuple[float, float]:
    (mean, errors), (old, old_errors) = ratio(sums, of), ratio(before, of)
    return mean - old, interval([new - old for new, old in zip(errors, old_errors, strict=True)])


def measure(trial: Trial, release: dict[str, str], scale: float, jobs: int) -> bool:
    now = environment()
    rounds_a_seed = sum(seed["rounds"] for seed in played(trial, "hard", range(10), now, 1)) / 10
    seeds = range(FIRST_SEED, FIRST_SEED + max(2, round(scale * trial.rounds / rounds_a_seed)))
    sums = played(trial, "expert", seeds, now, jobs)
    milliseconds = 1000 * ratio(sums, "seconds", "choices")[0]
    shares = {"wins": figure(sums, "wins"), "matches": figure(sums, "matches_won", "matches")}
    leads = {"lead": figure(sums, "lead")}
    met = shares["wins"][0] >= trial.share and milliseconds <= MOST_MILLISECONDS
    if not trial.share:
        before = played(trial, "expert", seeds, release, jobs)
        shares["wins over 1.0"], leads["lead over 1.0"] = (gain(sums, before, of) for of in ("wins", "lead"))
        met &= sum(shares["wins over 1.0"]) >= 0 and sum(leads["lead over 1.0"]) >= 0
    print(
        f"{trial.name:22}{sum(seed['rounds'] for seed in sums):6.0f} rounds {milliseconds:4.1f} ms",
        *(f" {name} {100 * mean:.2f} ± {100 * half:.2f}%" for name, (mean, half) in shares.items()),
        *(f" {name} {mean:.2f} ± {half:.2f}" for name, (mean, half) in leads.items()),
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
    with released(RELEASE_1_0) as release:
        chosen = [trial for trial in TRIALS if options.only in trial.name]
        results = [measure(trial, release, options.scale, options.jobs) for trial in chosen]
    sys.exit(not all(results))


if __name__ == "__main__":
    main()
