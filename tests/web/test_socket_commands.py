import json

from tests.servers import Device, family


def exchange(socket, id, **command):
    """The last state before the outcome, and the outcome."""
    socket.send(json.dumps({"id": id, "command": command}))
    state = None
    while (message := json.loads(socket.recv(10))).get("id") != id:
        state = message if message["type"] == "state" else state
    return state, message


def test_a_move_on_the_socket_is_shown_then_acknowledged_and_counts_once(server):
    ana, bea = family(server.url, "Ana", "Bea", game="sevens", house={"players": 2})
    mover = ana if ana.advance("deal")["you"]["legal_moves"] else bea
    before = mover.state()
    move = {"type": "play", "step": before["step"], "move": before["you"]["legal_moves"][0]}
    with mover.socket() as socket:
        state, outcome = exchange(socket, 7, **move)
        assert (state["step"], outcome) == (before["step"] + 1, {"type": "done", "id": 7})
        _, outcome = exchange(socket, 8, **move)
        assert (outcome["type"], outcome["error"]["code"]) == ("refused", "stale")
        key = exchange(socket, 9, type="new_link")[1]["key"]
    assert mover.refusal(**move) == "stale"
    assert Device(server.url, ana.table).send("use_link", key=key)["you"]["hand"] == state["you"]["hand"]


def test_a_big_screen_gives_no_commands(server):
    (ana,) = family(server.url, "Ana")
    with ana.socket("?screen=true") as socket:
        assert exchange(socket, 1, type="sit", name="TV")[1]["error"]["code"] == "not_seated"
