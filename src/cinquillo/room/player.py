"""What the room keeps of one person: a nickname, a rating, and their place in the queue or at a table."""

from dataclasses import dataclass, replace
from datetime import UTC, datetime
from random import Random
from typing import Any, Literal, NamedTuple

from cinquillo.groups.rating import Skill
from cinquillo.protocol.fields import AVATARS
from cinquillo.protocol.room import THINGS, TOWNS, LastMatch, Nickname
from cinquillo.table import tokens

BEST_NEEDS = 3
"""How many rated matches in a month put someone among those from whom its best are picked."""
LAPSE_MS = 20_000
"""How long a silent page keeps its place in the queue. It is enough to find another server."""
MARK_LENGTH = 6
"""A mark is so short that hundreds of addresses have the same one, yet two strangers hardly ever do."""
LEAVES_COUNT_MS = 24 * 3600 * 1000
PENALTY_MINUTES = (0, 0, 1, 3, 10, 30)
"""The wait after leaving, by how many matches someone has left in a day. Anyone can be called away once."""

Place = Literal["waiting", "playing", "between"]
"""Someone is `between` rounds only if their table also has a computer's seat to give to a newcomer."""


class Rematch(NamedTuple):
    table: str
    seat: int
    people: int
    """How many people were at that table when it finished, and so may ask to play again."""


@dataclass(frozen=True)
class Ticket:
    game: str
    since_ms: int
    circles: tuple[str, ...]
    """Marks for the person's address and groups. Two people who share one may know each other."""
    rematch: Rematch | None = None


@dataclass(frozen=True)
class RoomPlayer:
    device: str
    nickname: Nickname
    skill: Skill = Skill()  # noqa: RUF009 (a tuple)
    month: str = ""
    month_matches: int = 0
    """How many rated matches they played in `month`, which is the last in which they played any."""
    leaves: tuple[int, ...] = ()
    """When they last walked out on other people."""
    last: LastMatch | None = None
    ticket: Ticket | None = None
    """Kept from joining the queue until the match ends, and no longer."""
    place: Place | None = None
    table: str | None = None
    active_ms: int = 0
    """When they were last known to be there. It is 0 while the computer plays for them."""

    @classmethod
    def new(cls, device: str) -> "RoomPlayer":
        """The nickname is worked out from the device, so that looking at the room stores nothing."""
        pick = Random(device).choice
        return cls(device, Nickname(pick(THINGS), pick(TOWNS), pick(AVATARS)))

    @classmethod
    def read(cls, stored: dict[str, Any]) -> "RoomPlayer":
        player, ticket = cls(**stored), stored["ticket"] and Ticket(**stored["ticket"])
        rematch = Rematch(*ticket.rematch) if ticket and ticket.rematch else None
        return replace(
            player,
            nickname=Nickname(**stored["nickname"]),
            skill=Skill(*player.skill),
            leaves=tuple(player.leaves),
            last=stored["last"] and LastMatch(**stored["last"]),
            ticket=ticket and replace(ticket, circles=tuple(ticket.circles), rematch=rematch),
        )

    @property
    def best_of(self) -> str | None:
        """The month among whose best they may be listed."""
        return self.month if self.month_matches >= BEST_NEEDS else None

    @property
    def last_table(self) -> str | None:
        return self.last.table if self.last else None

    def may_know(self, other: "RoomPlayer") -> bool:
        return bool(self.ticket and other.ticket and {*self.ticket.circles} & {*other.ticket.circles})

    def penalty_ms(self, now_ms: int) -> int:
        """How much longer they must stay out of the queue."""
        minutes = PENALTY_MINUTES[len(self.leaves)]
        return max(0, self.leaves[-1] + 60_000 * minutes - now_ms) if minutes else 0

    def has_lapsed(self, now_ms: int) -> bool:
        return self.place == "waiting" and now_ms >= self.active_ms + LAPSE_MS

    def waiting(self, ticket: Ticket) -> "RoomPlayer":
        """In the queue, unless they have a seat or must stay out. Someone already in it keeps their place."""
        now_ms = ticket.since_ms
        if self.table or self.penalty_ms(now_ms):
            return self
        if ticket.rematch and ticket.rematch.table != self.last_table:
            ticket = replace(ticket, rematch=None)
        if self.ticket and not self.has_lapsed(now_ms):
            ticket = replace(ticket, since_ms=self.ticket.since_ms)
        return replace(self, ticket=ticket, place="waiting", active_ms=now_ms)

    def not_waiting(self) -> "RoomPlayer":
        return self if self.table else self.away_from(None)

    def away_from(self, table: str | None) -> "RoomPlayer":
        return replace(self, ticket=None, place=None, table=None) if self.table == table else self

    def with_leave(self, now_ms: int) -> "RoomPlayer":
        recent = [each for each in self.leaves if now_ms < each + LEAVES_COUNT_MS]
        return replace(self, leaves=(*recent, now_ms)[1 - len(PENALTY_MINUTES) :])

    def with_rated_match(self, gain: float, sigma: float, now_ms: int) -> "RoomPlayer":
        month = month_at(now_ms)
        return replace(
            self,
            skill=Skill(self.skill.mu + gain, sigma, self.skill.matches + 1),
            month=month,
            month_matches=1 + self.month_matches * (month == self.month),
        )


def marks_of(*circles: str) -> tuple[str, ...]:
    return tuple(tokens.hashed(each)[:MARK_LENGTH] for each in circles)


def month_at(now_ms: int) -> str:
    return f"{datetime.fromtimestamp(now_ms / 1000, UTC):%Y-%m}"


def joined(absorbed: RoomPlayer, heir: RoomPlayer | None, device: str) -> RoomPlayer:
    """Two devices that turn out to be one person keep the rating with more matches, and all their leaves."""
    both = [heir, absorbed] if heir else [absorbed]
    seated = next((each for each in both if each.table), both[0].not_waiting())
    return replace(
        max(both, key=lambda each: each.skill.matches),
        device=device,
        leaves=tuple(sorted({at for each in both for at in each.leaves}))[1 - len(PENALTY_MINUTES) :],
        ticket=seated.ticket,
        place=seated.place,
        table=seated.table,
        active_ms=seated.active_ms,
    )
