"""One person against the computer, through the protocol."""

from concurrent.futures import ThreadPoolExecutor

import pytest
from sqlalchemy import event

from tests.servers import Device, Process, finish_round


def with_a_card_to_play(device):
    while (state := device.my_turn())["you"]["legal_moves"] == ["pass"]:
        device.play(state)
    return state if state["you"]["legal_moves"] else device.open() and with_a_card_to_play(device)


def position(state):
    return state["match"], state["you"]["hand"], state["step"]


def test_a_double_tap_plays_once(server):
    me = Device(server.url)
    me.open()
    state = me.my_turn()
    move = {"step": state["step"], "move": state["you"]["legal_moves"][0]}
    with ThreadPoolExecutor(4) as pool:
        answers = list(pool.map(lambda _: me.post("play", **move).json(), range(4)))
    assert sorted(answer.get("error", {}).get("code", "") for answer in answers) == [
        "",
        "stale",
        "stale",
        "stale",
    ]


def test_a_wrong_card_says_why_and_changes_nothing(server):
    me = Device(server.url)
    me.open(house={"players": 3})
    state = me.my_turn()
    wrong = next(card for card in state["you"]["hand"] if card not in state["you"]["legal_moves"])
    error = me.post("play", step=state["step"], move=wrong).json()["error"]
    assert error["code"] in ("needs_first", "must_open")
    assert error["params"]["card"] in state["match"]["open_places"]
    assert position(me.state()) == position(state)


def test_a_move_is_taken_back_with_the_replies_to_it(server):
    me = Device(server.url)
    me.open()
    before = with_a_card_to_play(me)
    me.play(before)
    to = me.my_turn()["you"]["take_back"]
    assert position(me.send("take_back", to=to))[:2] == position(before)[:2]
    assert me.refusal("take_back", to=to) == "no_take_back"


def test_nobody_else_can_even_watch(server):
    me = Device(server.url)
    stranger = Device(server.url, me.open()["id"])
    assert stranger.http.get(f"tables/{me.table}").status_code == 404
    assert stranger.refusal("sit", name="Eve") == "no_such_table"
    assert stranger.http.get("me").json()["tables"] == []


def test_once_out_i_can_skip_to_the_end(server):
    me = Device(server.url)
    state = {"you": {"can_skip": False}}
    while not state["you"]["can_skip"]:
        me.open(game="penalty", house={"players": 6, "target": 10})
        assert me.refusal("skip", step=me.my_turn()["step"]) == "people_playing"
        state = finish_round(me)
    me.advance("skip")
    assert 0 not in me.when(lambda state: state["match"]["winners"])["match"]["winners"]


def test_giving_up_takes_a_match_off_the_list(server):
    me = Device(server.url)
    me.open()
    assert [table["id"] for table in me.http.get("me").json()["tables"]] == [me.table]
    me.send("leave")
    assert me.http.get("me").json()["tables"] == []


def test_a_killed_server_on_another_port_has_the_same_hand_and_settings(tmp_path):
    with Process(tmp_path) as first:
        me = Device(first.url)
        me.http.patch("me", json={"name": "Ana", "pace": "slow"})
        me.http.patch("me", json={"sound": False})
        me.open()
        me.play(me.my_turn())
        before = me.my_turn()
    with Process(tmp_path) as second:
        me.http.base_url = second.url + "api/"
        home = me.http.get("me").json()
        assert [home["settings"][key] for key in ("name", "pace", "sound")] == ["Ana", "slow", False]
        assert [table["id"] for table in home["tables"]] == [me.table]
        assert position(me.state()) == position(before)


@pytest.fixture
def disk(server):
    """While `disk.full`, SQLite refuses every write as it does on a full disk."""
    import sqlite3
    from types import SimpleNamespace

    disk = SimpleNamespace(full=False)

    @event.listens_for(server.store.database.engine, "before_cursor_execute")
    def fail(_connection, _cursor, statement, *_):
        if disk.full and statement.startswith(("INSERT", "UPDATE")):
            error = sqlite3.OperationalError("database or disk is full")
            error.sqlite_errorcode = sqlite3.SQLITE_FULL
            raise error

    return disk


def test_a_full_disk_refuses_the_move_until_there_is_room(server, disk):
    me = Device(server.url)
    me.open()
    state = me.my_turn()
    disk.full = True
    refused = me.post("play", step=state["step"], move=state["you"]["legal_moves"][0])
    assert (refused.status_code, refused.json()["error"]["code"]) == (503, "disk_full")
    assert position(me.state()) == position(state)
    disk.full = False
    assert me.play(state)["step"] == state["step"] + 1


def test_bots_wait_out_a_full_disk_and_say_so(server, disk):
    me = Device(server.url)
    me.open()
    state = me.my_turn()
    me.send("set_options", pace="normal")
    step = me.play(state)["step"]
    disk.full = True
    assert me.when(lambda state: state["trouble"] == "disk_full")["step"] == step
    disk.full = False
    assert me.when(lambda state: state["step"] > step)["trouble"] is None


def test_the_picker_is_offered_only_valid_choices(server):
    def offered(game, **house):
        return Device(server.url).http.post("rules", json={"game": game, "house": house}).json()["choices"]

    assert not {"scoring", "bonus", "winner_starts"} & set(offered("cabron"))
    assert offered("parejas")["players"] == [4, 6]
    assert offered("domino")["deck"] == ["french52", "french32"]
    assert "french32" not in offered("classic")["deck"]
    assert "french32" in offered("classic", anchor=7)["deck"]
    assert offered("classic", players=6)["hand_size"] == [5, 6, "all"]


def test_bad_input_is_a_400_and_a_move_that_does_not_fit_a_409(server):
    me = Device(server.url)
    for settings in ({"game": "zzz"}, {"lang": "xx"}):
        assert me.http.patch("me", json=settings).status_code == 400
    for wanted in ({"game": "zzz"}, {"house": {"players": 9}}, {"name": "x" * 30}):
        assert me.http.post("tables", json=wanted).status_code == 400
    me.open()
    step = me.my_turn()["step"]
    statuses = [me.post("play", step=step, move=move).status_code for move in ("what", "bid 3")]
    assert (statuses, me.post("play", step=step + 1, move="5o").status_code) == ([400, 409], 409)
