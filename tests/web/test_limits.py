import socket
import threading
import time
from contextlib import ExitStack
from dataclasses import replace

import pytest
from websockets.exceptions import ConnectionClosed, InvalidStatus

from cinquillo.protocol.errors import Refusal
from cinquillo.web.limits import ANALYSES, AT_HOME, REQUESTS, TABLES, WRONG_CODES, Limiter, Limits, visitor
from cinquillo.web.rate_windows import WindowStorage
from tests.servers import Device, eventually, finish_round, threaded_server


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


def test_what_an_address_stores_in_a_day_is_limited_however_many_cookies_it_has(limited):
    server = limited(stored=1)
    answers = [at("192.0.2.1", server).http.post("history", content=b" " * 400_000) for _ in range(4)]
    assert codes(answers) == ["malformed"] * 3 + ["stored_too_much"]
    greedy, other = at("192.0.2.1", server), at("192.0.2.2", server)
    assert codes(each.http.patch("me", json={"felt": "wine"}) for each in (greedy, other)) == [
        "stored_too_much",
        "",
    ]
    greedy.open()
    assert greedy.play(greedy.my_turn())


@pytest.mark.parametrize("house", [{"jokers": True}, {"deck": "x" * 99}], ids=["name", "value"])
def test_house_rules_that_do_not_exist_are_not_stored(server, house):
    me, rules = Device(server.url), {"name": "Ours", "house": house}
    changes = [me.http.patch("me", json=each) for each in ({"house": house}, {"saved_rules": [rules]})]
    assert codes([*changes, me.http.post("me/rules", json=rules)]) == ["malformed"] * 3
    settings = me.http.get("me").json()["settings"]
    assert (settings["house"], settings["saved_rules"]) == ({}, [])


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
    with me.socket() as link, pytest.raises(ConnectionClosed):
        for message in messages:
            link.send(message)
        while True:
            link.recv(5)
    assert me.state()["id"] == me.table


def test_a_class_of_forty_behind_one_address_is_inside_the_default_limits():
    limiter, lesson = Limiter(Limits()), [TABLES] * 10 + [ANALYSES] * 20 + [REQUESTS] * 63 + [WRONG_CODES]
    for pupil in map(str, range(40)):
        for budget in lesson:  # all in the same instant
            limiter.spend(budget, "192.0.2.1", pupil)
    with pytest.raises(Refusal, match="too_many_analyses"):
        for _ in range(240):
            limiter.spend(ANALYSES, "192.0.2.1", "0")
    limiter.spend(ANALYSES, "192.0.2.1", "1")


def test_an_ipv6_visitor_is_a_whole_network():
    assert visitor(("2001:db8::1", 1)) == visitor(("2001:db8::ffff", 2)) != visitor(("2001:db8:0:1::1", 1))
    assert visitor(("::ffff:192.0.2.1", 1)) == "192.0.2.1"


def test_imports_do_not_use_up_anybodys_hints(limited):
    server = limited(analyses=100)
    importer, classmate = at("192.0.2.1", server), at("192.0.2.1", server)
    batch = {"matches": [" " * 900_000]}
    assert codes(importer.http.post("history/import", json=batch) for _ in range(4))[-1] == "too_fast"
    for device in (importer, classmate):
        device.open(game="single")
        finish_round(device)
        assert device.http.get(f"tables/{device.table}/record").is_success


def connect(server):
    link = socket.create_connection(("127.0.0.1", int(server.url.split(":")[2].strip("/"))), timeout=10)
    link.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 4096)
    return link


def answer_to(server, *parts):
    """The status, or None if the server hung up first."""
    with connect(server) as link:
        try:
            for part in parts:
                link.sendall(part)
            return int(link.recv(12)[9:])
        except ConnectionError:
            return None


HEALTH = b"GET /api/health HTTP/1.1\r\nHost: 127.0.0.1\r\n"
RULES = b"POST /api/rules HTTP/1.1\r\nHost: 127.0.0.1\r\nContent-Type: application/json\r\n"


def test_a_head_or_a_trailer_without_end_is_cut_off(server):
    filler = b"X-Filler: " + b"x" * 80_000 + b"\r\n\r\n"
    assert answer_to(server, HEALTH, b"X-Filler: " + b"x" * 60_000 + b"\r\n\r\n") == 200
    assert answer_to(server, HEALTH, filler) in (431, None)
    assert answer_to(server, RULES, b"Transfer-Encoding: chunked\r\n\r\n2\r\n{}\r\n0\r\n", filler) in (
        431,
        None,
    )


@pytest.mark.parametrize(
    ("length", "status"),
    [(b"0" * 5000 + b"2", 200), (b"9" * 5000, 400), (b"9" * 18, 413)],
    ids=["zeros", "huge", "large"],
)
def test_any_content_length_gets_a_plain_answer(server, length, status):
    assert answer_to(server, RULES, b"Content-Length: " + length + b"\r\n\r\n{}") == status


@pytest.mark.parametrize(
    "sent", [b"", b"GET /api/hea", HEALTH + b"\r\nGET"], ids=["nothing", "a part", "a second"]
)
def test_a_connection_that_goes_quiet_is_closed(limited, sent):
    with connect(limited(patience=0.3)) as link:
        link.sendall(sent)
        heard = b"".join(iter(lambda: link.recv(4096), b""))
    assert heard.count(b"200 OK") == sent.count(b"\r\n\r\n")


def test_silent_connections_are_counted_and_make_way(tmp_path):
    with (
        threaded_server(tmp_path, limits=replace(AT_HOME, address_connections=3)) as server,
        ExitStack() as stack,
    ):
        silent = [stack.enter_context(connect(server)) for _ in range(6)]
        assert Device(server.url).open()
        assert [link.recv(1) for link in silent[:4]] == [b""] * 4


def test_a_client_that_never_reads_is_counted_and_then_dropped(limited):
    server = limited(patience=1, connections=1)
    with connect(server) as stuck:
        stuck.sendall(b"GET /icons/preview.png HTTP/1.1\r\nHost: 127.0.0.1\r\n\r\n" * 300)
        # Until its answers back up, a second connection could push this one out.
        connections = server.server_state.connections
        eventually(lambda: any(each.transport.get_write_buffer_size() for each in list(connections)))
        eventually(lambda: answer_to(server, HEALTH, b"\r\n") == 503)
        eventually(lambda: not connections)
        assert answer_to(server, HEALTH, b"\r\n") == 200


def test_a_budget_comes_back_and_counting_starts_no_threads(monkeypatch):
    monkeypatch.setattr(threading.Thread, "start", None)
    limiter = Limiter(Limits(tables=1))
    limiter.spend(TABLES, "192.0.2.1", "")
    start = time.time()
    monkeypatch.setattr(time, "time", lambda: start + 3599)
    with pytest.raises(Refusal, match="too_many_tables"):
        limiter.spend(TABLES, "192.0.2.1", "")
    monkeypatch.setattr(time, "time", lambda: start + 3601)
    limiter.spend(TABLES, "192.0.2.1", "")


def test_windows_that_are_over_are_forgotten_though_nobody_asks_for_them(monkeypatch):
    storage, later = WindowStorage(), time.time() + 11
    storage.incr("a day", 24 * 3600, 7)
    for number in range(1000):
        storage.incr(f"ten seconds {number}", 10)
    monkeypatch.setattr(time, "time", lambda: later)
    assert storage.incr("a day", 24 * 3600) == 8
    assert storage.reset() == 1
