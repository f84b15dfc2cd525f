"""A group's results, and the standings that are derived from them."""

from dataclasses import dataclass
from typing import Annotated, Literal

from cinquillo.game.presets import PRESETS
from cinquillo.protocol.errors import Refusal
from cinquillo.protocol.fields import Count, Flag, Limit, Message, Moment, Name, clean_name, one_of

Season = Annotated[int, Limit(ge=1900, le=9999)] | Literal["all"]
"""The year in which it starts."""
MemberId = Annotated[str, Limit(pattern="^[0-9a-f]{8}$")]
ResultId = Annotated[str, Limit(pattern="^[0-9a-f-]{16,32}$")]


@dataclass
class Finisher(Message):
    """A seat at the end of a match."""

    member: MemberId | None
    """Null for a guest or a computer player."""
    name: Name
    total: Annotated[int, Limit(strict=True, ge=-(10**7), le=10**7)]
    place: Annotated[int, Limit(strict=True, ge=1, le=8)]
    """1 for whoever won. Partners, and those who tie, share one."""
    side: Annotated[int, Limit(strict=True, ge=0, le=7)]
    """Partners have the same."""
    computer: Flag = False
    """The computer made some of its choices, so it is not rated."""


Finishers = Annotated[list[Finisher], Limit(min_length=2, max_length=8)]


@dataclass
class GroupResult(Message):
    id: ResultId
    played_ms: Moment
    game: Annotated[str, one_of(*PRESETS)]
    source: Literal["table", "pad"]
    rounds: Count
    seats: Finishers
    friendly: Flag = False
    """It is kept, but counts in no standings."""
    void: Flag = False
    corrected: Flag = False
    """A keeper has had the last word on it."""


def checked(seats: list[Finisher]) -> list[Finisher]:
    """For seats that someone has typed or imported."""
    members = [seat.member for seat in seats if seat.member]
    if len(set(members)) < len(members):
        raise Refusal("member_twice")
    if all(seat.place > 1 for seat in seats):
        raise Refusal("no_winner")
    if len({(seat.side, seat.place) for seat in seats}) > len({seat.side for seat in seats}):
        raise Refusal("partners_apart")
    for seat in seats:
        seat.name = clean_name(seat.name)
    return seats


@dataclass
class Results:
    count: int
    results: list[GroupResult]
    """The latest first."""


@dataclass
class Standing:
    member: str
    played: int
    wins: int
    rating: int | None
    """Null until they have had a rated match."""
    settled: bool
    """Whether there have been enough for the rating to mean much."""


@dataclass
class Rivalry:
    rival: str
    ahead: int
    behind: int


FeatKind = Literal["run", "evening", "rating"]
"""The most wins in a row, the most within twelve hours, and the highest settled rating."""


@dataclass
class Feat:
    """A record, in the sporting sense."""

    kind: FeatKind
    member: str
    figure: int
    played_ms: int


@dataclass
class Standings:
    season: int | None
    """The year in which it began; null for all time."""
    seasons: list[int]
    """Those with a result, and the present one. The latest first."""
    standings: list[Standing]
    rivalries: list[Rivalry]
    """Of the member who was asked about."""
    feats: list[Feat]
