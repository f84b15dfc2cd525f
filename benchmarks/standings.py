"""A very large group's standings: reading them, rebuilding them, and what that does to a move's answer.

    python -m benchmarks.standings

Exits with 1 if a target is missed.
"""

import sys
import tempfile
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from random import Random
from statistics import median, quantiles
from typing import Any

from drivers.device import Device
from drivers.process import Process

MEMBERS, RESULTS, BATCH, SEASONS = 200, 50_000, 500, 10
YEAR_MS = 365 * 24 * 3600 * 1000


class Club:
    def __init__(self, url: str) -> None:
        self.http, self.random = Device(url).http, Random(0)
        self.members = [f"{number:08x}" for number in range(MEMBERS)]
        group = {"origin": "0" * 16, "name": "Club", "season_month": 9, "merged": {}}
        group |= {"members": [{"id": id, "name": id} for id in self.members]}
        self.path = "groups/" + self.post("groups/import", group=group, me=self.members[0])["id"]

    def post(self, path: str, **body: Any) -> Any:
        return self.http.post(path, json=body).raise_for_status().json()

    def add(self, moments: list[int]) -> str:
        results = [self._result(moment) for moment in moments]
        assert self.post(f"{self.path}/import", part="results", items=results)["added"] == len(moments)
        return str(results[0]["id"])

    def _result(self, played_ms: int) -> dict[str, Any]:
        people = self.random.sample(self.members, self.random.choice([2, 3, 4, 4, 4, 5, 6]))
        seats = [
            {"member": id, "name": id, "total": 9, "place": n + 1, "side": n} for n, id in enumerate(people)
        ]
        id = self.random.randbytes(8).hex()
        return {
            "id": id,
            "played_ms": played_ms,
            "game": "classic",
            "source": "pad",
            "rounds": 5,
            "seats": seats,
        }

    def read_ms(self, season: str | None = "all") -> float:
        asked = {"season": season} if season else {}
        return timed(lambda: self.http.get(f"{self.path}/standings", params=asked).raise_for_status())


def timed(act: Callable[[], object]) -> float:
    start = time.perf_counter()
    act()
    return 1000 * (time.perf_counter() - start)


def move_times(player: Device, enough: Callable[[list[float]], bool], pause: float = 0) -> list[float]:
    times: list[float] = []
    while not enough(times):
        if (state := player.my_turn())["match"]["result"]:
            player.advance("deal" if state["match"]["winners"] else "ready")
        else:
            times.append(timed(lambda: player.play(state)))
            time.sleep(pause)
    return times


def spread(times: list[float]) -> str:
    p99 = quantiles(times, n=100, method="inclusive")[-1]
    return f"median {median(times):.0f} ms, p99 {p99:.0f}, longest {max(times):.0f}, of {len(times)}"


def main() -> int:
    with tempfile.TemporaryDirectory() as folder, Process(Path(folder)) as server:
        club, player, now = Club(server.url), Device(server.url), int(1000 * time.time())
        moments = [now - SEASONS * YEAR_MS * (RESULTS - n) // RESULTS for n in range(RESULTS)]
        first, *_ = [club.add(moments[start : start + BATCH]) for start in range(0, RESULTS, BATCH)]
        club.read_ms()
        server.restart()
        club.http.get(club.path).raise_for_status()  # the page that asks for them
        reads = [club.read_ms()]
        for number in range(200):
            club.add([now + number])
            reads.append(club.read_ms(["all", None][number % 2]))
        print(f"reading, after a restart and after each new result: {spread(reads)}")
        rebuilds = []
        for command in (
            {"type": "correct_result", "result": first, "void": True},
            {"type": "merge_members", "member": club.members[1], "into": club.members[2]},
        ):
            club.post(f"{club.path}/commands", **command)
            rebuilds.append(club.read_ms() / 1000)
            print(f"rebuilding after {command['type']}: {rebuilds[-1]:.1f} s")
        player.open(house={"target": 500})
        print(f"a move's answer, at rest: {spread(move_times(player, lambda times: len(times) >= 300))}")
        club.post(f"{club.path}/commands", type="correct_result", result=first)
        with ThreadPoolExecutor(1) as pool:
            rebuild = pool.submit(club.read_ms)
            print(f"during a rebuild: {spread(during := move_times(player, lambda _: rebuild.done()))}")
        print(f"that rebuild, beside a player who never pauses: {rebuild.result() / 1000:.1f} s")
    return int(max(reads) >= 100 or max(rebuilds) >= 10 or max(during) >= 100)


if __name__ == "__main__":
    sys.exit(main())
