"""The backups that a server keeps by itself, and restoring one."""

import os
import shutil
import sqlite3
import subprocess
from contextlib import closing
from pathlib import Path
from types import SimpleNamespace

import pytest

from cinquillo.protocol.errors import Refusal, StoreError
from cinquillo.store import database, snapshots
from cinquillo.store.backup import restore
from cinquillo.store.daily_backups import DailyBackups
from cinquillo.store.database import FILE_NAME, Database
from cinquillo.store.restoring import restorable, restore_once
from cinquillo.store.schema import REVISION
from cinquillo.store.shelf import DAYS_KEPT, SPARE_BYTES
from tests.servers import Device, Process, eventually, run
from tests.service.house import DAY, house_at

SAMPLES = Path(__file__).parents[1] / "data"
NOON = 1_798_632_000  # 30 December 2026


class Host:
    """A data folder, and the two clocks of the server on it."""

    def __init__(self, folder):
        self.folder, self.file, self.now, self.uptime = folder, folder / FILE_NAME, NOON, 0
        Database(folder).close()
        self.restart()

    def restart(self):
        self.daily = DailyBackups(self.folder, lambda: self.now, lambda: self.uptime)

    def wait(self, seconds=10, times=1):
        for _ in range(times):
            self.now, self.uptime = self.now + seconds, self.uptime + seconds
            self.daily.make_if_due()
        return restorable(self.folder)[::-1]

    def sql(self, query, *values, file=None):
        with closing(sqlite3.connect(file or self.file, isolation_level=None)) as connection:
            return connection.execute(query, values).fetchall()

    def add(self, *people, settings="{}"):
        for person in people:
            self.sql("INSERT INTO devices VALUES (?, ?)", person, settings)

    def people(self, backup=None):
        file = backup and self.folder / "backups" / backup
        return [id for (id,) in self.sql("SELECT id FROM devices ORDER BY id", file=file)]

    def damage(self):
        with self.file.open("r+b") as file:
            file.seek(2 * 4096)
            file.write(b"\xff" * 4096)

    def litter(self):
        found = {path.relative_to(self.folder).as_posix() for path in self.folder.rglob("*")}
        expected = {"backups", "backups.lock", "restored.txt", FILE_NAME}
        return found - expected - {f"backups/{name}" for name in restorable(self.folder)}


@pytest.fixture
def host(tmp_path):
    return Host(tmp_path / "data")


def test_one_is_made_when_there_is_data_and_then_one_a_day_across_restarts(host):
    assert host.wait(times=3) == []
    host.add("Ana")
    assert host.wait() == ["0001-2026-12-30-daily.db"]
    host.add("Luis")
    for _ in range(24):
        host.restart()
        names = host.wait(3600)
    assert names == ["0001-2026-12-30-daily.db", "0002-2026-12-31-daily.db"]
    assert [host.people(name) for name in names] == [["Ana"], ["Ana", "Luis"]]
    assert (host.folder / "backups" / names[0]).stat().st_mode & 0o077 == 0


def test_a_clock_that_jumps_or_stops_neither_halts_the_backups_nor_expires_them(host):
    host.add("Ana")
    host.wait()
    for jump in (3650 * DAY, -9000 * DAY):
        host.now += jump
        host.wait(times=3)
    host.uptime += DAY
    names = host.wait(times=3)
    assert [name[:9] for name in names] == ["0001-2026", "0002-2036", "0003-2012", "0004-2012"]


def test_they_rotate_and_spare_the_hosts_own_files(host):
    host.add("Ana")
    host.wait()
    (host.folder / "backups" / "mine.db").write_text("mine")
    names = host.wait(DAY, DAYS_KEPT + 2)
    assert (len(names), names[0][:4], host.litter()) == (DAYS_KEPT, "0004", {"backups/mine.db"})


def test_they_never_fill_the_disk(host, monkeypatch, caplog):
    def free(_):
        return SimpleNamespace(free=disk - sum(file.stat().st_size for file in host.folder.rglob("*.db")))

    monkeypatch.setattr(shutil, "disk_usage", free)
    host.add("Ana", settings="x" * 1_000_000)
    size = host.file.stat().st_size
    disk = SPARE_BYTES + 5 * size + 1000
    names = host.wait(DAY, 6)
    assert [name[:4] for name in names] == ["0004", "0005", "0006"]
    disk -= 2 * size
    assert (host.wait(DAY, 2), "disk_full" in caplog.text) == (names, True)
    disk += 2 * size
    assert host.wait(3600)[-1].startswith("0007")


def test_a_damaged_database_pushes_no_backup_out(host, caplog):
    host.add("Ana")
    names = host.wait(DAY, 3)
    host.damage()
    assert host.wait(DAY, DAYS_KEPT + 1) == names
    assert ("database_damaged" in caplog.text, host.litter()) == (True, set())


@pytest.mark.parametrize("loss", ["deleted", "emptied"])
def test_the_last_backup_before_a_loss_stays_until_a_restore_has_grown_old(host, loss, caplog):
    host.add("Ana", "Eva", "Luis")
    host.wait(DAY, 2)
    if loss == "deleted":
        host.file.unlink()
        Database(host.folder).close()
        host.add("Ana", "Eva", "Luis")  # Their phones bring this much back, but not their groups.
    else:
        host.sql("DELETE FROM devices")
    host.add("Zoe")
    held = host.wait(DAY, DAYS_KEPT + 1)[0]
    assert (held, held in caplog.text) == ("0002-2027-01-01-before-loss.db", True)
    restore_once(host.folder, held)
    assert host.people() == ["Ana", "Eva", "Luis"]
    assert held in host.wait(DAY, DAYS_KEPT - 1)
    assert all(name.endswith("daily.db") for name in host.wait(DAY))


def test_deleting_the_only_person_is_not_taken_for_a_loss(host):
    for key in range(50):
        host.sql("INSERT INTO progress VALUES ('Ana', 'daily', ?, '{}')", key)
    host.wait()
    with house_at(host.folder) as house:
        house.run(house.service.erasing.erase("Ana"))
    assert host.wait(DAY) == ["0001-2026-12-30-daily.db", "0002-2026-12-31-daily.db"]


def test_what_a_killed_backup_left_is_cleared_away(host):
    host.add("Ana")
    names = host.wait()
    for ending in ("", "-journal"):
        (host.folder / "backups" / f"unfinished.tmp{ending}").write_text("half")
    host.restart()
    assert (host.wait(), host.litter()) == (names, set())


def test_a_move_is_stored_between_the_flushes_of_a_backup(host, monkeypatch):
    stored = []

    def flushing(descriptor):
        if not stored and 0 < os.fstat(descriptor).st_size < 4_000_000:
            stored.append(host.add("Luis"))

    monkeypatch.setattr(os, "fsync", flushing)
    monkeypatch.setattr(snapshots, "_STEPS_A_FLUSH", 10)
    host.add("Ana")
    for key in range(25):
        host.sql("INSERT INTO progress VALUES ('Ana', 'daily', ?, ?)", key, "x" * 200_000)
    (name,) = host.wait()
    assert (host.people(name), host.people()) == (["Ana"], ["Ana", "Luis"])


def test_a_migration_is_backed_up_in_the_old_format_once_however_often_it_fails(host, monkeypatch):
    def fail(_):
        raise StoreError("disk_full")

    shutil.copyfile(SAMPLES / "database-2.db", host.file)
    with monkeypatch.context() as patch:
        patch.setattr(database, "migrate", fail)
        for _ in range(2):
            with pytest.raises(StoreError):
                Database(host.folder)
    Database(host.folder).close()
    (name,) = restorable(host.folder)
    version, steps = "SELECT version_num FROM alembic_version", "SELECT * FROM steps"
    assert name.endswith("before-upgrade.db")
    assert host.sql(version, file=host.folder / "backups" / name) == [("2",)]
    before = host.sql(steps)
    host.sql("DELETE FROM steps")
    restore_once(host.folder, "latest")
    assert (host.sql(version), host.sql(steps), host.litter()) == ([(str(REVISION),)], before, set())


def test_a_restore_happens_once_and_can_be_undone(host):
    for person in ("Ana", "Eva"):
        host.add(person)
        host.wait(DAY)
    host.add("Luis")
    restore_once(host.folder, " 2026-12-31 ")
    assert host.people() == ["Ana"]
    host.add("Zoe")
    with pytest.raises(Refusal, match="no_such_backup"):
        restore_once(host.folder, "../cinquillo.db")
    restore_once(host.folder, "2026-12-31")
    assert host.people() == ["Ana", "Zoe"]
    restore_once(host.folder, restorable(host.folder)[0])
    assert host.people() == ["Ana", "Eva", "Luis"]
    for asked in ("latest", None, "latest"):
        host.add("Pau" if asked else "Pep")
        restore_once(host.folder, asked)
    assert (host.people(), host.litter()) == (["Ana", "Eva"], set())


def test_a_damaged_backup_replaces_nothing(host):
    host.add("Ana")
    (name,) = host.wait()
    os.truncate(host.folder / "backups" / name, 10_000)
    with pytest.raises(Refusal, match="not_a_backup"):
        restore_once(host.folder, name)
    assert (host.people(), restorable(host.folder), host.litter()) == (["Ana"], [name], set())


@pytest.mark.parametrize("then", ["latest", None])
def test_a_restore_killed_at_any_step_is_whole_or_not_begun(tmp_path, monkeypatch, then):
    """The folder is copied before each rename and deletion, as a kill there would leave it."""
    host, killed = Host(tmp_path / "data"), []
    host.add("Ana")
    host.wait()
    host.add("Luis")

    def copying(step):
        def first(*args, **kwargs):
            killed.append(shutil.copytree(host.folder, tmp_path / str(len(killed))))
            return step(*args, **kwargs)

        return first

    with monkeypatch.context() as patch:
        for name in ("rename", "replace", "unlink", "rmdir"):
            patch.setattr(os, name, copying(getattr(os, name)))
        restore_once(host.folder, "latest")
    outcomes = set()
    for folder in killed:
        restore_once(folder, then)
        after = Host(folder)
        outcomes.add((*after.people(), *(" ".join(after.people(name)) for name in restorable(folder))))
        assert after.litter() == set()
    restored, untouched = ("Ana", "Ana Luis", "Ana"), ("Ana", "Luis", "Ana")
    assert outcomes == ({restored} if then else {restored, untouched})


@pytest.mark.parametrize("is_lost", [False, True])
def test_a_restore_brings_back_nobody_who_has_left_since(host, is_lost):
    with house_at(host.folder) as house:
        people, erase = house.service.people, house.service.erasing.erase
        tables = {name: house.open(name) for name in ("Ana", "Luis")}
        house.run(people.redirect("tablet", "Ana"))
        (name,) = host.wait()
        house.run(erase("Luis"))
        house.run(people.forget("Ana", {"tablet"}))
        house.run(erase(house.run(people.device_of("tablet"))))  # This is the tablet's next owner.
    if is_lost:
        host.wait(DAY)
        host.file.write_text("gone")
    restore_once(host.folder, name)
    with house_at(host.folder) as house:
        house.run(house.service.tidy_people())
        assert [name for name, id in tables.items() if house.run(house.store.tables.load(id))] == ["Ana"]
        assert house.run(house.service.people.browsers_of("Ana")) == {"Ana"}


@pytest.mark.parametrize("way", ["from the backups", "from the data folder", "into the emptied folder"])
def test_nor_does_restoring_a_file(host, tmp_path, way):
    with house_at(host.folder) as house:
        tables = {name: house.open(name) for name in ("Ana", "Luis")}
        (name,) = host.wait()
        house.run(house.service.erasing.erase("Luis"))
    file, target = host.folder / "backups" / name, tmp_path / "new"
    if way == "from the data folder":
        file = file.rename(host.folder / "mine.db")
    elif way == "into the emptied folder":
        host.wait(DAY)
        file, target = file.rename(tmp_path / "mine.db"), host.folder
        snapshots.delete(host.file)
    restore(file, target)
    with house_at(target) as house:
        house.run(house.service.tidy_people())
        assert [name for name, id in tables.items() if house.run(house.store.tables.load(id))] == ["Ana"]


def test_a_host_with_only_variables_and_a_log_brings_a_damaged_server_back(host):
    """The game at home and `serve` take turns on the folder, since both must back it up and restore it."""
    home, serve = ("--no-browser",), ("serve", "--host", "127.0.0.1")
    with Process(host.folder, *home, stderr=subprocess.DEVNULL) as server:
        me = Device(server.url)
        me.open()
        (name,) = eventually(lambda: restorable(host.folder), 40)
        server.stop()
        host.sql("PRAGMA wal_checkpoint(TRUNCATE)")
        host.damage()
        for command, asked in ((serve, ""), (home, "yesterday")):
            refused = run(*command, "--data-dir", host.folder, CINQUILLO_RESTORE=asked)
            assert (refused.returncode, name in refused.stderr, asked in refused.stderr) == (1, True, True)
        server.args = (*serve, "--restore", name)
        server.start()
        assert me.http.get(f"tables/{me.table}").is_success
    assert len(list(host.folder.glob("backups/*-damaged.db"))) == 1
