"""Following a table, a group, a pad or a tournament as it changes."""

import asyncio
from abc import ABC, abstractmethod
from collections.abc import Awaitable, Callable, Iterable
from contextlib import closing, suppress
from dataclasses import replace
from typing import Any, TypeVar
from zlib import crc32

from cinquillo.protocol.commands import Command
from cinquillo.protocol.errors import Refusal
from cinquillo.service.ports import Ports
from cinquillo.service.ports.clock import Timer
from cinquillo.service.stored import compact

T = TypeVar("T")

PAUSE_SECONDS = 0.25
"""The least time between two readings of a state, so that a burst of changes costs one."""
REFRESH_SECONDS = 300
"""The most time between two readings, for what changes by time alone, such as a knock that expires."""


class Feed(ABC):
    """One page's view of something that changes. Close it when done.

    It holds only the latest state, never a queue, so a slow page just misses those in between.
    """

    def __init__(self) -> None:
        self.nudged = asyncio.Event()
        """Set when there may be something to send."""
        self.probed = False
        """Whether the page should be asked for a sign of life."""

    @property
    @abstractmethod
    def revision(self) -> int:
        """Differs whenever the state does."""

    @property
    @abstractmethod
    def is_over(self) -> bool:
        """Whether the page must connect again, to learn what has become of the thing or of itself."""

    @abstractmethod
    def state(self) -> Any: ...

    @abstractmethod
    def close(self) -> None: ...

    @abstractmethod
    def hear(self, *, looking: bool) -> None:
        """Takes the page's sign of life, which says whether it is on screen."""

    async def command(self, command: Command) -> str | None:
        """Runs a command sent on the feed. Every feed but a table's refuses."""
        raise Refusal("not_seated")

    def nudge(self, probe: bool = False) -> None:
        self.probed |= probe
        self.nudged.set()


async def state_after(feed: Feed, revision: int, seconds: float) -> Any:
    """A long poll: waits up to `seconds` for another revision. It closes the feed."""
    with closing(feed):
        if revision == feed.revision and not feed.is_over:
            with suppress(TimeoutError):
                await asyncio.wait_for(feed.nudged.wait(), seconds)
        return feed.state()


def stamped(state: T) -> T:
    """Sets a state's `digest` from the rest of it, so that every server gives it the same one."""
    return replace(state, digest=1 + crc32(compact(state).encode()))  # type: ignore[type-var]


class RereadFeed(Feed):
    """Reads a state again whenever its topic changes. The state has a `digest`."""

    def __init__(self, ports: Ports, topic: str, device: str, read: Callable[[], Awaitable[Any]]) -> None:
        super().__init__()
        self._clock, self._changes, self._read = ports.clock, ports.changes, read
        self._listening = {
            ports.changes.topic(topic): self._changed,
            ports.changes.dismissal(device): self._end,
        }
        self._state: Any = None
        self._is_over = self._is_stale = False
        self._is_reading = True
        self._read_at = self._clock.now()
        self._timer: Timer | None = None
        for each, listener in self._listening.items():
            each.listeners.add(listener)

    @classmethod
    async def open(cls, ports: Ports, topic: str, device: str, read: Callable[[], Awaitable[Any]]) -> Feed:
        return await cls(ports, topic, device, read).start()

    async def start(self) -> Feed:
        """Reads the first state. The feed is listening already, so it misses no change."""
        try:
            self._state = await self._read()
        except BaseException:
            self.close()
            raise
        self._has_read()
        return self

    def listen(self, topics: Iterable[str]) -> None:
        """Follows these topics too. Call it before reading what they are about."""
        for topic in () if self._is_over else map(self._changes.topic, topics):
            self._listening[topic] = self._changed
            topic.listeners.add(self._changed)

    @property
    def revision(self) -> int:
        return int(self._state.digest)

    @property
    def is_over(self) -> bool:
        return self._is_over

    def state(self) -> Any:
        return self._state

    def hear(self, *, looking: bool) -> None:
        """Does nothing, since only a table's feed tracks who is looking."""

    def close(self) -> None:
        self._is_over = True
        for each, listener in self._listening.items():
            each.listeners.discard(listener)
        if self._timer:
            self._timer.cancel()

    def _end(self) -> None:
        self._is_over = True
        self.nudge()

    def _changed(self) -> None:
        self._is_stale = True
        if not (self._is_reading or self._is_over):
            self._is_reading = True
            if self._timer:
                self._timer.cancel()
            pause = min(max(0, self._read_at + PAUSE_SECONDS - self._clock.now()), PAUSE_SECONDS)
            self._timer = self._clock.call_later(pause, self._read_again)

    async def _read_again(self) -> None:
        self._is_stale, revision = False, self.revision
        try:
            self._state = await self._read()
        except Exception as error:
            self._end()
            if not isinstance(error, Refusal):
                raise
        if self.revision != revision:
            self.nudge()
        self._has_read()

    def _has_read(self) -> None:
        self._is_reading, self._read_at = False, self._clock.now()
        if self._is_stale:
            self._changed()
        elif not self._is_over:
            self._timer = self._clock.call_later(self._seconds_fresh(), self._refresh)

    def _seconds_fresh(self) -> float:
        return REFRESH_SECONDS

    async def _refresh(self) -> None:
        self._changed()
