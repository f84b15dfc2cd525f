"""The coach, practice tables and history, through the protocol."""

from cinquillo import read_record
from tests.servers import Device, eventually, family, finish_round


def coached(request):
    return eventually(
        lambda: (answer := request().json()).get("error", {}).get("code") != "warming_up" and answer, 120
    )


def code(response):
    return response.json()["error"]["code"]


def test_hints_at_a_shared_table_are_the_hosts_to_allow_and_only_for_the_seat_to_move(server):
    ana, bea = family(server.url, "Ana", "Bea", house={"players": 2})
    mover, other = (ana, bea) if ana.advance("deal")["you"]["legal_moves"] else (bea, ana)
    hint, clues = (f"tables/{ana.table}/{name}" for name in ("hint", "clues"))
    assert code(mover.http.get(hint)) == code(mover.http.get(clues)) == "no_hints"
    ana.send("set_options", hints=True)
    assert coached(lambda: mover.http.get(hint))["move"] in mover.state()["you"]["legal_moves"]
    assert code(other.http.get(hint)) == "not_your_turn"
    assert code(Device(server.url).http.get(clues)) == "not_seated"


def test_no_record_challenge_or_retry_shows_a_round_in_play(server):
    me = Device(server.url)
    me.open(house={"target": 500})
    table = f"tables/{me.table}"
    assert (
        code(me.http.get(f"{table}/record")) == code(me.http.post(f"{table}/challenge")) == "round_not_over"
    )
    finish_round(me)
    me.advance("ready")
    record = me.http.get(f"{table}/record").content
    assert read_record(record).round_number == 1
    assert code(me.http.post(f"{table}/challenge")) == "round_not_over"
    for route in ("replays", "reviews", "retries"):
        assert code(me.http.post(route, params={"round": 2}, content=record)) == "no_such_round"
    assert code(me.http.post("replays", content=b" " * 1_100_000)) == "too_big"


def test_a_retry_starts_from_the_position_and_is_one_round(server):
    me = Device(server.url)
    me.open(game="penalty", house={"target": 500})
    finish_round(me)
    record = me.http.get(f"tables/{me.table}/record").content
    frames = me.http.post("replays", content=record).json()["frames"]
    ply = [ply for ply, frame in enumerate(frames) if frame["turn"] == 2][3]
    me.table = me.http.post(
        "retries", params={"seat": 2, "ply": ply, "pace": "instant"}, content=record
    ).json()["id"]
    state = me.state()
    assert (state["you"]["hand"], state["match"]["table"]) == (frames[ply]["hands"][2], frames[ply]["table"])
    step = finish_round(me)["step"]
    assert me.refusal("ready", step=step) == me.refusal("deal", step=step) == "match_over"
    assert me.table not in [table["id"] for table in me.http.get("me").json()["tables"]]


def test_the_days_deal_and_a_challenge_are_the_same_for_all(server):
    ana, bea = Device(server.url), Device(server.url)
    hands = [
        device.open(kind="daily", level=level)["you"]["hand"]
        for device, level in ((ana, "easy"), (bea, "expert"))
    ]
    assert hands[0] == hands[1]
    assert finish_round(ana)["match"]["history"] == finish_round(bea)["match"]["history"]

    dealt = ana.open(name="Ana", game="doble")["you"]["hand"]
    left = len(finish_round(ana)["you"]["hand"])
    state = bea.open(kind="challenge", challenge=ana.http.post(f"tables/{ana.table}/challenge").json()["id"])
    assert (state["you"]["hand"], state["challenger"]) == (dealt, {"name": "Ana", "left": left})
    assert code(bea.http.post("tables", json={"kind": "challenge", "challenge": "0" * 16})) == "no_such_table"


def test_history_is_private_and_goes_to_another_device_once(server):
    me, other = Device(server.url), Device(server.url)
    me.open(game="single", level="hard")
    won = 0 in finish_round(me)["match"]["winners"]
    overview = me.http.get("history").json()
    assert overview["wins"] == [{"game": "single", "level": "hard", "played": 1, "won": won}]
    entry = f"history/{overview['matches'][0]['id']}"
    assert (
        other.http.get("history").json()["matches"]
        == other.http.get("history/export").json()["matches"]
        == []
    )
    assert other.http.get(entry).status_code == other.http.post(f"{entry}/accuracy").status_code == 404
    other.http.delete(entry)

    (exported,) = me.http.get("history/export").json()["matches"]
    assert [other.http.post("history", json=exported).json()["added"] for _ in range(2)] == [True, False]
    assert other.http.get("history").json() == overview
    assert (
        code(other.http.post("history", json=exported | {"record": exported["record"][:-9]})) == "record_cut"
    )

    me.http.delete("history")
    assert me.http.get("history").json()["matches"] == []
    assert me.http.get(f"tables/{me.table}").status_code == 404
    assert other.http.get("history").json() == overview
