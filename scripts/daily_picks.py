"""Picks the daily deals up to a date in advance, so that no phone has to. Existing picks are kept."""

import argparse
import textwrap
from datetime import date, timedelta
from pathlib import Path

from cinquillo.table import daily_picks
from cinquillo.table.daily_deal import pick

TEXT = '''"""Each day's first candidate that is fit. Written by `python -m scripts.daily_picks`."""

from datetime import date

FIRST_DAY = date({first.year}, {first.month}, {first.day})
PICKS = """
{picks}
""".split()  # noqa: SIM905
'''


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("until", type=date.fromisoformat, help="the last day, such as 2035-12-31")
    until, first, picks = parser.parse_args().until, daily_picks.FIRST_DAY, list(daily_picks.PICKS)
    while (day := first + timedelta(len(picks))) <= until:
        picks.append(str(pick(day)))
    text = TEXT.format(first=first, picks=textwrap.fill(" ".join(picks), 110))
    Path(daily_picks.__file__).write_text(text, "utf-8")


if __name__ == "__main__":
    main()
