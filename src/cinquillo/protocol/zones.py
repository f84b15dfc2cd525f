"""Time zones, by their IANA names.

`zoneinfo` is imported only when a zone is needed, to keep it out of the app's launch.
"""

from datetime import UTC, datetime
from functools import cache
from typing import Annotated

from cinquillo.protocol.errors import Refusal
from cinquillo.protocol.fields import Limit

Zone = Annotated[str, Limit(pattern="^[A-Za-z0-9_+/-]{1,64}$")]
"""A time zone's IANA name, such as Europe/Madrid."""


def checked_zone(zone: str | None) -> str | None:
    if zone is not None and zone not in _known_zones():
        raise Refusal("no_such_zone", zone=zone)
    return zone


def local_time(moment_ms: int, zone: str | None) -> datetime:
    """A moment as the clocks of a zone show it, to the second. With no zone, it is in UTC."""
    from zoneinfo import ZoneInfo

    return datetime.fromtimestamp(moment_ms // 1000, ZoneInfo(zone) if zone else UTC)


@cache
def _known_zones() -> set[str]:
    from zoneinfo import available_timezones

    # Some systems list their own setting as a zone, which would mean something else on another machine.
    return available_timezones() - {"localtime"}
