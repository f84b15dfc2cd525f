"""Days by the player's own calendar."""

from collections.abc import Iterable
from datetime import UTC, date, datetime, timedelta

from cinquillo.protocol.errors import Refusal
from cinquillo.table.daily_picks import FIRST_DAY

ONE_DAY = timedelta(1)
# Time zones run from 12 hours behind UTC to 14 ahead. One more allows for a clock that is a little out.
BEHIND, AHEAD = timedelta(hours=13), timedelta(hours=15)


def read_day(text: str) -> date:
    try:
        return date.fromisoformat(text)
    except ValueError:
        raise Refusal("no_such_day") from None


def own_today(claimed: str | None, now: float) -> date:
    """The date that a client says it is, or else this machine's."""
    if claimed is None:
        return date.fromtimestamp(now)
    today, moment = read_day(claimed), datetime.fromtimestamp(now, UTC)
    if not (moment - BEHIND).date() <= today <= latest_today(now):
        raise Refusal("wrong_date")
    return today


def latest_today(now: float) -> date:
    """Anywhere on earth."""
    return (datetime.fromtimestamp(now, UTC) + AHEAD).date()


def day_to_play(asked: str | None, today: date) -> date:
    day = today if asked is None else read_day(asked)
    if not min(FIRST_DAY, today) <= day <= today:
        raise Refusal("no_such_day")
    return day


def runs(days: Iterable[date]) -> list[int]:
    """The length of each unbroken run, the latest last."""
    lengths, before = [0], None
    for day in sorted(days):
        if before and day - before != ONE_DAY:
            lengths.append(0)
        lengths[-1] += 1
        before = day
    return lengths
