"""Checks the deals of the days ahead, without the test that chose them. Exits with 1 on a miss.

python -m benchmarks.daily [--days 366] [--json]

Every way to play each deal is tried, against the moves that a table's rivals make.
"""

import argparse
import json
import sys
from datetime import date, timedelta
from fractions import Fraction
from random import Random
from statistics import median
from typing import NamedTuple

from cinquillo.protocol.requests import NewTable
from cinquillo.table import opening, play
from cinquillo.table.daily_deal import deal_of
from cinquillo.table.table import Table

CHOICES = 3
MOST_BY_LOT = Fraction(1, 2)


class Found(NamedTuple):
    by_lot: Fraction
    choices: int
    """The fewest, on any way to win, at which some other card would have thrown the win away."""


def explore(table: Table, seat: int, known: dict[object, Found]) -> Found:
    while (mover := table.to_move()) and not mover.is_person:
        table = play.play_move(table, play.quick_move(table, Random(0))).table
    round = table.current_match().round
    if round.is_over:
        return Found(Fraction(seat in round.winners), 0)
    if (position := (round.hands, len(round.history))) not in known:
        after = [explore(play.play_move(table, move).table, seat, known) for move in round.legal_moves()]
        alive = [each.choices for each in after if each.by_lot]
        known[position] = Found(
            sum((each.by_lot for each in after), Fraction()) / len(after),
            min(alive) + (len(alive) < len(after)) if alive else 0,
        )
    return known[position]


def check(day: date) -> Found:
    table = opening.daily_table(day, deal_of(day), "device", NewTable(), Random(0)).table
    return explore(table, table.seat_of(table.people[0]), {})


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--days", type=int, default=366)
    parser.add_argument("--json", action="store_true")
    args = parser.parse_args()
    found = {day: check(day) for day in (date.today() + timedelta(n) for n in range(args.days))}
    chances, choices = zip(*found.values(), strict=True)
    missed = [
        str(day) for day, it in found.items() if not 0 < it.by_lot < MOST_BY_LOT or it.choices < CHOICES
    ]
    figures = {
        "days": args.days,
        "can_be_won": sum(map(bool, chances)),
        "choices_that_matter": {"least": min(choices), "median": median(choices), "most": max(choices)},
        "won_by_lot": {
            name: round(float(of(chances)), 3)
            for name, of in (("least", min), ("median", median), ("most", max))
        },
        "missed": missed,
    }
    lines = (f"{name.replace('_', ' ')}: {value}" for name, value in figures.items())
    print(json.dumps(figures, indent=2) if args.json else "\n".join(lines))
    sys.exit(bool(missed))


if __name__ == "__main__":
    main()
