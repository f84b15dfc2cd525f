"""A hundred `kill -9`s at random moments under load. Exits with 1 if a move is lost or a deal changes.

python -m benchmarks.faults
"""

import sys
import tempfile
from pathlib import Path

from drivers.crashes import kill_under_load

KILLS = 100
TABLES = 12


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        moves, faults = kill_under_load(Path(folder), KILLS, TABLES)
    print(f"{KILLS} kills, {moves} moves acknowledged, {len(faults)} faults", *faults, sep="\n")
    sys.exit(bool(faults))


if __name__ == "__main__":
    main()
