"""What servers that share a table must agree on besides the table: who is at it, and whose timer runs."""

import json
from collections.abc import Mapping, Sequence
from contextlib import suppress
from typing import Any, NamedTuple

from cinquillo.protocol.state import Notice
from cinquillo.service.ports import News, Write
from cinquillo.service.rows import UNREADABLE, compact
from cinquillo.table.events import Asked
from cinquillo.table.presence import Presence


class Company(NamedTuple):
    """It is stored with the table's version. None of it need outlast the servers that it names."""

    revision: int = 0
    born: int = 0
    """Its first revision, which tells a table from an earlier one with the same id."""
    servers: Mapping[str, Sequence[str]] = {}
    """Those with a visitor, and their devices that sit or ask to. The first runs the bots and timers."""
    here: str = ""
    due: str = ""
    """Who was shown as present, and what was to happen next: to notice when time changes either."""
    began: float = 0
    """When that became due."""
    probes: Mapping[str, Sequence[int]] = {}
    """By device, how often its pages have been asked if they are on screen, and the last time one was."""
    doings: Mapping[str, Any] = {}

    @property
    def runner(self) -> str | None:
        return next(iter(self.servers), None)

    @property
    def text(self) -> str:
        return compact(self._asdict())


def read_company(text: str | None) -> Company:
    with suppress(*UNREADABLE):  # and then it is as after a restart
        stored = json.loads(text or "{}")
        return Company(**{name: stored[name] for name in Company._fields if name in stored})
    return Company()


def news_of(write: Write) -> News:
    """Anyone who can connect to the database can listen, so it gives away no card that is not played."""
    foretells = write.row and not all(f'"{name}":null' in write.row.seating for name in ("seed", "attempt"))
    if foretells or any(step.kind != "move" for step in write.steps):
        return News(write.version, None)
    return News(write.version, write.company, write.steps, write.row)


def doings_of(presence: Presence) -> dict[str, Any]:
    """All of a presence but its visitors, as it comes back from JSON."""
    return {
        "since": presence.since,
        "acted": [[*pair] for pair in presence.acted.items()],
        "idle": sorted(presence.idle),
        "slow_host": presence.slow_host,
        "notices": [vars(notice) for notice in presence.notices],
        "asks": [vars(ask) for ask in presence.asks.values()],
        "asks_made": presence.asks_made,
        "answers": dict(presence.answers),
        "skipping": presence.skipping,
    }


def with_doings(presence: Presence, doings: Mapping[str, Any]) -> Presence:
    with suppress(*UNREADABLE):
        return presence._replace(
            since=doings["since"],
            acted=dict(doings["acted"]),
            idle=frozenset(doings["idle"]),
            slow_host=doings["slow_host"],
            notices=tuple(Notice(**notice) for notice in doings["notices"]),
            asks={ask["device"]: Asked(**ask) for ask in doings["asks"]},
            asks_made=doings["asks_made"],
            answers=doings["answers"],
            skipping=doings["skipping"],
        )
    return presence
