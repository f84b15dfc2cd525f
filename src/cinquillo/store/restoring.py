"""Putting one of a server's own backups in place of its database, as it starts.

The backup is first prepared beside the database. Writing the note of what was asked for is the moment of
decision: killed before it, nothing has changed, and killed after it, the next start finishes the exchange.
"""

import json
import logging
import os
import shutil
import time
from collections.abc import Iterable
from contextlib import closing, suppress
from pathlib import Path

from sqlalchemy import Connection

from cinquillo.protocol.errors import Refusal, StoreError
from cinquillo.service.ports.documents import DEPARTURE
from cinquillo.store import departures, documents, snapshots
from cinquillo.store.database import FILE_NAME, Database
from cinquillo.store.engines import give_to_folders_owner
from cinquillo.store.faults import named_faults
from cinquillo.store.shelf import BEFORE_RESTORE, DAMAGED, Backup, Shelf

log = logging.getLogger(__name__)

_NOTE = "restored.txt"


def restore_once(folder: Path, asked: str | None) -> None:
    """Restores the backup that `asked` names, unless that is what was last restored.

    Call it at every start, with the folder locked and the database not yet open. A start at which nothing is
    asked for lets the same backup be asked for again.
    """
    shelf, staging = Shelf(folder / FILE_NAME), folder / "restoring"
    note, asked = folder / _NOTE, (asked or "").strip(" \t\r\n\"'").lower()
    with named_faults():
        _finish(shelf, staging)
        if not asked:
            note.unlink(missing_ok=True)
        elif note.exists() and note.read_bytes() == os.fsencode(asked):
            log.info("%s is not restored again: to repeat it, start once without CINQUILLO_RESTORE", asked)
        else:
            backup = _named(shelf, asked)
            try:
                _stage(shelf, backup, staging)
                (staging / "note.tmp").write_bytes(os.fsencode(asked))
                give_to_folders_owner(staging / "note.tmp")
                snapshots.put_in_place(staging / "note.tmp", staging / _NOTE)
            finally:
                _finish(shelf, staging)
            log.warning("restored %s", backup.name)


def restorable(folder: Path) -> list[str]:
    """The names of a data folder's backups, newest first."""
    return [each.name for each in reversed(Shelf(folder / FILE_NAME).backups()) if each.reason != DAMAGED]


def _named(shelf: Shelf, asked: str) -> Backup:
    """A date names that day's first backup, since a later one may be from after what went wrong."""
    backups = shelf.backups()
    made = [each for each in backups if not each.was_replaced]
    name = asked.removeprefix("backups/").removesuffix(".db") + ".db"
    found = made[-1:] if asked == "latest" else [each for each in made if each.day == asked]
    if found := found or [each for each in backups if each.name == name]:
        return found[0]
    if names := restorable(shelf.database.parent):
        raise Refusal("no_such_backup", text=repr(asked), names="".join(f"\n  {name}" for name in names))
    raise Refusal("no_backups")


def _stage(shelf: Shelf, backup: Backup, staging: Path) -> None:
    """Makes a checked copy of the backup in today's format, with a list of who has left since."""
    staging.mkdir(mode=0o700)
    give_to_folders_owner(staging)
    try:
        with snapshots.opened(shelf.file(backup)) as source:
            snapshots.write_copy(source, staging / FILE_NAME)
        with closing(Database(staging, is_copy=True)) as copy, copy.transaction() as connection:
            note_departures(connection, [shelf])
    except StoreError as error:
        if error.code == "database_damaged":  # This code would blame the live database.
            raise Refusal("not_a_backup", text=repr(backup.name)) from None
        raise
    snapshots.require_whole(staging / FILE_NAME)


def note_departures(copy: Connection, shelves: Iterable[Shelf]) -> None:
    """Lists in a backup's copy who has left these databases, for the server to repeat what the copy lacks.

    Their backups are read too, since a database itself may be damaged or gone.
    """
    found: dict[str, departures.Departed] = {}
    for shelf in shelves:
        for file in [*map(shelf.file, shelf.backups()), shelf.database]:
            with suppress(StoreError), snapshots.opened(file, live=file == shelf.database) as connection:
                for browser, counts in departures.departed(connection).items():
                    found[browser] = max(counts, found.get(browser, counts))
    for browser, counts in found.items():
        was = documents.get(copy, DEPARTURE, browser)
        text = json.dumps({"browser": browser, **counts._asdict()})
        documents.save(copy, DEPARTURE, browser, was.version + 1 if was else 1, text, [DEPARTURE], ())


def _finish(shelf: Shelf, staging: Path) -> None:
    """Completes a restore that was decided on, and clears away one that was not."""
    if (staging / _NOTE).exists():
        if (staging / FILE_NAME).exists():
            _set_aside(shelf)
            snapshots.put_in_place(staging / FILE_NAME, shelf.database)
        snapshots.put_in_place(staging / _NOTE, staging.with_name(_NOTE))
    if staging.exists():
        shutil.rmtree(staging)


def _set_aside(shelf: Shelf) -> None:
    """Moves the database among the backups, which takes no room and works however damaged it is."""
    if shelf.database.exists():
        reason = DAMAGED
        with suppress(StoreError), snapshots.opened(shelf.database, live=True) as live:
            live.execute("PRAGMA wal_checkpoint(TRUNCATE)")
            snapshots.require_sound(live)
            reason = BEFORE_RESTORE
        with shelf.locked():
            kept = shelf.file(shelf.next(reason, time.time()))
            if (wal := Path(f"{shelf.database}-wal")).exists():
                shutil.move(wal, f"{kept}-wal")
            shutil.move(shelf.database, kept)
        log.warning("the database that is being replaced is kept as %s", kept.name)
    snapshots.delete(shelf.database)  # SQLite would apply a log that was left here to the restored file.
