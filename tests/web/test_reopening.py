"""A table keeps its rules as it changes size, and a game that is under way is not dealt again."""

import json

import pytest

from tests.servers import Device, family, finish_round

FIVE = ["Ana", "Bea", "Carlos", "Dora", "Eva"]


@pytest.mark.parametrize(("game", "seats"), [("penalty", 5), ("parejas", 6)])
def test_rules_saved_for_fewer_people_get_a_table_for_all(server, game, seats):
    ana, *_ = family(server.url, *FIVE)
    state = ana.send("set_rules", game=game, house={"players": 4, "target": 70})
    assert (state["rules"]["house"], state["set_aside"]) == ({"players": seats, "target": 70}, [])


def test_a_game_that_cannot_take_everyone_is_refused(server):
    ana, *_ = family(server.url, *FIVE, "Fran", "Gil", game="sevens")
    error = ana.post("set_rules", game="classic").json()["error"]
    assert (error["code"], error["params"]) == ("too_many_people", {"count": 7, "limit": 6})
    assert [ana.refusal("set_seats", count=count) for count in (6, 9)] == ["too_many_people", "rule_value"]


def test_a_rule_that_a_larger_table_cannot_keep_is_named_and_comes_back(server):
    ana, *_, eva = family(server.url, *FIVE, house={"hand_size": 9, "target": 70})
    state = eva.state()
    assert (state["rules"]["house"], state["set_aside"]) == ({"players": 5, "target": 70}, ["hand_size"])
    eva.send("leave")
    state = ana.send("set_seats", count=4)
    assert (state["rules"]["house"], state["set_aside"]) == ({"players": 4, "target": 70, "hand_size": 9}, [])


def test_a_rule_that_a_smaller_table_cannot_keep_is_named(server):
    (ana,) = family(server.url, "Ana", house={"scoring": "places"})
    assert ana.send("set_seats", count=2)["set_aside"] == ["scoring"]


@pytest.mark.parametrize("kind", ["child", "tutorial"])
def test_a_game_under_way_is_given_again_until_it_is_given_up(server, kind):
    me = Device(server.url)
    first = me.open(kind=kind, pace="slow")
    assert me.open(kind=kind)["id"] == first["id"] != Device(server.url).open(kind=kind)["id"]
    me.send("leave")
    assert me.open(kind=kind)["id"] != first["id"]


def test_a_childs_game_goes_on_with_the_step_chosen_since_and_is_new_once_over(server):
    me = Device(server.url)
    first = me.open(kind="child", child_help="show")
    again = me.open(kind="child", child_help="ask")
    assert (again["id"], again["seats"][0]["child_help"]) == (first["id"], "ask")
    finish_round(me)
    assert me.open(kind="child")["id"] != first["id"]


def test_each_challenge_reopens_where_it_was_left(server):
    sender, me, links = Device(server.url), Device(server.url), []
    for _ in range(2):
        sender.open(game="sevens", name="Ana")
        finish_round(sender)
        links.append(sender.http.post(f"tables/{sender.table}/challenge").json()["id"])
    one = me.open(kind="challenge", challenge=links[0])["id"]
    step = me.play(me.my_turn())["step"]
    assert me.open(kind="challenge", challenge=links[1])["id"] != one
    again = me.open(kind="challenge", challenge=links[0])
    assert (again["id"], again["step"] >= step) == (one, True)


def test_a_match_given_up_is_closed_to_the_tabs_that_had_it_open(server):
    me = Device(server.url)
    me.open(pace="slow")
    with me.socket() as socket:
        socket.recv(10)
        me.http.delete(f"me/tables/{me.table}")
        states = [json.loads(message) for message in socket]
    assert all(state["you"]["seats"] for state in states)
