"""A crowd arrives at the room of two servers, and one server is killed. Linux only.

    python -m benchmarks.room [--people 2000] [--seconds 60]

Each person comes from an address of their own, to a server chosen by lot, and asks for a seat as the page
does. The kill comes halfway through the arrivals. People take two seconds over a move until everyone is
playing, and then finish their matches as fast as the server can. The database is then checked against a
recount of the records. Exits with 1 if anyone waited 20 seconds to play, or anything is miscounted.
"""

import argparse
import asyncio
import json
import resource
import secrets
import sys
import tempfile
import time
from collections import Counter
from contextlib import ExitStack, closing, suppress
from ipaddress import IPv4Address
from itertools import count
from pathlib import Path
from random import Random
from statistics import quantiles

import psycopg
import uvloop
from openskill.models import BradleyTerryFull

from benchmarks.wire import Phone
from cinquillo import read_record
from cinquillo.analysis.jobs import warm_up
from cinquillo.table.tokens import hashed
from drivers.postgres import running_postgres
from drivers.process import Process

MOST_SECONDS = 20
THINKING_SECONDS = 2
PARTNERS = 0.3
"""The share of people who ask for `parejas`."""
LONGEST_RUN_SECONDS, REPORT_SECONDS = 1200, 10
SERVE = ["serve", "--host=127.0.0.1", "--room", "--proxy=127.0.0.1"]
LOST = (OSError, asyncio.IncompleteReadError)


class Crowd:
    def __init__(self, ports: list[int], size: int) -> None:
        self.ports, self.size = ports, size
        self.waits: list[float] = []
        self.moves = 0
        self.tables: dict[str, str] = {}
        """The table that each device was told of."""

    async def report(self) -> None:
        for tick in count(1):
            await asyncio.sleep(REPORT_SECONDS)
            longest = max(self.waits, default=0)
            said = f"{len(self.waits)} seated, in {longest:.1f} s at worst; {self.moves} moves"
            print(f"{tick * REPORT_SECONDS:5} s: {said}", file=sys.stderr)

    async def visit(self, number: int, delay: float) -> None:
        random, cookie, news = Random(number), secrets.token_urlsafe(24), asyncio.Event()
        wanted = {"game": "parejas" if random.random() < PARTNERS else "classic"}
        await asyncio.sleep(delay)
        arrived: float | None = time.monotonic()
        table = None
        while True:
            phone = Phone(random.choice(self.ports), news.set, cookie, str(IPv4Address("10.0.0.1") + number))
            with suppress(*LOST), closing(phone):
                while not table:
                    asked = time.monotonic()
                    table = json.loads(await phone.post("room/wait", wanted, "PUT"))["table"]
                    await asyncio.sleep(0 if table else asked + 1 - time.monotonic())
                self.tables[hashed(cookie)] = table
                await phone.watch(table)
                while not phone.dropped:
                    await news.wait()
                    news.clear()
                    if arrived and phone.text:
                        self.waits.append(time.monotonic() - arrived)
                        arrived = None
                    if phone.text and await self.act(phone, random):
                        return
            await asyncio.sleep(random.uniform(0.3, 1))

    async def act(self, phone: Phone, random: Random) -> bool:
        """Does what the phone's state calls for. Gives True once the match is over."""
        if b'"legal_moves":[]' in phone.text and b'"result":null' in phone.text:
            return False
        state = phone.state
        you, match = state["you"], state["match"]
        if match["winners"]:
            return True
        if you["forced"] or state["seats"][you["seat"]]["ready"]:
            return False
        await asyncio.sleep(THINKING_SECONDS if len(self.waits) < self.size else 0)
        move = {"type": "play", "move": random.choice(you["legal_moves"])} if you["legal_moves"] else {}
        with suppress(ConnectionError):  # It has gone stale, and a newer state is on its way.
            if not phone.dropped:
                await phone.send({"type": "ready", "step": state["step"]} | move)
                self.moves += bool(move)
        return False


async def arrive(servers: list[Process], people: int, seconds: float) -> Crowd:
    crowd, random = Crowd([server.port for server in servers], people), Random(0)
    asyncio.get_running_loop().call_later(seconds / 2, servers[0].process.kill)
    reporting = asyncio.create_task(crowd.report())
    async with asyncio.timeout(LONGEST_RUN_SECONDS):
        await asyncio.gather(*(crowd.visit(number, random.uniform(0, seconds)) for number in range(people)))
    reporting.cancel()
    return crowd


def miscounts(database: str, told: dict[str, str]) -> tuple[list[str], Counter[str]]:
    """Checks each person's seat, history and rating against the records. Also counts the tables."""
    with psycopg.connect(database) as connection:
        seatings = {id: json.loads(text) for id, text in connection.execute("SELECT id, seating FROM tables")}
        players = {d: json.loads(t) for d, t in connection.execute("SELECT device, text FROM room_players")}
        history = connection.execute("SELECT device, entry FROM history").fetchall()
    seated = [(d, id) for id, each in seatings.items() for seat in each["seats"] for d in seat["devices"]]
    wrong = ["the seats are not those that people were told of"] * (sorted(seated) != sorted(told.items()))
    wrong += ["not everyone has one past match"] * (sorted(device for device, _ in history) != sorted(told))
    for device, text in history:
        entry, player = json.loads(text), players[device]
        began = [seat for _, seat, _, _ in seatings[told[device]]["rated"]]
        mu, _, matches = player["skill"]
        expected = recounted(entry["record"], began, entry["seat"]) if entry["seat"] in began else 25
        if abs(mu - expected) > 1e-9 or matches != (entry["seat"] in began) or player["place"]:
            wrong.append(f"{device[:8]} has {player['skill']}, and should have {expected}")
    sizes = Counter(f"{sum(not s['level'] for s in each['seats'])} people" for each in seatings.values())
    return wrong, sizes + Counter(rated=sum(bool(each["rated"]) for each in seatings.values()))


def recounted(record: str, began: list[int], seat: int) -> float:
    """A newcomer's `mu` after this match, straight from the library."""
    match, model = read_record(record), BradleyTerryFull()
    sides = list(dict.fromkeys(map(match.rules.side_of, began)))
    scores = [1000 * (side[0] in match.winners) + match.totals[side[0]] for side in sides]
    teams = [[model.rating(25, 2.5) for _ in side] for side in sides]
    places = [sum(other > score for other in scores) for score in scores]
    return float(model.rate(teams, ranks=places)[sides.index(match.rules.side_of(seat))][0].mu)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--people", type=int, default=2000)
    parser.add_argument("--seconds", type=float, default=60)
    asked = parser.parse_args()
    resource.setrlimit(resource.RLIMIT_NOFILE, (resource.getrlimit(resource.RLIMIT_NOFILE)[1],) * 2)
    warm_up()  # Otherwise a server would compile the kernel during the run.
    with ExitStack() as stack:
        database = stack.enter_context(running_postgres()).new_database()
        log = Path(stack.enter_context(tempfile.TemporaryDirectory()), "servers.log")
        written = stack.enter_context(log.open("a"))
        servers = [stack.enter_context(Process(database, *SERVE, stderr=written)) for _ in range(2)]
        began = time.monotonic()
        crowd = uvloop.run(arrive(servers, asked.people, asked.seconds))
        took, (wrong, tables) = time.monotonic() - began, miscounts(database, crowd.tables)
        wrong += [f"a server logged{text[:2000]}" for text in log.read_text().split("Traceback")[1:]]
    cuts = quantiles(crowd.waits, n=100, method="inclusive")
    print(f"playing after {cuts[49]:.1f} s; p99 {cuts[98]:.1f}, at worst {max(crowd.waits):.1f}")
    print(f"tables: {dict(sorted(tables.items()))}; all finished after {took:.0f} s")
    print(f"{len(wrong)} faults", *wrong[:10], sep="\n")
    return bool(wrong) or max(crowd.waits) >= MOST_SECONDS


if __name__ == "__main__":
    sys.exit(main())
