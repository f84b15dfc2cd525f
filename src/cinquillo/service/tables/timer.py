"""A table's one timer, for what happens if nobody acts."""

from collections.abc import Awaitable, Callable
from functools import partial

from cinquillo.service.ports.clock import Clock, Timer
from cinquillo.service.ports.cluster import Schedule
from cinquillo.table.timers import Due


class TableTimer:
    def __init__(self, clock: Clock, act: Callable[[Due], Awaitable[None]]) -> None:
        self._clock, self._act = clock, act
        self._due: Due | None = None
        self._deadline = 0.0
        self._alarm: Timer | None = None

    @property
    def countdown(self) -> float | None:
        """The seconds left, if this is a wait that players are shown."""
        if not (self._due and self._due.kind in ("cover", "deal")):
            return None
        return round(max(0, self._deadline - self._clock.now()), 1)

    def is_set_for(self, due: Due) -> bool:
        """Whether this server is still meant to act on `due`."""
        return due == self._due and self._alarm is not None

    def set(self, schedule: Schedule, retry_seconds: float | None) -> None:
        """A running timer is left alone while the same thing is due. `retry_seconds` replaces the wait."""
        due, elapsed, acts, restart = schedule
        if due and due == self._due and not restart:
            return
        if self._alarm:
            self._alarm.cancel()
        self._due, self._alarm = due, None
        if due:
            seconds = max(0, due.seconds - elapsed) if retry_seconds is None else retry_seconds
            self._deadline = self._clock.now() + seconds
            if acts:
                self._alarm = self._clock.call_later(seconds, partial(self._act, due))

    def forget(self) -> None:
        """Makes the next `set` start afresh, even if the same thing is due."""
        self._due = None
