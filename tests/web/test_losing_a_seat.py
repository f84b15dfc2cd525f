"""Whoever loses a seat, or has it opened in another browser, is told and has a way back."""

import json
import sqlite3
from contextlib import closing

import pytest

from tests.servers import Device, family, finish_round, threaded_server


def listed(device):
    """The table's entry on the device's home screen."""
    return next((t for t in device.http.get("me").json()["tables"] if t["id"] == device.table), None)


def news(device):
    unseated = [(each["name"], each["reason"]) for each in device.state()["you"]["unseated"]]
    on_home = (listed(device) or {}).get("unseated")
    assert unseated[-1:] == ([(on_home["name"], on_home["reason"])] if on_home else [])
    return unseated


def seat(device, name):
    return next(
        player for player in device.state()["seats"] if player and name in (player["name"], player["was"])
    )


def my_names(device):
    state = device.state()
    return [state["seats"][number]["name"] for number in state["you"]["seats"]]


def let_in(host, asker, **request):
    host.send("answer", ask=asker.send("ask", **request)["asks"][-1]["id"], allow=True)
    return asker


def test_someone_removed_in_the_lobby_is_told_after_a_restart_and_asks_for_an_empty_seat(tmp_path):
    with threaded_server(tmp_path) as server:
        ana, bea, carlos = family(server.url, "Ana", "Bea", "Carlos", game="sevens")
        ana.send("remove", player=seat(ana, "Bea")["id"])
    with threaded_server(tmp_path) as server:
        for device in (ana, bea, carlos):
            device.http.base_url = server.url + "api/"
        assert news(bea) == [("Bea", "removed")]
        bea.send("noted")
        assert (news(bea), listed(bea)["left"], listed(bea)["kept"]) == ([], True, False)
        (ask,) = bea.send("ask", name="Bea")["asks"]
        assert carlos.refusal("answer", ask=ask["id"], allow=True) == "host_only"
        ana.send("answer", ask=ask["id"], allow=True)
        assert (my_names(bea), listed(bea)["left"], ana.state()["asks"]) == (["Bea"], False, [])


def test_forgetting_a_table_does_not_undo_a_removal(server):
    ana, bea = family(server.url, "Ana", "Bea")
    ana.send("remove", player=seat(ana, "Bea")["id"])
    assert listed(bea)
    bea.http.delete(f"me/tables/{bea.table}")
    assert (listed(bea), bea.refusal("sit", name="Bea")) == (None, "removed")


@pytest.mark.parametrize("dealt", [False, True])
def test_someone_removed_from_a_shared_device_returns_to_it_with_the_hosts_word(server, dealt):
    ana, tablet = family(server.url, "Ana", "Carlos", pace="slow")
    tablet.send("sit", name="Bea", same_device=True)
    tablet.send("set_child_help", player=seat(ana, "Bea")["id"], child_help="ask")
    if dealt:
        ana.advance("deal")
    ana.send("remove", player=seat(ana, "Bea")["id"])
    assert news(tablet) == [("Bea", "removed")]
    assert tablet.refusal("sit", name="Bea", same_device=True) == "removed"
    let_in(ana, tablet, name="Bea", same_device=True)
    assert (tablet.state()["you"]["seats"], news(tablet)) == ([1, 2], [])
    assert seat(ana, "Bea")["child_help"] == "ask"


def test_the_host_brings_someone_back_to_their_own_device_in_the_middle_of_a_match(server):
    (tablet,) = family(server.url, "Ana", pace="slow")
    tablet.send("sit", name="Bea", same_device=True)
    tablet.advance("deal")
    tablet.send("remove", player=seat(tablet, "Bea")["id"])
    assert tablet.send("ask", name="Bea", same_device=True)["you"]["seats"] == [0, 1]


def test_a_kept_seat_is_given_away_last_and_its_owner_is_told(server):
    ana, bea = family(server.url, "Ana", "Bea", pace="slow")
    ana.advance("deal")
    bea.send("leave")
    kept = seat(ana, "Bea")
    assert kept["kept"]
    carlos, dora = (Device(server.url, ana.table) for _ in range(2))
    assert let_in(ana, carlos, name="Carlos").state()["you"]["seats"] == [2]
    assert news(bea) == []
    let_in(ana, dora, name="Dora", player=kept["id"])
    assert news(bea) == [("Bea", "replaced")]
    assert (let_in(ana, bea, name="Bea").state()["you"]["seats"], news(bea)) == ([3], [])
    assert Device(server.url, ana.table).refusal("ask", name="Eva") == "no_free_seat"


def test_with_nobody_to_ask_a_kept_seat_stays_its_owners(server):
    (ana,) = family(server.url, "Ana", pace="slow")
    ana.advance("deal")
    ana.send("leave")
    stranger, kept = Device(server.url, ana.table), seat(ana, "Ana")["id"]
    assert stranger.refusal("ask", player=kept, name="Zoe") == "seat_kept"
    assert stranger.send("ask", player=kept, name="Ana")["you"]["guest"] == [0]
    assert listed(ana)["warned"] == "Ana"
    ana.send("keep_seat")
    assert (my_names(ana), my_names(stranger)) == (["Ana"], [])


def test_a_shared_table_is_listed_as_over_from_the_end_of_a_match_to_the_rematch(server):
    ana, bea = family(server.url, "Ana", "Bea", game="single", house={"players": 2})
    assert not listed(bea)["over"]
    for _ in range(2):
        ana.advance("deal")
        assert not listed(bea)["over"]
        finish_round(ana, bea)
        assert listed(bea)["over"]


@pytest.mark.parametrize("how", ["leave", "leave in the lobby", "remove", "miss a deal"])
def test_matches_won_outlast_an_absence(server, how):
    devices = family(server.url, "Ana", "Bea", game="single", house={"players": 2})
    devices[0].advance("deal")
    (won,) = finish_round(*devices)["match"]["winners"]
    winner, other, name = devices[won], devices[1 - won], ("Ana", "Bea")[won]
    if how == "remove" and won == 0:  # The host moves to the end of the line, so that the other hosts.
        winner.send("ask", player=winner.send("leave")["you"]["vacated"][0])
    host = other if how == "remove" else devices[0]
    host.advance("end_match" if how == "leave in the lobby" else "deal")
    if how == "remove":
        other.send("remove", player=seat(other, name)["id"])
        let_in(other, winner, name=name)
    elif how == "leave":
        winner.send("ask", player=winner.send("leave")["you"]["vacated"][0])
    elif how == "leave in the lobby":
        winner.send("leave")
        winner.send("sit", name=name)
    else:
        winner.send("leave")
        finish_round(other)
        other.advance("deal")
        let_in(other, winner, name=name)
    assert (my_names(winner), seat(other, name)["wins"]) == ([name], 1)


def with_a_guest(server):
    """Bea has let a stranger into Ana's seat, which also hosts."""
    ana, bea = family(server.url, "Ana", "Bea", pace="slow")
    key = ana.send("new_link")["key"]
    return ana, bea, let_in(bea, Device(server.url, ana.table), player=seat(ana, "Ana")["id"]), key


def test_the_warning_of_a_second_browser_stays_until_the_owner_answers(server):
    ana, _, guest, _ = with_a_guest(server)
    spare_key = guest.send("new_link")["key"]
    for type in ("its_me", "back", "noted"):
        guest.send(type)
    ana.send("back")
    assert (ana.state()["you"]["warned"], listed(ana)["warned"], listed(guest)["warned"]) == (
        [0],
        "Ana",
        None,
    )
    you = ana.send("its_me")["you"]
    assert (you["warned"], you["joined"], guest.state()["you"]["guest"]) == ([], [0], [])
    ana.send("keep_seat")
    assert (my_names(guest), news(guest)) == ([], [("Ana", "shut_out")])
    assert guest.refusal("use_link", key=spare_key) == "bad_link"


def test_a_guest_can_never_shut_the_owner_out(server):
    ana, _, guest, key = with_a_guest(server)
    assert guest.refusal("remove", player=seat(ana, "Ana")["id"]) == "owner_only"
    friend = Device(server.url, ana.table)
    assert friend.send("use_link", key=guest.send("new_link")["key"])["you"]["guest"] == [0]
    guest.send("keep_seat")
    laptop = Device(server.url, ana.table)
    assert laptop.send("use_link", key=key)["you"]["warned"] == [0]
    guest.send("keep_seat")
    ana.advance("deal")
    guest.http.delete(f"me/tables/{ana.table}")
    assert [my_names(each) for each in (ana, laptop, guest)] == [["Ana"], ["Ana"], []]
    assert ana.state()["you"]["warned"] == [0]


def test_a_guest_gets_the_seat_and_nothing_else(server):
    ana, _, guest, _ = with_a_guest(server)
    shared = ana.table
    ana.open(game="single")
    finish_round(ana)
    ana.open(game="penalty")
    assert [table["id"] for table in guest.http.get("me").json()["tables"]] == [shared]
    assert [len(each.http.get("history/export").json()["matches"]) for each in (ana, guest)] == [1, 0]
    assert guest.http.get(f"tables/{ana.table}").status_code == 404
    ana.table = shared
    ana.advance("deal")
    ana.send("leave")
    assert (guest.state()["you"]["vacated"], news(guest)) == ([], [("Ana", "left")])


def test_a_later_browser_cannot_lose_the_first_by_leaving_and_coming_back(server):
    (ana,) = family(server.url, "Ana", pace="slow")
    other = Device(server.url, ana.table)
    other.send("use_link", key=ana.send("new_link")["key"])
    ana.advance("deal")
    (vacated,) = other.send("leave")["you"]["vacated"]
    assert news(ana) == [("Ana", "left")]
    other.send("ask", player=vacated)
    assert (my_names(ana), news(ana), ana.state()["you"]["warned"]) == (["Ana"], [], [0])


def test_a_browser_that_the_owner_lets_in_is_no_guest(server):
    (ana,) = family(server.url, "Ana")
    laptop = let_in(ana, Device(server.url, ana.table), player=seat(ana, "Ana")["id"])
    assert (laptop.state()["you"]["guest"], ana.state()["you"]["warned"]) == ([], [])


def test_a_seat_that_release_1_1_kept_can_be_taken_back(tmp_path):
    with threaded_server(tmp_path) as server:
        ana, bea = family(server.url, "Ana", "Bea", pace="slow")
        ana.advance("deal")
        bea.send("leave")
    with closing(sqlite3.connect(tmp_path / "cinquillo.db")) as database, database:
        seating = json.loads(database.execute("select seating from tables").fetchone()[0])
        (departure,), _ = seating.pop("departures"), seating.pop("chosen_house")
        for player in seating["seats"]:
            del player["guests"], player["warned"], player["guest_link"]
            former = {key: departure["person"][key] for key in ("name", "avatar", "devices", "child_help")}
            player["former"] = former if player["id"] == departure["stand_in"] else None
        database.execute("update tables set seating = ?", [json.dumps(seating)])
    with threaded_server(tmp_path) as server:
        bea.http.base_url = server.url + "api/"
        assert listed(bea)["kept"]
        bea.send("ask", player=bea.state()["you"]["vacated"][0])
        assert my_names(bea) == ["Bea"]
