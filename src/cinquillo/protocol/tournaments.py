"""A tournament: what is asked of it, how it is seen, and how it is exported.

In each of its `rounds`, every table plays one match of so many `hands`.
"""

from dataclasses import dataclass
from typing import Annotated, Literal

from cinquillo.game.presets import PRESETS
from cinquillo.protocol.fields import (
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
    one_of,
)
from cinquillo.protocol.pads import Once
from cinquillo.protocol.requests import Guest, Named
from cinquillo.protocol.results import ResultId

MAX_ENTRANTS = 64
MAX_ENTRIES = 128
"""With those who have left."""
MAX_ROUNDS = 12
MAX_HANDS = 12
MAX_TOURNAMENTS = 100
"""In one group."""

Medium = Literal["screens", "same_cards", "pads"]
Stage = Literal["entering", "playing", "between", "over"]
Status = Literal["in", "left", "removed"]


@dataclass(kw_only=True)
class Plan(Named):
    game: Annotated[str, one_of(*PRESETS)] = "classic"
    medium: Medium = "screens"
    size: Annotated[int, Limit(strict=True, ge=2, le=8)] = 4
    """Of a table, where the numbers allow it."""
    rounds: Annotated[int, Limit(strict=True, ge=1, le=MAX_ROUNDS)] = 4
    hands: Annotated[int, Limit(strict=True, ge=1, le=MAX_HANDS)] = 4
    child_help: ChildStep | None = None
    ranked: Flag = True
    """If not, nobody is sent standings, and its matches are friendlies."""


@dataclass(kw_only=True)
class NewTournament(Plan):
    """It takes the group's house rules."""

    group: HexId
    once: Once


@dataclass
class TournamentOffer:
    group_name: str
    game: str
    size: int
    """These two are the group's own."""
    sizes: dict[str, list[int]]
    """Of a table, by game."""
    max_rounds: int
    max_hands: int


@dataclass
class Entry(Guest):
    """`enter` is for oneself, and `claim` asks for the place of that name. `add` is an organiser's."""

    type: Literal["enter", "claim", "add"]


@dataclass
class Leave(Message):
    """It also withdraws a claim."""

    type: Literal["leave"]


@dataclass
class AboutEntrant(Message):
    type: Literal["remove", "bring_back"]
    entrant: Count


@dataclass
class AnswerClaim(Message):
    type: Literal["answer"]
    claim: Count
    allow: Flag


@dataclass
class AnswerNamesakes(Message):
    """Whether these entrants are the members whose names they gave."""

    type: Literal["answer_namesakes"]
    entrants: Annotated[list[Count], Limit(max_length=MAX_ENTRIES)]
    allow: Flag


@dataclass
class AboutRound(Message):
    """`deal` names the round to come, and `end` the last one played, so that a repeat does nothing."""

    type: Literal["deal", "end"]
    round: Count


@dataclass
class AboutTable(Message):
    """The computer finishes it, or it is left out."""

    type: Literal["finish", "leave_out"]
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
    """Entrants, and null for a computer player."""
    status: Literal["playing", "finished", "left_out"]
    hands_played: int
    id: str | None
    """Of the table or the pad, for its own players. An organiser gets every pad's."""
    missing: list[int]
    """For an organiser: who is away, or keeping the table waiting."""


@dataclass
class Placing:
    entrant: int
    place: int
    points: int
    by_round: list[int | None]
    """Null for one that they missed."""
    wins: int
    """Rounds in which they beat every rival: the first tie-break."""
    opposition: int
    """The mean points of the rivals whom they met: the second."""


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
    """The member has been removed from the group. Agreeing does not bring them back."""


@dataclass
class TournamentState:
    id: str
    plan: Plan
    stage: Stage
    round: int
    """The latest dealt."""
    code: str | None
    entrants: list[EntrantState]
    tables: list[TableProgress]
    resting: list[int]
    """Who sits this round out."""
    standings: list[Placing]
    """After the rounds that are over. Empty where no ranking is shown."""
    you: int | None
    your_claim: Literal["waiting", "refused"] | None
    place_moved: bool
    """This device had a place, which is now another's."""
    group: str | None
    known_as: Guest | None
    """These two are for a member of the group."""
    organiser: bool
    claims: list[ClaimState]
    """Empty unless you are an organiser, as are the two lists below."""
    namesakes: list[NamesakeState]
    not_entered: list[Guest]
    """The members who could be given a place at a pad."""
    revision: int = 0
    """Differs whenever anything above does."""


@dataclass
class TournamentSummary:
    id: str
    name: str
    stage: Stage
    entrants: int
    winners: list[str]
    """Once it is over, if it is ranked."""


@dataclass
class KeptEntrant(Message):
    id: Count
    name: Name
    avatar: Avatar
    status: Status


@dataclass
class KeptTable(Message):
    seats: Annotated[list[Count | None], Limit(min_length=2, max_length=8)]
    result: list[tuple[Annotated[int, Limit(strict=True, ge=-(10**7), le=10**7)], Count]] | None
    """Each seat's total and place. Null if it was left out."""
    result_id: ResultId | None = None


@dataclass
class KeptRound(Message):
    tables: Annotated[list[KeptTable], Limit(max_length=MAX_ENTRANTS // 2)]
    resting: Annotated[list[Count], Limit(max_length=MAX_ENTRANTS)]


@dataclass
class KeptTournament(Message):
    """In a group's export, with the rounds that are over."""

    id: HexId
    made_ms: Moment
    plan: Plan
    house: House
    entrants: Annotated[list[KeptEntrant], Limit(max_length=MAX_ENTRIES)]
    rounds: Annotated[list[KeptRound], Limit(max_length=MAX_ROUNDS)]
