"""Backups. One is a SQLite file whatever it came from, so it also moves a server between databases."""

import shutil
import tempfile
from contextlib import closing
from pathlib import Path

from sqlalchemy import select

from cinquillo.protocol.errors import Refusal, StoreError
from cinquillo.store.database import FILE_NAME, Database, Location
from cinquillo.store.faults import named_faults
from cinquillo.store.schema import metadata

ROWS_AT_ONCE = 5000


def back_up(location: Location, file: Path) -> None:
    """Safe while a server runs: it reads one moment's snapshot. The file appears only once it is whole."""
    if file.exists():
        raise Refusal("file_exists", text=repr(str(file)))
    if isinstance(location, Path) and not (location / FILE_NAME).exists():
        raise Refusal("no_database", text=repr(str(location)))
    if not file.parent.is_dir():
        raise Refusal("no_folder", text=repr(str(file.parent)))
    with named_faults(), tempfile.TemporaryDirectory(dir=file.parent) as scratch:
        with (
            closing(Database(location, only_reading=True)) as source,
            closing(Database(Path(scratch))) as copy,
        ):
            _copy(source, copy)
        Path(scratch, FILE_NAME).chmod(0o600)  # it holds every hand
        Path(scratch, FILE_NAME).rename(file)


def restore(file: Path, location: Location) -> None:
    """Into a database with nothing in it, all or nothing."""
    if not file.is_file() or not file.stat().st_size:
        raise Refusal("no_database", text=repr(str(file)))
    with named_faults(), tempfile.TemporaryDirectory() as scratch:
        shutil.copyfile(file, Path(scratch, FILE_NAME))  # an older backup is migrated, so not in place
        try:
            source = Database(Path(scratch))
        except StoreError as error:
            if error.code == "database_damaged":  # whose advice is about the data folder's own file
                raise Refusal("not_a_backup", text=repr(str(file))) from None
            raise
        with closing(source), closing(Database(location)) as target:
            _copy(source, target)


def _copy(source: Database, target: Database) -> None:
    snapshot = {"isolation_level": "REPEATABLE READ"} if source.engine.name == "postgresql" else {}
    with source.engine.execution_options(**snapshot).begin() as reading, target.transaction() as writing:
        for table in metadata.sorted_tables:
            if writing.execute(select(table).limit(1)).first():
                raise Refusal("database_not_empty")
            for rows in (
                reading.execute(select(table).execution_options(yield_per=ROWS_AT_ONCE))
                .mappings()
                .partitions()
            ):
                writing.execute(table.insert(), [dict(row) for row in rows])
