"""Clients that speak the public protocol."""

import httpx

from drivers.process import eventually


def must_move(state):
    """Whether the table waits for this device. A move that it is about to make would race with ours."""
    return bool(state["you"]["legal_moves"]) and not state["you"].get("forced")


class Device:
    """A client with its own cookie, like one browser. `table` is the id of the table that it is at."""

    def __init__(self, url, table=None):
        self.http = httpx.Client(base_url=url + "api/", trust_env=False, timeout=20, verify=False)
        self.http.get("me")
        self.table = table

    @property
    def cookie(self):
        return self.http.cookies["cinquillo_device"]

    def open(self, **wanted):
        state = self.http.post("tables", json={"pace": "instant", **wanted}).raise_for_status().json()
        self.table = state["id"]
        return state

    def state(self, **query):
        return self.http.get(f"tables/{self.table}", params=query).raise_for_status().json()

    def post(self, type, **command):
        return self.http.post(f"tables/{self.table}/commands", json={"type": type, **command})

    def send(self, type, **command):
        response = self.post(type, **command)
        assert response.is_success, response.text
        return response.json()

    def refusal(self, type, **command):
        return self.post(type, **command).json()["error"]["code"]

    def advance(self, type):
        return self.send(type, step=self.state()["step"])

    def when(self, check):
        return eventually(lambda: check(state := self.state()) and state)

    def my_turn(self):
        return self.when(lambda state: must_move(state) or state["match"]["result"])

    def play(self, state):
        return self.send("play", step=state["step"], move=state["you"]["legal_moves"][0])

    def socket(self, query="", **options):
        from websockets.sync.client import connect

        url = str(self.http.base_url).replace("http", "ws", 1) + f"tables/{self.table}/socket{query}"
        return connect(
            url, additional_headers={"cookie": f"cinquillo_device={self.cookie}"}, proxy=None, **options
        )


def family(url, *names, **wanted):
    """Opens a shared table and returns a seated device for each name. The first is the host."""
    host = Device(url)
    host.open(shared=True, name=names[0], **wanted)
    guests = [Device(url, host.table) for _ in names[1:]]
    for guest, name in zip(guests, names[1:], strict=True):
        guest.send("sit", name=name)
    return [host, *guests]


def finish_round(*devices):
    """Everyone plays their first legal move until the round is over."""

    def over():
        for device in devices:
            while must_move(state := device.state()):
                device.play(state)
        return state["match"]["result"] and state

    return eventually(over, 60)
