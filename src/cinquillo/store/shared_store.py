"""One PostgreSQL for any number of servers: the store, and the service's `Peers`."""

import asyncio
import json
import logging
import secrets
from collections.abc import AsyncIterator, Callable, Collection, Sequence
from contextlib import asynccontextmanager, suppress
from functools import partial
from typing import Any

from sqlalchemy import Connection, event, func, select, text

from cinquillo.protocol.errors import StoreError
from cinquillo.service.cluster.company import news_of
from cinquillo.service.ports.peers import Audience, News
from cinquillo.service.ports.tables import TableRow, Write
from cinquillo.store import tables
from cinquillo.store.listener import EVERYONE, Heard, Listener, channel_of, live_servers
from cinquillo.store.schema import lock_key
from cinquillo.store.sql_store import SqlStore
from cinquillo.table.events import Step

log = logging.getLogger(__name__)

MAX_NOTICE = 7900
"""PostgreSQL takes 8,000 bytes."""
CONNECTING_SECONDS = 1.5
TURN_SECONDS = 0.03
ANNOUNCING_SECONDS = 0.1
"""The pause after announcing changes, in which the next ones gather."""
MOST_DEAD = 10_000

_NOTIFY = text(
    "SELECT pg_notify(it ->> 0, it ->> 1) FROM jsonb_array_elements(CAST(:notices AS jsonb)) AS it"
)


class SharedStore(SqlStore):
    def __init__(self, address: str) -> None:
        super().__init__(address, shared=True)
        self.name, self.roster = "", frozenset[str]()
        self._dead: set[str] = set()
        self._connected = asyncio.Event()
        self._listener: Listener | None = None
        self._unannounced: set[str] = set()
        self._announcer: asyncio.Task[None] | None = None
        self._save = self._query(_save_and_notify)
        self.news = self._query(tables.news)

    def start(self, audience: Audience) -> None:
        loop, process = asyncio.get_running_loop(), secrets.randbits(31)
        self._audience = audience

        def on_loop(act: Callable[..., object]) -> Callable[..., object]:
            return partial(loop.call_soon_threadsafe, act)

        heard = Heard(on_loop(self._joined), on_loop(self._count), on_loop(self._read), on_loop(self._lost))
        self._listener = Listener(self.database.engine, process, heard)

        @event.listens_for(self.database.engine, "connect")
        def sign(connection: Any, _record: object) -> None:
            connection.execute(f"SET application_name = 'cinquillo {process}'")
            connection.commit()

        self.database.engine.dispose()

    def stop(self) -> None:
        """The others take its tables over at once."""
        if listener := self._listener:
            self._listener = None
            listener.close()

    def close(self) -> None:
        self.stop()
        super().close()

    async def connected(self) -> None:
        if not self._connected.is_set():
            try:
                await asyncio.wait_for(self._connected.wait(), CONNECTING_SECONDS)
            except TimeoutError:
                raise StoreError("database_unavailable") from None

    async def check(self) -> None:
        await self.connected()
        await super().check()

    async def dead(self, servers: Collection[str]) -> set[str]:
        # The roster may be older than a server that has just started. A name is never used again.
        if unknown := set(servers) - self.roster - self._dead:
            alive = await self._query(live_servers)()
            if len(self._dead) > MOST_DEAD:
                self._dead.intersection_update(servers)
            self.roster |= unknown & alive
            self._dead |= unknown - alive
        return self._dead.intersection(servers)

    def announce(self, topic: str) -> None:
        self._unannounced.add(topic)
        if not self._announcer or self._announcer.done():
            self._announcer = asyncio.create_task(self._announce_all())

    async def _announce_all(self) -> None:
        while self._unannounced and self._listener:
            topics, self._unannounced = self._unannounced, set()
            notices = [(EVERYONE, json.dumps({"changed": topic, "by": self.name})) for topic in topics]
            try:
                await self._query(_notify)(notices)
            except StoreError:
                self._unannounced |= topics
            await asyncio.sleep(ANNOUNCING_SECONDS)

    async def dismiss(self, device: str) -> None:
        await self._query(_notify)([(EVERYONE, json.dumps({"dismiss": device, "by": self.name}))])

    @asynccontextmanager
    async def holding(self, key: str) -> AsyncIterator[None]:
        """It asks again and again, since waiting would hold up the one connection."""
        ask, number = self._query(_scalar), lock_key(f"turn {key}")
        try:
            while not await ask(func.pg_try_advisory_lock(number)):
                await asyncio.sleep(TURN_SECONDS)
            yield
        finally:
            with suppress(StoreError):  # then the session is gone, and its lock with it
                await asyncio.shield(ask(func.pg_advisory_unlock(number)))

    def _joined(self, name: str) -> None:
        self.name, self.roster = name, frozenset([name])
        self._connected.set()

    def _count(self, roster: frozenset[str]) -> None:
        before, self.roster = self.roster, roster
        if before - roster:
            self._audience.peers_left()

    def _lost(self) -> None:
        if self._connected.is_set():
            log.warning("out of touch with the database: pages will connect again")
            self._connected.clear()
            self.roster = frozenset()
            self._audience.cut_off()

    def _read(self, notices: list[str]) -> None:
        for notice in notices:
            with suppress(ValueError, LookupError, TypeError):  # anyone may notify
                said = json.loads(notice)
                if "table" in said:
                    steps = [Step(*step) for step in said.get("steps", ())]
                    row = TableRow(*said["row"]) if said.get("row") else None
                    self._audience.told(said["table"], News(said["version"], said.get("company"), steps, row))
                elif said["by"] == self.name:
                    continue
                elif "changed" in said:
                    self._audience.changed(said["changed"])
                else:
                    self._audience.dismissed(said["dismiss"])


def _scalar(connection: Connection, call: Any) -> Any:
    return connection.scalar(select(call))


def _save_and_notify(connection: Connection, writes: Sequence[Write]) -> None:
    if len(writes) > 1:
        tables.lock_in_order(connection, [write.id for write in writes])
    tables.save(connection, writes)
    notices = [(write.audience, _notice(write)) for write in writes if write.audience]
    _notify(connection, [(channel_of(server), notice) for servers, notice in notices for server in servers])


def _notice(write: Write) -> str:
    brief = {"table": write.id, "version": write.version}
    whole = json.dumps(brief | news_of(write)._asdict())
    return json.dumps(brief) if len(whole) > MAX_NOTICE else whole


def _notify(connection: Connection, notices: Sequence[tuple[str, str]]) -> None:
    if notices:
        connection.execute(_NOTIFY, {"notices": json.dumps(notices)})
