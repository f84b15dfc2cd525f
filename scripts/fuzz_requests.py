"""Makes every call as it should be made, and again with each value of its body changed in turn.

Each request gets a new family, so that it meets the same state. This reaches what Schemathesis cannot invent:
links, passkeys, subscriptions, socket commands and synchronised entries. scripts/fuzz runs this, and it fails
on any fault, or if some call was never carried out.
"""

import json
import sys
from collections.abc import Callable, Iterator
from contextlib import closing, suppress
from itertools import count, islice
from typing import Any, NamedTuple

from websockets.exceptions import ConnectionClosed

from cinquillo.protocol.room import THINGS, TOWNS
from cinquillo.protocol.sync import BUCKETS, VERSION
from cinquillo.service import CALLS
from cinquillo.service.rules import links
from cinquillo.table import challenge_links
from drivers.process import eventually
from scripts.fuzz_family import SUBSCRIPTION, Family, granted
from scripts.fuzz_server import SAMPLES, Visitor, Watched, altered, sample, watched_server

AT_HOME_ONLY = {"sharing", "share", "pickUp"}
"""This server refuses these, as `serve` does."""
RULES = {"game": "doble", "house": {"players": 3, "anchor": 6}}
SEATS = [{"name": "Ana", "avatar": "owl"}, {"name": "Luis"}]
RECORD, _, NOTE = (SAMPLES / "seat-note-1.txt").read_text("utf-8").partition("# seats 1: ")
CHALLENGE = json.loads(challenge_links.unpack(sample("challenge-link-1-rivals")["id"]))


class Asked(NamedTuple):
    who: Visitor
    route: str
    value: Any = None
    """What to alter."""
    body: Callable[[Any], object] = lambda value: value
    """Makes the body from the value."""
    then: Callable[[], object] = lambda: None


Case = Callable[[Family], Asked]


def get(path: str) -> Case:
    """`path` may name the family's things, as in "groups/{0.group}"."""
    return lambda f: Asked(f.ana, f"GET {path.format(f)}")


def ana(route: str, value: Any = None, needs: str = "ana") -> Case:
    return lambda f: getattr(f, needs) and Asked(f.ana, route.format(f), value)


def in_lobby(**command: object) -> Case:
    def case(f: Family) -> Asked:
        path = f"tables/{f.lobby}/commands"
        guest = f.luis.send("sit", name="Luis")["seats"][1]["id"] if "player" in command else None
        return Asked(f.ana, f"POST {path}", command | ({"player": guest} if guest else {}))

    return case


def play(f: Family) -> Asked:
    route, state = f"POST tables/{f.table}/commands", f.ana.state()
    return Asked(
        f.ana, route, {"type": "play", "step": state["step"], "move": state["you"]["legal_moves"][0]}
    )


def on_socket(f: Family) -> Asked:
    return Asked(f.ana, "SOCKET", {"id": 1, "command": play(f).value})


def of_member(type: str, **more: object) -> Case:
    return lambda f: Asked(
        f.ana, f"POST groups/{f.group}/commands", {"type": type, "member": f.member, **more}
    )


def correct(f: Family) -> Asked:
    result, seats = f.result, granted(f.ana, "GET", f"groups/{f.group}/results")["results"][0]["seats"]
    command = {"type": "correct_result", "result": result, "seats": seats[::-1], "placed": True}
    return Asked(f.ana, f"POST groups/{f.group}/commands", command)


def knock(f: Family) -> Asked:
    """Ana has subscribed, so the knock is also posted to the stand-in."""
    granted(f.ana, "PATCH", "me", {"night_from": 0, "night_until": 0})
    granted(f.ana, "PUT", "me/notifications", SUBSCRIPTION)
    asked = {"type": "knock", "key": f.group_page()["invitation"], "name": "Luis", "with_code": True}
    return Asked(f.luis, f"POST groups/{f.group}/door", asked)


def subscribe(f: Family) -> Asked:
    granted(f.ana, "PATCH", "me", {"night_from": 0, "night_until": 0})
    return Asked(f.ana, "PUT me/notifications", SUBSCRIPTION, then=lambda: f.knock)


def change_pad(**change: object) -> Case:
    return ana("POST pads/{0.pad}/changes", {"once": "one-change", "revision": 0, "change": change})


def as_credential(value: Any) -> object:
    return {"credential": json.dumps(value)}


def add_passkey(f: Family) -> Asked:
    made = f.authenticator.create(f.passkey_options(f.ana, "create"))
    return Asked(f.ana, "POST me/passkeys", json.loads(made), as_credential)


def use_passkey(f: Family) -> Asked:
    signed = f.passkey and f.authenticator.get(f.passkey_options(f.luis, "get"))
    return Asked(f.luis, "POST me/passkeys/use", json.loads(signed), as_credential)


def arrive(made_by: str, field: str) -> Case:
    return lambda f: Asked(
        f.luis, "POST me/arrive", {"type": "enter", "key": granted(f.ana, "POST", made_by)[field]}
    )


def as_rules_link(lines: Any) -> object:
    return {"text": links.pack("\n".join(lines).encode(errors="surrogatepass"))}


def as_challenge(value: Any) -> dict[str, str]:
    return {"challenge": challenge_links.pack(json.dumps(value))}


def with_record(route: str) -> Case:
    return lambda f: Asked(
        f.ana, route, json.loads(NOTE), lambda note: f"{RECORD}# seats 1: {json.dumps(note)}".encode()
    )


def record_lines(f: Family) -> Asked:
    return Asked(
        f.ana, "POST replays", RECORD.splitlines(), lambda it: "\n".join(it).encode(errors="surrogatepass")
    )


def league_try(f: Family) -> Asked:
    tried = f.day and granted(f.ana, "GET", f"groups/{f.group}/export")["league"][0]
    return Asked(
        f.ana,
        f"POST groups/{f.group}/import",
        tried | {"tried_ms": tried["tried_ms"] - 1},
        lambda item: {"part": "league", "items": [item]},
        lambda: f.ana.request("GET", f"groups/{f.group}/league"),
    )


def synchronised(kind: str, needs: str, *, is_new: bool = True) -> Case:
    """An entry that the server gave, sent back by a new person, or else by its owner."""

    def case(f: Family) -> Asked:
        entry = getattr(f, needs) and next(each for each in f.entries() if each["key"].startswith(f"{kind}/"))
        who = f.visitor() if is_new else f.ana
        return Asked(
            who,
            "POST sync",
            entry,
            lambda sent: {"version": VERSION, "entries": [sent], "digests": [""] * BUCKETS},
            lambda: [who.request("GET", page) for page in ("daily", "rivals", "history/export")],
        )

    return case


def cases() -> Iterator[Case]:
    pages = (
        "health daily journey rivals pads room history history/skill history/export history/achievements "
        "history/{0.past_match} me/devices me/deletion me/notifications tables/{0.table}/hint "
        "tables/{0.table}/clues tables/{0.finished}/record tables/{0.finished}/rewards daily/{0.day}/expert "
        "groups/{0.group}/standings groups/{0.group}/league/champions "
        "groups/{0.group}/league/{0.day}/{0.member} tournaments/offer?group={0.group}"
    )
    yield from map(get, pages.split())
    yield lambda f: f.knock and Asked(f.luis, f"GET groups/{f.group}/knock")
    yield lambda f: f.member and Asked(f.luis, f"DELETE groups/{f.group}/me")
    deleted = (
        "me history history/{0.past_match} me/tables/{0.table} me/notifications me/passkeys/{0.passkey} "
        "groups/{0.group} pads/{0.pad} tournaments/{0.tournament} rivals/{0.rival} room/wait"
    )
    yield from (ana(f"DELETE {path}") for path in deleted.split())

    yield ana("POST tables", RULES | {"name": "Ana", "shared": True, "rivals": ["easy"], "leisure": True})
    yield ana("POST tables", {"kind": "journey", "stop": "tenerife", "child_help": None})
    yield ana("POST tables", {"kind": "daily", "day": "2026-12-01"})
    yield in_lobby(type="set_rules", **RULES)
    yield in_lobby(type="set_options", level="easy", turn_seconds=30, auto_play="cards", leisure=False)
    yield in_lobby(type="set_seats", count=3)
    yield in_lobby(type="add_bot", seat=1, rival="hard")
    yield in_lobby(type="swap", seats=[0, 1])
    yield in_lobby(type="remove", player=None)
    yield in_lobby(type="set_child_help", player=None, child_help="ask")
    yield from (play, on_socket)
    yield lambda f: Asked(f.luis, f"POST tables/{f.lobby}/commands", {"type": "sit", "name": "Luis"})
    yield lambda f: f.lobby and Asked(f.luis, "POST codes", {"code": f.ana.state()["code"]})
    yield ana("POST tables/{0.lobby}/call", needs="member")
    yield ana("POST tables/{0.finished}/group", {"name": "Home", "zone": "Europe/Madrid"})

    yield ana("PATCH me", RULES | {"name": "Ana", "night_from": 1, "saved_rules": [RULES | {"name": "Bar"}]})
    yield ana("POST me/rules", RULES | {"name": "Bar"})
    yield ana("POST me/rules/forget", {"name": "Bar"})
    yield ana("POST rules", RULES | {"lang": "eu", "was": "classic"})
    yield ana("POST rules/link", RULES | {"name": "Bar"})
    yield lambda f: Asked(f.ana, "POST rules/open", ["Bar", "doble", "players=3", "anchor=6"], as_rules_link)
    yield ana("POST qr", {"text": "https://cards.example/"})

    yield from (
        arrive("me/link", "key"),
        arrive("me/code", "code"),
        add_passkey,
        use_passkey,
        subscribe,
        knock,
    )
    yield ana("POST me/sign-out", {"others": False, "passkeys": False, "anyway": True})

    yield from (with_record("POST replays"), with_record("POST retries?round=1&seat=1&ply=12"), record_lines)
    yield ana("POST reviews?round=1&seat=1&mine=true", RECORD.encode())
    yield ana("POST history/{0.past_match}/accuracy")
    yield lambda f: Asked(f.ana, f"POST puzzles/{f.puzzle['id']}/tries", {"move": f.puzzle["legal_moves"][0]})
    yield lambda f: Asked(f.ana, f"POST duels/{f.challenge['duel']['id']}/challenge", {"name": "Ana"})
    yield lambda f: Asked(
        f.ana, "POST duels", CHALLENGE, as_challenge, lambda: f.ana.request("GET", "rivals")
    )
    yield lambda f: Asked(
        f.ana, "POST tables", CHALLENGE, lambda it: as_challenge(it) | {"kind": "challenge"}
    )

    yield ana("POST groups", RULES | {"name": "Club", "zone": "Europe/Madrid", "founder": SEATS[0]})
    yield ana(
        "POST groups/{0.group}/commands", RULES | {"type": "set_group", "season_month": 1, "zone": "UTC"}
    )
    yield from (of_member("edit_member", name="Lu"), of_member("remove_member"), of_member("make_keeper"))
    yield from (correct, league_try)
    group = sample("league-1")["export"]["group"]
    yield ana("POST groups/import", {"group": group, "me": group["members"][0]["id"]})
    yield ana("POST pads", {"once": "another-pad", "seats": SEATS, "house": {"target": 10}})
    yield change_pad(type="write_round", number=1, round={"dealer": 0, "out": [0], "cards": [0, 3]})
    yield change_pad(type="reseat", seats=SEATS[::-1])
    yield ana("POST pads/{0.pad}/rematch", needs="result")
    plan = {"once": "another-cup", "name": "Cup", "game": "parejas", "size": 4, "rounds": 2, "hands": 1}
    yield lambda f: Asked(f.ana, "POST tournaments", plan | {"group": f.group})
    yield ana("POST tournaments/{0.tournament}/commands", {"type": "deal", "round": 1})

    yield ana("PUT room/nickname", {"thing": THINGS[0], "town": TOWNS[0], "avatar": "owl"})
    yield ana("PUT room/wait", {"game": "parejas", "after": "0" * 16})

    yield ana("POST history/import", {"matches": []})
    yield ana("POST history/progress", {"progress": sample("history-2")["progress"][1:]})
    yield ana("POST history/entries", {"entries": []})
    yield ana("POST sync", {"version": VERSION, "tenure": {"browser": "other", "forgotten": 1, "erased": 1}})
    yield from (
        synchronised("daily", "day"),
        synchronised("duel", "rival"),
        synchronised("match", "past_match"),
    )
    yield from (
        synchronised("group", "group", is_new=False),
        synchronised("grouppad", "result", is_new=False),
    )


def send(asked: Asked, value: Any) -> bool:
    """Whether the request was carried out."""
    if asked.route == "SOCKET":
        with suppress(ConnectionClosed), asked.who.socket() as socket:
            socket.send(json.dumps(value))
            while (type := json.loads(socket.recv(20))["type"]) not in ("done", "refused", "error"):
                pass
            return bool(type == "done")
        return False
    method, path = asked.route.split()
    # The first request for the coach waits for it to start.
    reply = eventually(
        lambda: (it := asked.who.request(method, path, asked.body(value))).status_code != 425 and it, 90
    )
    return bool(reply.is_success)


def fuzz(server: Watched, case: Case) -> bool:
    """Whether the right request was carried out, and no other caused a fault."""
    taken, is_sound = list[bool](), True
    for number in count():
        with closing(Family(server)) as family:
            asked = case(family)
            others = altered(asked.value) if isinstance(asked.value, dict | list) else ()
            if not (values := [*islice((asked.value, *others), number, number + 1)]):
                break
            taken.append(send(asked, values[0]))
            asked.then()
            family.look_round()
        is_sound &= not server.report((asked.route, values[0]))
    print(f"{asked.route}: {len(taken)} requests, of which {sum(taken)} were carried out", flush=True)
    if not taken[0]:
        print("FAULT: the right request was refused")
    return is_sound and taken[0]


def main() -> None:
    with watched_server() as server:
        sound = [fuzz(server, case) for case in cases()]
        missed = sorted(name for name in CALLS.keys() - AT_HOME_ONLY if not server.granted[name])
        posts = len(server.pushes.posts)
    print(f"{server.asked.total()} requests in all, and {posts} notifications. Never carried out: {missed}")
    sys.exit(bool(missed) or not (all(sound) and posts))


if __name__ == "__main__":
    main()
