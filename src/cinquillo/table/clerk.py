"""The store, off the event loop. Changes that arrive during one write share the next one's disk flush."""

import asyncio
import logging
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import ParamSpec, TypeVar

from cinquillo.protocol.errors import StoreError
from cinquillo.store import Change, Store
from cinquillo.table.table import Table

log = logging.getLogger(__name__)

QUIET_SECONDS = 60
GATHERING_SECONDS = 0.02
"""On a busy server, the pause between writes: a transaction costs far more than a row in it."""

P = ParamSpec("P")
T = TypeVar("T")


class Clerk:
    def __init__(self, store: Store) -> None:
        self.store = store
        self._thread = ThreadPoolExecutor(1, "store")
        self._waiting: list[tuple[Change, asyncio.Future[None]]] = []
        self._complained: dict[str, float] = {}
        self._writer: asyncio.Task[None] | None = None

    async def run(self, job: Callable[P, T], /, *args: P.args, **kwargs: P.kwargs) -> T:
        try:
            return await asyncio.wrap_future(self._thread.submit(job, *args, **kwargs))
        except StoreError as error:
            if time.monotonic() - self._complained.get(error.code, -QUIET_SECONDS) >= QUIET_SECONDS:
                self._complained[error.code] = time.monotonic()
                log.error("the store failed: %s", error.code)  # the driver's own words might quote a deal
            raise

    async def load(self, id: str) -> Table:
        return await self.run(self.store.load, id)

    async def save(self, before: Table | None, after: Table) -> None:
        stored = asyncio.get_running_loop().create_future()
        self._waiting.append(((before, after), stored))
        if not self._writer or self._writer.done():
            self._writer = asyncio.create_task(self._write())
        await asyncio.shield(stored)

    async def close(self) -> None:
        if self._writer:
            await self._writer
        self._thread.shutdown()

    async def _write(self) -> None:
        while self._waiting:
            batch, self._waiting = self._waiting, []
            await self._write_batch(batch)
            if len(batch) > 1:
                await asyncio.sleep(GATHERING_SECONDS)

    async def _write_batch(self, batch: list[tuple[Change, asyncio.Future[None]]]) -> None:
        try:
            await self.run(self.store.save, *(change for change, _ in batch))
        except Exception as error:
            everyones_fault = isinstance(error, StoreError) and error.code != "conflict"
            for entry in batch:
                if everyones_fault or len(batch) == 1:
                    entry[1].set_exception(error)
                else:
                    await self._write_batch([entry])
        else:
            for _, stored in batch:
                stored.set_result(None)
