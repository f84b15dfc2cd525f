"""What a client asks of a group, and what it is told. docs/programmers/protocol.md describes each."""

from dataclasses import dataclass, field
from typing import Annotated, Any, Literal

from cinquillo.protocol.fields import Flag, HexId, House, Limit, Message, Name, Text, clean_name
from cinquillo.protocol.pads import KeptPad, PadSummary
from cinquillo.protocol.requests import Game, Guest
from cinquillo.protocol.results import Finishers, GroupResult, MemberId, ResultId
from cinquillo.protocol.tournaments import KeptTournament, TournamentSummary

MAX_GROUP_NAME = 40
MAX_MEMBERS = 500
"""With those who were removed or merged, since results still name them."""
MAX_BATCH = 500

GroupId = Annotated[str, Limit(pattern="^[0-9a-f]{1,64}$")]
"""Looser than an id is, so that a link that was cut short finds no group, and is not called malformed."""
Month = Annotated[int, Limit(strict=True, ge=1, le=12)]


@dataclass(kw_only=True)
class GroupNamed(Game):
    name: Name

    def __post_init__(self) -> None:
        self.name = clean_name(self.name, MAX_GROUP_NAME)


@dataclass(kw_only=True)
class NewGroup(GroupNamed):
    founder: Guest


@dataclass
class SetGroup(Message):
    """Only what is sent changes. `house` goes with `game`."""

    type: Literal["set_group"]
    name: Name | None = None
    game: Text | None = None
    house: House = field(default_factory=dict)
    season_month: Month | None = None


@dataclass
class NewInvitation(Message):
    type: Literal["new_invitation"]


@dataclass
class AddMember(Guest):
    type: Literal["add_member"]


@dataclass
class EditMember(Guest):
    type: Literal["edit_member"]
    member: MemberId


@dataclass
class AboutMember(Message):
    type: Literal["remove_member", "make_keeper", "unmake_keeper", "personal_link"]
    member: MemberId


@dataclass
class MergeMembers(Message):
    type: Literal["merge_members"]
    member: MemberId
    into: MemberId


@dataclass
class AnswerKnock(Message):
    """`knock` is the id of a knock, or of a newcomer."""

    type: Literal["answer_knock"]
    knock: Text
    allow: Flag


@dataclass
class CorrectResult(Message):
    """Without `seats`, they stay as they are."""

    type: Literal["correct_result"]
    result: ResultId
    seats: Finishers | None = None
    void: Flag = False


MemberCommand = SetGroup | NewInvitation | AddMember | EditMember | AboutMember | MergeMembers
GroupCommand = MemberCommand | AnswerKnock | CorrectResult


@dataclass
class AtDoor(Guest):
    """`key` is from the group's link, with which one may `knock`, or a personal one, with which `enter`."""

    type: Literal["look", "knock", "withdraw", "enter"]
    key: Text
    new: Flag = False
    """The caller is new to the group, so this browser is not to be joined to a namesake's device."""


@dataclass
class DoorState:
    group: str
    """Its name, which is all that the link shows."""
    status: Literal["outside", "waiting", "refused", "expected", "inside"]
    """Whoever has a personal link is `expected`."""
    name: str = ""
    avatar: str = ""
    joins: bool = False
    """Entering makes this browser one person with the device that made the link."""
    opens_ms: int | None = None
    """When a sole keeper for whom a member has vouched gets in, unless their earlier device is seen first."""


@dataclass
class KnockNews:
    """For a caller at the door to follow, since it needs no key. When it changes, `look` again."""

    waiting: bool
    opens_ms: int | None
    revision: int = 0


@dataclass
class MemberState:
    id: str
    name: str
    avatar: str
    keeper: bool
    has_device: bool
    removed: bool


@dataclass
class KnockState:
    id: str
    name: str
    avatar: str
    member: str | None
    """Whom they say they are; null for someone new."""
    agreed: bool
    """You have vouched for them."""
    say: Literal["decides", "vouches", "none"]
    """What your answer is worth. To vouch lets a sole keeper in at `opens_ms`."""
    joins: bool
    """They say that they are you, and your yes makes the two devices one person."""
    opens_ms: int | None


@dataclass
class NewcomerState:
    """A device that someone else let into your place. `answer_knock` accepts it or shuts it out."""

    id: str
    let_in_by: str
    """A member's id."""
    let_in_ms: int
    joins: bool
    """Accepting it makes the two devices one person."""


@dataclass
class GroupTable:
    id: str
    game: str
    names: list[str]
    avatars: list[str]
    """These two are of the people."""
    playing: bool
    seated: bool
    """This device is."""


@dataclass
class GroupState:
    id: str
    name: str
    invitation: str
    """The page opens `#/g/ID/INVITATION` at the door, and a personal key in the same place."""
    game: str
    house: dict[str, Any]
    season_month: int
    me: str
    has_link: bool
    """Whether you have made a personal link."""
    has_earlier_device: bool
    """Another device had your place first, and the two have not been joined. This one cannot shut it out."""
    members: list[MemberState]
    merged: dict[str, str]
    """From an id that results may hold to the member who has them now."""
    knocks: list[KnockState]
    newcomers: list[NewcomerState]
    tables: list[GroupTable]
    pads: list[PadSummary]
    tournaments: list[TournamentSummary]
    edition: str
    """It changes whenever the results or the standings do."""
    revision: int = 0
    """Differs whenever anything above does."""
    personal_key: str | None = None
    """Only in the answer to `personal_link`. The one before it no longer works."""


@dataclass
class KeptMember(Guest):
    id: MemberId
    keeper: Flag = False
    removed: Flag = False


@dataclass(kw_only=True)
class KeptGroup(GroupNamed):
    """As an export has it: with no device, link or key."""

    origin: HexId
    season_month: Month
    members: Annotated[list[KeptMember], Limit(min_length=1, max_length=MAX_MEMBERS)]
    merged: Annotated[dict[MemberId, MemberId], Limit(max_length=MAX_MEMBERS)]


@dataclass
class GroupExport:
    cinquillo_group: int
    group: KeptGroup
    pads: list[KeptPad]
    tournaments: list[KeptTournament]
    results: list[GroupResult]


@dataclass
class GroupImport(Message):
    group: KeptGroup
    me: MemberId | None = None
    """Who is importing it. It is needed unless this device is in the group already."""


@dataclass
class GroupBatch(Message):
    """One list of an export. Each item is read by itself, so that a bad one does not spoil the rest."""

    part: Literal["results", "pads", "tournaments"]
    items: Annotated[list[Any], Limit(max_length=MAX_BATCH)]
