"""A database's failures, as codes that a player can be told."""

import errno
import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager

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
_POSTGRES = {"53100": "disk_full", "XX001": "database_damaged", "XX002": "database_damaged"}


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
        raise StoreError(code or "database_unavailable") from error
    except OSError as error:
        raise StoreError(
            "disk_full" if error.errno in (errno.ENOSPC, errno.EDQUOT) else "unwritable"
        ) from error
