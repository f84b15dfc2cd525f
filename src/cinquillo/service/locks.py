"""Locks by name, for a job of several writes, such as letting someone into a group."""

import asyncio
from collections.abc import AsyncIterator, Callable
from contextlib import AbstractAsyncContextManager, asynccontextmanager, nullcontext
from weakref import WeakValueDictionary


class Locks:
    """A lock only keeps jobs from overlapping. It is the stored versions that keep the data whole."""

    def __init__(self, outer: Callable[[str], AbstractAsyncContextManager[object]] = nullcontext) -> None:
        """Pass `Cluster.lock` as `outer` for locks that must hold across servers too."""
        self._outer = outer
        self._locks: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()

    @asynccontextmanager
    async def hold(self, key: str) -> AsyncIterator[None]:
        async with self._locks.setdefault(key, asyncio.Lock()), self._outer(key):
            yield
