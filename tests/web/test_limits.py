import json
from contextlib import ExitStack
from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from websockets.exceptions import ConnectionClosed, InvalidStatus

from cinquillo.web.limits import AT_HOME, Doorkeeper, Limits, visitor
from tests.servers import Device, eventually, family, threaded_server


@pytest.fixture
def limited(tmp_path):
    with ExitStack() as stack:
        yield lambda **limits: stack.enter_context(
            threaded_server(tmp_path, proxies=("127.0.0.1",), limits=replace(AT_HOME, **limits))
        )


def at(address, server):
    device = Device(server.url)
    device.http.headers["x-forwarded-for"] = address
    return device


def codes(responses):
    return [response.json()["error"]["code"] if response.is_error else "" for response in responses]


def test_new_tables_are_limited_by_address_while_others_play_on(limited):
    server = limited(tables=3)
    greedy, other = at("192.0.2.1", server), at("192.0.2.2", server)
    assert codes(greedy.http.post("tables", json={}) for _ in range(4)) == ["", "", "", "too_many_tables"]
    other.open()
    assert other.play(other.my_turn())


def test_one_device_cannot_use_up_its_addresss_rate(limited):
    server = limited(rate=5)
    greedy, classmate = at("192.0.2.1", server), at("192.0.2.1", server)
    assert codes(greedy.http.get("health") for _ in range(80)).count("too_fast") > 60
    assert classmate.open()


def test_analyses_are_limited_and_a_long_record_counts_for_more(limited):
    me = at("192.0.2.1", limited(analyses=10))
    assert codes(me.http.post("replays", content=b"#" * 500_000) for _ in range(2)) == [
        "record_cut",
        "too_many_analyses",
    ]


def test_connections_are_limited_and_freed(limited):
    server = limited(address_connections=2)
    me = Device(server.url)
    me.open()
    with me.socket(), me.socket():
        with pytest.raises(InvalidStatus):
            me.socket()
        assert codes([me.http.get("health")]) == ["too_many_connections"]
        assert me.http.get("health", headers={"x-forwarded-for": "192.0.2.2"}).is_success
    assert eventually(lambda: me.http.get("health").is_success)


def test_a_body_of_undeclared_length_is_cut_off(server):
    chunks = (b" " * 4000 for _ in range(6))
    assert Device(server.url).http.post("tables", content=chunks).status_code == 413


@pytest.mark.parametrize("messages", [[" " * 2000], ['{"looking": true}'] * 80], ids=["too big", "too fast"])
def test_a_socket_that_oversteps_is_closed(server, messages):
    me = Device(server.url)
    me.open()
    with me.socket() as socket, pytest.raises(ConnectionClosed):
        for message in messages:
            socket.send(message)
        while True:
            socket.recv(5)
    assert me.state()["id"] == me.table


def test_a_class_of_forty_behind_one_address_is_inside_the_default_limits():
    door = Doorkeeper(Limits())
    lesson = [("POST", "tables")] * 10 + [("GET", "hint")] * 20 + [("POST", "commands")] * 30
    for pupil in map(str, range(40)):
        for request in lesson:  # all in the same instant
            door.admit("192.0.2.1", pupil, request, 100)
            door.release("192.0.2.1")
        for _ in range(3):
            door.admit("192.0.2.1", pupil, ("", "socket"), 0)
    assert door._total == 120


def test_an_ipv6_visitor_is_a_whole_network():
    assert visitor(("2001:db8::1", 1)) == visitor(("2001:db8::ffff", 2)) != visitor(("2001:db8:0:1::1", 1))
    assert visitor(("::ffff:192.0.2.1", 1)) == "192.0.2.1"


def test_no_run_of_commands_breaks_a_table(server):
    small, text = (
        st.integers(0, 6),
        st.sampled_from(["5o", "pass", "bid 2", "Eva", "pujas", "hard", "hello", ""]) | st.text(max_size=5),
    )
    fields = {
        "play": {"move": text},
        "take_back": {"to": small},
        "sit": {"name": text, "same_device": st.booleans()},
        "remove": {"player": small},
        "cover": {"player": small},
        "add_bot": {"seat": small},
        "swap": {"seats": st.tuples(small, small)},
        "set_rules": {
            "game": st.sampled_from(["pujas", "parejas", "single"]),
            "house": st.fixed_dictionaries({"players": small}),
        },
        "say": {"phrase": text},
        "use_link": {"key": text},
        "ask": {"player": small, "name": text},
        "answer": {"ask": small, "allow": st.just(False)},
        **{
            kind: {}
            for kind in ("deal", "ready", "skip", "end_match", "leave", "back", "new_link", "keep_seat")
        },
    }
    commands = st.one_of(
        st.fixed_dictionaries({"type": st.just(kind), **more}) for kind, more in fields.items()
    )
    devices = [*family(server.url, "Ana", "Bea"), Device(server.url)]

    @settings(max_examples=40)
    @given(st.lists(st.tuples(st.integers(0, 2), commands), min_size=8, max_size=16))
    def check(run):
        table = devices[0].open(shared=True, name="Ana")["id"]
        for device in devices:
            device.table = table
        devices[1].send("sit", name="Bea")
        for sender, command in run:
            numbered = command["type"] in ("play", "deal", "ready", "skip", "end_match")
            answer = devices[sender].post(
                **command, **{"step": devices[2].state()["step"]} if numbered else {}
            )
            assert answer.status_code < 500, json.dumps(command)

    check()
