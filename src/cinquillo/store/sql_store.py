"""Runs each query in a transaction on one thread. Table writes that wait together share a transaction."""

import asyncio
import logging
import time
from collections.abc import Callable, Coroutine
from concurrent.futures import ThreadPoolExecutor
from typing import Any, Concatenate, ParamSpec, TypeVar

from sqlalchemy import Connection

from cinquillo.protocol.errors import StoreError
from cinquillo.service.ports.tables import Write
from cinquillo.store import subjects, tables
from cinquillo.store.database import Database, Location

log = logging.getLogger(__name__)

QUIET_SECONDS = 60
"""The least time between two log lines about the same fault."""
GATHERING_SECONDS = 0.02
"""On a busy server, the pause between writes: a transaction costs far more than a row in it."""
ENOUGH_WRITES = 7
"""If a pause gathers fewer writes than this, the writer pauses once more."""

P = ParamSpec("P")
T = TypeVar("T")
Batch = list[tuple[Write, asyncio.Future[None]]]


class SqlStore:
    def __init__(self, location: Location, *, shared: bool = False) -> None:
        self.database = Database(location, shared=shared)
        self._thread = ThreadPoolExecutor(1, "store")
        self._waiting: Batch = []
        self._writer: asyncio.Task[None] | None = None
        self._complained: dict[str, float] = {}
        self._save = self._query(tables.save)
        self.tables = subjects.SqlTables(self._query, self._save_in_next_batch)
        self.challenges = subjects.SqlChallenges(self._query)
        self.settings = subjects.SqlSettings(self._query)
        self.history = subjects.SqlHistory(self._query)
        self.progress = subjects.SqlProgress(self._query)
        self.documents = subjects.SqlDocuments(self._query)
        self.results = subjects.SqlResults(self._query)
        self.room = subjects.SqlRoom(self._query)
        self.erasure = subjects.SqlErasure(self._query)

    async def check(self) -> None:
        await self._run(self.database.check)

    async def _save_in_next_batch(self, write: Write) -> None:
        stored = asyncio.get_running_loop().create_future()
        self._waiting.append((write, stored))
        if not self._writer or self._writer.done():
            self._writer = asyncio.create_task(self._write_all())
        await asyncio.shield(stored)

    def close(self) -> None:
        self._thread.shutdown()
        self.database.close()

    def _query(self, query: Callable[Concatenate[Connection, P], T]) -> Callable[P, Coroutine[Any, Any, T]]:
        def transact(*args: P.args, **kwargs: P.kwargs) -> T:
            with self.database.transaction() as connection:
                return query(connection, *args, **kwargs)

        return lambda *args, **kwargs: self._run(lambda: transact(*args, **kwargs))

    async def _run(self, work: Callable[[], T]) -> T:
        try:
            return await asyncio.get_running_loop().run_in_executor(self._thread, work)
        except StoreError as error:
            quiet = time.monotonic() - self._complained.get(error.code, -QUIET_SECONDS)
            if quiet >= QUIET_SECONDS and error.code != "conflict":  # a conflict is simply retried
                self._complained[error.code] = time.monotonic()
                log.error("the store failed: %s", error.code)  # the driver's message might quote a deal
            raise

    async def _write_all(self) -> None:
        while self._waiting:
            batch, self._waiting = self._waiting, []
            await self._write(batch)
            if len(batch) > 1:
                await asyncio.sleep(GATHERING_SECONDS)
                if len(self._waiting) < ENOUGH_WRITES:
                    await asyncio.sleep(GATHERING_SECONDS)

    async def _write(self, batch: Batch) -> None:
        """If one write may have spoilt the batch, each is tried alone, so that only that one fails."""
        try:
            await self._save([write for write, _ in batch])
        except Exception as error:
            everyones_fault = isinstance(error, StoreError) and error.code != "conflict"
            for entry in batch:
                if everyones_fault or len(batch) == 1:
                    entry[1].set_exception(error)
                else:
                    await self._write([entry])
        else:
            for _, stored in batch:
                stored.set_result(None)
