"""A server's standing session in PostgreSQL, which shows that it is alive and receives others' notices.

A server is alive while this session holds an advisory lock. PostgreSQL ends the session if it falls silent,
so a server that is paused or cut off counts as dead. Such a server comes back under a new name.
"""

import selectors
import socket
import threading
import time
from collections.abc import Callable
from contextlib import closing, suppress
from itertools import count
from typing import Any, NamedTuple

from sqlalchemy import Connection, Engine, text

BEAT_SECONDS = 0.5
SILENCE = "2500ms"
RETRY_SECONDS = 0.2
EVERYONE = "cinquillo"

_LIVE_SERVERS = """SELECT classid || '_' || objid FROM pg_locks WHERE locktype = 'advisory' AND objsubid = 2
    AND database = (SELECT oid FROM pg_database WHERE datname = current_database())"""
# Ends the writing sessions of dead servers. One that was paused in a write would keep its rows locked.
_END_STRAYS = f"""SELECT pg_terminate_backend(pid) FROM pg_stat_activity
    WHERE datname = current_database() AND usename = current_user AND application_name ~ '^cinquillo [0-9]+$'
    AND NOT EXISTS (SELECT FROM ({_LIVE_SERVERS}) AS alive (name)
        WHERE split_part(name, '_', 1) = split_part(application_name, ' ', 2))"""
_BEATS_A_SWEEP = 10
# The setting is looked up first, because PostgreSQL 13 does not have it.
_END_IF_SILENT = "SELECT set_config(name, %s, false) FROM pg_settings WHERE name = 'idle_session_timeout'"


def live_servers(connection: Connection) -> set[str]:
    """The names of the servers that are alive on this database. SQLite is never shared, so it has none."""
    return set(connection.scalars(text(_LIVE_SERVERS))) if connection.dialect.name == "postgresql" else set()


def channel_of(server: str) -> str:
    return f"{EVERYONE}_{server}"


class Callbacks(NamedTuple):
    """What the listener calls, on its own thread, when something happens."""

    joined: Callable[[str], object]
    alive: Callable[[frozenset[str]], object]
    notices: Callable[[list[str]], object]
    lost: Callable[[], object]


class Listener:
    def __init__(self, engine: Engine, process: int, callbacks: Callbacks) -> None:
        self._engine, self._process, self._callbacks = engine, process, callbacks
        self._stopped = threading.Event()
        self._wake, self._woken = socket.socketpair()
        self._thread = threading.Thread(target=self._run, name="listener", daemon=True)
        self._thread.start()

    def close(self) -> None:
        self._stopped.set()
        self._wake.close()
        self._thread.join(2)
        self._woken.close()

    def _run(self) -> None:
        import psycopg

        args, options = self._engine.dialect.create_connect_args(self._engine.url)
        for attempt in count():
            with suppress(psycopg.Error, OSError):
                # The timeout is shorter than a write's, since this server's pages get no news meanwhile.
                settings = {**options, "tcp_user_timeout": "3000", "autocommit": True}
                with closing(psycopg.connect(*args, **settings)) as session:
                    self._listen(session, attempt)
            if self._stopped.is_set():
                return
            self._callbacks.lost()
            self._stopped.wait(RETRY_SECONDS)

    def _listen(self, session: Any, attempt: int) -> None:
        name, notices = f"{self._process}_{attempt}", list[str]()
        session.add_notify_handler(lambda notice: notices.append(notice.payload))
        session.execute(_END_IF_SILENT, [SILENCE])
        session.execute(f"LISTEN {EVERYONE}; LISTEN {channel_of(name)}")
        session.execute("SELECT pg_advisory_lock(%s::int, %s::int)", [self._process, attempt])
        self._callbacks.joined(name)
        alive = frozenset[str]()
        with selectors.DefaultSelector() as selector:
            for source in (session.fileno(), self._woken):
                selector.register(source, selectors.EVENT_READ)
            for beat in count():
                before, alive = alive, frozenset(name for (name,) in session.execute(_LIVE_SERVERS))
                if before - alive or beat % _BEATS_A_SWEEP == 0:
                    session.execute(_END_STRAYS)
                self._callbacks.alive(alive)
                next_beat = time.monotonic() + BEAT_SECONDS
                while (left := next_beat - time.monotonic()) > 0:
                    session.pgconn.consume_input()
                    notices += (each.extra.decode() for each in iter(session.pgconn.notifies, None))
                    if notices:
                        self._callbacks.notices(notices.copy())
                        notices.clear()
                    selector.select(left)
                    if self._stopped.is_set():
                        return
