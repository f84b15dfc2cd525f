"""Taking turns at a job of several writes, such as letting someone into a group."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, nullcontext
from weakref import WeakValueDictionary

from cinquillo.service.ports import Peers


class Turns:
    """Given `peers`, across servers too. It keeps jobs from crossing; versions keep the data whole."""

    def __init__(self, peers: Peers | None = None) -> None:
        self._peers = peers
        self._queues: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()

    @asynccontextmanager
    async def take(self, key: str) -> AsyncIterator[None]:
        async with (
            self._queues.setdefault(key, asyncio.Lock()),
            self._peers.holding(key) if self._peers else nullcontext(),
        ):
            yield
