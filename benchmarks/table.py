"""What one player feels: launch, first load, a move's answer and the server's memory. Linux only.

    python -m benchmarks.table

Exits with 1 if a target is missed.
"""

import re
import sys
import tempfile
import time
from pathlib import Path
from statistics import median, quantiles
from typing import Any

import httpx
from playwright.sync_api import sync_playwright

from tests.browser import pages
from tests.servers import Device, Process

LAUNCHES = 5
MOVES = 1000


def memory_mb(pid: int, field: str = "VmHWM") -> float:
    found = re.search(rf"{field}:\s+(\d+)", Path(f"/proc/{pid}/status").read_text())
    assert found
    return int(found[1]) * 1024 / 1e6


def slowest_launch(folder: Path) -> float:
    """The first of them also creates the database."""
    seconds = []
    with httpx.Client(trust_env=False) as http:
        for _ in range(LAUNCHES):
            start = time.perf_counter()
            with Process(folder) as server:
                http.get(server.url).raise_for_status()
                seconds.append(time.perf_counter() - start)
    return max(seconds)


def first_load_kb(url: str) -> float:
    """From an empty cache to cards in hand, headers included."""
    with sync_playwright() as playwright:
        page = pages.visit(pages.launch(playwright), url)
        pages.press(page, "Play")
        page.wait_for_selector(".hand .card")
        entries = "performance.getEntries().map((entry) => entry.transferSize ?? 0)"
        return float(sum(page.evaluate(entries))) / 1000


def move_p99_ms(url: str) -> float:
    me, times = Device(url), []
    me.open(house={"target": 500})
    while len(times) < MOVES:
        state = me.my_turn()
        if state["match"]["result"]:
            me.advance("deal" if state["match"]["winners"] else "ready")
        else:
            times.append(_answer_ms(me, state))
    return quantiles(times, n=100)[-1]


def long_match_ms(url: str) -> tuple[int, float, float]:
    """Rounds played, and the median answer over the first tenth of a very long match and over the last."""
    me, times = Device(url), []
    me.open(game="domino", house={"players": 6, "scoring": "wins", "target": 50})
    while not (state := me.my_turn())["match"]["winners"]:
        if state["match"]["result"]:
            me.advance("ready")
        else:
            times.append(_answer_ms(me, state))
    tenth = len(times) // 10
    return state["match"]["round_number"], median(times[:tenth]), median(times[-tenth:])


def _answer_ms(me: Device, state: dict[str, Any]) -> float:
    start = time.perf_counter()
    me.play(state)
    return 1000 * (time.perf_counter() - start)


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        results = [("launch to page served, s", slowest_launch(Path(folder)), 1.5)]
        with Process(Path(folder)) as server:
            results.append(("first load, kB", first_load_kb(server.url), 300))
            results.append(("move acknowledged, p99 ms", move_p99_ms(server.url), 20))
            rounds, early, late = long_match_ms(server.url)
            results.append((f"round {rounds} against round 1, times", late / early, 1.25))
            results.append(("server's peak memory, MB", memory_mb(server.process.pid), 120))
    for name, value, target in results:
        print(f"{name:36}{value:8.2f}  (at most {target})")
    sys.exit(any(value > target for _, value, target in results))


if __name__ == "__main__":
    main()
