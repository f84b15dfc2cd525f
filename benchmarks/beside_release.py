"""The server beside release 1.1, in one run: its launch, and many tables at once. Linux only.

    python -m benchmarks.beside_release [--tables 1000] [--seconds 30] [--launches 10]

The load is that of benchmarks/load.py. Two servers under it at once would starve each other on two cores, so
they take turns: ours, the release twice, then ours. A steady drift in the machine's speed then cancels out.
Exits with 1 if a move is lost or refused, or a target is missed.
"""

import argparse
import sys
import tempfile
import time
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path
from statistics import mean, median

import httpx

from benchmarks.load import P99_MS, measure
from benchmarks.release import RELEASE_1_1, environment, released
from drivers.process import Process

PROCESSOR_RATIO, LAUNCH_RATIO = 1.1, 1.25
OURS, THEIRS = "ours", "release 1.1"

Sides = dict[str, dict[str, str]]
"""The environment in which `python -m cinquillo` runs each version."""


def launch_seconds(folder: Path, env: dict[str, str]) -> float:
    with httpx.Client(trust_env=False) as http:
        start = time.perf_counter()
        with Process(folder, env=env) as server:
            http.get(server.url).raise_for_status()
            return time.perf_counter() - start


def launches(sides: Sides, count: int) -> dict[str, float]:
    """Each side's median, until the page is served. Every other launch creates the database."""
    with tempfile.TemporaryDirectory() as folder:
        turns = [
            {name: launch_seconds(Path(folder, f"{name} {n // 2}"), env) for name, env in sides.items()}
            for n in range(count)
        ]
    return {name: median(turn[name] for turn in turns) for name in sides}


def loads(sides: Sides, tables: int, seconds: float) -> dict[str, list[dict[str, float]]]:
    options = argparse.Namespace(tables=tables, seconds=seconds, stored=0, together=False, experts=False)
    reports: dict[str, list[dict[str, float]]] = {OURS: [], THEIRS: []}
    for name in (OURS, THEIRS, THEIRS, OURS):
        with ProcessPoolExecutor(1) as clients:  # so that no turn inherits the last one's sockets or memory
            reports[name].append(report := clients.submit(measure, options, sides[name]).result())
        print(f"{name:14}" + ", ".join(f"{key} {value}" for key, value in report.items()), flush=True)
    return reports


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--tables", type=int, default=1000)
    parser.add_argument("--seconds", type=float, default=30)
    parser.add_argument("--launches", type=int, default=10)
    options = parser.parse_args()
    with released(RELEASE_1_1) as theirs:
        sides = {OURS: environment(), THEIRS: theirs}
        launch = launches(sides, options.launches)
        for name, seconds in launch.items():
            print(f"{name:14}launch {seconds:.2f} s", flush=True)
        load = loads(sides, options.tables, options.seconds)
    processor = {name: mean(turn["processor_ms"] for turn in turns) for name, turns in load.items()}
    # A failure on either side would make the comparison meaningless.
    faults = sum(turn["lost_moves"] + turn["failures"] for turns in load.values() for turn in turns)
    results = [
        (
            f"p99 at {options.tables} tables, worse turn, ms",
            max(turn["p99_ms"] for turn in load[OURS]),
            P99_MS,
        ),
        ("processor a move, times the release's", processor[OURS] / processor[THEIRS], PROCESSOR_RATIO),
        ("launch, times the release's", launch[OURS] / launch[THEIRS], LAUNCH_RATIO),
        ("moves lost or refused", faults, 0),
    ]
    for name, value, target in results:
        print(f"{name:40}{value:8.2f}  (at most {target})")
    sys.exit(any(value > target for _, value, target in results))


if __name__ == "__main__":
    main()
