"""A database's failures, as codes that a player can be told."""

import errno
import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from sqlalchemy.exc import IntegrityError, SQLAlchemyError

from cinquillo.protocol.errors import StoreError

_SQLITE = {
    sqlite3.SQLITE_FULL: "disk_full",
    sqlite3.SQLITE_IOERR: "disk_full",
    sqlite3.SQLITE_READONLY: "unwritable",
    sqlite3.SQLITE_CANTOPEN: "unwritable",
    sqlite3.SQLITE_PERM: "unwritable",
    sqlite3.SQLITE_CORRUPT: "database_damaged",
    sqlite3.SQLITE_NOTADB: "database_damaged",
}
_POSTGRES = {
    "40P01": "conflict",  # a deadlock with another server
    "53100": "disk_full",
    "42P01": "database_damaged",  # no such table
    "42703": "database_damaged",  # no such column
    "XX001": "database_damaged",
    "XX002": "database_damaged",
}

DAMAGED = "\N{REPLACEMENT CHARACTER}"
"""The character that `read_text` puts first in a text that had a bad byte."""


def read_text(stored: bytes) -> str:
    """Decodes a stored text. A damaged one is marked, so that it fails when parsed and not in the query."""
    with suppress(UnicodeDecodeError):
        if b"\0" not in stored:
            return stored.decode()
    # Marking only the bad byte could leave valid JSON. The length is kept, so it still fits its column.
    return DAMAGED + stored.decode(errors="replace").replace("\0", DAMAGED)[1:]


@contextmanager
def named_faults() -> Iterator[None]:
    try:
        yield
    except IntegrityError as error:
        raise StoreError("conflict") from error
    except (SQLAlchemyError, sqlite3.Error) as error:
        cause = getattr(error, "orig", error)
        code = _SQLITE.get(getattr(cause, "sqlite_errorcode", 0) & 0xFF) or _POSTGRES.get(
            getattr(cause, "sqlstate", "")
        )
        if str(cause).startswith(("no such ", "unsupported file format")):  # SQLite has no code for these
            code = "database_damaged"
        raise StoreError(code or "database_unavailable") from error
    except UnicodeDecodeError as error:  # SQLite's complaint about a schema quotes the bad byte
        raise StoreError("database_damaged") from error
    except OSError as error:
        raise StoreError(
            "disk_full" if error.errno in (errno.ENOSPC, errno.EDQUOT) else "unwritable"
        ) from error
