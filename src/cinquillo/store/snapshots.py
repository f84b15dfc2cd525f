"""Copying and checking a SQLite file as it is, whichever version of Cinquillo wrote it.

SQLite does the work without the GIL and in a few megabytes, and its readers never make a writer wait.
"""

import os
import sqlite3
import sys
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import NamedTuple

from cinquillo.protocol.errors import StoreError
from cinquillo.store.engines import give_to_folders_owner
from cinquillo.store.faults import named_faults, read_text

_COUNTED = ("devices", "tables", "history", "progress", "documents", "results", "challenges")
_STEPS_A_FLUSH = 10_000  # SQLite takes about four steps to copy a row.


class Contents(NamedTuple):
    lineage: int
    """A number that a database is given when it is made, and that its backups share."""
    entries: int
    size: int
    """The bytes that a copy takes, at most."""


@contextmanager
def opened(file: Path, *, live: bool = False) -> Iterator[sqlite3.Connection]:
    """Opens a file that exists. Unless it is `live`, nothing is written to it or beside it."""
    address = f"{file.absolute().as_uri()}?{'mode=rw' if live else 'mode=ro&immutable=1'}"
    with named_faults(), closing(sqlite3.connect(address, uri=True, isolation_level=None)) as connection:
        connection.text_factory = read_text
        yield connection


def contents(connection: sqlite3.Connection) -> Contents:
    def number(query: str) -> int:
        return int(connection.execute(query).fetchone()[0])

    names = {name for (name,) in connection.execute("SELECT name FROM sqlite_master")}
    return Contents(
        number("PRAGMA user_version"),
        sum(number(f'SELECT count(*) FROM "{name}"') for name in _COUNTED if name in names),
        (number("PRAGMA page_count") - number("PRAGMA freelist_count")) * number("PRAGMA page_size"),
    )


def require_sound(connection: sqlite3.Connection) -> None:
    """Reads every page, and checks every index against its table."""
    if connection.execute("PRAGMA integrity_check(1)").fetchone()[0] != "ok":
        raise StoreError("database_damaged")
    connection.execute("SELECT version_num FROM alembic_version")


def write_copy(connection: sqlite3.Connection, file: Path) -> None:
    """Writes a checked copy. It leaves out free pages, which may still hold what was deleted."""
    file.touch(mode=0o600, exist_ok=False)  # It holds every hand.
    give_to_folders_owner(file)
    with file.open("r+b") as written:
        # A move's flush would queue behind one large flush at the end, so the copy is flushed as it grows.
        connection.set_progress_handler(lambda: os.fsync(written.fileno()), _STEPS_A_FLUSH)
        connection.execute("VACUUM INTO ?", [str(file)])
        connection.set_progress_handler(None, 0)
    with opened(file) as copy:
        require_sound(copy)


def require_whole(file: Path) -> None:
    """Refuses a closed database whose write-ahead log is still beside it.

    Closing merges that log into the file, but on a full disk SQLite silently leaves it behind.
    """
    if Path(f"{file}-wal").exists():
        raise StoreError("disk_full")


def put_in_place(file: Path, place: Path) -> None:
    """Renames a file so that, even after a power cut, it is either there whole or not there."""
    with file.open("r+b") as written:
        os.fsync(written.fileno())
    file.replace(place)
    if sys.platform != "win32":
        folder = os.open(place.parent, os.O_RDONLY)
        try:
            os.fsync(folder)
        finally:
            os.close(folder)


def delete(file: Path) -> None:
    """Deletes a database, and the files that SQLite keeps beside it."""
    for ending in ("-wal", "-shm", "-journal", ""):
        Path(f"{file}{ending}").unlink(missing_ok=True)
