"""Phones lock, people wander off, browsers change and servers restart."""

import json
import signal
import threading
from contextlib import contextmanager

import pytest
from websockets.exceptions import ConnectionClosed

from cinquillo.table.presence import Timing
from tests.servers import Device, Process, eventually, family, threaded_server


@pytest.fixture
def hasty(tmp_path):
    timing = Timing(heartbeat=0.4)
    with threaded_server(tmp_path, timing=timing) as running:
        yield running


@contextmanager
def page(device, *, looking=True):
    """An open socket that answers pings, as a page does."""

    def answer():
        for message in socket:
            if json.loads(message)["type"] == "ping":
                socket.send(json.dumps({"looking": looking}))

    with device.socket() as socket:
        threading.Thread(target=answer, daemon=True).start()
        yield


def until_turn_of(waiting, *playing):
    def reached():
        for device in playing:
            if (state := device.state())["you"]["legal_moves"]:
                device.play(state)
        return state["match"]["turn"] == waiting and state

    return eventually(reached)


def test_a_personal_link_gives_the_same_seat_and_is_announced(server):
    ana, bea = family(server.url, "Ana", "Bea")
    ana.advance("deal")
    old, key = bea.send("new_link")["key"], bea.send("new_link")["key"]
    other = Device(server.url, ana.table)
    assert other.refusal("use_link", key=old) == "bad_link"
    assert other.send("use_link", key=key)["you"]["hand"] == bea.state()["you"]["hand"] != []
    assert [(notice["kind"], notice["name"]) for notice in ana.state()["notices"]] == [("rejoined", "Bea")]
    assert ana.refusal("use_link", key=key) == "already_seated"


def test_the_first_browser_can_shut_out_a_later_one_but_not_the_reverse(server):
    (ana,) = family(server.url, "Ana")
    other, key = Device(server.url, ana.table), ana.send("new_link")["key"]
    other.send("use_link", key=key)
    other.send("keep_seat")
    assert ana.send("keep_seat")["you"]["seats"] == [0]
    assert other.state()["you"]["seats"] == []
    assert other.refusal("use_link", key=key) == "bad_link"


def ask_for_beas_seat(server, ana):
    other = Device(server.url, ana.table)
    (ask,) = other.send("ask", player=2)["asks"]
    return other, {"ask": ask["id"], "allow": True}


@pytest.mark.parametrize("old", ["silent", "in the background"])
def test_the_table_gives_a_seat_back_while_the_old_connection_looks_alive(server, old):
    ana, bea = family(server.url, "Ana", "Bea")
    with bea.socket() if old == "silent" else page(bea, looking=False):
        other, answer = ask_for_beas_seat(server, ana)
        assert other.refusal("answer", **answer) == "not_seated"
        assert not ana.state()["seats"][1]["away"]
        state = ana.send("answer", **answer)
    assert (state["notices"][-1]["kind"], state["asks"], state["seats"][2]) == ("rejoined", [], None)
    assert other.state()["you"]["seats"] == [1]


def test_someone_really_there_cannot_be_displaced_and_decides_for_themselves(server):
    ana, bea = family(server.url, "Ana", "Bea")
    with page(bea):
        other, answer = ask_for_beas_seat(server, ana)
        assert ana.refusal("answer", **answer) == "seat_in_use"
        bea.send("answer", **answer | {"allow": False})
        assert (other.state()["you"]["seats"], other.state()["you"]["asking"]) == ([], False)


def test_a_latecomer_takes_a_bots_cards_if_the_host_agrees(server):
    ana, bea = family(server.url, "Ana", "Bea")
    bot = ana.advance("deal")["seats"][3]
    late = Device(server.url, ana.table)
    (ask,) = late.send("ask", player=bot["id"], name="Carlos")["asks"]
    assert bea.refusal("answer", ask=ask["id"], allow=True) == "host_only"
    ana.send("answer", ask=ask["id"], allow=True)
    assert (late.state()["you"]["seat"], late.state()["seats"][3]["name"]) == (3, "Carlos")


def test_the_timer_and_the_bots_carry_on_after_a_restart(tmp_path):
    with Process(tmp_path) as server:
        ana, bea = family(server.url, "Ana", "Bea")
        ana.advance("deal")
        step = until_turn_of(1, ana)["step"]
        hands = [device.state()["you"]["hand"] for device in (ana, bea)]
        ana.send("set_options", turn_seconds=2)
        server.restart()
        assert [device.state()["you"]["hand"] for device in (ana, bea)] == hands
        assert ana.when(lambda state: state["step"] >= step + 3)["seats"][1]["covered"]


def test_a_quiet_socket_gets_heartbeats_and_a_dead_one_is_dropped(hasty):
    (ana,) = family(hasty.url, "Ana")
    heard = []
    with ana.socket() as socket, pytest.raises(ConnectionClosed):
        while True:
            heard.append(json.loads(socket.recv(10))["type"])
    assert heard[0] == "state"
    assert "ping" in heard


def test_a_poll_waits_for_news(server):
    ana, bea = family(server.url, "Ana", "Bea")
    threading.Timer(0.3, lambda: ana.send("add_bot", seat=2)).start()
    assert bea.state(after=bea.state()["revision"])["seats"][2]


def test_no_token_is_stored_or_logged(tmp_path):
    with Process(tmp_path) as server:
        ana, bea = family(server.url, "Ana", "Bea")
        secrets = [ana.cookie, bea.cookie, bea.send("new_link")["key"]]
        with ana.socket() as socket:
            written = socket.recv(10) + json.dumps(ana.advance("deal"))
        written += server.stop(signal.SIGINT)
    written += "".join(path.read_text("latin-1") for path in tmp_path.iterdir())
    assert "Bea" in (tmp_path / "cinquillo.db").read_text("latin-1")
    assert [secret for secret in secrets if secret in written] == []
