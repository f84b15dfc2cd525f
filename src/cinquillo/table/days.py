"""Dates for the deal of the day, which changes at midnight in the player's own time zone."""

from collections.abc import Iterable
from datetime import UTC, date, datetime, timedelta

from cinquillo.protocol.errors import Refusal
from cinquillo.table.daily_picks import FIRST_DAY

ONE_DAY = timedelta(1)
# Time zones run from 12 hours behind UTC to 14 ahead. An extra hour allows for a clock that is a little out.
BEHIND, AHEAD = timedelta(hours=13), timedelta(hours=15)


def read_day(text: str) -> date:
    try:
        return date.fromisoformat(text)
    except ValueError:
        raise Refusal("no_such_day") from None


def own_today(claimed: str | None, now: float) -> date:
    """The client's date, provided it is today somewhere on earth. If it gave none, this machine's date."""
    if claimed is None:
        return date.fromtimestamp(now)
    if (today := read_day(claimed)) not in todays(now):
        raise Refusal("wrong_date")
    return today


def latest_today(now: float) -> date:
    """The latest date that is today anywhere on earth."""
    return (datetime.fromtimestamp(now, UTC) + AHEAD).date()


def todays(now: float) -> list[date]:
    """The two or three dates that are today's somewhere on earth, the earliest first."""
    earliest = (datetime.fromtimestamp(now, UTC) - BEHIND).date()
    return [earliest + n * ONE_DAY for n in range((latest_today(now) - earliest).days + 1)]


def day_to_play(asked: str | None, today: date) -> date:
    day = today if asked is None else read_day(asked)
    if not min(FIRST_DAY, today) <= day <= today:
        raise Refusal("no_such_day")
    return day


def runs(days: Iterable[date]) -> dict[date, int]:
    """For each day, earliest first, the length of the unbroken run of days that ends on it."""
    lengths: dict[date, int] = {}
    for day in sorted(days):
        lengths[day] = lengths.get(day - ONE_DAY, 0) + 1
    return lengths
