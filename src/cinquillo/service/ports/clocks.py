"""The real clock, and one that moves only when it is told to."""

import asyncio
import time
from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from math import inf

Act = Callable[[], Awaitable[None]]


class SystemClock:
    def __init__(self) -> None:
        self._running: set[asyncio.Future[None]] = set()  # the loop holds its tasks only weakly

    def now(self) -> float:
        return time.time()

    def call_later(self, seconds: float, act: Act) -> asyncio.TimerHandle:
        return asyncio.get_running_loop().call_later(seconds, self._start, act)

    async def sleep(self, seconds: float) -> None:
        await asyncio.sleep(seconds)

    def _start(self, act: Act) -> None:
        task = asyncio.ensure_future(act())
        self._running.add(task)
        task.add_done_callback(self._running.discard)


@dataclass(eq=False)
class _Alarm:
    at: float
    act: Act
    pending: list["_Alarm"]

    def cancel(self) -> None:
        if self in self.pending:
            self.pending.remove(self)


class SteppedClock:
    """A clock whose `sleep` skips ahead at once. It is for tests, and for the terminal's bots."""

    def __init__(self, time: Callable[[], float] = time.time) -> None:
        self._time, self._skipped = time, 0.0
        self._pending: list[_Alarm] = []

    def now(self) -> float:
        return self._time() + self._skipped

    def call_later(self, seconds: float, act: Act) -> _Alarm:
        self._pending.append(_Alarm(self.now() + seconds, act, self._pending))
        return self._pending[-1]

    async def sleep(self, seconds: float) -> None:
        end = self.now() + seconds
        while (next_at := min((alarm.at for alarm in self._pending), default=inf)) <= end:
            self._skipped += max(0, next_at - self.now())
            await self.step()
        self._skipped += max(0, end - self.now())

    async def step(self) -> None:
        """Runs the next timer now, without moving the clock, and waits for it to finish."""
        alarm = min(self._pending, key=lambda alarm: alarm.at)
        alarm.cancel()
        await alarm.act()
