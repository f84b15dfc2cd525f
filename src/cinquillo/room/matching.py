"""Choosing who sits with whom."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from cinquillo.protocol.room import GAMES
from cinquillo.room.player import RoomPlayer, Ticket

SEATS = 4
FILL_MS = 12_000
"""When computer players fill a table. The page hears of it within the promised 15 seconds."""
LATE_SEAT_MS = 4000
"""How long someone waits for a match of their own, which would be rated, before joining one under way."""
SILENCE_MS = 3500
"""A waiting page asks every second. Nobody is seated after this long a silence, since they may have gone."""
BREAK_MS = 30_000
"""Longer than any break between rounds."""
REACH_A_SECOND = 15
"""How many rating points further someone's company may be, for each second that they have waited."""


class Plan(NamedTuple):
    tables: list[list[RoomPlayer]]
    """The people for each new table."""
    latecomers: dict[str, RoomPlayer]
    """Who is to take a computer's seat, by the id of the table."""


def ticket_of(player: RoomPlayer) -> Ticket:
    assert player.ticket
    return player.ticket


def plan(players: Sequence[RoomPlayer], now_ms: int) -> Plan:
    """Whom to seat now. `players` are those who are waiting, and those who are between rounds."""
    made = Plan([], {})
    for game in GAMES:
        here = [each for each in players if ticket_of(each).game == game]
        waiting = [each for each in here if each.place == "waiting" and now_ms < each.active_ms + SILENCE_MS]
        queue = _Queue(waiting, now_ms)
        made.tables.extend(queue.rematches())
        made.tables.extend(queue.new_tables())
        made.latecomers.update(queue.latecomers(each for each in here if each.place == "between"))
    return made


class _Queue:
    """The people waiting for one game, the longest first. Each method takes out those whom it seats."""

    def __init__(self, waiting: Iterable[RoomPlayer], now_ms: int) -> None:
        self._now_ms = now_ms
        self._free: dict[str, RoomPlayer] = {}
        self._parties: dict[str, list[RoomPlayer]] = defaultdict(list)
        """Those who want to play again together, by their last table."""
        for player in sorted(waiting, key=lambda each: (ticket_of(each).since_ms, each.device)):
            if rematch := ticket_of(player).rematch:
                self._parties[rematch.table].append(player)
            else:
                self._free[player.device] = player

    def rematches(self) -> Iterable[list[RoomPlayer]]:
        for party in self._parties.values():
            rematch = ticket_of(party[0]).rematch
            if self._waited(party[0]) >= FILL_MS or (rematch and len(party) >= rematch.people):
                yield self._take(self._with_strangers(party))

    def new_tables(self) -> Iterable[list[RoomPlayer]]:
        for first in list(self._free.values()):
            if first.device not in self._free:
                continue
            if (waited := self._waited(first)) < FILL_MS:
                people = self._with_strangers([first], REACH_A_SECOND * waited / 1000)
                if len(people) == SEATS:
                    yield self._take(people)
            elif len(people := self._with_strangers([first])) > 1:
                yield self._take(people)
            else:  # Relatives are better company than the computer, though their match will not be rated.
                yield self._take([first, *self._others([first])][:SEATS])

    def latecomers(self, between_rounds: Iterable[RoomPlayer]) -> dict[str, RoomPlayer]:
        """Those who have nobody to begin a match with go to the tables that have the fewest people."""
        by_id: dict[str, list[RoomPlayer]] = defaultdict(list)
        for player in between_rounds:
            by_id[player.table or ""].append(player)
        tables = [
            (id, people)
            for id, people in sorted(by_id.items(), key=lambda pair: (len(pair[1]), pair[0]))
            if any(self._now_ms < each.active_ms + BREAK_MS for each in people)
        ]
        seated: dict[str, RoomPlayer] = {}
        for player in self._free.values() if tables else ():
            if self._waited(player) >= LATE_SEAT_MS and len(self._with_strangers([player])) == 1:
                among_strangers = (id for id, people in tables if not any(map(player.may_know, people)))
                closed = {*seated, player.last_table}  # Nobody goes back to a match that they have left.
                if id := next((id for id in among_strangers if id not in closed), None):
                    seated[id] = player
        return seated

    def _waited(self, player: RoomPlayer) -> int:
        return self._now_ms - ticket_of(player).since_ms

    def _others(self, people: list[RoomPlayer]) -> list[RoomPlayer]:
        devices = {each.device for each in people}
        return [each for device, each in self._free.items() if device not in devices]

    def _with_strangers(self, people: list[RoomPlayer], reach: float = float("inf")) -> list[RoomPlayer]:
        """Fills up with those nearest in rating to the first, so long as none of them may know another."""
        people, rating = [*people], people[0].skill.shown
        for other in sorted(self._others(people), key=lambda each: abs(each.skill.shown - rating)):
            if len(people) == SEATS or abs(other.skill.shown - rating) > reach:
                break
            if not any(map(other.may_know, people)):
                people.append(other)
        return people

    def _take(self, people: list[RoomPlayer]) -> list[RoomPlayer]:
        for player in people:
            self._free.pop(player.device, None)
        return people
