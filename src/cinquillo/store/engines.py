"""Connecting to SQLite and to PostgreSQL. Everything else in the store is the same for both."""

import os
import sqlite3
import sys
import time
from contextlib import suppress
from pathlib import Path
from typing import Any, Literal

from sqlalchemy import URL, Engine, create_engine, event, make_url
from sqlalchemy.exc import ArgumentError

from cinquillo.protocol.errors import Refusal, StoreError
from cinquillo.store.faults import read_text

_LOCK = 0x63696E71  # "cinq"
_LOCK_SECONDS = 2  # a server that has just died may hold it a moment longer
# A database that has gone silent must fail a move, not hang it.
_TIMEOUTS = {"connect_timeout": "5", "tcp_user_timeout": "10000", "keepalives_idle": "10"}
# By default PostgreSQL would keep a dead client's session, and so its lock, for two hours.
_SERVER_TIMEOUTS = {
    "tcp_keepalives_idle": "10",
    "tcp_keepalives_interval": "5",
    "tcp_keepalives_count": "3",
    "tcp_user_timeout": "25000",
}
_SET_UNLESS_CHOSEN = (
    "SELECT set_config(name, %s, false) FROM pg_settings WHERE name = %s AND source = 'default'"
)


def give_to_folders_owner(path: Path) -> None:
    """When run as root, gives a file to its folder's owner, so that the service can still open it."""
    if sys.platform != "win32" and os.geteuid() == 0:
        folder = path.parent.stat()
        if folder.st_uid != 0:
            with suppress(OSError):  # some file systems have no owners
                os.lchown(path, folder.st_uid, folder.st_gid)


def sqlite_engine(path: Path) -> Engine:
    path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    engine = create_engine(URL.create("sqlite", database=str(path)), hide_parameters=True)
    opened_as: list[int] = []

    @event.listens_for(engine, "connect")
    def configure(connection: sqlite3.Connection, _record: object) -> None:
        # Left to itself the driver would run a migration's DDL outside any transaction.
        connection.isolation_level = None
        connection.text_factory = read_text
        give_to_folders_owner(path)  # SQLite gives its -wal and -shm files the same owner
        # FULL flushes the log at each commit, so an acknowledged move survives a power cut too.
        connection.execute("PRAGMA synchronous=FULL")
        connection.execute("PRAGMA fullfsync=ON")  # on macOS a plain flush stops at the drive's cache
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


def postgres_engine(address: str, *, lock: Literal["sole", "shared"] | None) -> Engine:
    """An engine with one connection, which locks the whole database each time that it connects.

    Servers take the lock `shared`. A restore takes it `sole`, and so did a server of release 1.0.
    """
    try:
        url = make_url(address)
    except (ArgumentError, ValueError):
        raise Refusal("bad_database") from None
    if url.get_backend_name() not in ("postgresql", "postgres"):
        raise Refusal("bad_database")
    url = url.set(
        drivername="postgresql+psycopg", query={**_TIMEOUTS, **url.query, "client_encoding": "utf8"}
    )
    try:
        engine = create_engine(url, hide_parameters=True, pool_size=1, max_overflow=0, pool_pre_ping=True)
    except ImportError:
        raise Refusal("needs_extra", extra="postgres") from None

    from psycopg.adapt import Loader

    class TextLoader(Loader):
        def load(self, data: Any) -> str:
            return read_text(bytes(data))

    @event.listens_for(engine, "connect")
    def configure(connection: Any, _record: object) -> None:
        for kind in ("text", "varchar"):
            connection.adapters.register_loader(kind, TextLoader)
        try:
            if lock:  # a backup skips the checks, so that it can rescue a database in the wrong encoding
                _claim(connection, lock)
        except StoreError:
            connection.close()
            raise

    return engine


def _claim(connection: Any, lock: str) -> None:
    if (encoding := connection.info.parameter_status("server_encoding")) != "UTF8":
        raise StoreError("database_encoding", encoding=encoding)
    for name, value in _SERVER_TIMEOUTS.items():
        connection.execute(_SET_UNLESS_CHOSEN, [value, name])
    deadline = time.monotonic() + _LOCK_SECONDS
    take = "pg_try_advisory_lock_shared" if lock == "shared" else "pg_try_advisory_lock"
    while not connection.execute(f"SELECT {take}(%s)", [_LOCK]).fetchone()[0]:
        if time.monotonic() > deadline:
            raise StoreError("database_in_use")
        time.sleep(0.1)
    connection.commit()
