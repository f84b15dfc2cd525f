"""That `hard` beats `easy` under each house rule.

    python -m benchmarks.house [--rounds N] [--matches N] [--seed N] [--json]

Exits with 1 if it does not. Rules that act between rounds are measured over whole matches.
"""

import argparse
import json
import sys
from collections.abc import Iterator
from math import sqrt
from random import Random
from statistics import fmean, stdev
from typing import Any

from benchmarks.levels import Row, duel, margin
from cinquillo import Match, Rules
from cinquillo.bots import make_bot

BY_ROUND: tuple[tuple[str, dict[str, Any]], ...] = (
    ("classic", {"opening": "any"}),
    ("classic", {"opening": "5c"}),
    ("classic", {"bonus": 0}),
    ("classic", {"bonus": 20}),
    ("classic", {"pass_fee": 2}),
    ("penalty", {"pass_fee": 3}),
    ("pujas", {"pass_fee": 2, "hand_size": 7}),
    ("fantan", {"ante": 5, "pass_fee": 0}),
    ("fantan", {"ante": 0, "pass_fee": 10}),
    ("classic", {"hand_size": 5}),
    ("parejas", {"hand_size": 8}),
    ("penalty", {"hand_size": 7}),
    ("classic", {"scoring": "places"}),
    ("classic", {"deck": "numbers40"}),
)
BY_MATCH: tuple[tuple[str, dict[str, Any]], ...] = (
    ("classic", {"opening": "any", "winner_starts": True}),
    ("classic", {"rounds": 4}),
    ("penalty", {"rounds": 4}),
)


def hard_wins(rules: Rules, seat: int, seed: int) -> float:
    bots = [make_bot("hard" if each == seat else "easy", seed + each) for each in range(rules.players)]
    match = Match.new(rules, seed)
    while not match.is_over:
        if match.round.is_over:
            match = match.next_round()
        turn, moves = match.round.turn, match.round.legal_moves()
        match = match.play(moves[0] if len(moves) == 1 else bots[turn].choose(match.view(turn)))
    return (seat in match.winners) / len(match.winners)


def match_lead(rules: Rules, matches: int, seed: int) -> Row:
    """The percentage of matches that `hard` wins, less an even share. Each seed is played from every seat."""
    random, seats = Random(f"{seed}/{rules!r}"), range(rules.players)
    seeds = [random.getrandbits(32) for _ in range(max(2, matches // rules.players))]
    leads = [
        100 * (fmean(hard_wins(rules, seat, each) for seat in seats) - 1 / rules.players) for each in seeds
    ]
    return {"mean": fmean(leads), "interval": 1.96 * stdev(leads) / sqrt(len(leads))}


def leads(rounds: int, matches: int, seed: int) -> Iterator[Row]:
    for game, house in BY_ROUND:
        rules = Rules.preset(game, **house)
        yield {"rules": repr(rules), "unit": "a round", **duel(rules, "hard", "easy", margin, rounds, seed)}
    for game, house in BY_MATCH:
        rules = Rules.preset(game, **house)
        yield {"rules": repr(rules), "unit": "% of matches", **match_lead(rules, matches, seed)}


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--rounds", type=int, default=4000, help="for each figure (default: %(default)s)")
    parser.add_argument("--matches", type=int, default=1000, help="likewise (default: %(default)s)")
    parser.add_argument("--seed", type=int, default=2026, help="(default: %(default)s)")
    parser.add_argument("--json", action="store_true", help="print one JSON object instead of a table")
    args = parser.parse_args()
    rows = []
    for row in leads(args.rounds, args.matches, args.seed):
        rows.append(row)
        if not args.json:
            print("{rules:72} {mean:6.2f} ± {interval:.2f} {unit}".format(**row), flush=True)
    missed = [f"hard does not beat easy in {row['rules']}" for row in rows if row["mean"] <= row["interval"]]
    if args.json:
        print(json.dumps({"leads": rows, "missed": missed}, indent=2))
    else:
        print("", *([f"Missed: {target}" for target in missed] or ["hard leads under each."]), sep="\n")
    return 1 if missed else 0


if __name__ == "__main__":
    sys.exit(main())
