"""The server's `Notifier`. It only queues, so that no move waits for a notification."""

import asyncio
from collections import deque
from collections.abc import Awaitable, Callable, Collection

from cinquillo.service.notifications.delivery import Edit
from cinquillo.service.ports.clock import Clock
from cinquillo.service.ports.notifier import Notification


class Outbox:
    def __init__(self, clock: Clock, edit_all_of: Callable[[Collection[str], Edit], Awaitable[None]]) -> None:
        self._clock, self._edit_all_of = clock, edit_all_of
        self._queue = deque[tuple[Collection[str], Edit]]()
        self._lock = asyncio.Lock()

    def notify(self, devices: Collection[str], notification: Notification) -> None:
        self._add(devices, lambda subscription: subscription.told(notification))

    def withdraw(self, devices: Collection[str], subject: str) -> None:
        self._add(devices, lambda subscription: subscription.withdrawn(subject))

    async def flush(self) -> None:
        """Stores all that is queued, in order."""
        async with self._lock:
            while self._queue:
                await self._edit_all_of(*self._queue.popleft())

    def _add(self, devices: Collection[str], edit: Edit) -> None:
        self._queue.append((sorted(devices), edit))
        self._clock.call_later(0, self.flush)
