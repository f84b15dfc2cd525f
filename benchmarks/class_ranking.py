"""`cinquillo rank` as a teacher would run it: its time on a class with broken bots, and its intervals' cover.

python -m benchmarks.class_ranking time
python -m benchmarks.class_ranking cover --classes 20
"""

import argparse
import json
import resource
import subprocess
import time
from pathlib import Path
from tempfile import TemporaryDirectory

from cinquillo import Rules
from cinquillo.arena.run import run_arena
from cinquillo.arena.tally import Estimate
from drivers.process import COMMAND

STUDENTS = 30
EQUALS_ROUNDS = 200
FIRST = "return view.legal_moves[0]"
BROKEN = {
    "syntax": ("", "return ("),
    "import_raises": ("import no_such_library", FIRST),
    "import_hangs": ("time.sleep(9999)", FIRST),
    "import_exits": ("sys.exit()", FIRST),
    "illegal": ("", "return view.hand[0]"),
    "raises": ("", f"1 / (len(view.hand) - 1); {FIRST}"),
    "loops": ("", "while True: time.sleep(0.01)"),
    "exits": ("", "os._exit(0)"),
    "segfault": ("import ctypes", "ctypes.string_at(0)"),
    "floods": ("", "while True: print(view)"),
}


def write_bot(path: Path, before: str, body: str) -> None:
    path.parent.mkdir(exist_ok=True)
    lines = ["import os, random, sys, time", before, "class Bot:", "    def choose(self, view):"]
    path.write_text("\n".join([*lines, f"        {body}\n"]))


def write_student(folder: Path, number: int, care: float) -> None:
    """With this chance it plays in its longest suit, and otherwise by a lot of its own."""
    before = f"lot = random.Random(random.random() + {number})"
    longest = "max(view.legal_moves, key=lambda move: sum(card[-1] == move[-1] for card in view.hand))"
    body = f"return {longest} if lot.random() < {care} else lot.choice(view.legal_moves)"
    write_bot(folder / f"student{number:02}" / "bot.py", before, body)


def time_a_class(folder: Path) -> None:
    for number in range(STUDENTS):
        write_student(folder, number, number / (STUDENTS - 1))
    for name, (before, body) in BROKEN.items():
        write_bot(folder / f"{name}.py", before, body)
    (folder / "no_class.py").write_text("def choose(view): ...\n")
    began = time.monotonic()
    subprocess.run([*COMMAND, "rank", folder, "easy", "normal", "--seed", "1"], check=True)
    used = resource.getrusage(resource.RUSAGE_CHILDREN)
    print(f"{time.monotonic() - began:.0f} s, and {used.ru_utime + used.ru_stime:.0f} s of processor time")


def easy_share(rounds: int, seed: int) -> Estimate:
    line_up = ["easy", "hard", "hard", "hard"]
    return run_arena(Rules.preset(), line_up, rounds=rounds, seed=seed, jobs=1).bot("easy").win_share


def cover(folder: Path, classes: int) -> None:
    """Bots that play by lot are all as good as `easy`. The kernel tries the same interval far more often."""
    truth = easy_share(2_000_000, 0).mean
    for rounds in (EQUALS_ROUNDS, 2000):
        shares = [easy_share(rounds, seed) for seed in range(1, 2001)]
        covered = sum(abs(share.mean - truth) <= share.half_width for share in shares)
        print(f"In the kernel, {covered / len(shares):.1%} of {len(shares)} runs of {rounds} rounds cover")
    for number in range(STUDENTS):
        write_student(folder, number, 0)
    rows = []
    for seed in range(1, classes + 1):
        line = [*COMMAND, "rank", folder, "--rounds", str(EQUALS_ROUNDS), "--seed", str(seed), "--json"]
        rows += json.loads(subprocess.check_output(line))["ranked"]
    covered = sum(abs(row["win_share"] - truth) <= row["win_share_half_width"] for row in rows)
    open_places = sum((row["best_place"], row["worst_place"]) == (1, STUDENTS) for row in rows)
    print(f"Of {len(rows)} equals, {covered} cover the true {truth:.2%}; {open_places} could have any place")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("measure", choices=["time", "cover"])
    parser.add_argument("--classes", type=int, default=4)
    options = parser.parse_args()
    with TemporaryDirectory() as name:
        if options.measure == "time":
            time_a_class(Path(name))
        else:
            cover(Path(name), options.classes)
