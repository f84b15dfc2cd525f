"""A test that fails can be run again with the same cards, while a real server's stay unpredictable."""

from collections import Counter

import pytest

from drivers import process, seeded
from tests.servers import Device, Process, finish_round, threaded_server


def two_rounds(url):
    """The table's id, how its first round went, and the second round's hand."""
    me = Device(url)
    me.open(level="easy", house={"target": 200})
    first = finish_round(me)["match"]
    return me.table, first["history"], first["result"], me.advance("ready")["you"]["hand"]


@pytest.mark.parametrize("start", [threaded_server, Process])
def test_a_test_gets_the_same_cards_and_replies_each_time_but_new_ids_after_a_restart(
    start, tmp_path, monkeypatch
):
    def run(folder):
        with start(tmp_path / folder) as server:
            return two_rounds(server.url)

    first, restarted = run("first"), run("first")
    assert first[0] != restarted[0]
    assert first[1] != restarted[1]
    monkeypatch.setattr(seeded, "_given", Counter())  # as when the test is run again
    assert run("again") == first


def test_the_real_command_never_repeats_itself(tmp_path, monkeypatch):
    monkeypatch.setattr(process, "_server_command", lambda: process.COMMAND)
    opened = []
    for folder in ("first", "again"):
        with Process(tmp_path / folder) as server:
            opened.append(Device(server.url).open())
    assert opened[0]["id"] != opened[1]["id"]
    assert opened[0]["you"]["hand"] != opened[1]["you"]["hand"]
