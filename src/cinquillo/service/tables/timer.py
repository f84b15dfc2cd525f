"""A table's one timer, for what happens if nobody acts."""

from collections.abc import Awaitable, Callable
from functools import partial

from cinquillo.service.ports.clock import Clock, Timer
from cinquillo.table.timers import Due


class TableTimer:
    def __init__(self, clock: Clock, act: Callable[[Due], Awaitable[None]]) -> None:
        self.due: Due | None = None
        self._clock, self._act = clock, act
        self._deadline = 0.0
        self._alarm: Timer | None = None

    @property
    def countdown(self) -> float | None:
        """Seconds left, for the timers that people are shown."""
        if not (self.due and self.due.kind in ("cover", "deal")):
            return None
        return round(max(0, self._deadline - self._clock.now()), 1)

    def set(self, due: Due | None, seconds: float, *, acts: bool) -> None:
        """It keeps running for as long as the same thing is due. Unless it `acts`, it only counts down."""
        if due and due == self.due:
            return
        if self._alarm:
            self._alarm.cancel()
        self.due, self._deadline = due, self._clock.now() + seconds
        if due and acts:
            self._alarm = self._clock.call_later(seconds, partial(self._act, due))

    def forget(self) -> None:
        """The next `set` starts afresh, whatever is due."""
        self.due = None
