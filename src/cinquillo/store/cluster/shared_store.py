"""One PostgreSQL for any number of servers. It is both the service's store and its `Peers`."""

import asyncio
import json
import logging
import secrets
from collections.abc import AsyncIterator, Callable, Collection
from contextlib import asynccontextmanager, suppress
from functools import partial
from typing import Any

from sqlalchemy import event

from cinquillo.protocol.errors import StoreError
from cinquillo.service.cluster.peers import Inbox, TableUpdate
from cinquillo.service.ports.tables import TableRow
from cinquillo.store.cluster import queries
from cinquillo.store.cluster.listener import EVERYONE, Callbacks, Listener, live_servers
from cinquillo.store.sql_store import SqlStore
from cinquillo.table.events import Step

log = logging.getLogger(__name__)

CONNECTING_SECONDS = 1.5
LOCK_RETRY_SECONDS = 0.03
ANNOUNCING_SECONDS = 0.1
"""The pause after announcing changes, in which the next ones gather."""
MOST_DEAD = 10_000
"""How many dead servers' names are remembered."""


class SharedStore(SqlStore):
    def __init__(self, address: str) -> None:
        super().__init__(address, shared=True)
        self.name, self.alive = "", frozenset[str]()
        self._dead: set[str] = set()
        self._connected = asyncio.Event()
        self._listener: Listener | None = None
        self._unannounced: set[str] = set()
        self._announcer: asyncio.Task[None] | None = None
        self._save = self._query(queries.save_and_notify)
        self._notify = self._query(queries.notify)

    def start(self, inbox: Inbox) -> None:
        loop, process = asyncio.get_running_loop(), secrets.randbits(31)
        self._inbox = inbox
        handlers: list[Callable[..., None]] = [self._on_join, self._on_alive, self._on_notices, self._on_loss]
        on_loop = Callbacks(*(partial(loop.call_soon_threadsafe, handler) for handler in handlers))
        self._listener = Listener(self.database.engine, process, on_loop)

        # The name lets other servers find this one's writing session, and end it if this one is paused.
        @event.listens_for(self.database.engine, "connect")
        def name_session(connection: Any, _record: object) -> None:
            connection.execute(f"SET application_name = 'cinquillo {process}'")
            connection.commit()

        self.database.engine.dispose()

    def stop(self) -> None:
        if listener := self._listener:
            self._listener = None
            listener.close()

    def close(self) -> None:
        self.stop()
        super().close()

    async def wait_until_connected(self) -> None:
        if not self._connected.is_set():
            try:
                await asyncio.wait_for(self._connected.wait(), CONNECTING_SECONDS)
            except TimeoutError:
                raise StoreError("database_unavailable") from None

    async def check(self) -> None:
        await self.wait_until_connected()
        await super().check()

    async def dead_among(self, servers: Collection[str]) -> set[str]:
        # A server that has just started may be missing from `alive`, so the database is asked about it.
        if unknown := set(servers) - self.alive - self._dead:
            alive = await self._query(live_servers)()
            if len(self._dead) > MOST_DEAD:
                self._dead.intersection_update(servers)
            self.alive |= unknown & alive
            self._dead |= unknown - alive
        return self._dead.intersection(servers)

    async def read_update(self, id: str, version: int, step: int) -> TableUpdate | None:
        return await self._query(queries.read_update)(id, version, step)

    def announce(self, topic: str) -> None:
        self._unannounced.add(topic)
        if not self._announcer or self._announcer.done():
            self._announcer = asyncio.create_task(self._announce_all())

    async def _announce_all(self) -> None:
        while self._unannounced and self._listener:
            topics, self._unannounced = self._unannounced, set()
            notices = [(EVERYONE, json.dumps({"changed": topic, "by": self.name})) for topic in topics]
            try:
                await self._notify(notices)
            except StoreError:
                self._unannounced |= topics
            await asyncio.sleep(ANNOUNCING_SECONDS)

    async def dismiss(self, device: str) -> None:
        await self._notify([(EVERYONE, json.dumps({"dismiss": device, "by": self.name}))])

    @asynccontextmanager
    async def lock(self, key: str) -> AsyncIterator[None]:
        """Polls for the lock, since waiting in the database would block this server's one connection."""
        try:
            while not await self._query(queries.try_lock)(key):
                await asyncio.sleep(LOCK_RETRY_SECONDS)
            yield
        finally:
            with suppress(StoreError):  # then the session is gone, and its lock with it
                await asyncio.shield(self._query(queries.unlock)(key))

    def _on_join(self, name: str) -> None:
        self.name, self.alive = name, frozenset([name])
        self._connected.set()

    def _on_alive(self, alive: frozenset[str]) -> None:
        before, self.alive = self.alive, alive
        if before - alive:
            self._inbox.servers_died()

    def _on_loss(self) -> None:
        if self._connected.is_set():
            log.warning("out of touch with the database: pages will connect again")
            self._connected.clear()
            self.alive = frozenset()
            self._inbox.connection_lost()

    def _on_notices(self, notices: list[str]) -> None:
        for notice in notices:
            with suppress(ValueError, LookupError, TypeError):  # any client of the database may send one
                said = json.loads(notice)
                if "table" in said:
                    steps = [Step(*step) for step in said.get("steps", ())]
                    row = TableRow(*said["row"]) if said.get("row") else None
                    update = TableUpdate(said["version"], said.get("shared_state"), steps, row)
                    self._inbox.table_written(said["table"], update)
                elif said["by"] == self.name:
                    continue
                elif "changed" in said:
                    self._inbox.topic_changed(said["changed"])
                else:
                    self._inbox.device_dismissed(said["dismiss"])
