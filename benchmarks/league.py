"""How often the better of two players finishes ahead in the league. Exits with 1 on a miss.

python -m benchmarks.league [--months 100] [--json]

Each bot plays the player's seat against the day's rivals, and is scored by the league's rule. `hard`
wins every
deal of the day, since they are chosen so. The target is therefore taken on deals that were not chosen.
"""

import argparse
import json
import sys
from collections.abc import Callable
from datetime import date, timedelta
from random import Random

from cinquillo import Round
from cinquillo.bots import make_bot
from cinquillo.groups.league import month_points, points
from cinquillo.protocol.daily import FirstTry
from cinquillo.table.daily_deal import SEAT, after_replies, candidate, cards_played, deal_of
from cinquillo.table.daily_picks import FIRST_DAY, PICKS

DAYS = 30
MISSED = 5
TARGET = 0.75
"""The least share of months in which `hard` must finish ahead of `normal`."""
DEALS: dict[str, Callable[[date], Round]] = {
    "any deals": lambda day: candidate(day, day.toordinal()),
    "deals of the day": deal_of,
}


def score(level: str, day: date, round: Round, random: Random) -> int:
    bot = make_bot(level, seed=random.getrandbits(32))
    while not (round := after_replies(day, round)).is_over:
        round = round.play(bot.choose(round.view(SEAT)))
    return points(FirstTry(str(day), cards_played(round)))


def share_ahead(ours: list[int], theirs: list[int], days: int, missed: int = 0) -> float:
    """Over each stretch of so many days, of which we miss the first `missed`. A tie counts as half."""
    starts = range(0, len(ours) - days + 1, days)
    leads = [
        month_points(ours[at + missed : at + days]) - month_points(theirs[at : at + days]) for at in starts
    ]
    return round(sum((lead > 0) + (lead == 0) / 2 for lead in leads) / len(leads), 3)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--months", type=int, default=100)
    parser.add_argument("--json", action="store_true")
    args = parser.parse_args()
    random, figures = Random(0), {}
    for name, deal in DEALS.items():
        # Searching for the deal of a day that is not shipped takes seconds.
        months = args.months if name == "any deals" else min(args.months, len(PICKS) // DAYS)
        days = [FIRST_DAY + timedelta(n) for n in range(months * DAYS)]
        easy, normal, hard, twin = (
            [score(level, day, deal(day), random) for day in days]
            for level in ("easy", "normal", "hard", "normal")
        )
        figures[name] = {
            "months": months,
            "hard ahead of normal after a day": share_ahead(hard, normal, 1),
            "after a week": share_ahead(hard, normal, 7),
            "after a month": share_ahead(hard, normal, DAYS),
            f"after a month with {MISSED} days missed": share_ahead(hard, normal, DAYS, MISSED),
            "normal ahead of easy after a month": share_ahead(normal, easy, DAYS),
            f"normal with {MISSED} days missed ahead of normal": share_ahead(twin, normal, DAYS, MISSED),
        }
    lines = (f"{name}, {what}: {value}" for name, some in figures.items() for what, value in some.items())
    print(json.dumps(figures, indent=2) if args.json else "\n".join(lines))
    sys.exit(figures["any deals"]["after a month"] < TARGET)


if __name__ == "__main__":
    main()
