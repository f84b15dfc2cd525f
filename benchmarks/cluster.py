"""Three servers behind nginx, under play, through every kind of fault. Linux only.

    python -m benchmarks.cluster [--kills 1000] [--others 10] [--tables 6]

Exits with 1 if a move is lost or doubled, clients see two orders, or a table waits 5 s after a kill.
"""

import argparse
import sys
import tempfile
from pathlib import Path
from random import Random
from statistics import median

from drivers.cluster import under_faults
from drivers.postgres import running_postgres

MOST_SECONDS = 5


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--kills", type=int, default=1000)
    parser.add_argument(
        "--others", type=int, default=10, help="pauses, rolling restarts and database restarts"
    )
    parser.add_argument("--tables", type=int, default=6)
    asked = parser.parse_args()
    faults = ["kill"] * asked.kills + ["pause", "rolling", "database"] * asked.others
    Random(0).shuffle(faults)
    with tempfile.TemporaryDirectory() as folder, running_postgres() as postgres:
        try:
            moves, wrong, waits = under_faults(Path(folder), postgres, faults, asked.tables)
        finally:
            log = Path(folder, "servers.log").read_text()
            print(log[log.index("Traceback") :][:3000] if "Traceback" in log else "", end="")
    for fault, seconds in sorted(waits.items()):
        wait = f"{median(seconds):.1f} s, at worst {max(seconds):.1f}"
        print(f"{fault:9}{len(seconds):5} times; all moved after {wait}")
    print(f"{moves} moves acknowledged, {len(wrong)} faults", *wrong[:20], sep="\n")
    return bool(wrong) or max(waits["kill"], default=0) >= MOST_SECONDS


if __name__ == "__main__":
    sys.exit(main())
