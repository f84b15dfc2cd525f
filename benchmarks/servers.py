"""Processor time a move, the database's included, with two servers and with four. Linux only.

    python -m benchmarks.servers [--tables 150] [--seconds 60] [--sticky]

Each has its own PostgreSQL and the tables of benchmarks/load.py, in the same seconds, so that a machine whose
speed wanders treats both alike. Every player goes to a server by lot. It fails if four cost a quarter more.
"""

import argparse
import asyncio
import sys
import time
from contextlib import ExitStack
from functools import partial
from pathlib import Path
from random import Random
from statistics import quantiles
from subprocess import DEVNULL

import uvloop

from benchmarks.load import ROUND_MOVES, SERVE, Findings, Party
from benchmarks.usage import memory_mb, processor_seconds
from drivers.postgres import running_postgres
from drivers.process import Process

MOST_RATIO = 1.25


class Site:
    def __init__(self, stack: ExitStack, servers: int, tables: int, sticky: bool) -> None:
        postgres, random = stack.enter_context(running_postgres()), Random(0)
        database = postgres.new_database()
        self.servers = [
            stack.enter_context(Process(database, *SERVE, stderr=DEVNULL)) for _ in range(servers)
        ]
        self.postmaster = int(Path(postgres.folder, "data/postmaster.pid").read_text().split()[0])
        ports = [server.port for server in self.servers]
        reached = [[ports[number % servers]] if sticky else ports for number in range(tables)]
        self.parties = [Party(partial(random.choice, each), experts=False) for each in reached]
        self.found = Findings()

    def used(self) -> tuple[float, float]:
        """Seconds, by the servers and by the database."""
        backends = Path(f"/proc/{self.postmaster}/task/{self.postmaster}/children").read_text().split()
        ended = processor_seconds(self.postmaster, ended_children=True)
        return (
            sum(processor_seconds(server.process.pid) for server in self.servers),
            ended + sum(processor_seconds(int(pid)) for pid in backends),
        )

    async def prepare(self) -> None:
        for first in range(0, len(self.parties), 20):
            batch = list(enumerate(self.parties[first : first + 20], first))
            await asyncio.gather(*(party.sit_down() for _, party in batch))
            await asyncio.gather(*(party.run_ahead(self.found, n % ROUND_MOVES) for n, party in batch))

    async def measure(self, seconds: float) -> float:
        found, before = self.found, self.used()
        found.since = time.monotonic()
        found.until = found.since + seconds
        await asyncio.gather(*(party.play(found, Random(n)) for n, party in enumerate(self.parties)))
        moves = len(found.milliseconds)
        ours, its = (1000 * (now - was) / moves for was, now in zip(before, self.used(), strict=True))
        cuts, memory = quantiles(found.milliseconds, n=100), memory_mb(self.servers[0].process.pid)
        print(
            f"{len(self.servers)} servers: {ours:.2f} ms a move and {its:.2f} in the database,"
            f" over {moves} moves; median {cuts[49]:.0f} ms, p99 {cuts[98]:.0f};"
            f" {memory:.0f} MB a server; {found.failed} failed"
        )
        return ours + its


async def compare(sites: list[Site], seconds: float) -> float:
    await asyncio.gather(*(site.prepare() for site in sites))
    two, four = await asyncio.gather(*(site.measure(seconds) for site in sites))
    return four / two


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--tables", type=int, default=150)
    parser.add_argument("--seconds", type=float, default=60)
    parser.add_argument("--sticky", action="store_true", help="a table's players all go to one server")
    asked = parser.parse_args()
    with ExitStack() as stack:
        sites = [Site(stack, servers, asked.tables, asked.sticky) for servers in (2, 4)]
        ratio = uvloop.run(compare(sites, asked.seconds))
    print(f"four servers cost {ratio:.2f} times two")
    return ratio > MOST_RATIO or any(site.found.failed for site in sites)


if __name__ == "__main__":
    sys.exit(main())
