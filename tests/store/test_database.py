"""Databases that are damaged, full or set up wrongly, as an operator meets them."""

import os
import resource
import shutil
import sqlite3
import sys
from contextlib import closing
from pathlib import Path

import psycopg
import pytest

from cinquillo.protocol.errors import Refusal, StoreError
from cinquillo.store.backup import back_up, restore
from cinquillo.store.database import Database
from tests.servers import Device, Process, eventually, run, threaded_server, where

SERVICE = 61234  # in systemd's range for dynamic users


def sql(location, statement):
    if isinstance(location, str):
        with psycopg.connect(location) as database:
            database.execute(statement)
    else:
        with closing(sqlite3.connect(location / "cinquillo.db")) as database, database:
            database.execute(statement)


def spoil(location, table, column, after, which):
    """Puts a byte that is never UTF-8 in a stored text."""
    if isinstance(location, str):
        sql(location, "DROP CAST IF EXISTS (bytea AS text); CREATE CAST (bytea AS text) WITHOUT FUNCTION")
        raw = f"convert_to({column}, 'UTF8')"
        spoilt = f"overlay({raw} placing '\\xff' from position('{after}' in {raw}) + {len(after)})::text"
    else:
        spoilt = f"replace({column}, '{after}', '{after}' || x'ff')"
    sql(location, f"UPDATE {table} SET {column} = {spoilt} WHERE {which} AND {column} LIKE '%{after}%'")


def test_a_bad_byte_stops_only_its_match_and_no_backup(location, tmp_path, postgres):
    with threaded_server(location) as server:
        deal, name, whole = devices = [Device(server.url) for _ in range(3)]
        for device in devices:
            device.open(name="Ana")
        hand = whole.my_turn()["you"]["hand"]
    spoil(location, "steps", "text", "hands", f"table_id = '{deal.table}'")
    spoil(location, "tables", "seating", "Ana", f"id = '{name.table}'")  # where any letter would be valid
    saved = run("backup", tmp_path / "copy.db", *where(location))
    assert (saved.returncode, "Damaged entries found: 2." in saved.stderr) == (0, True)
    elsewhere = postgres.new_database() if isinstance(location, Path) else tmp_path / "restored"
    assert restore(tmp_path / "copy.db", elsewhere) == 2
    for place in (location, elsewhere):
        with threaded_server(place) as server:
            for device in devices:
                device.http.base_url = server.url + "api/"
                assert device.http.get("me").status_code == 200
            for device in (deal, name):
                assert device.http.get(f"tables/{device.table}").json()["error"]["code"] == "match_damaged"
            assert whole.state()["you"]["hand"] == hand


def test_a_bad_byte_anywhere_in_the_schema_is_damage(tmp_path):
    Database(tmp_path).close()
    file = tmp_path / "cinquillo.db"
    whole = file.read_bytes()
    start = whole.index(b"CREATE TABLE steps")
    for at in range(start, whole.index(b"PRIMARY KEY", start), 3):
        file.write_bytes(spoilt := whole[:at] + b"\xff" + whole[at + 1 :])
        with pytest.raises(StoreError, match="database_damaged"):
            Database(tmp_path)
        assert file.read_bytes() == spoilt


@pytest.mark.parametrize("loss", ["DROP TABLE steps", "ALTER TABLE devices DROP COLUMN settings"])
def test_a_database_that_lacks_a_part_is_damaged(location, tmp_path, loss):
    Database(location).close()
    sql(location, loss)
    for use in (Database, lambda location: back_up(location, tmp_path / "copy.db")):
        with pytest.raises(StoreError, match="database_damaged"):
            use(location)
    assert not (tmp_path / "copy.db").exists()


@pytest.mark.parametrize("kept", ["release 1.0", "nothing"])
def test_a_backup_that_lacks_a_table_is_refused(tmp_path, kept):
    if kept == "nothing":
        sql(tmp_path, "CREATE TABLE steps (text)")
    else:
        shutil.copyfile(Path(__file__).parents[1] / "data/database-1.db", tmp_path / "cinquillo.db")
    sql(tmp_path, "DROP TABLE steps")
    with pytest.raises(Refusal, match="not_a_backup"):
        restore(tmp_path / "cinquillo.db", tmp_path / "data")
    assert not (tmp_path / "data").exists()


@pytest.mark.parametrize("encoding", ["SQL_ASCII", "LATIN1"])
def test_a_postgresql_that_cannot_hold_every_name_is_refused(postgres, encoding):
    refused = run("serve", "--host", "127.0.0.1", "--port", 0, "--database", postgres.new_database(encoding))
    assert (refused.returncode, refused.stderr.startswith(f"That database is in {encoding},")) == (1, True)


def test_postgresql_drops_a_dead_session_soon_unless_its_operator_chose_otherwise(postgres):
    names = ["tcp_keepalives_idle", "tcp_keepalives_interval", "tcp_keepalives_count", "work_mem"]
    for options, expected in {
        "": ["10", "5", "3", "4MB"],
        "?options=-ctcp_keepalives_idle%3D77%20-cwork_mem%3D9MB": ["77", "5", "3", "9MB"],
    }.items():
        with (
            closing(Database(postgres.new_database() + options)) as database,
            database.transaction() as session,
        ):
            assert [session.exec_driver_sql(f"SHOW {name}").scalar() for name in names] == expected


def test_sqlite_asks_for_the_flush_that_survives_a_power_cut(tmp_path):
    with closing(Database(tmp_path)) as database, database.transaction() as session:
        asked = [session.exec_driver_sql(f"PRAGMA {name}").scalar() for name in ("synchronous", "fullfsync")]
    assert asked == [2, 1]


@pytest.mark.skipif(sys.platform != "linux", reason="it limits another process's files")
def test_health_fails_while_the_disk_takes_no_more(tmp_path):
    with Process(tmp_path) as server:
        me = Device(server.url)
        assert me.http.get("health").status_code == 200
        full = ((tmp_path / "cinquillo.db-wal").stat().st_size + 5000, resource.RLIM_INFINITY)
        before = resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE, full)
        eventually(lambda: me.http.get("health").status_code == 503)
        assert me.http.get("health").json()["error"]["code"] == "disk_full"
        resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE, before)
        assert me.http.get("health").status_code == 200


def test_a_postgresql_that_only_reads_fails_the_check(postgres):
    with closing(Database(postgres.new_database())) as database:
        with database.transaction() as session:
            session.exec_driver_sql("SET default_transaction_read_only = on")
        with pytest.raises(StoreError, match="database_unavailable"):
            database.check()


@pytest.mark.skipif(os.geteuid() != 0, reason="only root can make files for someone else")
def test_root_leaves_a_services_files_to_the_service(tmp_path):
    Database(tmp_path).close()
    back_up(tmp_path, tmp_path / "copy.db")
    (state := tmp_path / "state").mkdir()
    os.chown(state, SERVICE, SERVICE)

    def owners():
        return {file.name: (file.stat().st_uid, file.stat().st_gid) for file in state.iterdir()}

    assert run("restore", tmp_path / "copy.db", "--data-dir", state).returncode == 0
    assert set(owners().values()) == {(SERVICE, SERVICE)}
    with closing(Database(state, only_reading=True)):  # as a backup has it
        assert (owners()["cinquillo.db-wal"], owners()["cinquillo.db-shm"]) == ((SERVICE, SERVICE),) * 2
