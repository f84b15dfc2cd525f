"""The time, which is handed in so that tests and the terminal can control it."""

from collections.abc import Awaitable, Callable
from typing import Protocol


class Timer(Protocol):
    def cancel(self) -> object: ...


class Clock(Protocol):
    def now(self) -> float:
        """Seconds since 1970."""

    def call_later(self, seconds: float, act: Callable[[], Awaitable[None]]) -> Timer: ...

    async def sleep(self, seconds: float) -> None: ...
