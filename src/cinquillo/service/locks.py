"""Locks by name, for a job of several writes, such as letting someone into a group."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, nullcontext
from weakref import WeakValueDictionary

from cinquillo.service.ports.peers import Peers


class Locks:
    """Given `peers`, a lock holds across servers. It only keeps jobs apart: versions keep the data whole."""

    def __init__(self, peers: Peers | None = None) -> None:
        self._peers = peers
        self._queues: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()

    @asynccontextmanager
    async def hold(self, key: str) -> AsyncIterator[None]:
        async with (
            self._queues.setdefault(key, asyncio.Lock()),
            self._peers.holding(key) if self._peers else nullcontext(),
        ):
            yield
