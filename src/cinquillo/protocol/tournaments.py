"""A tournament: what is asked of it, how it is seen, and how it is exported.

In each of its `rounds`, every table plays one match of so many `hands`.
"""

from dataclasses import dataclass, field
from typing import Annotated, Literal

from cinquillo.game.presets import PRESETS
from cinquillo.protocol.fields import (
    MAX_TITLE,
    Avatar,
    ChildStep,
    Count,
    Flag,
    HexId,
    House,
    Limit,
    Message,
    Moment,
    Name,
    clean_name,
    one_of,
)
from cinquillo.protocol.pads import Once
from cinquillo.protocol.requests import Guest
from cinquillo.protocol.results import MemberId, ResultId, Total

MAX_ENTRANTS = 64
MAX_ENTRIES = 128
"""The limit on entrants when those who left or were removed are counted too."""
MAX_ROUNDS = 12
MAX_HANDS = 12
MAX_TOURNAMENTS = 100
"""The most tournaments that one group can have."""
MAX_DROPPED = 1000
"""How many deleted entrants a tournament remembers, so that an older export does not bring them back."""

EntrantId = Annotated[int, Limit(strict=True, ge=0, le=2**53 - 1)]
Medium = Literal["screens", "same_cards", "pads"]
Stage = Literal["entering", "playing", "between", "over"]
Status = Literal["in", "left", "removed"]


@dataclass(kw_only=True)
class Plan(Message):
    name: Name = ""
    game: Annotated[str, one_of(*PRESETS)] = "classic"
    medium: Medium = "screens"
    size: Annotated[int, Limit(strict=True, ge=2, le=8)] = 4
    """The number of seats at a table, where the number of entrants allows it."""
    rounds: Annotated[int, Limit(strict=True, ge=1, le=MAX_ROUNDS)] = 4
    hands: Annotated[int, Limit(strict=True, ge=1, le=MAX_HANDS)] = 4
    child_help: ChildStep | None = None
    ranked: Flag = True
    """Whether there are standings. Without them, the tournament's matches are friendlies."""

    def __post_init__(self) -> None:
        self.name = clean_name(self.name, MAX_TITLE)


@dataclass(kw_only=True)
class NewTournament(Plan):
    """A request to create a tournament, which takes its group's house rules."""

    group: HexId
    once: Once


@dataclass
class TournamentOffer:
    """What a new tournament in a group can be, for the form that creates one."""

    group_name: str
    game: str
    """The group's own game."""
    size: int
    """The table size that the group's own rules have."""
    sizes: dict[str, list[int]]
    """For each game, the table sizes that can be chosen."""
    max_rounds: int
    max_hands: int


@dataclass
class Entry(Guest):
    """`enter` enters the caller, and `claim` asks for the place with that name. An organiser may `add`
    others."""

    type: Literal["enter", "claim", "add"]


@dataclass
class Leave(Message):
    """Leaves the tournament, and withdraws any claim that this device has made."""

    type: Literal["leave"]


@dataclass
class AboutEntrant(Message):
    type: Literal["remove", "bring_back"]
    entrant: EntrantId


@dataclass
class AnswerClaim(Message):
    type: Literal["answer"]
    claim: EntrantId
    allow: Flag


@dataclass
class AnswerNamesakes(Message):
    """An organiser's answer on whether these entrants are the members whose names they gave."""

    type: Literal["answer_namesakes"]
    entrants: Annotated[list[EntrantId], Limit(max_length=MAX_ENTRIES)]
    allow: Flag


@dataclass
class AboutRound(Message):
    """Deals a round or ends the tournament.

    `round` is the round to come for `deal`, and the latest one for `end`, so a repeated request changes
    nothing.
    """

    type: Literal["deal", "end"]
    round: Count


@dataclass
class AboutTable(Message):
    """`finish` has the computer finish a table's match, and `leave_out` leaves the table out of its round.

    `put_back` undoes `leave_out`, in any round.
    """

    type: Literal["finish", "leave_out", "put_back"]
    round: Count
    table: Count


TournamentCommand = Entry | Leave | AboutEntrant | AnswerClaim | AnswerNamesakes | AboutRound | AboutTable


@dataclass
class EntrantState:
    id: int
    name: str
    avatar: str
    status: Status


@dataclass
class TableProgress:
    number: int
    seats: list[int | None]
    """The id of the entrant in each seat, or null for a computer player."""
    status: Literal["playing", "finished", "left_out"]
    hands_played: int
    id: str | None
    """The id of the table or pad, sent only to its own players. An organiser also gets the id of
    every pad."""
    missing: list[int]
    """The entrants who are away or are keeping the table waiting. Only an organiser is told."""
    elsewhere: bool
    """Whether the table or pad is in another copy of the group, and not in this one."""
    may_put_back: bool


@dataclass
class Placing:
    entrant: int
    place: int
    points: int
    """Rounded, as are `by_round` and `opposition`. Places follow the exact values."""
    by_round: list[int | None]
    """The entrant's points in each round, or null for a round that they missed."""
    wins: int
    """The number of rounds in which the entrant beat every rival. This is the first tie-break."""
    opposition: int
    """The mean points of the rivals whom the entrant met. This is the second tie-break."""


@dataclass
class ClaimState:
    id: int
    entrant: int


@dataclass
class NamesakeState:
    """An entrant who gave a member's name on a browser that the group does not know."""

    entrant: int
    member_name: str
    removed: bool
    """Whether the member has been removed from the group. Agreeing does not bring them back."""


@dataclass
class TournamentState:
    id: str
    plan: Plan
    stage: Stage
    round: int
    """The number of the latest round dealt, or 0 before the first."""
    code: str | None
    entrants: list[EntrantState]
    tables: list[TableProgress]
    earlier: list[list[TableProgress]]
    """The tables of each earlier round. An organiser gets all of them, and an entrant their own."""
    resting: list[int]
    """The entrants who sit this round out."""
    standings: list[Placing]
    """The standings after the finished rounds. Empty if the tournament is not ranked."""
    you: int | None
    your_claim: Literal["waiting", "refused"] | None
    place_moved: bool
    """Whether this device had a place that another device has taken over."""
    group: str | None
    """The group's id. Null unless you are a member of the group."""
    known_as: Guest | None
    """Your name and face in the group. Null unless you are a member of it."""
    organiser: bool
    claims: list[ClaimState]
    """The claims that await an answer. Empty unless you are an organiser."""
    namesakes: list[NamesakeState]
    """The entrants who have yet to be confirmed as members. Empty unless you are an organiser."""
    not_entered: list[Guest]
    """The members who could be given a place at a pad. Empty unless you are an organiser."""
    digest: int = 0
    """A number that changes whenever any field above does."""


@dataclass
class TournamentSummary:
    id: str
    name: str
    stage: Stage
    entrants: int
    winners: list[str]
    """The winners' names. Empty unless the tournament is ranked and over."""


@dataclass
class KeptEntrant(Message):
    id: EntrantId
    name: Name
    avatar: Avatar
    status: Status
    member: MemberId | None = None
    changes: Annotated[dict[str, Count], Limit(max_length=3)] = field(default_factory=dict)
    """How often each of `name`, `member` and `status` has been changed. The higher count is later."""


@dataclass
class KeptTable(Message):
    seats: Annotated[list[EntrantId | None], Limit(min_length=2, max_length=8)]
    result: list[tuple[Total, Count]] | None
    """Each seat's total and place. It is used only while the group lacks the result `result_id`."""
    result_id: ResultId | None = None
    void: Flag = False
    left_out: Flag | None = None
    """Null in format 1, where a table with no result was left out."""
    absent: Annotated[list[EntrantId], Limit(max_length=8)] = field(default_factory=list)
    """The entrants who were seated here and left before the match began."""
    changes: Count = 0
    """How often the table has been left out, put back or seated again."""


@dataclass
class KeptRound(Message):
    tables: Annotated[list[KeptTable], Limit(max_length=MAX_ENTRANTS // 2)]
    resting: Annotated[list[EntrantId], Limit(max_length=MAX_ENTRANTS)]
    id: HexId | None = None
    """Tells apart the rounds that two copies dealt. Null if release 1.1 dealt the round."""


@dataclass
class KeptTournament(Message):
    """A tournament in a group's export."""

    id: HexId
    made_ms: Moment
    plan: Plan
    house: House
    entrants: Annotated[list[KeptEntrant], Limit(max_length=MAX_ENTRIES)]
    rounds: Annotated[list[KeptRound], Limit(max_length=MAX_ROUNDS)]
    founder: MemberId | None = None
    dropped: Annotated[list[EntrantId], Limit(max_length=MAX_DROPPED)] = field(default_factory=list)
    """The entrants who left before they were ever seated."""
    ended: Flag = False
    """Whether an organiser ended the tournament outright."""
    deleted: Flag = False
