"""What need not survive a restart: who is at a table, what they say and who asks to sit."""

import time
from collections import deque
from dataclasses import dataclass, field
from itertools import count
from typing import Any

from cinquillo.protocol.errors import Refusal
from cinquillo.table.player import Player
from cinquillo.table.table import Table

MAX_ASKS = 8


@dataclass(frozen=True)
class Timing:
    """In seconds."""

    away: float = 10
    """Without a connection, until someone counts as gone."""
    heartbeat: float = 10
    """Between pings, and the longest poll: well under the minute at which proxies cut quiet connections."""
    probe: float = 3
    """For a page to show that someone is looking at it."""
    next_round: float = 20
    """From the first person ready until the deal goes ahead without the rest."""
    idle: float = 90
    """On one turn, until a host who may have walked off stops being host."""
    retry: float = 2
    between_phrases: float = 1


@dataclass(frozen=True)
class SeatAsk:
    id: int
    player: int
    name: str
    avatar: str


@dataclass
class Visitor:
    connections: int = 0
    heard: float = float("-inf")
    seen_looking: float = float("-inf")
    spoke: float = float("-inf")


@dataclass
class Room:
    timing: Timing
    opened: float = field(default_factory=time.monotonic)
    visitors: dict[str, Visitor] = field(default_factory=dict)
    notices: deque[dict[str, Any]] = field(default_factory=lambda: deque(maxlen=4))
    asks: dict[str, SeatAsk] = field(default_factory=dict)
    idle: set[int] = field(default_factory=set)
    hurrying: bool = False
    """Everyone is out and asked to skip to the end."""
    trouble: str | None = None
    """Why the computer's move could not be stored."""
    _ask_ids: "count[int]" = field(default_factory=lambda: count(1))

    def hear(self, device: str, *, looking: bool) -> Visitor:
        visitor = self.visitors.setdefault(device, Visitor())
        visitor.heard = time.monotonic()
        if looking:
            visitor.seen_looking = visitor.heard
        return visitor

    def forget_the_gone(self) -> None:
        self.visitors = {
            device: visitor for device, visitor in self.visitors.items() if self._is_here(device)
        }
        self.asks = {device: ask for device, ask in self.asks.items() if device in self.visitors}

    def may_change(self) -> bool:
        """Whether time alone could change who counts as present."""
        return self._is_settling() or not all(visitor.connections for visitor in self.visitors.values())

    def _is_settling(self) -> bool:
        # Just after a restart, the first to reconnect must not outrank the rest.
        return time.monotonic() - self.opened < self.timing.away

    def _is_here(self, device: str) -> bool:
        visitor = self.visitors.get(device)
        return bool(visitor and (visitor.connections or time.monotonic() - visitor.heard < self.timing.away))

    def is_present(self, player: Player) -> bool:
        return any(map(self._is_here, player.devices))

    def looked_since(self, player: Player, moment: float) -> bool:
        return any(self.visitors.get(device, Visitor()).seen_looking >= moment for device in player.devices)

    def host(self, table: Table) -> Player | None:
        """The longest-seated person who is really there, so hosting passes on and comes back by itself."""
        settling = self._is_settling()

        def claim(person: Player) -> tuple[bool, bool, int]:
            return (
                not (settling or self.is_present(person)),
                person.covered or person.id in self.idle,
                person.id,
            )

        return min(table.people, key=claim, default=None)

    def announce(self, kind: str, player: Player, **more: str) -> None:
        # The clock orders notices across restarts, so a page shows each once.
        id = max(time.time_ns() // 1_000_000, self.notices[-1]["id"] + 1 if self.notices else 0)
        self.notices.append({"id": id, "kind": kind, "player": player.id, "name": player.name, **more})

    def say(self, device: str, player: Player, phrase: str) -> None:
        visitor = self.hear(device, looking=True)
        if visitor.heard - visitor.spoke < self.timing.between_phrases:
            raise Refusal("too_fast")
        visitor.spoke = visitor.heard
        self.announce("said", player, phrase=phrase)

    def ask(self, device: str, player: Player, name: str, avatar: str) -> None:
        if device not in self.asks and len(self.asks) >= MAX_ASKS:
            raise Refusal("too_fast")
        self.asks[device] = SeatAsk(next(self._ask_ids), player.id, name, avatar)

    def find_ask(self, id: int) -> tuple[str, SeatAsk]:
        for device, ask in self.asks.items():
            if ask.id == id:
                return device, ask
        raise Refusal("stale")
