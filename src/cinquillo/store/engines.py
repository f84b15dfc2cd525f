"""Connecting to SQLite and to PostgreSQL. Everything else in the store is the same for both."""

import sqlite3
import time
from pathlib import Path
from typing import Any

from sqlalchemy import URL, Engine, create_engine, event, make_url
from sqlalchemy.exc import ArgumentError

from cinquillo.protocol.errors import Refusal, StoreError

_LOCK = 0x63696E71  # "cinq"
_LOCK_SECONDS = 2  # a server that has just died may hold it a moment longer
# A database that has gone silent must fail a move, not hang it.
_TIMEOUTS = {"connect_timeout": "5", "tcp_user_timeout": "10000", "keepalives_idle": "10"}


def sqlite_engine(path: Path) -> Engine:
    path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    engine = create_engine(URL.create("sqlite", database=str(path)), hide_parameters=True)
    opened_as: list[int] = []

    @event.listens_for(engine, "connect")
    def configure(connection: sqlite3.Connection, _record: object) -> None:
        # Left to itself the driver would run a migration's DDL outside any transaction.
        connection.isolation_level = None
        # FULL flushes the log at each commit, so an acknowledged move survives a power cut too.
        connection.execute("PRAGMA synchronous=FULL")
        # Each checkpoint holds up a write, and on a busy server the default would have one every two seconds.
        connection.execute("PRAGMA wal_autocheckpoint=10000")
        opened_as.append(path.stat().st_ino)

    @event.listens_for(engine, "begin")
    def begin(connection: Any) -> None:
        # SQLite would go on writing to a file that has been deleted, and every move would be lost at exit.
        if not path.exists() or path.stat().st_ino != opened_as[0]:
            raise StoreError("database_missing")
        connection.exec_driver_sql("BEGIN")

    return engine


def postgres_engine(address: str, *, sole: bool) -> Engine:
    """With `sole`, its one connection holds a lock that keeps other servers out, retaken on reconnecting."""
    try:
        url = make_url(address)
    except (ArgumentError, ValueError):
        raise Refusal("bad_database") from None
    if url.get_backend_name() not in ("postgresql", "postgres"):
        raise Refusal("bad_database")
    url = url.set(drivername="postgresql+psycopg", query={**_TIMEOUTS, **url.query})
    try:
        engine = create_engine(url, hide_parameters=True, pool_size=1, max_overflow=0, pool_pre_ping=True)
    except ImportError:
        raise Refusal("needs_extra", extra="postgres") from None

    @event.listens_for(engine, "connect")
    def take_lock(connection: Any, _record: object) -> None:
        deadline = time.monotonic() + _LOCK_SECONDS
        while sole and not connection.execute("SELECT pg_try_advisory_lock(%s)", [_LOCK]).fetchone()[0]:
            if time.monotonic() > deadline:
                connection.close()
                raise StoreError("database_in_use")
            time.sleep(0.1)
        connection.commit()

    return engine
