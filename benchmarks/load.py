"""Many tables at once, on loopback, through the public protocol. Linux only.

    python benchmarks/load.py --tables 1000 [--seconds 40] [--together] [--experts] [--stored N]

Four connected players at each table make a move every two seconds, the tables being spread evenly through
their rounds. With --together, every table is on its last move when the clock starts. With --experts, one
person at each plays three experts.
The server is then killed, and every acknowledged move is looked for in its database.
Exits with 1 if a move is lost or refused, or a target is missed.
"""

import argparse
import asyncio
import gc
import json
import resource
import sqlite3
import sys
import tempfile
import time
from collections.abc import Callable
from contextlib import closing, suppress
from dataclasses import dataclass, field
from pathlib import Path
from random import Random
from statistics import quantiles
from subprocess import DEVNULL
from typing import Any

import uvloop

sys.path.insert(0, str(Path(__file__).parents[1]))

from benchmarks.release import environment
from benchmarks.usage import memory_mb, processor_seconds, workers_mb
from benchmarks.wire import Phone
from drivers.device import Device, finish_round
from drivers.process import Process

P99_MS, P99_TOGETHER_MS, MEMORY_MB = 100, 1000, 400
EVERY = 2
ROUND_MOVES = 39
PATIENCE = 20
# Every player comes from one address here, so its limits are counted but set out of reach.
SERVE = [
    "serve",
    "--host=127.0.0.1",
    *(f"--max-{limit}=999999" for limit in ("rate", "tables", "per-address")),
]


@dataclass
class Findings:
    milliseconds: list[float] = field(default_factory=list)
    acknowledged: list[tuple[str, int, str]] = field(default_factory=list)
    failed: int = 0
    since: float = float("inf")
    until: float = float("inf")
    processor: float = 0


class Party:
    def __init__(self, ports: Callable[[], int], experts: bool) -> None:
        self.news = asyncio.Event()
        self.phones = [Phone(ports(), self.news.set) for _ in range(1 if experts else 4)]

    async def sit_down(self) -> None:
        host, *guests = self.phones
        wanted = {"shared": True, "name": "0"} if guests else {"level": "expert"}
        self.id = json.loads(await host.post("tables", wanted))["id"]
        for number, guest in enumerate(guests, 1):
            await self.send(guest, type="sit", name=str(number))
        await asyncio.gather(*(phone.watch(self.id) for phone in self.phones))
        await self.all_have(0)
        if guests:
            await self.send(host, type="deal", step=0)
        await self.all_have(1)

    async def send(self, phone: Phone, **command: object) -> None:
        if "step" in command:  # as the page does
            await phone.send(command)
        else:
            await phone.post(f"tables/{self.id}/commands", command)

    async def all_have(self, step: int) -> None:
        async with asyncio.timeout(PATIENCE):
            while any(phone.step < step for phone in self.phones):
                self.news.clear()
                await self.news.wait()

    async def run_ahead(self, found: Findings, moves: int) -> None:
        for _ in range(moves):
            await self.turn(found, Random(moves), time.monotonic())

    async def run_to_the_last_move(self, found: Findings) -> None:
        while not any(you["hand"] == you["legal_moves"][:1] for you in self.seats):
            await self.run_ahead(found, 1)

    @property
    def seats(self) -> list[dict[str, Any]]:
        return [phone.state["you"] for phone in self.phones if b'"legal_moves":[]' not in phone.text]

    async def play(self, found: Findings, random: Random) -> None:
        due = time.monotonic() + random.uniform(0, EVERY)
        while due < found.until:
            await asyncio.sleep(due - time.monotonic())
            try:
                await self.turn(found, random, due)
            except (OSError, asyncio.IncompleteReadError):
                found.failed += 1
                return
            due += EVERY

    async def turn(self, found: Findings, random: Random, due: float) -> None:
        if b'"result":null' not in self.phones[0].text:
            step, over = self.phones[0].step, self.phones[0].state["match"]["winners"]
            for phone in self.phones[:1] if over else self.phones:
                await self.send(phone, type="deal" if over else "ready", step=step)
            await self.all_have(step + 1)
            return self.time(found, due)  # the next deal takes a turn's place, and is timed like one
        for phone in self.phones:
            if b'"legal_moves":[]' not in phone.text:
                step, move = phone.step, random.choice(phone.state["you"]["legal_moves"])
                await self.send(phone, type="play", step=step, move=move)
                found.acknowledged.append((self.id, step + 1, move))
                await self.all_have(step + 1)
                return self.time(found, due)
        return None

    def time(self, found: Findings, due: float) -> None:
        """From when it was due, so that a server or a client that falls behind shows it."""
        if due >= found.since:
            found.milliseconds.append(1000 * (time.monotonic() - due))


async def crowd(server: Process, options: argparse.Namespace) -> Findings:
    found, parties = (
        Findings(),
        [Party(lambda: server.port, options.experts) for _ in range(options.tables)],
    )
    batches = [list(enumerate(parties))[first : first + 20] for first in range(0, options.tables, 20)]
    for batch in batches:
        await asyncio.gather(*(party.sit_down() for _, party in batch))
    for batch in [] if options.experts else batches:
        await asyncio.gather(
            *(
                party.run_to_the_last_move(found)
                if options.together
                else party.run_ahead(found, n % ROUND_MOVES)
                for n, party in batch
            )
        )
    gc.disable()  # the client's pauses are not the server's
    found.since, found.processor = time.monotonic(), -processor_seconds(server.process.pid)
    found.until = found.since + options.seconds
    await asyncio.gather(*(party.play(found, Random(number)) for number, party in enumerate(parties)))
    found.processor += processor_seconds(server.process.pid)
    gc.enable()
    found.failed += sum(phone.dropped for party in parties for phone in party.phones)
    return found


def store_matches(folder: Path, count: int) -> None:
    """Copies of one finished match, with its steps and its history."""
    with Process(folder) as server:
        me = Device(server.url)
        me.open()
        while not finish_round(me)["match"]["winners"]:
            me.advance("ready")
    with closing(sqlite3.connect(folder / "cinquillo.db")) as database, database:
        database.execute("CREATE TEMP TABLE ids (id)")
        database.executemany(
            "INSERT INTO ids VALUES (?)", sorted([f"{Random(n).getrandbits(64):016x}"] for n in range(count))
        )
        database.executescript("""
            INSERT INTO steps SELECT ids.id, number, kind, text FROM ids CROSS JOIN steps;
            INSERT INTO tables (id, code, seating, resumable, touched_ms)
                SELECT ids.id, code, seating, resumable, touched_ms FROM ids CROSS JOIN tables;
            INSERT INTO sittings SELECT id, id FROM ids;
            INSERT INTO history
                SELECT ids.id, history.id, played_ms, game, level, won, choices, mistakes, entry, losses
                FROM ids CROSS JOIN history;
        """)


def lost_moves(folder: Path, acknowledged: list[tuple[str, int, str]]) -> int:
    query = "SELECT 1 FROM steps WHERE table_id = ? AND number = ? AND text = ?"
    with closing(sqlite3.connect(folder / "cinquillo.db")) as database:
        return sum(not database.execute(query, move).fetchone() for move in acknowledged)


def measure(options: argparse.Namespace, env: dict[str, str]) -> dict[str, float]:
    with suppress(ValueError):
        resource.setrlimit(resource.RLIMIT_NOFILE, (resource.getrlimit(resource.RLIMIT_NOFILE)[1],) * 2)
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        if options.stored:
            store_matches(folder, options.stored)
        with Process(folder, *SERVE, stderr=DEVNULL, env=env) as server:
            found = uvloop.run(crowd(server, options))
            memory = memory_mb(server.process.pid), workers_mb(server.process.pid)
        cuts = quantiles(found.milliseconds, n=100)
        return {
            "tables": options.tables,
            "moves": len(found.milliseconds),
            "p50_ms": round(cuts[49], 1),
            "p99_ms": round(cuts[98], 1),
            "processor_ms": round(1000 * found.processor / len(found.milliseconds), 3),
            "lost_moves": lost_moves(folder, found.acknowledged),
            "failures": found.failed,
            "memory_mb": round(memory[0]),
            "worker_mb": round(memory[1]),
        }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--tables", type=int, default=100)
    parser.add_argument("--seconds", type=float, default=40)
    parser.add_argument("--stored", type=int, default=0)
    for flag in ("--together", "--experts", "--json"):
        parser.add_argument(flag, action="store_true")
    options = parser.parse_args()
    report = measure(options, environment())
    most_ms = P99_TOGETHER_MS if options.together else P99_MS
    missed = report["p99_ms"] > most_ms or report["memory_mb"] > MEMORY_MB
    print(
        json.dumps(report)
        if options.json
        else "\n".join(f"{name:24}{value}" for name, value in report.items())
    )
    sys.exit(bool(missed or report["lost_moves"] or report["failures"]))


if __name__ == "__main__":
    main()
