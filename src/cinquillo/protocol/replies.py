"""What a client gets, other than a table's state."""

from dataclasses import dataclass, field
from typing import Literal

from cinquillo.coach.findings import Clues, Option
from cinquillo.coach.skill import Skill
from cinquillo.protocol.daily import Streak
from cinquillo.protocol.errors import Problem
from cinquillo.protocol.records import SeatNote
from cinquillo.protocol.requests import Achieved, PastMatch, Settings
from cinquillo.protocol.state import Cards, HouseValue, MatchState, RulesState, Unseated
from cinquillo.protocol.sync import KeptEntry


@dataclass
class Id:
    id: str


@dataclass
class FoundTournament:
    tournament: str


@dataclass
class Entered:
    """A tournament that this device has entered, and that is not over."""

    id: str
    name: str
    touched_ms: int


@dataclass
class Link:
    key: str


@dataclass
class Health:
    app: Literal["cinquillo"]
    status: Literal["ok"]


@dataclass
class QrCode:
    rows: list[str]
    """The rows of the code's squares, each as a string of 0 and 1."""


@dataclass
class GameOnOffer:
    game: str
    deck: str
    picture: list[str]


@dataclass
class CastMember:
    id: str
    name: str
    level: str


@dataclass
class Menu:
    games: list[GameOnOffer]
    levels: tuple[str, ...]
    paces: tuple[str, ...]
    avatars: tuple[str, ...]
    bots: dict[str, str]
    """The computer players' names, each with its face."""
    cast: list[CastMember]
    phrases: tuple[str, ...]
    reactions: tuple[str, ...]
    turn_seconds: tuple[int, ...]
    languages: dict[str, str]
    max_record: int
    max_name: int
    max_saved_rules: int
    max_import: int
    child_steps: tuple[str, ...]
    felts: tuple[str, ...]
    backs: tuple[str, ...]


@dataclass
class Unfinished:
    id: str
    shared: bool
    own: bool
    """Whether one device plays every seat, for no group, and cards have been dealt. An app synchronises such
    a table, and runs it."""
    kind: str
    game: str
    names: list[str]
    """The names of the people at the table, without the computer players."""
    touched_ms: int
    practice: bool
    """Whether the table plays a single round, which goes into no history."""
    first_try: bool
    """Whether this is a first try at a deal of the day. Dismissing it counts as losing it."""
    round: int | None
    """The number of the current round. Null before the first deal."""
    totals: list[int]
    """Each seat's total. Empty if the game shows no score."""
    seat: int | None
    """This device's seat. Null if it has none, or several."""
    left: bool
    """Whether this device no longer has a seat at the table."""
    kept: bool
    """Whether this device has left its seat, and may take it back without asking."""
    unseated: Unseated | None
    """The latest seat that this device lost at the table, until it answers `noted`."""
    warned: str | None
    """The name of this device's player whose seat another browser has opened, until this device answers."""
    players: list[str]
    """The name in each seat, or "" for an empty seat."""
    avatars: list[str]
    """The face in each seat, or "" for an empty seat."""
    over: bool
    """Whether the table's match has ended. A shared table then stays listed, for a rematch."""


@dataclass
class GroupSummary:
    id: str
    name: str
    my_name: str
    my_avatar: str


@dataclass
class Sharing:
    phones: Literal["off", "on", "always"]
    """Whether phones on the home network can connect. It is `always` if the server was started
    with `--lan`."""
    internet: Literal["off", "starting", "on"]
    invite_url: str | None
    """The address to invite people to: the internet one if there is one, or else the home network's."""
    problem: Problem | None
    """Why the last tunnel failed or died."""


@dataclass
class Me:
    settings: Settings
    tables: list[Unfinished]
    menu: Menu
    lang: str | None
    invite_url: str | None
    streak: Streak
    puzzles_due: int = 0
    """How many of the player's own mistakes are due to be tried again as puzzles."""
    groups: list[GroupSummary] = field(default_factory=list)
    tournaments: list[Entered] = field(default_factory=list)
    sharing: Sharing | None = None
    """How the server is shared. Only the person at the computer that runs `cinquillo` is told."""
    borrowed: bool = False
    """Whether this browser is someone else's, on loan to this person. An app then stores nothing on it."""
    sign_outs: int = 0
    """How often this browser has been signed out. When it rises, the page drops what it has stored."""
    features: tuple[str, ...] = ()
    """What this server offers that not all do."""


@dataclass
class Control:
    rule: str
    control: str
    """The kind of control: segments, switch, stepper, list, ranks or cards."""
    main: bool
    resets: tuple[str, ...]
    optional: bool
    """Whether the rule's default is null, which means that the rule is not in force."""


@dataclass
class HomeAnswer:
    name: str
    house: dict[str, HouseValue | None]
    chosen: bool


@dataclass
class HomeQuestion:
    name: str
    answers: list[HomeAnswer]
    details: list[str]
    """The house rules that refine the chosen answer."""


@dataclass
class Explained:
    rules: RulesState
    values: dict[str, HouseValue | None]
    choices: dict[str, list[HouseValue]]
    controls: list[Control]
    sentences: list[str]
    questions: list[HomeQuestion]
    topics: list[str]
    """What each of the `sentences` is about, such as `deal`, `turn` or `score`."""


@dataclass(frozen=True, kw_only=True)
class Hint(Option):
    step: int
    options: list[Option]
    """Every legal card, the best first."""


@dataclass(frozen=True)
class TableClues(Clues):
    step: int


@dataclass
class Frame(MatchState):
    hands: tuple[Cards, ...]


@dataclass
class Replay:
    rules: RulesState
    rounds: int
    frames: list[Frame]
    saved: SeatNote | None
    """Who sat where, if the record says."""
    day: str | None
    """The date, if this is the deal of a day that is today somewhere. Its hands would spoil a first try."""


@dataclass
class Listed:
    id: str
    played_ms: int
    game: str
    level: str | None
    won: bool
    choices: int | None
    """How many choices the player had. Null until the match has been reviewed."""
    mistakes: int | None
    rivals: list[str]
    """The names of the other seats."""


@dataclass
class Wins:
    game: str
    level: str | None
    played: int
    won: int


@dataclass
class Overview:
    matches: list[Listed]
    wins: list[Wins]


@dataclass
class Accuracy:
    choices: int
    mistakes: int


@dataclass(frozen=True)
class MySkill(Skill):
    unstudied: list[str]
    """The ids of recent matches that these figures leave out until each one's accuracy is asked for."""


@dataclass
class Export:
    cinquillo_history: int
    matches: list[PastMatch]
    progress: list[Achieved] = field(default_factory=list)
    entries: list[KeptEntry] = field(default_factory=list)
    """Settings, unfinished matches and own pads."""


@dataclass
class Added:
    added: bool


@dataclass
class Rejected:
    index: int
    error: Problem


@dataclass
class Imported:
    added: int
    known: int
    refused: list[Rejected]
    updated: int = 0
    """How many were here already, and have been brought up to date. They are not in `known`."""


@dataclass
class Outcome:
    """A socket message other than a state: the answer to a command, a ping, or the error that closes it."""

    type: Literal["done", "refused", "ping", "error"]
    id: int | None = None
    key: str | None = None
    error: Problem | None = None
