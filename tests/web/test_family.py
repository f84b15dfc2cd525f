"""Getting together, and who may do what."""

import json

import pytest

from tests.servers import Device, family, finish_round


def names(state):
    return [player and player["name"] for player in state["seats"]]


def test_a_short_code_finds_the_table_however_it_is_typed(server):
    (ana,) = family(server.url, "Ana")
    code = ana.state()["code"]
    for typed in (code, f" {code[:3]} {code[3:]} ", "-".join(code)):
        assert Device(server.url).http.post("codes", json={"code": typed}).json() == {"id": ana.table}


def test_wrong_codes_lock_out_the_guesser_long_before_the_class(server):
    (ana,) = family(server.url, "Ana")
    right = {"code": ana.state()["code"]}

    def guesses(device):
        forged = ({"x-forwarded-for": f"192.0.2.{n}"} for n in range(45))
        return [device.http.post("codes", json={"code": "1"}, headers=each).status_code for each in forged]

    assert all(ana.http.post("codes", json=right).is_success for _ in range(70))
    guesser = Device(server.url)
    assert guesses(guesser) == [404] * 10 + [429] * 35
    assert [device.http.post("codes", json=right).status_code for device in (guesser, ana)] == [429, 200]
    assert sum(guesses(Device(server.url)).count(404) for _ in range(6)) == 50


def test_the_host_arranges_seats_and_bots_fill_the_rest(server):
    ana, bea = family(server.url, "Ana", "Bea")
    ana.send("set_rules", game="Por parejas", house={"target": 50})
    ana.send("swap", seats=[1, 2])
    ana.send("add_bot", seat=3)
    state = ana.advance("deal")
    assert names(state) == ["Ana", "Paco", "Bea", "Lola"]
    assert (state["rules"]["game"], state["rules"]["target"], bea.state()["you"]["seat"]) == (
        "parejas",
        50,
        2,
    )


@pytest.mark.parametrize(
    "command",
    [
        {"type": "deal", "step": 0},
        {"type": "end_match", "step": 0},
        {"type": "remove", "player": 1},
        {"type": "cover", "player": 1},
        {"type": "add_bot", "seat": 3},
        {"type": "swap", "seats": [0, 1]},
        {"type": "set_rules", "game": "doble"},
        {"type": "set_options", "pace": "slow"},
    ],
    ids=lambda command: command["type"],
)
def test_only_the_host_manages(server, command):
    ana, bea = family(server.url, "Ana", "Bea")
    before = ana.state()
    assert bea.refusal(**command) == "host_only"
    assert Device(server.url, ana.table).refusal(**command) in ("host_only", "not_seated")
    assert ana.state() == before


def test_only_the_seat_to_move_moves_and_nothing_is_rearranged_in_a_round(server):
    ana, bea = family(server.url, "Ana", "Bea", house={"players": 2})
    state = ana.advance("deal")
    mover, other = (ana, bea) if state["you"]["legal_moves"] else (bea, ana)
    move = {"step": state["step"], "move": mover.state()["you"]["legal_moves"][0]}
    assert other.refusal("play", **move) == "not_your_turn"
    assert Device(server.url, ana.table).refusal("play", **move) == "not_seated"
    assert ana.refusal("swap", seats=[0, 1]) == ana.refusal("set_rules", game="doble") == "match_in_play"
    assert ana.refusal("deal", step=state["step"]) == "match_in_play"
    assert ana.refusal("end_match", step=state["step"]) == "round_not_over"
    mover.send("play", **move)
    assert mover.refusal("take_back", to=0) == "no_take_back"


def test_nobody_gets_a_second_seat_by_accident(server):
    ana, bea = family(server.url, "Ana", "Begoña")
    assert bea.refusal("sit", name="Bea") == "already_seated"
    assert Device(server.url, ana.table).refusal("sit", name=" BEGON\u0303A") == "name_taken"
    assert Device(server.url, ana.table).send("sit", name="Begona")["you"]["seats"] == [2]
    assert Device(server.url, ana.table).refusal("sit", name=" ") == "name_needed"


def test_someone_removed_can_only_watch(server):
    ana, bea = family(server.url, "Ana", "Bea")
    key = bea.send("new_link")["key"]
    ana.send("remove", player=2)
    assert bea.refusal("sit", name="Bea") == "removed"
    assert bea.refusal("use_link", key=key) == "bad_link"
    ana.advance("deal")
    assert bea.state()["you"]["hand"] == []


def test_a_shared_device_gets_only_the_hand_whose_turn_it_is(server):
    (ana,) = family(server.url, "Ana", house={"players": 2})
    ana.send("sit", name="Bea", same_device=True)
    first = ana.advance("deal")
    second = ana.play(first)
    assert [state["you"]["seat"] for state in (first, second)] == [
        state["match"]["turn"] for state in (first, second)
    ]
    assert not set(first["you"]["hand"]) & set(second["you"]["hand"])


def test_a_big_screen_shows_no_hand_even_in_a_players_browser(server):
    (ana,) = family(server.url, "Ana")
    assert ana.advance("deal")["you"]["hand"]
    assert ana.state(screen=True)["you"]["hand"] == []


def test_a_rematch_keeps_the_seats_and_the_tally(server):
    ana, bea = family(server.url, "Ana", "Bea", game="single")
    seated = names(ana.advance("deal"))
    wins = [0] * 4
    for _ in range(2):
        wins[finish_round(ana, bea)["match"]["winners"][0]] += 1
        state = ana.advance("deal")
        assert (names(state), [player["wins"] for player in state["seats"]]) == (seated, wins)


def test_phrases_reach_everyone(server):
    ana, bea = family(server.url, "Ana", "Bea")
    bea.send("say", phrase="hello")
    assert [(notice["name"], notice["phrase"]) for notice in ana.state()["notices"]] == [("Bea", "hello")]
    assert Device(server.url, ana.table).refusal("say", phrase="hello") == "not_seated"


def test_a_bad_socket_message_ends_only_that_socket(server):
    ana, bea = family(server.url, "Ana", "Bea")
    with ana.socket() as good, bea.socket() as bad:
        bad.send("nonsense")
        assert [json.loads(message).get("error", {}).get("code") for message in bad][-1] == "malformed"
        ana.send("add_bot", seat=2)
        while not json.loads(good.recv(10))["seats"][2]:
            pass


def test_a_client_that_never_reads_holds_up_nobody(server):
    import socket

    ana, bea = family(server.url, "Ana", "Bea")
    host = server.url.split("/")[2]
    with socket.socket() as stuck:
        stuck.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 1024)
        stuck.connect(("127.0.0.1", int(host.split(":")[1])))
        stuck.sendall(
            f"GET /api/tables/{ana.table}/socket HTTP/1.1\r\nHost: {host}\r\nUpgrade: websocket\r\n"
            "Connection: Upgrade\r\nSec-WebSocket-Version: 13\r\n"
            "Sec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\n"
            f"Cookie: cinquillo_device={bea.cookie}\r\n\r\n".encode()
        )
        assert b" 101 " in stuck.recv(20)
        (transport,) = [
            c.transport for c in server.server_state.connections if "websocket" in type(c).__module__
        ]
        transport.get_extra_info("socket").setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, 1024)
        for _ in range(300):
            ana.send("swap", seats=[2, 3])
        assert 0 < transport.get_write_buffer_size() < 100_000
        ana.advance("deal")
        assert finish_round(ana, bea)["match"]["result"]
