"""Many tables at once, on loopback, through the public protocol. Linux only.

    python benchmarks/load.py --tables 1000 [--seconds 40] [--experts] [--stored 100000] [--json]

Four connected players at each table make a move every two seconds, the tables being spread evenly through
their rounds. With --experts, one person at each plays three experts.
The server is then killed, and every acknowledged move is looked for in its database. Exits with 1 if a move
is lost or refused, p99 is over 100 ms or memory over 500 MB.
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
from contextlib import closing, suppress
from dataclasses import dataclass, field
from pathlib import Path
from random import Random
from statistics import quantiles
from subprocess import DEVNULL

import uvloop

sys.path.insert(0, str(Path(__file__).parents[1]))

from benchmarks.table import memory_mb
from benchmarks.wire import Phone
from cinquillo import Rules
from cinquillo.store import Store
from cinquillo.table import play, seating
from tests.servers import Process

EVERY = 2
ROUND_MOVES = 39
PATIENCE = 20
# Every player comes from one address here.
SERVE = [
    "serve",
    "--host=127.0.0.1",
    *(f"--max-{limit}=0" for limit in ("rate", "tables", "per-address", "connections")),
]


@dataclass
class Findings:
    milliseconds: list[float] = field(default_factory=list)
    acknowledged: list[tuple[str, int, str]] = field(default_factory=list)
    failed: int = 0
    since: float = float("inf")
    until: float = float("inf")


class Party:
    def __init__(self, port: int, experts: bool) -> None:
        self.news = asyncio.Event()
        self.phones = [Phone(port, self.news.set) for _ in range(1 if experts else 4)]

    async def sit_down(self) -> None:
        host, *guests = self.phones
        wanted = {"shared": True, "name": "0"} if guests else {"level": "expert"}
        self.id = json.loads(await host.post("tables", wanted))["id"]
        for number, guest in enumerate(guests, 1):
            await self.send(guest, type="sit", name=str(number))
        await asyncio.gather(*(phone.watch(self.id) for phone in self.phones))
        if guests:
            await self.send(host, type="deal", step=0)
        await self.all_have(1)

    async def send(self, phone: Phone, **command: object) -> None:
        await phone.post(f"tables/{self.id}/commands", command)

    async def all_have(self, step: int) -> None:
        async with asyncio.timeout(PATIENCE):
            while any(phone.step < step for phone in self.phones):
                self.news.clear()
                await self.news.wait()

    async def run_ahead(self, found: Findings, moves: int) -> None:
        for _ in range(moves):
            await self.turn(found, Random(moves), time.monotonic())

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
            due = time.monotonic()
        for phone in self.phones:
            if b'"legal_moves":[]' not in phone.text:
                step, move = phone.step, random.choice(phone.state["you"]["legal_moves"])
                await self.send(phone, type="play", step=step, move=move)
                found.acknowledged.append((self.id, step + 1, move))
                await self.all_have(step + 1)
                if due > found.since:
                    # From when it was due, so that a server or a client that falls behind shows it.
                    found.milliseconds.append(1000 * (time.monotonic() - due))
                break


async def crowd(port: int, tables: int, seconds: float, experts: bool) -> Findings:
    found, parties = Findings(), [Party(port, experts) for _ in range(tables)]
    for first in range(0, tables, 20):
        await asyncio.gather(*(party.sit_down() for party in parties[first : first + 20]))
    if not experts:
        # Real tables do not all reach the end of a round in the same second.
        for first in range(0, tables, 20):
            await asyncio.gather(
                *(parties[n].run_ahead(found, n % ROUND_MOVES) for n in range(first, min(first + 20, tables)))
            )
    gc.disable()  # the client's pauses are not the server's
    found.since = time.monotonic() + EVERY
    found.until = found.since + seconds
    await asyncio.gather(*(party.play(found, Random(number)) for number, party in enumerate(parties)))
    found.failed += sum(phone.dropped for party in parties for phone in party.phones)
    return found


def store_matches(folder: Path, count: int) -> None:
    """Copies of one finished match, with its steps and its history."""
    table = play.start_match(
        seating.new_table(Rules.preset("classic"), "device", "", "fox", shared=False, seed=1)
    )
    while (table := play.finish_round(table)).is_playing:
        table = play.next_round(table)
    with closing(Store(folder)) as store:
        store.save((None, table))
    with closing(sqlite3.connect(folder / "cinquillo.db")) as database, database:
        database.execute("CREATE TEMP TABLE ids (id)")
        database.executemany(
            "INSERT INTO ids VALUES (?)", sorted([f"{Random(n).getrandbits(64):016x}"] for n in range(count))
        )
        database.executescript("""
            INSERT INTO steps SELECT ids.id, number, kind, text FROM ids CROSS JOIN steps;
            INSERT INTO tables SELECT ids.id, code, seating, resumable, touched_ms FROM ids CROSS JOIN tables;
            INSERT INTO sittings SELECT id, id FROM ids;
            INSERT INTO history
                SELECT ids.id, history.id, played_ms, game, level, won, choices, mistakes, entry
                FROM ids CROSS JOIN history;
        """)


def lost_moves(folder: Path, acknowledged: list[tuple[str, int, str]]) -> int:
    query = "SELECT 1 FROM steps WHERE table_id = ? AND number = ? AND text = ?"
    with closing(sqlite3.connect(folder / "cinquillo.db")) as database:
        return sum(not database.execute(query, move).fetchone() for move in acknowledged)


def workers_mb(pid: int) -> float:
    children = " ".join(path.read_text() for path in Path(f"/proc/{pid}/task").glob("*/children"))
    return sum(memory_mb(int(child)) for child in children.split())


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--tables", type=int, default=100)
    parser.add_argument("--seconds", type=float, default=40)
    parser.add_argument("--stored", type=int, default=0)
    parser.add_argument("--experts", action="store_true")
    parser.add_argument("--json", action="store_true")
    options = parser.parse_args()
    with suppress(ValueError):
        resource.setrlimit(resource.RLIMIT_NOFILE, (resource.getrlimit(resource.RLIMIT_NOFILE)[1],) * 2)
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        if options.stored:
            store_matches(folder, options.stored)
        with Process(folder, *SERVE, stderr=DEVNULL) as server:
            found = uvloop.run(crowd(server.port, options.tables, options.seconds, options.experts))
            memory = memory_mb(server.process.pid), workers_mb(server.process.pid)
        cuts = quantiles(found.milliseconds, n=100)
        report = {
            "tables": options.tables,
            "moves": len(found.milliseconds),
            "p50_ms": round(cuts[49], 1),
            "p99_ms": round(cuts[98], 1),
            "lost_moves": lost_moves(folder, found.acknowledged),
            "failures": found.failed,
            "memory_mb": round(memory[0]),
            "worker_mb": round(memory[1]),
        }
    print(
        json.dumps(report)
        if options.json
        else "\n".join(f"{name:12}{value}" for name, value in report.items())
    )
    sys.exit(bool(report["lost_moves"] or found.failed or cuts[98] > 100 or memory[0] > 500))


if __name__ == "__main__":
    main()
