"""What one player feels: first load, a move's answer and the server's memory. Linux only.

    python -m benchmarks.table

Exits with 1 if a target is missed.
"""

import sys
import tempfile
import time
from pathlib import Path
from statistics import median, quantiles
from typing import Any

from playwright.sync_api import Browser, sync_playwright

from benchmarks.usage import memory_mb
from cinquillo.locales import LANGUAGES, Catalogue
from drivers import pages
from drivers.device import Device
from drivers.process import Process

MOVES = 1000


def first_load_kb(url: str) -> float:
    """From an empty cache to cards in hand, headers included, in the language that takes most."""
    with sync_playwright() as playwright:
        browser = pages.launch(playwright)
        return max(_load_kb(browser, url, lang) for lang in LANGUAGES)


def _load_kb(browser: Browser, url: str, lang: str) -> float:
    page = pages.visit(browser, url, locale=lang)
    pages.press(page, Catalogue(lang)("home.play"))
    page.wait_for_selector(".hand .card")
    sizes = page.evaluate("performance.getEntries().map((entry) => entry.transferSize ?? 0)")
    page.context.close()
    return float(sum(sizes)) / 1000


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
    with tempfile.TemporaryDirectory() as folder, Process(Path(folder)) as server:
        results = [("first load, kB", first_load_kb(server.url), 200.0)]
        results.append(("move acknowledged, p99 ms", move_p99_ms(server.url), 20))
        rounds, early, late = long_match_ms(server.url)
        results.append((f"round {rounds} against round 1, times", late / early, 1.25))
        results.append(("server's peak memory, MB", memory_mb(server.process.pid), 120))
    for name, value, target in results:
        print(f"{name:36}{value:8.2f}  (at most {target})")
    sys.exit(any(value > target for _, value, target in results))


if __name__ == "__main__":
    main()
