"""What servers that share a table must agree on besides the table: who is at it, and whose timer runs."""

import json
from collections.abc import Collection, Mapping, Sequence
from contextlib import suppress
from typing import Any, NamedTuple

from cinquillo.protocol.state import Notice
from cinquillo.service.ports.peers import News
from cinquillo.service.ports.tables import Write
from cinquillo.service.stored import UNREADABLE, compact
from cinquillo.table.events import Asked
from cinquillo.table.presence import Presence
from cinquillo.table.table import Table
from cinquillo.table.timers import next_due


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
    """See `probes.Counts`."""
    doings: Mapping[str, Any] = {}
    """All of a `Presence` but its visitors: phrases, requests for a seat, who is idle and so on."""

    @property
    def runner(self) -> str | None:
        return next(iter(self.servers), None)

    @property
    def text(self) -> str:
        return compact(self._asdict())

    def elsewhere(self, me: str) -> frozenset[str]:
        """The devices of every other server."""
        return frozenset().union(*(devices for name, devices in self.servers.items() if name != me))

    def without(self, gone: Collection[str]) -> "Company":
        return self._replace(servers={name: had for name, had in self.servers.items() if name not in gone})

    def listing(self, server: str, devices: Sequence[str] | None) -> "Company":
        """None takes it off the list. One that is on it keeps its place."""
        if devices is None:
            return self.without([server])
        return self._replace(servers={**self.servers, server: devices})

    def seeing(self, table: Table, presence: Presence, *, changed: bool, server_died: bool) -> "Company":
        """In line with these two. The revision rises only if a page has something new to show."""
        due, here, doings = next_due(table, presence), repr(presence.roll(table)), _doings_of(presence)
        # When someone last acted is not shown.
        did_more = bool(self.servers) and {**doings, "acted": 0} != {**self.doings, "acted": 0}
        # People who have lost their server get their whole time again.
        restarts = repr(due) != self.due or bool(server_died and due and due.kind != "bot")
        # In twos: the one between is for a server's own trouble in storing a move.
        revision = max(self.revision + 2, int(presence.now * 1_000_000))
        company = self._replace(
            revision=revision if changed or here != self.here or did_more or restarts else self.revision,
            born=self.born or revision,
            here=here,
            due=repr(due),
            began=presence.now if restarts else self.began,
            doings=doings,
        )
        return company if self.servers else company._replace(probes={}, doings={})  # nobody is left to see


def read_company(text: str | None) -> Company:
    with suppress(*UNREADABLE):  # and then it is as after a restart
        stored = json.loads(text or "{}")
        return Company(**{name: stored[name] for name in Company._fields if name in stored})
    return Company()


def news_of(write: Write) -> News:
    """Anyone who can connect to the database can listen, so it gives away no card that is not played."""
    # A seed or a challenger's moves would tell what is to come, as would a deal.
    foretells = write.row and not all(f'"{name}":null' in write.row.seating for name in ("seed", "attempt"))
    if foretells or any(step.kind != "move" for step in write.steps):
        return News(write.version, None)
    return News(write.version, write.company, write.steps, write.row)


def _doings_of(presence: Presence) -> dict[str, Any]:
    """As it comes back from JSON, so that the two compare equal."""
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
