"""A group's results, and the standings that are derived from them."""

from dataclasses import dataclass, field
from typing import Annotated, Literal

from cinquillo.game.presets import PRESETS
from cinquillo.protocol.errors import Refusal
from cinquillo.protocol.fields import Count, Flag, HexId, Limit, Message, Moment, Name, clean_name, one_of

MAX_CORRECTIONS = 50

Season = Annotated[int, Limit(ge=1900, le=9999)] | Literal["all"]
"""A season, named by the year in which it starts, or "all" for all time."""
MemberId = Annotated[str, Limit(pattern="^[0-9a-f]{8}$")]
ResultId = Annotated[str, Limit(pattern="^[0-9a-f-]{16,32}$")]
Total = Annotated[int, Limit(strict=True, ge=-(10**7), le=10**7)]


@dataclass
class Finisher(Message):
    """A seat at the end of a match."""

    member: MemberId | None
    """The member's id. Null for a guest or a computer player."""
    name: Name
    total: Total
    place: Annotated[int, Limit(strict=True, ge=1, le=8)]
    """The finishing place, which is 1 for a winner. Partners share a place, and so do those who tie."""
    side: Annotated[int, Limit(strict=True, ge=0, le=7)]
    """The number of the seat's side. Partners have the same one."""
    computer: Flag = False
    """Whether the computer made some of this seat's choices. If so, the seat is not rated."""
    left: Flag = False
    """Whether the member left during the match. They have the place that their seat reached, but never a
    win."""


Finishers = Annotated[list[Finisher], Limit(min_length=2, max_length=8)]


@dataclass
class Correction(Message):
    id: HexId
    number: Count
    """One more than the result's latest correction had. The highest that is not undone is in force."""
    by: MemberId | None
    """The keeper who made it. Null if release 1.1 stored it."""
    made_ms: Moment
    seats: Finishers | None
    """Null leaves the seats as they were played, or as an earlier correction set them."""
    void: Flag
    undone: Flag = False
    undone_by: MemberId | None = None


@dataclass
class AsPlayed(Message):
    seats: Finishers
    void: Flag = False
    """Whether the match is on a pad that is no longer finished."""


@dataclass
class GroupResult(Message):
    id: ResultId
    played_ms: Moment
    game: Annotated[str, one_of(*PRESETS)]
    source: Literal["table", "pad"]
    rounds: Count
    seats: Finishers
    friendly: Flag = False
    """Whether the match is a friendly, which is kept but counts in no standings."""
    void: Flag = False
    corrected: Flag = False
    """Whether a keeper has corrected the result. If so, `seats` and `void` follow that."""
    corrections: Annotated[list[Correction], Limit(max_length=2 * MAX_CORRECTIONS)] = field(
        default_factory=list
    )
    as_played: AsPlayed | None = None
    """What the table or the pad gave. Null if there are no corrections, or if release 1.1 made the first."""
    revision: Count = 0
    """How often the table or the pad has changed its word, so that a copy of the group takes the latest."""


def checked(seats: list[Finisher]) -> list[Finisher]:
    """Check seats that someone has typed or imported, and clean their names in place."""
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
class Source:
    """The ids of what a result came from. One is null if it has been deleted, or is not in this copy."""

    pad: str | None
    table: str | None
    tournament: str | None


@dataclass
class Results:
    count: int
    results: list[GroupResult]
    """One page of the results, latest first."""
    sources: dict[str, Source]
    """Where each of them came from, by its id."""
    lowest_wins: list[str]
    """The ids of those in which fewer points are better."""


@dataclass
class Standing:
    member: str
    played: int
    wins: int
    rating: int | None
    """The member's rating. Null until they have played a rated match."""
    settled: bool
    """Whether the member has played enough rated matches for the rating to mean much."""


@dataclass
class Rivalry:
    rival: str
    ahead: int
    behind: int


FeatKind = Literal["run", "evening", "rating"]
"""The most wins in a row, the most within twelve hours, and the highest settled rating."""


@dataclass
class Feat:
    """A group's record, in the sporting sense, and the member who holds it."""

    kind: FeatKind
    member: str
    figure: int
    played_ms: int


@dataclass
class Standings:
    season: int | None
    """The year in which the season began. Null for all time."""
    seasons: list[int]
    """The seasons that have a result, and the current one, latest first."""
    standings: list[Standing]
    rivalries: list[Rivalry]
    """How the member who was asked about has done against each rival."""
    feats: list[Feat]
