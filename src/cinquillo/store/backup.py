"""Backups. A backup is always a SQLite file, so it also moves a server from one database to another."""

import shutil
import tempfile
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path

from sqlalchemy import select

from cinquillo.protocol.errors import Refusal, StoreError
from cinquillo.store import snapshots
from cinquillo.store.database import FILE_NAME, Database, Location
from cinquillo.store.faults import DAMAGED, named_faults
from cinquillo.store.restoring import note_departures
from cinquillo.store.schema import metadata
from cinquillo.store.shelf import FOLDER_NAME, Shelf

ROWS_AT_ONCE = 5000


def back_up(location: Location, file: Path) -> int:
    """Copies a snapshot of the database, even while a server runs. The file appears only once it is whole.

    Gives the number of damaged entries, which are copied as damaged.
    """
    if isinstance(location, Path):
        _require_file(location / FILE_NAME, location)
    with _naming(file, "cannot_write"):
        if file.exists():
            raise Refusal("file_exists", text=repr(str(file)))
        if not file.parent.is_dir():
            raise Refusal("no_folder", text=repr(str(file.parent)))
        with tempfile.TemporaryDirectory(dir=file.parent) as scratch:
            with (
                closing(Database(location, only_reading=True)) as source,
                closing(Database(Path(scratch))) as copy,
            ):
                damaged = _copy(source, copy)
            snapshots.require_whole(Path(scratch, FILE_NAME))
            Path(scratch, FILE_NAME).chmod(0o600)  # it holds every hand
            Path(scratch, FILE_NAME).rename(file)
    return damaged


def restore(file: Path, location: Location) -> int:
    """Copies a backup into an empty database, all or nothing. Gives the number of damaged entries."""
    _require_file(file, file)
    with named_faults(), tempfile.TemporaryDirectory() as scratch:
        shutil.copyfile(file, Path(scratch, FILE_NAME))  # an older backup is migrated, so use a copy
        try:
            source = _open_backup(Path(scratch))
        except StoreError as error:
            if error.code in ("database_damaged", "no_database"):  # these would blame the data folder
                raise Refusal("not_a_backup", text=repr(str(file))) from None
            raise
        with closing(source), closing(Database(location)) as target:
            with source.transaction() as connection:
                note_departures(connection, _shelves_near(file, location))
            return _copy(source, target)


def _shelves_near(file: Path, location: Location) -> list[Shelf]:
    """The data folders that may know who has left since the backup: the one it is in, and the one to fill."""
    folder = file.resolve().parent
    folders = [folder.parent if folder.name == FOLDER_NAME else folder, location]
    return [Shelf(each / FILE_NAME) for each in folders if isinstance(each, Path)]


@contextmanager
def _naming(path: Path, code: str) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise Refusal(code, text=repr(str(path)), cause=error.strerror) from None


def _require_file(file: Path, named: Path) -> None:
    with _naming(named, "cannot_read"), suppress(FileNotFoundError, NotADirectoryError):
        if file.stat().st_size and file.is_file():
            return
    raise Refusal("no_database", text=repr(str(named)))


def _open_backup(folder: Path) -> Database:
    try:
        return Database(folder, only_reading=True)  # opening it to write would fill an empty file
    except StoreError as error:
        if error.code != "database_older":
            raise
    return Database(folder, is_copy=True)


def _copy(source: Database, target: Database) -> int:
    snapshot = {"isolation_level": "REPEATABLE READ"} if source.engine.name == "postgresql" else {}
    damaged = 0
    with (
        named_faults(),
        source.engine.execution_options(**snapshot).begin() as reading,
        target.transaction() as writing,
    ):
        for table in metadata.sorted_tables:
            if writing.execute(select(table).limit(1)).first():
                raise Refusal("database_not_empty")
            for rows in reading.execute(select(table).execution_options(yield_per=ROWS_AT_ONCE)).partitions():
                damaged += sum(
                    isinstance(value, str) and value[:1] == DAMAGED for row in rows for value in row
                )
                writing.execute(table.insert(), [row._asdict() for row in rows])
    return damaged
