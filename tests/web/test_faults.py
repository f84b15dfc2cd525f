"""Crashes, lost databases, backups and tidying, on SQLite and on PostgreSQL."""

import resource
import signal
import sys

import pytest

from drivers.crashes import kill_under_load
from tests.servers import Device, Process, family, finish_round, run, threaded_server, where

HOSTED = ("serve", "--host", "127.0.0.1", "--max-rate", "0")


def first_move(state):
    return {"step": state["step"], "move": state["you"]["legal_moves"][0]}


def test_kills_under_load_lose_no_move_and_change_no_deal(location):
    moves, faults = kill_under_load(location, kills=3, tables=3)
    assert (moves >= 9, faults) == (True, [])


def test_a_lost_postgresql_refuses_moves_until_it_is_back(postgres):
    with threaded_server(postgres.new_database()) as server:
        me = Device(server.url)
        me.open(game="single")
        state = me.my_turn()
        postgres.stop()
        try:
            assert me.refusal("play", **first_move(state)) == "database_unavailable"
            assert me.http.get("health").status_code == 503
        finally:
            postgres.start()
        assert me.play(state)["step"] == state["step"] + 1
        assert me.http.get("health").status_code == 200
        finish_round(me)
        assert me.http.get("history").json()["wins"][0]["played"] == 1


def test_a_sqlite_file_that_is_taken_away_refuses_moves_until_it_is_back(server, tmp_path):
    me = Device(server.url)
    me.open()
    state = me.my_turn()
    (tmp_path / "cinquillo.db").rename(tmp_path / "elsewhere")
    assert me.refusal("play", **first_move(state)) == "database_missing"
    (tmp_path / "elsewhere").rename(tmp_path / "cinquillo.db")
    assert me.play(state)["step"] == state["step"] + 1


@pytest.mark.skipif(sys.platform != "linux", reason="it limits another process's files")
def test_a_disk_that_really_takes_no_more_loses_nothing(tmp_path):
    with Process(tmp_path) as server:
        me = Device(server.url)
        me.open()
        state = me.my_turn()
        limit = resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE, (1, resource.RLIM_INFINITY))
        assert me.refusal("play", **first_move(state)) == "disk_full"
        resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE, limit)
        me.play(state)
        after = me.my_turn()
        server.restart()
        assert me.state()["match"] == after["match"]


def test_a_write_that_landed_though_it_reported_failure_is_not_played_twice(server, monkeypatch):
    from cinquillo.protocol.errors import StoreError

    me, store = Device(server.url), server.store
    me.open()
    state, save = me.my_turn(), store.tables.save

    async def land_and_fail(write):
        monkeypatch.undo()
        await save(write)
        raise StoreError("database_unavailable")

    monkeypatch.setattr(store.tables, "save", land_and_fail)
    assert me.refusal("play", **first_move(state)) == "database_unavailable"
    assert me.refusal("play", **first_move(state)) == "stale"
    assert me.my_turn()["match"]["history"][len(state["match"]["history"])] == [0, first_move(state)["move"]]


def test_a_running_servers_data_can_be_backed_up_but_not_taken_over(location, tmp_path):
    copy, elsewhere = tmp_path / "backup.db", tmp_path / "restored"
    with Process(location, *HOSTED) as server:
        ana, bea = family(server.url, "Ana", "Bea", game="single")
        ana.http.patch("me", json={"name": "Ana"})
        ana.advance("deal")
        finish_round(ana, bea)
        ana.advance("deal")
        ana.when(lambda state: state["match"]["turn"] < 2)
        before = [
            ana.state()["you"],
            ana.http.get("history/export").text,
            ana.http.get("me").json()["settings"],
        ]
        assert run("backup", copy, *where(location)).returncode == 0
        rival = ("restore", copy) if isinstance(location, str) else (*HOSTED, "--port", 0)
        second = run(*rival, *where(location))
        assert (second.returncode, "Stop it" in second.stderr) == (1, True)
        said = server.stop(signal.SIGTERM)
    assert f"table {ana.table[:6]} opened: single" in said
    assert ana.table not in said
    assert "exists already" in run("backup", copy, *where(location)).stderr
    assert "already has data" in run("restore", copy, *where(location)).stderr
    assert run("restore", copy, *where(elsewhere)).returncode == 0
    with threaded_server(elsewhere) as restored:
        ana.http.base_url = restored.url + "api/"
        assert [
            ana.state()["you"],
            ana.http.get("history/export").text,
            ana.http.get("me").json()["settings"],
        ] == before


def test_a_backup_moves_a_server_to_postgresql(server, tmp_path, postgres):
    from cinquillo.store.backup import back_up, restore

    me, database = Device(server.url), postgres.new_database()
    me.open()
    before = me.my_turn()
    back_up(tmp_path, tmp_path / "backup.db")
    restore(tmp_path / "backup.db", database)
    with threaded_server(database) as moved:
        me.http.base_url = moved.url + "api/"
        assert me.state()["you"] == before["you"]


def test_a_wrong_database_is_named_without_its_password(postgres):
    refused = run(*HOSTED, "--database", postgres.new_database().replace("@", ":hunter2@") + "x")
    assert (refused.returncode, "does not exist" in refused.stderr, "hunter2" in refused.stderr) == (
        1,
        True,
        False,
    )
    assert "Write the database like" in run(*HOSTED, "--database", "mysql://localhost/cards").stderr
