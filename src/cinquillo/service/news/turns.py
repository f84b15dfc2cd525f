"""Telling someone that a table is waiting for their move."""

from typing import TYPE_CHECKING, NamedTuple

from cinquillo.protocol.errors import Refusal
from cinquillo.service.ports import Ports
from cinquillo.service.ports.clock import Timer
from cinquillo.service.ports.notifier import Notification
from cinquillo.service.stored import person_key, table_key
from cinquillo.table import leisure, timers
from cinquillo.table.player import Player
from cinquillo.table.presence import NEVER, Visitor
from cinquillo.table.table import Table

if TYPE_CHECKING:
    from cinquillo.service.tables.open_table import OpenTable

LIVE_SECONDS = 15 * 60
"""How long a notification of a turn is worth sending, when the others are waiting at the table."""
LEISURE_SECONDS = 14 * 24 * 3600


class Turn(NamedTuple):
    step: int
    devices: tuple[str, ...]
    is_over: bool
    """Whether a match at leisure has ended, and waits only for these devices to see how."""
    to_deal: bool = False
    """Whether a table at leisure has company, and waits only for one of these devices to deal."""


def others_than(table: Table, device: str) -> list[Player]:
    """The people at a table who play on other devices."""
    return [person for person in table.people if device not in person.devices]


def turn_at(table: Table) -> Turn | None:
    """What a table is waiting for, if it has people on several devices."""
    to_deal, person = table.leisure and not table.match, timers.waiting_for(table)
    if table.is_own or not (person or to_deal):
        return None
    waited_for = [person] if person and table.is_playing else leisure.yet_to_see_result(table)
    devices = tuple(device for each in (table.people if to_deal else waited_for) for device in each.devices)
    if not (devices and others_than(table, devices[0])):
        return None
    return Turn(table.step, devices, not (table.is_playing or to_deal), to_deal)


class TurnNews:
    """Follows the turns at one open table. While its players are looking, it reads and sends nothing.

    Every server that has the table open has one of these. A person's turn is left to the server that their
    page is on. If they have no page, every server notifies them, and the notifier drops the repeats.
    """

    def __init__(self, ports: Ports, opened: "OpenTable") -> None:
        self._ports, self._opened = ports, opened
        self._turn = turn_at(opened.table)
        self._is_announced = self._may_be_notified = True
        """What may have been said of the turn. A table that is loaded from the store has a past."""
        self._is_notified = self._looks_elsewhere = False
        self._alarm: tuple[float, Timer] | None = None

    def follow(self) -> None:
        """Call it whenever the table or its presence has changed."""
        if self._opened.closed:
            self._set_alarm(None)
            return
        if (turn := turn_at(self._opened.table)) != self._turn:
            self._end_turn(turn)
            self._turn, self._is_announced = turn, False
            self._may_be_notified = self._is_notified = self._looks_elsewhere = False
            self._ring(everywhere=False)
        if not turn or self._is_notified or self._is_left_to_another(turn):
            return
        visitors, is_looking = self._visitors(turn), self._ports.clock.now() < self._looking_until(turn)
        self._may_be_notified |= not is_looking
        if not (is_looking and any(each.connections for each in visitors)):
            self._announce()
        # One alarm serves many quick moves, since it is only ever brought forward.
        if (moment := self._moment(turn)) is not None and not (self._alarm and self._alarm[0] <= moment):
            self._set_alarm(moment)

    def _end_turn(self, next: Turn | None) -> None:
        self._ring(everywhere=self._is_announced)
        if self._turn and self._may_be_notified:
            still = next.devices if next and next.step == self._turn.step else ()
            self._ports.notifier.withdraw({*self._turn.devices} - {*still}, table_key(self._opened.table.id))

    def _announce(self) -> None:
        if not self._is_announced:
            self._is_announced = True
            self._ring(everywhere=True)

    def _ring(self, *, everywhere: bool) -> None:
        """Has the home screens of the turn's player read their news again."""
        changes = self._ports.changes
        for device in self._turn.devices if self._turn else ():
            (changes.tell if everywhere else changes.hear)(person_key(device))

    def _visitors(self, turn: Turn) -> list[Visitor]:
        visitors = self._opened.presence.visitors
        return [visitors[device] for device in turn.devices if device in visitors]

    def _is_elsewhere(self, turn: Turn) -> bool:
        return not self._opened.presence.remote_devices.isdisjoint(turn.devices)

    def _is_left_to_another(self, turn: Turn) -> bool:
        """Whether another server knows better than this one if the player is looking."""
        return self._is_elsewhere(turn) and (self._looks_elsewhere or not self._visitors(turn))

    def _looking_until(self, turn: Turn) -> float:
        """A page that is on screen says so at every heartbeat, so one that misses a heartbeat is not."""
        timing = self._ports.timing
        looked = max((each.last_looked for each in self._visitors(turn)), default=NEVER)
        return looked + timing.heartbeat + timing.probe

    def _moment(self, turn: Turn) -> float | None:
        """When to notify, unless the player looks first. After a restart, pages get time to come back."""
        table, presence = self._opened.table, self._opened.presence
        is_awaited = table.leisure or any(map(presence.has, others_than(table, turn.devices[0])))
        if not is_awaited or self._is_notified or self._is_left_to_another(turn):
            return None
        return max(self._looking_until(turn), presence.since + presence.timing.away)

    def _set_alarm(self, moment: float | None) -> None:
        if self._alarm:
            self._alarm[1].cancel()
        clock, self._alarm = self._ports.clock, None
        if moment is not None:
            self._alarm = moment, clock.call_later(max(0.01, moment - clock.now()), self._check)

    async def _check(self) -> None:
        self._alarm, turn = None, self._turn
        if turn and (moment := self._moment(turn)) is not None and moment <= self._ports.clock.now():
            await self._notify(turn)
        self.follow()

    async def _notify(self, turn: Turn) -> None:
        self._is_notified = self._may_be_notified = True  # This also keeps a second check from starting.
        looks_elsewhere = await self._is_looking_elsewhere(turn)
        if turn != self._turn:
            return
        if looks_elsewhere:
            self._is_notified, self._looks_elsewhere = False, True
            return
        for device in turn.devices:
            self._ports.notifier.notify([device], self._notification(turn, device))
        self._announce()

    async def _is_looking_elsewhere(self, turn: Turn) -> bool:
        """A hidden tab on this server says nothing of the same person's phone on another."""
        if not (self._is_elsewhere(turn) and (person := self._opened.table.to_move())):
            return False
        try:
            return await self._opened.is_looking(person)
        except Refusal:
            return False

    def _notification(self, turn: Turn, device: str) -> Notification:
        table = self._opened.table
        until = self._ports.clock.now() + (LEISURE_SECONDS if table.leisure else LIVE_SECONDS)
        names = ", ".join(person.name for person in others_than(table, device))
        subject, address = table_key(table.id), f"#/t/{table.id}"
        # A match that is cleared away leaves the step as it was, and its end was another occasion.
        occasion = f"{turn.step} deal" if turn.to_deal else str(turn.step)
        return Notification(
            "turn", subject, occasion, address, until, names, is_over=turn.is_over, to_deal=turn.to_deal
        )
