"""What a client sends, other than a table's commands."""

from dataclasses import dataclass, field
from typing import Annotated, Any, Literal

from cinquillo.coach.findings import Theme
from cinquillo.coach.skill import PARTS
from cinquillo.game.record import MAX_BYTES
from cinquillo.locales import LANGUAGES
from cinquillo.protocol.daily import FirstTry
from cinquillo.protocol.fields import (
    AVATARS,
    CHILD_STEPS,
    AutoPlay,
    Avatar,
    Back,
    ChildStep,
    Count,
    Day,
    Felt,
    Flag,
    HexId,
    Hour,
    House,
    Level,
    Limit,
    Message,
    Moment,
    Name,
    Pace,
    PastLevel,
    Rivals,
    Text,
    clean_name,
    one_of,
)
from cinquillo.protocol.puzzles import KeptMistake, TriedPuzzle

MAX_SAVED_RULES = 20
MAX_IMPORT = 100
MAX_LOSSES = 400

Language = Annotated[str, one_of(*LANGUAGES)]

ChallengeId = Annotated[str, Limit(pattern="^[0-9A-Za-z_-]{0,1500}$")]


@dataclass(kw_only=True)
class Game(Message):
    game: Text = "classic"
    house: House = field(default_factory=dict)


@dataclass(kw_only=True)
class Named(Message):
    name: Name = ""

    def __post_init__(self) -> None:
        self.name = clean_name(self.name)


@dataclass(kw_only=True)
class Guest(Named):
    avatar: Avatar = AVATARS[0]


@dataclass(kw_only=True)
class NewTable(Game, Guest):
    """A request to open a table. Only the kind `match` uses `game`, `house`, `rivals`, `shared` and
    `group`."""

    kind: Literal["match", "child", "tutorial", "daily", "challenge", "journey"] = "match"
    stop: Text = ""
    """For the kind `journey`: the town to play at. Its rules and rivals are fixed."""
    challenge: ChallengeId = ""
    today: Day | None = None
    """The player's own date, for the deal of the day. The default is the server's date."""
    day: Day | None = None
    """The day whose deal is wanted. The default is today, or yesterday if that first try is unfinished."""
    shared: Flag = False
    one_device: Flag = False
    """Whether a `shared` table is passed round this device, with no code or link for others to join by."""
    group: HexId | None = None
    """The group that gets the table's results. The device must belong to it."""
    child_help: ChildStep | None = None
    level: Level = "normal"
    rivals: Rivals = field(default_factory=list)
    """Who takes the other seats, in order: the id of one of the cast, or a level. Any seats left over are
    filled at `level`."""
    pace: Pace = "normal"
    auto_play: AutoPlay = "none"
    """The page asks for `passes`. The default suits a program that sends every move itself."""
    leisure: Flag = False
    """Whether a `shared` table is played at leisure, by people who are seldom there together."""


@dataclass(kw_only=True)
class SavedRules(Game, Named):
    pass


@dataclass(kw_only=True)
class Settings(Game, Guest):
    """What a device remembers between matches."""

    lang: Language | None = None
    level: Level = "normal"
    rivals: Rivals = field(default_factory=list)
    remarks: Flag = True
    """Whether the page shows what the cast say."""
    pace: Pace = "normal"
    confirm: Flag = False
    auto_pass: Flag = True
    auto_card: Flag = False
    """With `auto_pass`, whether an only card is laid too, when playing alone."""
    sound: Flag = True
    large_cards: Flag = False
    speak_moves: Flag = False
    clues: Flag = False
    child_help: ChildStep = CHILD_STEPS[0]
    felt: Felt = "green"
    back: Back = "wine"
    notify_table: Flag = True
    notify_call: Flag = True
    notify_turn: Flag = True
    notify_door: Flag = True
    night_from: Hour = 22
    night_until: Hour = 9
    """No notification is sent between these hours, by each browser's clock. Equal hours mean no night."""
    saved_rules: Annotated[list[SavedRules], Limit(max_length=MAX_SAVED_RULES)] = field(default_factory=list)


@dataclass(kw_only=True)
class RulesQuestion(Game):
    lang: Language = "en"
    was: Text | None = None
    """The game that the house rules were chosen for, if it was another."""


@dataclass
class ShareWith(Message):
    """Turns sharing with the home network or the internet on or off. A field that is left out is
    unchanged."""

    phones: Flag | None = None
    internet: Flag | None = None


@dataclass
class SignOut(Message):
    others: Flag
    """True signs out this person's other browsers and revokes their personal links. False signs
    out this one."""
    passkeys: Flag = False
    """With `others`, whether to remove the person's passkeys too."""
    anyway: Flag = False
    """Whether to sign out this browser even if the person would have no way back."""


@dataclass
class RulesLink(Message):
    text: str


@dataclass
class ShortCode(Message):
    code: Text


@dataclass
class QrText(Message):
    text: Annotated[str, Limit(min_length=1, max_length=1000)]


Parts = Annotated[int, Limit(strict=True, ge=0, le=PARTS)]


@dataclass
class Study(Message):
    """What the coach worked out about a match's last rounds."""

    choices: Count
    mistakes: Count
    losses: Annotated[list[tuple[Theme, Parts, Parts]], Limit(max_length=MAX_LOSSES)] | None
    """For each choice: its theme, what it lost, and what a random card would have lost. Null from release
    1.0."""


@dataclass
class PastMatch(Message):
    """A finished match as one player remembers it. `level` is null when other people played."""

    played_ms: Moment
    seat: Count
    names: Annotated[list[Name], Limit(max_length=8)]
    level: PastLevel | None
    record: Annotated[str, Limit(max_length=MAX_BYTES)]
    study: Study | None = None
    origin: HexId | None = None
    """The id of a match played at an own table. It is the same if two devices each played the last cards."""

    def __post_init__(self) -> None:
        self.names = [clean_name(name) for name in self.names]


@dataclass
class Import(Message):
    """Matches to import. Each is checked separately as a `PastMatch`, so a bad one does not spoil
    the rest."""

    matches: Annotated[list[Any], Limit(max_length=MAX_IMPORT)]


Achieved = FirstTry | TriedPuzzle | KeptMistake


@dataclass
class ProgressImport(Message):
    """Items of an export's `progress`. Each is checked separately, so a bad one does not spoil the rest."""

    progress: Annotated[list[Any], Limit(max_length=MAX_IMPORT)]
