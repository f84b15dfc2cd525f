"""A 64-player tournament through the protocol, from one address, with `serve`'s default limits.

    python -m benchmarks.tournament [--players 64] [--medium screens|same_cards] [--cluster]

The server is killed in the middle of each match, and again as each is dealt. Exits with 1 if a result
is lost, doubled or changed, or if a limit refuses anything.
"""

import argparse
import json
import sys
import tempfile
import threading
import time
from collections import Counter
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, suppress
from functools import partial
from itertools import combinations
from pathlib import Path
from typing import Any

import httpx
from websockets.exceptions import WebSocketException

from drivers.cluster import Cluster
from drivers.device import Device
from drivers.postgres import running_postgres
from drivers.process import Process

MATCHES, ROUNDS = 4, 2
POLL_SECONDS = 2.5
DEADLINE_SECONDS = 900

Json = dict[str, Any]


class Hall:
    """What all the clients have seen."""

    def __init__(self, url: str) -> None:
        self.url, self.deadline = url, time.monotonic() + DEADLINE_SECONDS
        self.refusals: list[str] = []
        self.finished: dict[str, list[tuple[str, int]]] = {}
        self.moves = 0
        self.failed = threading.Event()

    def wait(self, seconds: float) -> None:
        if self.failed.wait(seconds) or time.monotonic() > self.deadline:
            raise TimeoutError("the tournament did not end")

    def ask(self, device: Device, path: str, body: Json | None = None) -> Json:
        """Again and again while the server is down."""
        while True:
            with suppress(httpx.TransportError):
                answer = device.http.post(path, json=body) if body else device.http.get(path)
                if answer.is_success:
                    return dict(answer.json())
                if answer.status_code != httpx.codes.BAD_GATEWAY:
                    self.refusals.append(answer.json()["error"]["code"])
            self.wait(0.5)

    def attend(self, name: str, code: str) -> None:
        device = Device(self.url)
        path = f"tournaments/{self.ask(device, 'codes', {'code': code})['tournament']}"
        state = self.ask(device, f"{path}/commands", {"type": "enter", "name": name})
        mine: set[str] = set()
        while state["stage"] != "over" or mine - self.finished.keys():
            mine |= {table["id"] for table in state["tables"] if table["id"]}
            # A table whose last state was lost in a kill is visited again, as its page would reconnect.
            for table in mine - self.finished.keys():
                device.table = table
                with suppress(OSError, WebSocketException):
                    self._play(device)
            self.wait(POLL_SECONDS)
            state = self.ask(device, path)

    def _play(self, device: Device) -> None:
        answered = None
        with device.socket() as socket:
            while True:
                self.wait(0)
                message = json.loads(socket.recv(30))
                if message["type"] == "ping":
                    socket.send(json.dumps({"looking": True}))
                elif message["type"] == "refused" and message["error"]["code"] != "stale":
                    self.refusals.append(message["error"]["code"])
                elif message["type"] == "state" and message["step"] != answered:
                    match, legal, answered = message["match"], message["you"]["legal_moves"], message["step"]
                    if match["winners"]:
                        names = [seat["name"] for seat in message["seats"]]
                        self.finished[device.table] = list(zip(names, match["totals"], strict=True))
                        return
                    if legal or match["result"]:
                        command = {"type": "play", "move": legal[0]} if legal else {"type": "ready"}
                        self.wait(0.2)
                        socket.send(json.dumps({"id": answered, "command": command | {"step": answered}}))
                        self.moves += bool(legal)


def started(stack: ExitStack, cluster: bool) -> Process | Cluster:
    folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
    if cluster:
        return Cluster(stack, folder, stack.enter_context(running_postgres()))
    return stack.enter_context(Process(folder, "serve", "--host", "127.0.0.1"))


def organise(
    hall: Hall, server: Process | Cluster, ask: Callable[..., Json], path: str, players: int
) -> Json:
    def until(check: Callable[[Json], object]) -> Json:
        while not check(state := ask(path)):
            hall.wait(0.5)
        return state

    state = until(lambda state: len(state["entrants"]) == players)
    for number in range(1, MATCHES + 1):
        # Each a little later into the deal: while it seats them, and while it opens their tables.
        (killing := threading.Timer(0.05 * number**2, server.restart)).start()
        ask(f"{path}/commands", {"type": "deal", "round": number})
        killing.join()
        until(lambda state: any(table["status"] == "finished" for table in state["tables"]))
        server.restart()
        state = until(lambda state: state["stage"] != "playing")
    return state


def faults_in(hall: Hall, end: Json, results: list[Json], standings: list[Json]) -> list[str]:
    stored = [[(seat["name"], seat["total"]) for seat in result["seats"]] for result in results]
    checks = {
        "the group's results are not those that the players saw": sorted(stored)
        == sorted(hall.finished.values()),
        "someone lacks a match in the tournament": all(None not in s["by_round"] for s in end["standings"]),
        "the group's standings miscount": [each["played"] for each in standings if each["played"]]
        == [MATCHES] * len(end["entrants"]),
        f"refused: {dict(Counter(hall.refusals))}": not hall.refusals,
    }
    return [fault for fault, held in checks.items() if not held]


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--players", type=int, default=64)
    parser.add_argument("--medium", choices=["screens", "same_cards"], default="same_cards")
    parser.add_argument("--cluster", action="store_true", help="three servers behind nginx")
    asked, start = parser.parse_args(), time.monotonic()
    with ExitStack() as stack, ThreadPoolExecutor(asked.players) as pool:
        server = started(stack, asked.cluster)
        hall = Hall(server.url)
        ask = partial(hall.ask, Device(server.url))
        group = ask("groups", {"name": "Club", "founder": {"name": "Keeper"}})["id"]
        plan = {"medium": asked.medium, "rounds": MATCHES, "hands": ROUNDS}
        made = ask("tournaments", {"group": group, "once": "benchmark", **plan})
        players = [pool.submit(hall.attend, f"Player {n}", made["code"]) for n in range(asked.players)]
        for player in players:
            player.add_done_callback(lambda done: done.result())  # which logs a client's own failure
        try:
            end = organise(hall, server, ask, f"tournaments/{made['id']}", asked.players)
            for player in players:
                player.result()
        finally:
            hall.failed.set()
        results = ask(f"groups/{group}/export")["results"]
        faults = faults_in(hall, end, results, ask(f"groups/{group}/standings")["standings"])
    tables = [sorted(seat["member"] for seat in each["seats"] if seat["member"]) for each in results]
    meetings = Counter(pair for table in tables for pair in combinations(table, 2))
    print(f"{len(results)} results and {hall.moves} moves, in {time.monotonic() - start:.0f} s")
    print(f"{2 * MATCHES} kills, {meetings.total() - len(meetings)} repeat meetings, {len(faults)} faults")
    print(*faults, sep="\n")
    return bool(faults)


if __name__ == "__main__":
    sys.exit(main())
