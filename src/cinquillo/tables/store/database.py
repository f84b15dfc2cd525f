"""Opening the database without harming one that is damaged, foreign or newer, and naming its faults."""

import errno
import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from sqlalchemy import URL, Connection, Engine, create_engine, event, inspect, text
from sqlalchemy.exc import IntegrityError, SQLAlchemyError

from cinquillo.tables.errors import StoreError
from cinquillo.tables.store.schema import REVISION

FILE_NAME = "cinquillo.db"
# Reading every page of a larger file would hold up the launch; its damage is reported where it is met.
CHECKED_BYTES = 20_000_000

_SQLITE_FAULTS = {
    sqlite3.SQLITE_FULL: "disk_full",
    sqlite3.SQLITE_IOERR: "disk_full",
    sqlite3.SQLITE_READONLY: "unwritable",
    sqlite3.SQLITE_CANTOPEN: "unwritable",
    sqlite3.SQLITE_PERM: "unwritable",
    sqlite3.SQLITE_CORRUPT: "database_damaged",
    sqlite3.SQLITE_NOTADB: "database_damaged",
}


@contextmanager
def named_faults() -> Iterator[None]:
    try:
        yield
    except IntegrityError as error:
        raise StoreError("conflict") from error
    except (SQLAlchemyError, sqlite3.Error) as error:
        primary_code = getattr(getattr(error, "orig", error), "sqlite_errorcode", 0) & 0xFF
        raise StoreError(_SQLITE_FAULTS.get(primary_code, "database_unavailable")) from error
    except OSError as error:
        raise StoreError(
            "disk_full" if error.errno in (errno.ENOSPC, errno.EDQUOT) else "unwritable"
        ) from error


class Database:
    def __init__(self, folder: Path) -> None:
        self.engine = _open_sqlite(folder)

    @contextmanager
    def transaction(self) -> Iterator[Connection]:
        with named_faults(), self.engine.begin() as connection:
            yield connection

    def close(self) -> None:
        self.engine.dispose()


def _open_sqlite(folder: Path) -> Engine:
    path = folder / FILE_NAME
    engine = create_engine(URL.create("sqlite", database=str(path)), hide_parameters=True)
    event.listen(engine, "connect", _on_connect)
    event.listen(engine, "begin", lambda connection: connection.exec_driver_sql("BEGIN"))
    try:
        with named_faults():
            folder.mkdir(mode=0o700, parents=True, exist_ok=True)
            with engine.connect() as connection:
                revision = _revision(connection)
                if (
                    path.stat().st_size < CHECKED_BYTES
                    and connection.scalar(text("PRAGMA quick_check")) != "ok"
                ):
                    raise StoreError("database_damaged")
            with engine.connect() as connection:
                connection.connection.cursor().execute("PRAGMA journal_mode=WAL")
            with engine.begin() as connection:
                if revision < REVISION:
                    _migrate(connection)
                # Find out now, not at the first move, if the file is read-only.
                connection.execute(text("UPDATE alembic_version SET version_num = version_num"))
    except StoreError:
        engine.dispose()
        raise
    return engine


def _on_connect(connection: sqlite3.Connection, _record: object) -> None:
    # Left to itself the driver would run a migration's DDL outside any transaction.
    connection.isolation_level = None
    # FULL flushes the log at each commit, so an acknowledged move survives a power cut too.
    connection.execute("PRAGMA synchronous=FULL")


def _revision(connection: Connection) -> int:
    names = inspect(connection).get_table_names()
    if not names:
        return 0
    if "alembic_version" not in names:
        raise StoreError("database_damaged")
    found = str(connection.scalar(text("SELECT version_num FROM alembic_version")))
    if not found.isdecimal():
        raise StoreError("database_damaged")
    if int(found) > REVISION:
        raise StoreError("database_newer")
    return int(found)


def _migrate(connection: Connection) -> None:
    # Imported here because most launches need no migration, and Alembic is slow to load.
    from alembic import command
    from alembic.config import Config

    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", str(Path(__file__).with_name("migrations")).replace("%", "%%"))
    command.upgrade(config, "head")
