"""A group, its door, a pad and a tournament are followed as a table is, on one server and across two."""

import json
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack

import pytest
from websockets.exceptions import ConnectionClosed
from websockets.sync.client import connect

from tests.servers import Device, threaded_server
from tests.web.test_several_servers import moved


class Club:
    """Changes are made through one server, and followed through the other if there are two."""

    def __init__(self, stack, one, other):
        self.stack, self.one, self.other, self.ana = stack, one, other, Device(one.url)
        self.group = self.post(self.ana, "groups", name="Club", founder={"name": "Ana"})
        self.path = f"groups/{self.group['id']}"

    def post(self, device, path, **body):
        return device.http.post(path, json=body).raise_for_status().json()

    def follow(self, device, path):
        """Gives a function that waits for a state which passes a check."""
        url = f"{self.other.url.replace('http', 'ws')}api/{path}/socket"
        headers = {"cookie": f"cinquillo_device={device.cookie}"}
        socket = self.stack.enter_context(connect(url, additional_headers=headers, proxy=None))

        def until(check):
            while not check(message := json.loads(socket.recv(10))):
                continue
            return message

        return until

    def knock(self, name):
        device = Device(self.one.url)
        self.post(device, f"{self.path}/door", type="knock", key=self.group["invitation"], name=name)
        return device

    def let_in(self):
        knock = self.ana.http.get(self.path).json()["knocks"][0]["id"]
        return self.post(self.ana, f"{self.path}/commands", type="answer_knock", knock=knock, allow=True)


@pytest.fixture(params=["one server", "two servers"])
def club(request, tmp_path):
    with ExitStack() as stack:
        if request.param == "one server":
            servers = [stack.enter_context(threaded_server(tmp_path))] * 2
        else:
            database = request.getfixturevalue("postgres").new_database()
            servers = [stack.enter_context(threaded_server(database)) for _ in range(2)]
        yield Club(stack, *servers)


def test_a_groups_page_is_told_of_knocks_tables_pads_and_results(club):
    page = club.follow(club.ana, club.path)
    edition = page(lambda state: state["knocks"] == [])["edition"]
    luis = club.knock("Luis")
    door = club.follow(luis, f"{club.path}/knock")
    assert door(bool)["status"] == "waiting"
    assert page(lambda state: state["knocks"])["knocks"][0]["name"] == "Luis"
    club.let_in()
    assert door(bool)["status"] == "inside"
    luis.open(shared=True, group=club.group["id"], name="Luis")
    assert page(lambda state: state["tables"])["tables"][0]["names"] == ["Luis"]
    seats = [{"name": name} for name in ("Ana", "Luis")]
    club.post(luis, "pads", group=club.group["id"], seats=seats, once="12345678")
    assert len(page(lambda state: state["pads"])["pads"]) == 1
    seats = [{"member": None, "name": "A", "total": 1, "place": n + 1, "side": n} for n in range(2)]
    result = {"id": "1" * 16, "played_ms": 1, "game": "classic", "source": "pad", "rounds": 1, "seats": seats}
    club.post(club.ana, f"{club.path}/import", part="results", items=[result])
    assert page(lambda state: state["edition"].split(".")[-2] != edition.split(".")[-2])


def test_a_pad_is_told_of_a_change_by_long_poll_too(club):
    pad = club.post(club.ana, "pads", seats=[{"name": name} for name in "ABC"], once="12345678")
    path, there = f"pads/{pad['id']}", moved(club.ana, club.other)
    page = club.follow(club.ana, path)
    assert page(bool)["digest"] == pad["digest"]
    with ThreadPoolExecutor(1) as pool:
        polled = pool.submit(there.http.get, path, params={"after": pad["digest"]})
        change = {"type": "choose_dealer", "seat": 2}
        club.post(club.ana, f"{path}/changes", once="87654321", revision=0, change=change)
        assert (page(bool)["dealer"], polled.result().json()["dealer"]) == (2, 2)


def test_a_tournament_is_told_of_entrants_of_its_deal_and_of_who_is_at_the_table(club):
    made = club.post(club.ana, "tournaments", group=club.group["id"], once="12345678", name="Cup", size=2)
    path, players = f"tournaments/{made['id']}", [Device(club.one.url) for _ in range(2)]
    desk, phone = club.follow(club.ana, path), club.follow(players[0], path)
    for player, name in zip(players, ("Eva", "Pau"), strict=True):
        club.post(player, f"{path}/commands", type="enter", name=name)
    assert desk(lambda state: len(state["entrants"]) == 2)
    club.post(club.ana, f"{path}/commands", type="deal", round=1)
    seen = phone(lambda state: state["tables"])
    assert len(desk(lambda state: state["tables"])["tables"][0]["missing"]) == 2
    players[0].table = seen["tables"][0]["id"]
    with players[0].socket():
        assert (
            seen["you"]
            not in desk(lambda state: len(state["tables"][0]["missing"]) == 1)["tables"][0]["missing"]
        )


@pytest.mark.parametrize("how", ["removed", "signed out"])
def test_whoever_loses_their_place_is_told_no_more(club, how):
    luis = club.knock("Luis")
    member = next(each["id"] for each in club.let_in()["members"] if each["name"] == "Luis")
    key = club.post(luis, f"{club.path}/commands", type="personal_link", member=member)["personal_key"]
    club.post(Device(club.one.url), f"{club.path}/door", type="enter", key=key)
    page = club.follow(luis, club.path)
    page(bool)
    if how == "removed":
        club.post(club.ana, f"{club.path}/commands", type="remove_member", member=member)
    else:
        luis.http.post("me/sign-out", json={"others": False}).raise_for_status()
    with pytest.raises(ConnectionClosed):
        page(lambda _: False)
    assert club.follow(luis, club.path)(bool)["error"]["code"] == "no_such_group"
