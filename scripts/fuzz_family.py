"""Real things for the fuzzers to ask about, since a made-up id never gets past "not found"."""

from functools import cache, cached_property
from typing import Any

from cinquillo.protocol.sync import BUCKETS, VERSION
from drivers.device import finish_round
from drivers.process import eventually
from drivers.push import Subscriber
from scripts.fuzz_server import ORIGIN, Visitor, Watched, sample
from tests.authenticator import Authenticator

SUBSCRIPTION = Subscriber("https://fcm.googleapis.com/fcm/send/ana").subscription
SUBSCRIPTION |= {"zone": "Europe/Madrid", "lang": "es", "expires_ms": 2**42}


def granted(who: Visitor, method: str, path: str, body: object = None) -> Any:
    reply = who.request(method, path, body)
    assert reply.is_success, f"{method} {path}: {reply.text}"
    return reply.json() if reply.text.startswith("{") else reply.text


@cache
def _todays_try(server: Watched) -> Any:
    """The samples' tries will not do: their day may not have come, or its league may have closed."""
    player = server.visitor()
    player.open(kind="daily")
    finish_round(player)
    return eventually(lambda: player.ask("GET", "history/export")["progress"])[0]


class Family:
    """Ana, Luis and what they have. Each thing is made when it is first used."""

    def __init__(self, server: Watched) -> None:
        self._server, self._visitors, self._pages = server, list[Visitor](), list[str]()

    def visitor(self) -> Visitor:
        self._visitors.append(self._server.visitor())
        return self._visitors[-1]

    def look_round(self) -> None:
        """Everyone reads what there is, since a bad value that was stored may break only a later page."""
        for visitor in self._visitors:
            for page in ("me", "me/news", *self._pages):
                visitor.request("GET", page)

    def close(self) -> None:
        for visitor in self._visitors:
            visitor.http.close()

    def _made(self, kind: str, **body: object) -> str:
        id = granted(self.ana, "POST", kind, body)["id"]
        self._pages.append(f"{kind}/{id}")
        return str(id)

    @cached_property
    def ana(self) -> Visitor:
        return self.visitor()

    @cached_property
    def luis(self) -> Visitor:
        return self.visitor()

    @cached_property
    def group(self) -> str:
        return self._made("groups", name="Club", founder={"name": "Ana"})

    def group_page(self) -> Any:
        return granted(self.ana, "GET", f"groups/{self.group}")

    @cached_property
    def knock(self) -> str:
        asked = {"type": "knock", "key": self.group_page()["invitation"], "name": "Luis"}
        granted(self.luis, "POST", f"groups/{self.group}/door", asked)
        return str(self.group_page()["knocks"][0]["id"])

    @cached_property
    def member(self) -> str:
        """Luis's id in the group."""
        answer = {"type": "answer_knock", "knock": self.knock, "allow": True}
        granted(self.ana, "POST", f"groups/{self.group}/commands", answer)
        return str(granted(self.luis, "GET", f"groups/{self.group}")["me"])

    @cached_property
    def lobby(self) -> str:
        self.ana.table = self.luis.table = self._made(
            "tables", shared=True, name="Ana", group=self.group, game="single", pace="instant"
        )
        return self.ana.table

    @cached_property
    def table(self) -> str:
        """Ana plays alone, and it is her turn."""
        self.ana.table = self._made("tables", pace="instant")
        self.ana.my_turn()
        return self.ana.table

    @cached_property
    def finished(self) -> str:
        """Ana and Luis have played a match of one round."""
        self.ana.table = self.luis.table = self._made(
            "tables", shared=True, name="Ana", game="single", pace="instant"
        )
        self.luis.send("sit", name="Luis")
        self.ana.advance("deal")
        finish_round(self.ana, self.luis)
        return self.ana.table

    @cached_property
    def past_match(self) -> str:
        granted(self.ana, "POST", "history", sample("history-2")["matches"][0])
        return str(granted(self.ana, "GET", "history")["matches"][0]["id"])

    @cached_property
    def pad(self) -> str:
        seats = [{"name": "Ana"}, {"name": "Luis"}]
        return self._made("pads", once="a-new-pad", group=self.group, seats=seats, house={"rounds": 1})

    @cached_property
    def result(self) -> str:
        change = {"type": "write_round", "number": 1, "round": {"dealer": 0, "out": [0], "cards": [0, 3]}}
        granted(
            self.ana,
            "POST",
            f"pads/{self.pad}/changes",
            {"once": "first-round", "revision": 0, "change": change},
        )
        return str(granted(self.ana, "GET", f"groups/{self.group}/results")["results"][0]["id"])

    @cached_property
    def tournament(self) -> str:
        id = self._made("tournaments", once="a-new-cup", group=self.group, name="Cup", medium="pads", size=2)
        for name in ("Eva", "Rosa"):
            granted(self.ana, "POST", f"tournaments/{id}/commands", {"type": "add", "name": name})
        return id

    @cached_property
    def day(self) -> str:
        """Ana and Luis are in the group, and have played today's deal."""
        assert self.member
        tried = _todays_try(self._server)
        for later, person in enumerate((self.ana, self.luis)):
            own = tried | {"tried_ms": tried["tried_ms"] + later}  # A league counts a copied try only once.
            assert granted(person, "POST", "history/progress", {"progress": [own]})["added"]
        return str(tried["day"])

    @cached_property
    def puzzle(self) -> Any:
        return granted(self.ana, "GET", "puzzles/next")

    @cached_property
    def challenge(self) -> Any:
        return granted(self.ana, "POST", f"tables/{self.finished}/challenge")

    @cached_property
    def rival(self) -> str:
        granted(self.ana, "POST", "duels", {"challenge": sample("challenge-link-1-marks")["id"]})
        return str(granted(self.ana, "GET", "rivals")["rivals"][0]["tally"]["id"])

    @cached_property
    def authenticator(self) -> Authenticator:
        return Authenticator(ORIGIN, secret=5)

    def passkey_options(self, who: Visitor, type: str) -> str:
        return str(granted(who, "POST", "me/passkeys/options", {"type": type})["options"])

    @cached_property
    def passkey(self) -> str:
        credential = self.authenticator.create(self.passkey_options(self.ana, "create"))
        granted(self.ana, "POST", "me/passkeys", {"credential": credential})
        return str(granted(self.ana, "GET", "me/devices")["passkeys"][0]["id"])

    def entries(self) -> list[Any]:
        """All that the server would give Ana's app."""
        found = granted(self.ana, "POST", "sync", {"version": VERSION, "digests": ["0"] * BUCKETS})["buckets"]
        keys = sorted(key for bucket in found.values() for key in bucket)
        return list(granted(self.ana, "POST", "sync", {"version": VERSION, "wanted": keys})["entries"])
