"""The folder `backups`, beside a SQLite database: adding a backup to it, and choosing which ones go.

Backups are numbered, and only the numbers say which is older. A wrong clock can therefore mislabel a
backup, but never expire one.
"""

import filecmp
import logging
import re
import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from datetime import UTC, datetime
from pathlib import Path
from typing import NamedTuple

from filelock import FileLock

from cinquillo.protocol.errors import StoreError
from cinquillo.store import departures, snapshots
from cinquillo.store.engines import give_to_folders_owner
from cinquillo.store.faults import named_faults

log = logging.getLogger(__name__)

DAILY, BEFORE_UPGRADE, BEFORE_RESTORE = "daily", "before-upgrade", "before-restore"
BEFORE_LOSS = "before-loss"
"""The last backup of a database that was then emptied. It stays until someone has restored a backup."""
DAMAGED = "damaged"
"""A database that a restore replaced, and that cannot itself be restored."""

FOLDER_NAME = "backups"
DAYS_KEPT = 30
SPARE_BYTES = 64_000_000
"""What a daily backup leaves free for SQLite's log and a day's play, besides room to restore it."""
_NAME = re.compile(
    rf"(\d+)-(\d{{4}}-\d\d-\d\d)-({DAILY}|{BEFORE_UPGRADE}|{BEFORE_RESTORE}|{BEFORE_LOSS}|{DAMAGED})\.db"
)


class Backup(NamedTuple):
    number: int
    day: str
    reason: str

    @property
    def name(self) -> str:
        return f"{self.number:04}-{self.day}-{self.reason}.db"

    @property
    def was_replaced(self) -> bool:
        return self.reason in (BEFORE_RESTORE, DAMAGED)


def day_of(time: float) -> str:
    return datetime.fromtimestamp(time, UTC).date().isoformat()


class Shelf:
    def __init__(self, database: Path) -> None:
        self.database, self.folder = database, database.with_name(FOLDER_NAME)
        self._unfinished = self.folder / "unfinished.tmp"

    def backups(self) -> list[Backup]:
        """Oldest first. Any other file in the folder is the host's own, and is left alone."""
        names = (_NAME.fullmatch(file.name) for file in self.folder.glob("*.db"))
        found = {name[0]: Backup(int(name[1]), name[2], name[3]) for name in names if name}
        return sorted(backup for name, backup in found.items() if backup.name == name)

    def file(self, backup: Backup) -> Path:
        return self.folder / backup.name

    def next(self, reason: str, now: float) -> Backup:
        return Backup(max((each.number for each in self.backups()), default=0) + 1, day_of(now), reason)

    @contextmanager
    def locked(self) -> Iterator[None]:
        """Keeps other processes out of the folder, and clears away what a killed one left there."""
        with named_faults():
            self.folder.mkdir(mode=0o700, exist_ok=True)
            give_to_folders_owner(self.folder)
            with FileLock(lock := self.database.with_name("backups.lock")):
                give_to_folders_owner(lock)
                snapshots.delete(self._unfinished)
                try:
                    yield
                finally:
                    snapshots.delete(self._unfinished)

    def sweep(self) -> None:
        if self._unfinished.exists():
            with self.locked():
                pass

    def add(self, reason: str, now: float) -> Backup:
        """Backs the database up. If it is damaged, this raises a `StoreError` and deletes nothing."""
        with self.locked(), snapshots.opened(self.database, live=True) as live:
            snapshots.require_sound(live)
            found = snapshots.contents(live)
            self._hold_if_lost(found)
            self._make_room(found.size, SPARE_BYTES + found.size if reason == DAILY else 0)
            snapshots.write_copy(live, self._unfinished)
            # An upgrade that fails is tried again at every start, and must not add a backup each time.
            for last in self.backups()[-1:]:
                if last.reason == reason == BEFORE_UPGRADE and filecmp.cmp(self.file(last), self._unfinished):
                    return last
            backup = self.next(reason, now)
            snapshots.put_in_place(self._unfinished, self.file(backup))
            self._rotate()
        return backup

    def _hold_if_lost(self, now: snapshots.Contents) -> None:
        """Marks the latest backup if the database has been replaced or emptied since it was made."""
        for last in self.backups()[-1:]:
            if last.reason in (DAILY, BEFORE_UPGRADE) and self._has_lost(last, now):
                held = last._replace(reason=BEFORE_LOSS)
                self.file(last).rename(self.file(held))
                log.warning("the database has lost what it held: set CINQUILLO_RESTORE=%s", held.name)

    def _has_lost(self, backup: Backup, now: snapshots.Contents) -> bool:
        with suppress(StoreError), snapshots.opened(self.file(backup)) as copy:
            was = snapshots.contents(copy)
            if was.lineage != now.lineage:
                return True
            # One person may own most of a family's entries, and what they delete must not be held.
            return 2 * now.entries < was.entries and not self._has_erased_since(backup)
        return False

    def _has_erased_since(self, backup: Backup) -> bool:
        with snapshots.opened(self.file(backup)) as copy, snapshots.opened(self.database, live=True) as live:
            before = departures.departed(copy)
            return any(
                alias.erased > (before[browser].erased if browser in before else 0)
                for browser, alias in departures.departed(live).items()
            )

    def _make_room(self, size: int, spare: int) -> None:
        """Deletes the oldest backups until a new one leaves `spare` bytes free, and all of them take at most
        half of the room that there is for them. The latest backup and those from before a loss stay."""
        backups = self.backups()
        sizes = {each: self.file(each).stat().st_size for each in backups}
        free, taken = shutil.disk_usage(self.folder).free - size, sum(sizes.values()) + size
        latest = [each for each in backups if not each.was_replaced][-1:] + backups[-1:]
        may_go = [each for each in backups if each.reason != BEFORE_LOSS and each not in latest]
        if free + sum(sizes[each] for each in may_go) < spare:
            raise StoreError("disk_full")
        for backup in may_go:
            if free >= max(spare, taken):
                break
            snapshots.delete(self.file(backup))
            free, taken = free + sizes[backup], taken - sizes[backup]

    def _rotate(self) -> None:
        backups = self.backups()
        if len(daily := [each for each in backups if each.reason == DAILY]) < DAYS_KEPT:
            return
        old = [each for each in backups if each < daily[-DAYS_KEPT]]
        restored = max((each.number for each in old if each.was_replaced), default=0)
        for backup in old:
            if backup.reason != BEFORE_LOSS or backup.number < restored:
                snapshots.delete(self.file(backup))
