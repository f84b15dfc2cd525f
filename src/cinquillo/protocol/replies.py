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


@dataclass
class Id:
    id: str


@dataclass
class FoundTournament:
    tournament: str


@dataclass
class Entered:
    """A tournament that is going on."""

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
    """Of 0 and 1."""


@dataclass
class GameOnOffer:
    game: str
    deck: str
    picture: list[str]


@dataclass
class Menu:
    games: list[GameOnOffer]
    levels: tuple[str, ...]
    paces: tuple[str, ...]
    avatars: tuple[str, ...]
    bots: dict[str, str]
    """The face that goes with each name."""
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
    kind: str
    game: str
    names: list[str]
    """Of the people."""
    touched_ms: int
    practice: bool
    """One round, which goes into no history."""
    first_try: bool
    """At a deal of the day. To dismiss it is to lose it."""
    round: int | None
    """None before the deal."""
    totals: list[int]
    """Empty where no score is shown."""
    seat: int | None
    """This device's, unless it has several."""
    left: bool
    """This device has no seat there now."""
    kept: bool
    """It has left its seat, and may take it back without asking."""
    unseated: Unseated | None
    """The latest seat that it lost there, until it has answered `noted`."""
    warned: str | None
    """The name of its player whose seat another browser has opened, until it has answered."""
    players: list[str]
    avatars: list[str]
    """These two are by seat, and an empty seat's are empty."""


@dataclass
class GroupSummary:
    id: str
    name: str
    my_name: str
    my_avatar: str
    knocks: int
    """How many at its door are waiting for an answer that you can give."""
    newcomers: int
    """How many devices have been let into your place by someone else."""


@dataclass
class Sharing:
    phones: Literal["off", "on", "always"]
    """On the home network. The last is with `--lan`."""
    internet: Literal["off", "starting", "on"]
    invite_url: str | None
    """The one that reaches farthest."""
    problem: Problem | None
    """Why the last tunnel failed or died."""


@dataclass
class Me:
    settings: Settings
    tables: list[Unfinished]
    menu: Menu
    lang: str | None
    invite_url: str | None
    app_url: str | None
    streak: Streak
    puzzles_due: int = 0
    """How many of its own mistakes have come back."""
    groups: list[GroupSummary] = field(default_factory=list)
    tournaments: list[Entered] = field(default_factory=list)
    sharing: Sharing | None = None
    """Only for the person at the computer that runs `cinquillo`."""


@dataclass
class Control:
    rule: str
    control: str
    """segments, switch, stepper, list, ranks or cards."""
    main: bool
    resets: tuple[str, ...]
    optional: bool
    """Its default is null: the rule is not in force."""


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
    """The day, if this is the deal of one that is today somewhere. Its hands would spoil a first try."""


@dataclass
class Listed:
    id: str
    played_ms: int
    game: str
    level: str | None
    won: bool
    choices: int | None
    """None until it has been reviewed."""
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
    """Those of the latest matches that are not in it until their accuracy is asked for."""


@dataclass
class Export:
    cinquillo_history: int
    matches: list[PastMatch]
    progress: list[Achieved] = field(default_factory=list)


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


@dataclass
class Outcome:
    """On a socket: what came of a command, a ping, or the error that ends it."""

    type: Literal["done", "refused", "ping", "error"]
    id: int | None = None
    key: str | None = None
    error: Problem | None = None
