"""Adding up results, one at a time. Unlike the other values here a tally changes in place, for speed."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, NamedTuple, get_args

from cinquillo.groups.group import Group
from cinquillo.groups.rating import SETTLED_AFTER, Skill
from cinquillo.protocol.results import Feat, FeatKind, Rivalry, Standing
from cinquillo.protocol.zones import local_time

EVENING_MS = 12 * 3600 * 1000


def season_of(moment_ms: int, first_month: int, zone: str | None) -> int:
    """The season that a moment falls in, named by the year in which the season began."""
    day = local_time(moment_ms, zone)
    return day.year - (day.month < first_month)


Seat = tuple[str, int, bool]
"""A member, their place, and whether they left."""


class Outcome(NamedTuple):
    """All that the standings need of a result. Outcomes sort into the order in which they were played.

    Its parts are plain tuples, which the garbage collector skips. Otherwise it would stop every table while
    it went through an old club's.
    """

    played_ms: int
    id: str
    seats: tuple[Seat, ...]
    rated: tuple[tuple[int, tuple[str, ...]], ...]
    """The place and the members of each side that is rated."""


def outcome_of(result: Mapping[str, Any], merged: Mapping[str, str]) -> Outcome | None:
    """Reads a stored `GroupResult`. None if the match does not count."""
    if result["void"] or result["friendly"]:
        return None
    seats, sides, unrated = list[Seat](), dict[tuple[int, int], list[str]](), set()
    for seat in sorted(result["seats"], key=lambda seat: seat["place"]):
        member = merged.get(seat["member"], seat["member"])
        side, left = (seat["place"], seat["side"]), seat.get("left")
        # A merge can leave one member in two seats. The better one counts, and the other is a guest's.
        if counts := member and all(seated != member for seated, _, _ in seats):
            seats.append((member, seat["place"], bool(left)))
            sides.setdefault(side, []).append(member)
        # Leaving must not keep a loss out of the rating, nor bring into it the computer's win.
        if not counts or (seat["place"] == 1 if left else seat["computer"]):
            unrated.add(side)
    rated = tuple((side[0], tuple(team)) for side, team in sides.items() if side not in unrated)
    return Outcome(result["played_ms"], result["id"], tuple(seats), rated if len(rated) > 1 else ())


@dataclass
class Line:
    """One member's running figures."""

    played: int = 0
    wins: int = 0
    rating: int | None = None
    settled: bool = False
    run: int = 0
    """The current number of wins in a row."""
    evening_ms: int = -EVENING_MS
    """When the latest evening began. An evening is the twelve hours from a win."""
    evening: int = 0
    """The number of wins in the latest evening."""
    bests: dict[str, list[int]] = field(default_factory=dict)
    """For each kind of feat, the member's best figure and when it was reached."""
    ahead: dict[str, int] = field(default_factory=dict)
    """For each rival, how often this member finished above them."""

    def reach(self, kind: FeatKind, figure: int, played_ms: int) -> None:
        if kind not in self.bests or figure > self.bests[kind][0]:
            self.bests[kind] = [figure, played_ms]


@dataclass
class Tally:
    """A group's running figures for one season, or for all time."""

    group: str
    lines: dict[str, Line] = field(default_factory=dict)

    @classmethod
    def read(cls, stored: Any) -> "Tally":
        return cls(**stored | {"lines": {member: Line(**line) for member, line in stored["lines"].items()}})

    def add(self, outcome: Outcome, skills: Mapping[str, Skill]) -> None:
        when = outcome.played_ms
        for member, place, left in outcome.seats:
            line = self.lines.get(member) or self.lines.setdefault(member, Line())
            line.played += 1
            for rival, their_place, _ in outcome.seats:
                if place < their_place and not (left and place == 1):
                    line.ahead[rival] = line.ahead.get(rival, 0) + 1
            if place == 1 and not left:
                _win(line, when)
            else:
                line.run = 0
        for member in (member for _, side in outcome.rated for member in side):
            line, skill = self.lines[member], skills[member]
            line.rating = rating = skill.shown
            if skill.matches >= SETTLED_AFTER:
                line.settled = True
                line.reach("rating", rating, when)

    def standings(self, group: Group) -> list[Standing]:
        """The members ranked by most wins, then by fewest matches taken to get them, then by rating."""
        lines = [(member.id, self.lines[member.id]) for member in group.members if member.id in self.lines]
        lines.sort(
            key=lambda pair: (
                -pair[1].wins,
                pair[1].played * bool(pair[1].wins),
                -(pair[1].rating or 0),
                pair[0],
            )
        )
        return [Standing(id, line.played, line.wins, line.rating, line.settled) for id, line in lines]

    def rivalries(self, group: Group, member: str) -> list[Rivalry]:
        """A member's record against each rival, starting with the rival with the most decided matches."""
        mine = self.lines.get(member, Line())
        all_of = (
            Rivalry(rival.id, mine.ahead.get(rival.id, 0), self.lines[rival.id].ahead.get(member, 0))
            for rival in group.members
            if rival.id in self.lines
        )
        return sorted(
            (each for each in all_of if each.ahead + each.behind),
            key=lambda r: (-r.ahead - r.behind, r.rival),
        )

    def feats(self, group: Group) -> list[Feat]:
        """The group's best figure for each kind of feat. A tie goes to whoever reached the figure first."""
        lines = {member.id: self.lines[member.id] for member in group.members if member.id in self.lines}
        held = (
            [Feat(kind, id, *line.bests[kind]) for id, line in lines.items() if kind in line.bests]
            for kind in get_args(FeatKind)
        )
        return [
            max(feats, key=lambda feat: (feat.figure, -feat.played_ms, feat.member))
            for feats in held
            if feats
        ]


def _win(line: Line, when: int) -> None:
    if not 0 <= when - line.evening_ms < EVENING_MS:
        line.evening_ms, line.evening = when, 0
    line.wins, line.run, line.evening = line.wins + 1, line.run + 1, line.evening + 1
    if line.run > 1:
        line.reach("run", line.run, when)
    if line.evening > 1:
        line.reach("evening", line.evening, when)
