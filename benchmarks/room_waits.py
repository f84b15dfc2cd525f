"""Simulated waits in a room with 1, 10, 100 and 1,000 arrivals a minute.

    python -m benchmarks.room_waits [--people 3000]

The seating is the product's own. The rest is a model: arrivals are random, 30% ask for `parejas`, ratings
have a standard deviation of 60, and nobody leaves or plays again. A match has the turns of one played by
`normal`, at 3 seconds for a person's and 1.1 for a robot's, with 6 seconds between rounds.
Exits with 1 if anyone waits over 15 seconds.
"""

import argparse
import sys
from collections import deque
from dataclasses import dataclass, replace
from random import Random
from statistics import mean, median

from cinquillo import Match, Rules
from cinquillo.bots import make_bot
from cinquillo.groups.rating import Skill
from cinquillo.protocol.room import GAMES
from cinquillo.room.matching import SEATS, plan, ticket_of
from cinquillo.room.player import RoomPlayer, Ticket

MOST_SECONDS = 15
PERSON_MS, ROBOT_MS, BREAK_MS, ASKING_MS, STEP_MS = 3000, 1100, 6000, 1000, 500


def turns_by_round(game: str, seed: int) -> list[int]:
    match, bot, turns = Match.new(Rules.preset(game, players=SEATS), seed), make_bot("normal", seed), []
    while True:
        while not match.round.is_over:
            match = match.play(bot.choose(match.view(match.round.turn)))
        turns.append(len(match.round.history))
        if match.is_over:
            return turns
        match = match.next_round()


@dataclass
class Table:
    people: list[RoomPlayer]
    rounds: list[int]
    began_with: int
    round_ends_ms: int = 0

    def deal(self, now_ms: int) -> None:
        turn_ms = (len(self.people) * PERSON_MS + (SEATS - len(self.people)) * ROBOT_MS) // SEATS
        self.round_ends_ms = now_ms + self.rounds.pop() * turn_ms


def simulate(a_minute: int, count: int, matches: dict[str, list[list[int]]]) -> tuple[list[float], str]:
    random, arrivals, at_ms = Random(a_minute), deque[RoomPlayer](), 0
    for number in range(count):
        at_ms += round(60_000 * random.expovariate(a_minute))
        ticket = Ticket(GAMES[random.random() < 0.3], at_ms, (str(number),))
        player = replace(RoomPlayer.new(str(number)), skill=Skill(random.gauss(25, 1.5)))
        arrivals.append(player.waiting(ticket))
    waiting: dict[str, RoomPlayer] = {}
    playing: dict[str, Table] = {}
    tables: list[Table] = []
    waits, now_ms = [], 0

    def seat(player: RoomPlayer) -> None:
        """The page hears of its seat when it next asks."""
        waited_ms = now_ms - ticket_of(waiting.pop(player.device)).since_ms
        waits.append((waited_ms // ASKING_MS + 1) * ASKING_MS / 1000)

    while arrivals or waiting:
        now_ms += STEP_MS
        while arrivals and ticket_of(arrivals[0]).since_ms <= now_ms:
            waiting[arrivals[0].device] = arrivals[0]
            arrivals.popleft()
        known = [replace(each, active_ms=now_ms) for each in waiting.values()]
        for id, table in [each for each in playing.items() if each[1].round_ends_ms <= now_ms]:
            if not table.rounds:
                del playing[id]
            elif now_ms >= table.round_ends_ms + BREAK_MS:
                table.deal(now_ms)
            elif len(table.people) < SEATS:
                known += [replace(each, place="between", table=id, active_ms=now_ms) for each in table.people]
        new, latecomers = plan(known, now_ms) if waiting else ([], {})
        for people in new:
            tables.append(Table(people, [*random.choice(matches[ticket_of(people[0]).game])], len(people)))
            playing[str(len(tables))] = tables[-1]
            tables[-1].deal(now_ms)
            for player in people:
                seat(player)
        for id, player in latecomers.items():
            playing[id].people.append(player)
            seat(player)
    rated = sum(table.began_with for table in tables if table.began_with > 1)
    met = sum(len(table.people) for table in tables if len(table.people) > 1)
    ratings = [[each.skill.shown for each in table.people] for table in tables if table.began_with == SEATS]
    spread = f"{mean(max(each) - min(each) for each in ratings):.0f}" if ratings else "none"
    return waits, f"{met / count:.0%} met a person, {rated / count:.0%} rated; spread of four {spread}"


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--people", type=int, default=3000)
    count, worst = parser.parse_args().people, 0.0
    matches = {game: [turns_by_round(game, seed) for seed in range(50)] for game in GAMES}
    for a_minute in (1, 10, 100, 1000):
        waits, company = simulate(a_minute, count, matches)
        print(f"{a_minute:4} a minute: median {median(waits):.0f} s, at worst {max(waits):.0f}; {company}")
        worst = max(worst, *waits)
    return worst > MOST_SECONDS


if __name__ == "__main__":
    sys.exit(main())
