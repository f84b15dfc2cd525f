"""A hundred exports of a long history at once: the server's memory, and a move's answer meanwhile.

    python -m benchmarks.exports

Exits with 1 if a target is missed. Linux only.
"""

import asyncio
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import httpx

from benchmarks.standings import move_times, spread
from benchmarks.usage import memory_mb
from cinquillo import Match, Rules, write_record
from cinquillo.bots import make_bot
from drivers.device import Device
from drivers.process import Process

MATCHES, BATCH, AT_ONCE = 2000, 100, 100
MOST_GROWTH_MB, LONGEST_MS = 50, 100


def a_record() -> str:
    match, bot = Match.new(Rules.preset(), seed=1), make_bot("normal", seed=1)
    while not match.is_over:
        round = match.round
        match = match.next_round() if round.is_over else match.play(bot.choose(round.view(round.turn)))
    return write_record(match)


def import_matches(owner: Device, count: int, studied: int = 0) -> None:
    """Gives the owner so many whole matches, the first of which the coach has gone over."""
    match = {"seat": 0, "names": list("ABCD"), "level": "normal", "record": a_record()}
    study = {"choices": 25, "mistakes": 3, "losses": [["opening", 120, 900]] * 25}
    for start in range(0, count, BATCH):
        some = [
            match | {"played_ms": n, "study": study if n < studied else None}
            for n in range(start, start + BATCH)
        ]
        assert owner.http.post("history/import", json={"matches": some}).json()["added"] == BATCH


async def export_all(owner: Device) -> list[int]:
    """Gives each export's size."""

    async def export() -> int:
        async with http.stream("GET", "history/export") as response:
            return sum([len(part) async for part in response.raise_for_status().aiter_raw()])

    async with httpx.AsyncClient(
        base_url=owner.http.base_url, cookies=owner.http.cookies, timeout=120, trust_env=False
    ) as http:
        return await asyncio.gather(*(export() for _ in range(AT_ONCE)))


def main() -> int:
    with tempfile.TemporaryDirectory() as folder, Process(Path(folder)) as server:
        owner, player = Device(server.url), Device(server.url)
        import_matches(owner, MATCHES)
        player.open(house={"target": 500})
        print(f"a move's answer, at rest: {spread(move_times(player, lambda times: len(times) >= 100))}")
        before = memory_mb(server.process.pid)
        with ThreadPoolExecutor(1) as pool:
            exports = pool.submit(asyncio.run, export_all(owner))
            during = move_times(player, lambda _: exports.done())
        (size,), after = set(exports.result()), memory_mb(server.process.pid)
        print(f"during {AT_ONCE} exports of {size / 1e6:.1f} MB: {spread(during)}")
        print(f"the server's peak memory: {before:.0f} MB before, {after:.0f} MB after")
    return int(after - before > MOST_GROWTH_MB or max(during) >= LONGEST_MS)


if __name__ == "__main__":
    sys.exit(main())
