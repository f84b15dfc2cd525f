"""What a client asks of a group, and what it is told. docs/programmers/protocol.md describes each."""

from dataclasses import dataclass, field
from typing import Annotated, Any, Literal

from cinquillo.protocol.fields import MAX_TITLE, Flag, HexId, House, Limit, Message, Name, Text, clean_name
from cinquillo.protocol.league import LeagueTry
from cinquillo.protocol.pads import KeptPad, PadSummary
from cinquillo.protocol.requests import Game, Guest
from cinquillo.protocol.results import Finishers, GroupResult, MemberId, ResultId
from cinquillo.protocol.tournaments import KeptTournament, TournamentSummary
from cinquillo.protocol.zones import Zone

MAX_MEMBERS = 500
"""The limit counts removed and merged members too, since results still name them."""
MAX_BATCH = 500

GroupId = Annotated[str, Limit(pattern="^[0-9a-f]{1,64}$")]
"""Looser than a real id, so that a link that was cut short gives "no such group" and not "malformed"."""
Changes = Annotated[dict[Text, Annotated[int, Limit(strict=True, ge=-1, lt=2**31)]], Limit(max_length=8)]
Month = Annotated[int, Limit(strict=True, ge=1, le=12)]


@dataclass(kw_only=True)
class GroupNamed(Game):
    name: Name
    zone: Zone | None = None
    """The time zone by whose calendar a season turns. Null means UTC."""

    def __post_init__(self) -> None:
        self.name = clean_name(self.name, MAX_TITLE)


@dataclass(kw_only=True)
class NewGroup(GroupNamed):
    founder: Guest


@dataclass
class GroupFromTable(Message):
    """The group takes its members and its rules from the table."""

    name: Name
    zone: Zone | None = None


@dataclass
class SetGroup(Message):
    """Changes the settings that are sent. `house` is read only together with `game`."""

    type: Literal["set_group"]
    name: Name | None = None
    game: Text | None = None
    house: House = field(default_factory=dict)
    season_month: Month | None = None
    zone: Zone | None = None


@dataclass
class NewInvitation(Message):
    type: Literal["new_invitation"]


@dataclass
class NewDayPass(Message):
    """Makes a key that, together with the invitation, lets new people in for a day with no wait."""

    type: Literal["day_pass"]


@dataclass
class Stay(Message):
    """Answers the news that someone else made you a member."""

    type: Literal["stay"]


@dataclass
class AddMember(Guest):
    type: Literal["add_member"]


@dataclass
class EditMember(Guest):
    type: Literal["edit_member"]
    member: MemberId


@dataclass
class AboutMember(Message):
    type: Literal["remove_member", "shut_out", "make_keeper", "unmake_keeper", "personal_link", "undo_merge"]
    member: MemberId


@dataclass
class MergeMembers(Message):
    type: Literal["merge_members"]
    member: MemberId
    into: MemberId


@dataclass
class AnswerKnock(Message):
    """Lets someone in or turns them away. `knock` is the id of a knock, or of a newcomer."""

    type: Literal["answer_knock"]
    knock: Text
    allow: Flag
    code: Text | None = None
    """The code that the caller's screen shows. If the knock has one, only this joins the two devices."""


@dataclass
class CorrectResult(Message):
    """Corrects or voids a result. If `seats` is left out, the result's seats stay as they are."""

    type: Literal["correct_result"]
    result: ResultId
    seats: Finishers | None = None
    void: Flag = False
    placed: Flag = False
    """Whether the places stand as sent. If not, and only the points have changed, the places follow them."""


@dataclass
class UndoCorrection(Message):
    type: Literal["undo_correction"]
    result: ResultId
    correction: HexId


MemberCommand = (
    SetGroup | NewInvitation | NewDayPass | Stay | AddMember | EditMember | AboutMember | MergeMembers
)
GroupCommand = MemberCommand | AnswerKnock | CorrectResult | UndoCorrection


@dataclass
class AtDoor(Guest):
    """A request from outside a group. `key` is the group link's, to `knock`, or a personal link's, to
    `enter`. To `borrow` is to enter on someone else's device, which gets its own things back at sign-out."""

    type: Literal["look", "knock", "withdraw", "enter", "borrow"]
    key: Text
    with_code: Flag = False
    """Whether the knock gets a code, without which no member can join this browser to their own. The page
    always asks for one, since anyone may be behind a member's name."""
    day_pass: Text = ""
    """A keeper's day pass. While it lasts, a knock in a name that is no member's gets in at once."""


@dataclass
class DoorState:
    group: str
    """The group's name, which is all that its link reveals."""
    status: Literal["outside", "waiting", "refused", "expected", "inside"]
    """Where the caller stands. Someone who has a personal link is `expected`."""
    name: str = ""
    avatar: str = ""
    joins: bool = False
    """Whether entering makes this browser one person with the device that made the link."""
    opens_ms: int | None = None
    """When a sole keeper for whom a member has vouched gets in, unless their earlier device is seen first."""
    code: str | None = None
    """The knock's code, to type on the member's other device."""
    in_use: bool = False
    """Whether this browser has matches or groups of its own, so that a link should ask whose it is."""
    is_open: bool = False
    """Whether the caller's day pass still lets someone new straight in."""


@dataclass
class KnockNews:
    """The state of a caller's knock, which they can follow without a key. When it changes, `look` again."""

    status: Literal["outside", "waiting", "refused", "inside"]
    """An answer differs from having no knock, so a follower who missed the knock is still told of it."""
    opens_ms: int | None
    digest: int = 0


@dataclass
class MemberState:
    id: str
    name: str
    avatar: str
    keeper: bool
    has_device: bool
    removed: bool


@dataclass
class MergeState:
    member: str
    """The id to give `undo_merge`."""
    name: str
    avatar: str
    into: str


@dataclass
class KnockState:
    id: str
    name: str
    avatar: str
    member: str | None
    """The id of the member whom the caller claims to be. Null for someone new."""
    agreed: bool
    """Whether you have vouched for the caller."""
    say: Literal["decides", "vouches", "none"]
    """What your answer is worth. Vouching lets a sole keeper in at `opens_ms`."""
    joins: bool
    """Whether the caller claims to be you, so that your yes makes the two devices one person."""
    needs_code: bool
    """Whether joining needs the code on the caller's screen."""
    opens_ms: int | None


@dataclass
class NewcomerState:
    """A device that someone else let into your place. `answer_knock` accepts it or shuts it out."""

    id: str
    let_in_by: str
    """The id of the member who let the device in."""
    let_in_ms: int
    joins: bool
    """Whether accepting the device makes it one person with yours."""


@dataclass
class GroupTable:
    id: str
    game: str
    names: list[str]
    """The names of the people at the table, without the computer players."""
    avatars: list[str]
    """The faces of the same people, in the same order."""
    playing: bool
    seated: bool
    """Whether this device has a seat at the table."""


@dataclass
class GroupState:
    id: str
    name: str
    invitation: str
    """The key in the group's link, `#/g/ID/INVITATION`. A personal link has its own key in the same place."""
    game: str
    house: dict[str, Any]
    season_month: int
    zone: str | None
    """The time zone by whose calendar a season turns. Null, until one is set, means UTC."""
    me: str
    has_link: bool
    """Whether you have made a personal link."""
    has_earlier_device: bool
    """Whether another device, not joined to this one, had your place first. This one cannot shut it out."""
    members: list[MemberState]
    merged: dict[str, str]
    """Maps each merged member's id, which results may hold, to the id of the member who replaced them."""
    merges: list[MergeState]
    """The merges that a keeper can undo."""
    knocks: list[KnockState]
    newcomers: list[NewcomerState]
    tables: list[GroupTable]
    pads: list[PadSummary]
    tournaments: list[TournamentSummary]
    edition: str
    """A value that changes whenever the results or the standings do."""
    digest: int = 0
    """A number that changes whenever any field above does."""
    personal_key: str | None = None
    """The key of a new personal link, sent only in answer to `personal_link`. The previous key
    stops working."""
    day_pass: str | None = None
    """Sent only in answer to `day_pass`. Its link is `#/g/ID/INVITATION/DAY_PASS`."""
    added_by: str | None = None
    """The id of the member who made you one because you played together, until you answer with `stay`."""


@dataclass
class KeptMember(Guest):
    id: MemberId
    keeper: Flag = False
    removed: Flag = False
    merged_into: MemberId | None = None
    changes: Changes | None = None
    """How often each field has been changed. Format 1 has none."""


@dataclass(kw_only=True)
class KeptGroup(GroupNamed):
    """A group as it is exported, without any device, link or key."""

    origin: HexId
    season_month: Month
    members: Annotated[list[KeptMember], Limit(min_length=1, max_length=MAX_MEMBERS)]
    merged: Annotated[dict[MemberId, MemberId], Limit(max_length=MAX_MEMBERS)]
    """From each merged member's id to the member who has their results."""
    absorbed: Annotated[list[KeptMember], Limit(max_length=MAX_MEMBERS)] = field(default_factory=list)
    """The merged members themselves, so that a merge can be undone. Format 1 has none."""
    changes: Changes | None = None
    """How often each setting has been changed. Format 1 has none."""


@dataclass
class GroupExport:
    cinquillo_group: int
    group: KeptGroup
    pads: list[KeptPad]
    tournaments: list[KeptTournament]
    results: list[GroupResult]
    league: list[LeagueTry] = field(default_factory=list)


@dataclass
class GroupImport(Message):
    group: KeptGroup
    me: MemberId | None = None
    """The id of the member who is importing. It is required unless this device is in the group already."""


@dataclass
class GroupBatch(Message):
    """Items from one list of an export. Each is checked separately, so a bad one does not spoil the rest."""

    part: Literal["results", "pads", "tournaments", "league"]
    items: Annotated[list[Any], Limit(max_length=MAX_BATCH)]
