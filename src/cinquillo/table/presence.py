"""What need not survive a restart: who is at a table at one moment, what they say and who asks to sit."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from types import MappingProxyType
from typing import Literal, NamedTuple

from cinquillo.protocol.state import Notice
from cinquillo.table.events import Acted, Announced, Asked, AskEnded, Event, SkipAsked, WentIdle
from cinquillo.table.play import only_bots_left
from cinquillo.table.player import Player
from cinquillo.table.table import Table

NOTICES_KEPT = 4
ANSWERS_KEPT = 16
NEVER = float("-inf")

Answer = Literal["refused", "taken"]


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
    """On one turn, until someone may have walked off; or in a lobby, until others may deal."""
    retry: float = 2
    between_phrases: float = 1


class Visitor(NamedTuple):
    connections: int = 0
    heard: float = NEVER
    looked: float = NEVER


class Presence(NamedTuple):
    timing: Timing
    since: float
    now: float
    visitors: Mapping[str, Visitor] = MappingProxyType({})
    """By device."""
    acted: Mapping[int, float] = MappingProxyType({})
    """By player, when they last gave a command."""
    idle: frozenset[int] = frozenset()
    slow_host: int | None = None
    """A host who has been idle in the lobby. They stay host, but anyone seated may deal."""
    notices: tuple[Notice, ...] = ()
    asks: Mapping[str, Asked] = MappingProxyType({})
    asks_made: int = 0
    answers: Mapping[str, Answer] = MappingProxyType({})
    skipping: bool = False
    """Everyone is out and asked to skip to the end."""
    elsewhere: frozenset[str] = frozenset()
    """Devices that other servers have."""

    def at(self, now: float) -> "Presence":
        """Later, without those who have been gone too long."""
        here = {d: v for d, v in self.visitors.items() if v.connections or now < v.heard + self.timing.away}
        asks = {d: ask for d, ask in self.asks.items() if d in here or d in self.elsewhere}
        return self._replace(now=now, visitors=here, asks=asks)

    def hearing(self, device: str, *, looking: bool, connections: int = 0) -> "Presence":
        had = self.visitors.get(device, Visitor())
        visitor = Visitor(had.connections + connections, self.now, self.now if looking else had.looked)
        return self._replace(visitors={**self.visitors, device: visitor})

    def next_change(self) -> float | None:
        """When time alone will change who counts as present."""
        starts = [v.heard for v in self.visitors.values() if not v.connections]
        starts += [self.since] * self._is_settling()
        return min(starts) + self.timing.away if starts else None

    def _is_settling(self) -> bool:
        # Just after a restart, the first to reconnect must not outrank the rest.
        return self.now < self.since + self.timing.away

    def has(self, player: Player) -> bool:
        return not (
            self.visitors.keys().isdisjoint(player.devices) and self.elsewhere.isdisjoint(player.devices)
        )

    def looked_since(self, player: Player, moment: float) -> bool:
        return any(self.visitors.get(device, Visitor()).looked >= moment for device in player.devices)

    def host(self, table: Table) -> Player | None:
        """The longest-seated person who is really there, so hosting passes on and comes back by itself."""
        settling = self._is_settling()
        # It is a device that hosts, so the role does not go round those who share one.
        attended = {d for p in table.people if not p.covered for d in p.devices}
        attended -= {d for p in table.people if p.id in self.idle for d in p.devices}
        return min(
            table.people,
            key=lambda p: (not (settling or self.has(p)), attended.isdisjoint(p.devices), p.id),
            default=None,
        )

    def roll(self, table: Table) -> tuple[list[bool], int | None, int]:
        """Who is present, who hosts and how many ask to sit: what can change for a page with no command."""
        host = self.host(table)
        return [self.has(person) for person in table.people], host.id if host else None, len(self.asks)

    def is_idle(self, player: Player) -> bool:
        return player.id in self.idle or player.id == self.slow_host

    def missing(self, table: Table) -> tuple[int, ...]:
        """The seats of the people who are away, or keeping the table waiting."""
        return tuple(table.seat_of(p) for p in table.people if not self.has(p) or self.is_idle(p))

    def after(self, table: Table, events: Iterable[Event]) -> "Presence":
        """`table` is as the events left it."""
        presence = self
        for event in events:
            presence = presence._after(table, event)
        if presence.skipping and not only_bots_left(table):
            presence = presence._replace(skipping=False)
        if presence.slow_host and table.match:
            presence = presence._replace(slow_host=None)
        # Nobody waits for an answer that cannot come.
        for device, ask in presence.asks.items():
            if bool(table.held_by(device)) != ask.same_device or not table.people:
                presence = presence._ending(device, None)
            elif ask.player is not None and all(player.id != ask.player for player in table.players):
                presence = presence._ending(device, "taken")
        return presence

    def _after(self, table: Table, event: Event) -> "Presence":
        match event:
            case Acted(device):
                mine = {player.id: self.now for player in table.held_by(device)}
                slow = None if self.slow_host in mine else self.slow_host
                return self._replace(
                    acted={**self.acted, **mine}, idle=self.idle.difference(mine), slow_host=slow
                )
            case Announced(kind, player, phrase):
                # The clock orders notices across restarts, so a page shows each once.
                id = max(int(1000 * self.now), self.notices[-1].id + 1 if self.notices else 0)
                notices = (*self.notices, Notice(id, kind, player.id, player.name, phrase))
                return self._replace(notices=notices[-NOTICES_KEPT:])
            case Asked():
                asks = {**self.asks, event.device: event}
                return self._ending(event.device, None)._replace(asks=asks, asks_made=event.id)
            case AskEnded(device, refused):
                return self._ending(device, "refused" if refused else None)
            case WentIdle(player) if not table.match:
                return self._replace(slow_host=player)
            case WentIdle(player):
                return self._replace(idle=self.idle | {player})
            case SkipAsked():
                return self._replace(skipping=True)
        return self

    def _ending(self, device: str, answer: Answer | None) -> "Presence":
        answers = [pair for pair in self.answers.items() if pair[0] != device][-ANSWERS_KEPT:]
        return self._replace(
            asks={other: ask for other, ask in self.asks.items() if other != device},
            answers=dict([*answers, (device, answer)] if answer else answers),
        )
