"""The values of a person's entries, as they are synchronised and exported. None names a device."""

from dataclasses import dataclass, field
from typing import Annotated, Any, Literal

from cinquillo.protocol.fields import (
    AVATARS,
    AutoPlay,
    ChildStep,
    Count,
    Day,
    Face,
    Flag,
    HexId,
    House,
    Level,
    Limit,
    Message,
    Moment,
    Name,
    Pace,
    Text,
    Whole,
)
from cinquillo.protocol.pads import MAX_VERSIONS, KeptPad
from cinquillo.protocol.requests import Game, Guest, PastMatch, Settings

Choices = Annotated[str, Limit(pattern="^[0-9a-f]*$", max_length=100_000)]


@dataclass
class KeptSetting(Message):
    changed_ms: Moment
    """When it was changed, or just after its previous change if the clock said otherwise. 0 from release
    1.1."""
    value: Settings
    """Only the fields that the entry's id names count. A deleted set of rules has no `saved_rules`."""


@dataclass
class KeptMatch(Message):
    match: PastMatch
    game: Text
    won: Flag
    """This and `game` spare a phone from replaying the record. A server checks them."""


@dataclass(kw_only=True)
class KeptSeat(Guest):
    id: Count
    avatar: Face = AVATARS[0]
    level: Level | None = None
    """Null for a person."""
    child_help: ChildStep | None = None
    wins: Count = 0
    left_by: Guest | None = None
    """The person whose cards this computer player took over."""


@dataclass
class KeptAttempt(Message):
    moves: Annotated[list[Text], Limit(max_length=2000)]
    won: Flag
    score: Whole


@dataclass(kw_only=True)
class KeptTable(Game):
    """An unfinished match at one of a person's own tables. `Table` explains the fields."""

    id: HexId
    """The id to give the table, if that is free."""
    touched_ms: Moment
    kind: Text
    seats: Annotated[list[KeptSeat], Limit(max_length=8)]
    log: Annotated[
        list[tuple[Literal["start", "deal", "move", "take_back"], Annotated[str, Limit(max_length=1000)]]],
        Limit(min_length=1),
    ]
    choices: Choices
    edits: Count
    level: Level
    pace: Pace
    hints: Flag
    one_device: Flag = False
    turn_seconds: Annotated[int, Limit(strict=True, ge=1, le=3600)] | None = None
    auto_play: AutoPlay = "none"
    chosen_house: House | None = None
    seed: Count | None = None
    day: Day | None = None
    first_try: Flag = False
    stop: Text | None = None
    challenger: Name | None = None
    challenger_left: Count = 0
    attempt: KeptAttempt | None = None


@dataclass
class MatchInPlay(Message):
    """Every way in which a person's devices have played on from one deal."""

    tables: Annotated[list[KeptTable], Limit(max_length=MAX_VERSIONS)] = field(default_factory=list)
    ended: Annotated[list[Choices], Limit(max_length=5 * MAX_VERSIONS)] = field(default_factory=list)
    """The `choices` of those that were finished or given up."""


@dataclass
class MirroredMember(Message):
    id: str
    name: str
    avatar: str
    removed: Flag


@dataclass
class Mirror(Message):
    """What an app keeps of a group on its server. It has no device, link, invitation or key."""

    me: str | None
    """The member whom the person is. Null if they are not in the group, or there is no such group."""
    keeper: Flag = False
    name: str = ""
    members: list[MirroredMember] = field(default_factory=list)
    merged: dict[str, str] = field(default_factory=dict)
    edition: Count = 0
    """Rises with each result and each correction, so that the app fetches the standings again."""
    sent_ms: Moment = 0
    """When the server sent it, by the server's clock."""

    @classmethod
    def read(cls, stored: Any) -> "Mirror":
        return cls(**stored | {"members": [MirroredMember(**each) for each in stored["members"]]})


@dataclass
class PadVersions(Message):
    versions: Annotated[list[KeptPad], Limit(min_length=1, max_length=MAX_VERSIONS)]
