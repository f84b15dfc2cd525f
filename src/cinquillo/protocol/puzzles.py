"""Puzzles: what a client gets and sends, and what is kept of a player's tries."""

from dataclasses import dataclass
from typing import Annotated

from cinquillo.coach.findings import Measure, Option, Rival, Theme
from cinquillo.protocol.fields import Count, Flag, Level, Limit, Message, Moment, Text, Whole
from cinquillo.protocol.state import Cards, MatchState, RulesState

PUZZLE_ID = "^[0-9a-f]{10}$"

PuzzleId = Annotated[str, Limit(pattern=PUZZLE_ID)]


@dataclass
class PuzzleProgress:
    """How the player's first tries at the built-in puzzles have gone."""

    grade: int
    grades: int
    solved: int
    run: int
    best_run: int


@dataclass
class PuzzleState:
    """A puzzle as one seat sees it. Nothing in it gives the answer away."""

    id: str
    grade: int | None
    """The puzzle's difficulty. Null if it comes from one of the player's own mistakes."""
    practice: bool
    """Whether this try counts for nothing, because every puzzle of the kind asked for has been tried."""
    level: str | None
    """The rivals' level, if the answer depends on it."""
    rules: RulesState
    match: MatchState
    measure: Measure
    """What the cards are judged by."""
    seat: int
    hand: Cards
    legal_moves: Cards
    rivals: list[Rival]
    progress: PuzzleProgress


@dataclass
class PuzzleMove(Message):
    move: Text


@dataclass
class PuzzleAnswer:
    right: bool
    counted: str
    """The card played in the try that counts, which is this try unless another came first."""
    options: list[Option]
    """The legal cards, best first."""
    theme: Theme
    played: str | None
    """If the puzzle is the player's own mistake, the card that they played at the time."""
    returns_days: int | None
    """In how many days the puzzle will be asked again. Null if it will not be."""
    progress: PuzzleProgress


@dataclass
class PuzzleTry(Message):
    """One try at a puzzle. A first try at a built-in one is stored as progress of kind `puzzle`,
    by its id."""

    tried_ms: Moment
    move: Text
    right: Flag


@dataclass
class MissedChoice(Message):
    """A position in which the player made a mistake: a `coach.puzzles.Puzzle`, their card and the rivals'
    level."""

    record: Annotated[str, Limit(max_length=8000)]
    theme: Theme
    figures: Annotated[list[tuple[Text, Whole, Whole, Whole, Whole]], Limit(max_length=52)]
    totals: Annotated[list[Whole], Limit(max_length=8)]
    round_number: Count
    played: Text
    level: Level | None


@dataclass
class OwnMistake(Message):
    """A mistake that comes back as a puzzle. It is stored as progress of kind `mistake`, by the
    puzzle's id."""

    choice: MissedChoice | None
    """The position. It is dropped some time after being solved, and the id alone keeps it from returning."""
    due_ms: Moment | None
    """When the puzzle is next asked. Null once it is solved."""
    last: PuzzleTry | None = None
    """The player's try when the puzzle last came back."""


@dataclass
class TriedPuzzle(Message):
    puzzle: PuzzleId
    tried: PuzzleTry


@dataclass
class KeptMistake(Message):
    mistake: PuzzleId
    kept: OwnMistake
