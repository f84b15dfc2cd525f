"""Who is at a table at one moment, what they say and who asks to sit. None of it survives a restart."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from types import MappingProxyType
from typing import Literal, NamedTuple

from cinquillo.protocol.state import ExpertAbsence, Notice
from cinquillo.table.events import Acted, Announced, Asked, AskEnded, Event, ExpertAsked, SkipAsked, WentIdle
from cinquillo.table.leisure import has_stalled
from cinquillo.table.play import only_bots_left
from cinquillo.table.player import Player
from cinquillo.table.table import Table

NOTICES_KEPT = 4
ANSWERS_KEPT = 16
NEVER = float("-inf")

Answer = Literal["refused", "taken"]


@dataclass(frozen=True)
class Timing:
    """How long the service waits for various things, in seconds."""

    away: float = 10
    """How long someone may have no connection before they count as away."""
    heartbeat: float = 10
    """The time between pings, and the longest poll. Proxies cut a connection that is quiet for a minute."""
    probe: float = 3
    """How long a page has to answer when it is asked whether it is on screen."""
    next_round: float = 20
    """How long the next deal waits for the others once one person is ready."""
    idle: float = 90
    """How long a turn may take before its player counts as idle, or a lobby before others may deal."""
    retry: float = 2
    between_phrases: float = 1


class Visitor(NamedTuple):
    """A device that is at the table through this server, whether or not it has a seat."""

    connections: int = 0
    last_heard: float = NEVER
    last_looked: float = NEVER
    """When one of its pages last said that it was on screen."""


class Attendance(NamedTuple):
    """What pages show of a table that can change without any command."""

    present: tuple[bool, ...]
    """Whether each of the table's people is present."""
    host: int | None
    asks: int
    """How many requests for a seat are waiting."""


class Presence(NamedTuple):
    timing: Timing
    since: float
    """When the table was opened or loaded."""
    now: float
    visitors: Mapping[str, Visitor] = MappingProxyType({})
    """By device."""
    acted: Mapping[int, float] = MappingProxyType({})
    """When each player last gave a command, by the player's id."""
    idle: frozenset[int] = frozenset()
    slow_host: int | None = None
    """A host who has been idle in the lobby. They stay host, but anyone seated may deal."""
    notices: tuple[Notice, ...] = ()
    asks: Mapping[str, Asked] = MappingProxyType({})
    """The waiting requests for a seat, by device."""
    asks_made: int = 0
    answers: Mapping[str, Answer] = MappingProxyType({})
    """Why each device's last request for a seat failed."""
    skipping: bool = False
    """Whether only bots are still playing, and someone has asked to skip to the end."""
    expert_absence: ExpertAbsence | None = None
    remote_devices: frozenset[str] = frozenset()
    """The devices that are at the table through other servers."""

    def at(self, now: float) -> "Presence":
        """The presence at a later time, without the visitors who have been gone too long."""
        away = self.timing.away
        visitors = {d: v for d, v in self.visitors.items() if v.connections or now < v.last_heard + away}
        asks = {d: ask for d, ask in self.asks.items() if d in visitors or d in self.remote_devices}
        return self._replace(now=now, visitors=visitors, asks=asks)

    def with_visit(self, device: str, *, looking: bool, connections: int = 0) -> "Presence":
        """Records a sign of life from a device. `connections` is how many it has just opened or closed."""
        had = self.visitors.get(device, Visitor())
        visitor = Visitor(had.connections + connections, self.now, self.now if looking else had.last_looked)
        return self._replace(visitors={**self.visitors, device: visitor})

    def next_change(self) -> float | None:
        """The next moment at which time alone could change who is present or who hosts."""
        starts = [v.last_heard for v in self.visitors.values() if not v.connections]
        if self._is_settling():
            starts.append(self.since)
        return min(starts) + self.timing.away if starts else None

    def _is_settling(self) -> bool:
        """Whether people may still be reconnecting after a restart. The first back must not become host."""
        return self.now < self.since + self.timing.away

    def has(self, player: Player) -> bool:
        return not (
            self.visitors.keys().isdisjoint(player.devices) and self.remote_devices.isdisjoint(player.devices)
        )

    def looked_since(self, player: Player, moment: float) -> bool:
        return any(self.visitors.get(device, Visitor()).last_looked >= moment for device in player.devices)

    def host(self, table: Table) -> Player | None:
        """The longest-seated person who is present and active, so hosting passes on and returns by itself.

        Strangers have none.
        """
        settling, people = self._is_settling(), [] if table.kind.traits.strangers else table.people
        if table.leisure:
            return self._host_at_leisure(table)
        # Activity is judged by device, so that hosting does not go round the people who share one.
        attended = {d for p in people if not p.covered for d in p.devices}
        attended -= {d for p in people if p.id in self.idle for d in p.devices}
        return min(
            people,
            key=lambda p: (not (settling or self.has(p)), attended.isdisjoint(p.devices), p.id),
            default=None,
        )

    def _host_at_leisure(self, table: Table) -> Player | None:
        """Being away is what everyone there does, so hosting passes on only while the match has stalled.

        Someone can then remove whoever has gone. It never passes to the person whose move is awaited.
        """
        people = sorted(table.people, key=lambda person: person.id)
        if has_stalled(table, self.now):
            people = [p for p in people if self.has(p) and (p is people[0] or p != table.to_move())] or people
        return next(iter(people), None)

    def attendance(self, table: Table) -> Attendance:
        host = self.host(table)
        return Attendance(tuple(map(self.has, table.people)), host.id if host else None, len(self.asks))

    def is_idle(self, player: Player) -> bool:
        return player.id in self.idle or player.id == self.slow_host

    def missing(self, table: Table) -> tuple[int, ...]:
        """The seats of the people who are away, or keeping the table waiting."""
        return tuple(table.seat_of(p) for p in table.people if not self.has(p) or self.is_idle(p))

    def after(self, table: Table, events: Iterable[Event]) -> "Presence":
        """The presence after these events. `table` is the table as they left it."""
        presence = self
        for event in events:
            presence = presence._after(table, event)
        if presence.skipping and not only_bots_left(table):
            presence = presence._replace(skipping=False)
        mover = table.to_move() if presence.expert_absence else None
        # A wait also ends if the move is taken back, or its seat goes to a person.
        is_stale = presence.expert_absence == "awaited" and mover and not (mover.level or mover.covered)
        if presence.expert_absence and (is_stale or not mover):
            presence = presence._replace(expert_absence=None)
        if presence.slow_host and table.match:
            presence = presence._replace(slow_host=None)
        # A request for a seat ends as soon as it can no longer be granted.
        for device, ask in presence.asks.items():
            if bool(table.held_by(device)) != ask.same_device or not table.people:
                presence = presence._without_ask(device, None)
            elif ask.player is not None and all(player.id != ask.player for player in table.players):
                presence = presence._without_ask(device, "taken")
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
                # Ids come from the clock, so they keep rising across restarts and a page shows each once.
                id = max(int(1000 * self.now), self.notices[-1].id + 1 if self.notices else 0)
                notices = (*self.notices, Notice(id, kind, player.id, player.name, phrase))
                return self._replace(notices=notices[-NOTICES_KEPT:])
            case Asked():
                asks = {**self.asks, event.device: event}
                return self._without_ask(event.device, None)._replace(asks=asks, asks_made=event.id)
            case AskEnded(device, refused):
                return self._without_ask(device, "refused" if refused else None)
            case WentIdle(player) if not table.match:
                return self._replace(slow_host=player)
            case WentIdle(player):
                return self._replace(idle=self.idle | {player})
            case SkipAsked():
                return self._replace(skipping=True)
            case ExpertAsked(absence):
                return self._replace(expert_absence=absence)
        return self

    def _without_ask(self, device: str, answer: Answer | None) -> "Presence":
        answers = [pair for pair in self.answers.items() if pair[0] != device][-ANSWERS_KEPT:]
        return self._replace(
            asks={other: ask for other, ask in self.asks.items() if other != device},
            answers=dict([*answers, (device, answer)] if answer else answers),
        )
