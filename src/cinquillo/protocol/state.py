"""A table as a client sees it. table/views.py fills it in."""

from dataclasses import dataclass
from typing import Literal

Cards = tuple[str, ...]
Seats = tuple[int, ...]
BySeat = tuple[int, ...]
HouseValue = str | int | bool
WhyUnseated = Literal["left", "removed", "replaced", "shut_out"]


@dataclass
class RulesState:
    game: str
    house: dict[str, HouseValue | None]
    family: str
    suits: str
    ranks: tuple[str, ...]
    direction: str
    scoring: str
    target: int | None
    rounds: int | None
    keeps_score: bool
    teams: bool
    sides: BySeat
    """The first seat of each one's side."""
    skips: bool
    draws: bool
    has_pot: bool
    lowest_wins: bool
    goal: str
    """What ends the match. The catalogues word it as `goal.NAME`."""


@dataclass(frozen=True)
class Traits:
    """What a kind of table is like."""

    whole_match: bool = False
    """It keeps a score sheet, and goes into the history."""
    coached: bool = True
    """It can have hints and clues."""
    for_children: bool = False
    scripted: bool = False


@dataclass
class SeatState:
    id: int
    name: str
    avatar: str
    level: str | None
    away: bool
    idle: bool
    """Connected, but has kept the others waiting."""
    covered: bool
    ready: bool
    wins: int
    was: str | None
    """The person from whom this computer player took over."""
    kept: bool
    """That person may take the seat back without asking."""
    child_help: str | None
    """The step of a child who has help."""
    member: str | None
    """Of the table's group."""


@dataclass
class AuctionState:
    card: str
    bid: int
    top_bidder: int | None
    bidders: Seats


@dataclass
class SaleState:
    card: str
    seat: int
    price: int


@dataclass
class Term:
    name: str
    """The catalogues word it as `term.NAME`."""
    amount: int


@dataclass
class Result:
    winners: Seats
    hands: tuple[Cards, ...]
    shared_by: int
    scores: BySeat
    sheet: list[list[int | None]]
    """The latest rounds, with None for a seat that was out."""
    named_terms: list[list[Term]]
    """By seat, the parts of the score before it is divided by `shared_by`: one of each kind, and no zeros."""


@dataclass
class MatchState:
    id: int
    round_number: int
    dealer: int
    turn: int | None
    table: Cards
    open_places: Cards
    anchor: str | None
    hand_sizes: BySeat
    stock_size: int
    history: tuple[tuple[int, str], ...]
    dead: tuple[Cards, ...]
    auction: AuctionState | None
    sales: list[SaleState]
    pot: int
    """Once the round is over, all that the winner takes."""
    totals: BySeat
    eliminated: Seats
    winners: Seats
    result: Result | None
    finished: list[int]
    """Under `places`, the seats that have gone out of this round, in order."""


@dataclass
class Lesson:
    name: str
    move: str


@dataclass
class Prompt:
    """How to ask a child for a move, and so how to praise it."""

    kind: str
    """A card is after, before, higher or lower than `beside`, or open, find or lead. Else pass, draw, bid."""
    move: str
    beside: str | None
    """The end of the row that the card goes on, or the card on auction."""


@dataclass
class Unseated:
    """A seat that this device lost by somebody else's act."""

    name: str
    avatar: str
    reason: WhyUnseated
    """The person `left` from another browser, the host `removed` them, they were `replaced` in the seat kept
    for them, or an earlier browser `shut_out` this one."""


@dataclass
class You:
    seats: list[int]
    seat: int | None
    """Whose `hand` this is."""
    shared: bool
    """The device is passed around, so a hand goes behind a cover."""
    elsewhere: list[int]
    """The seats of a shared device that are open on another too."""
    guest: list[int]
    """The seats that this device has on another person's word. Leaving does not give them up."""
    joined: list[int]
    """The seats that are open in a later browser, which `keep_seat` shuts out."""
    warned: list[int]
    """The seats that another browser has opened, until this device answers `its_me` or `keep_seat`."""
    unseated: list[Unseated]
    """Until this device answers `noted`, or sits again."""
    vacated: list[int]
    """The computer players whose seats this device left, and may take back."""
    hand: Cards
    legal_moves: tuple[str, ...]
    take_back: int | None
    can_skip: bool
    lesson: Lesson | None
    prompts: list[Prompt]
    """On a child's turn, one for each card that fits. The first is the one to ask."""
    idle: bool
    asking: bool
    answer: Literal["refused", "taken"] | None
    removed: bool


@dataclass
class Challenger:
    name: str
    left: int


@dataclass
class ToBeat:
    """The rest of how the challenger did."""

    won: bool
    score: int | None
    """None where no score is shown, or none was kept."""
    you: Literal["ahead", "level", "behind"] | None
    """Once the round is over."""


@dataclass
class DailyState:
    day: str
    first_try: bool
    """It counts, and so has no hints or take-backs."""


@dataclass(frozen=True)
class InTournament:
    id: str
    sealed: bool
    """Other tables are still playing these cards, so no hand is shown and there is no record."""
    left_out: bool
    overtaken: bool
    """The next round has been dealt."""


@dataclass(frozen=True)
class Notice:
    id: int
    kind: str
    player: int
    name: str
    phrase: str | None


@dataclass
class AskState:
    id: int
    player: int | None
    """None asks for any free seat."""
    name: str


@dataclass(eq=False)
class PublicState:
    type: Literal["state"]
    revision: int
    id: str
    code: str | None
    group: str | None
    step: int
    rules: RulesState
    set_aside: list[str]
    """The house rules that the host chose, and that do not fit this many seats."""
    kind: str
    traits: Traits
    hints: bool
    challenger: Challenger | None
    to_beat: ToBeat | None
    daily: DailyState | None
    tournament: InTournament | None
    level: str
    pace: str
    turn_seconds: int | None
    host: int | None
    seats: list[SeatState | None]
    match: MatchState | None
    notices: tuple[Notice, ...]
    asks: list[AskState]
    trouble: str | None
    """Why the computer's move could not be stored."""


@dataclass
class OwnState:
    countdown: float | None
    you: You


@dataclass
class State(OwnState, PublicState):
    """Each is whole, and the highest `revision` is the latest."""
