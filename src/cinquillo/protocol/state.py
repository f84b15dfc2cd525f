"""A table as a client sees it. table/views.py fills it in."""

from dataclasses import dataclass
from typing import Literal

from cinquillo.protocol.fields import AutoPlay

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
    """For each seat, the first seat of its side. Partners have the same number."""
    skips: bool
    draws: bool
    has_pot: bool
    lowest_wins: bool
    goal: str
    """What ends the match. The catalogues word it as `goal.NAME`."""


@dataclass(frozen=True)
class Traits:
    """The features that differ between kinds of table."""

    whole_match: bool = False
    """Whether the table plays whole matches, which have a score sheet and go into the history."""
    coached: bool = True
    """Whether the table can have hints and clues."""
    for_children: bool = False
    scripted: bool = False
    strangers: bool = False
    """Whether the people were seated together by the server. Such a table has no host, lets nobody else in
    or watch, and waits for nobody."""


@dataclass
class SeatState:
    id: int
    name: str
    avatar: str
    level: str | None
    character: str | None
    """The id of the character, if one of the cast has this seat."""
    away: bool
    idle: bool
    """Whether the player is connected but has kept the others waiting."""
    covered: bool
    """Whether the computer is playing for this person until they return."""
    ready: bool
    wins: int
    was: str | None
    """The name of the person from whom this computer player took over."""
    kept: bool
    """Whether the person named in `was` may take the seat back without asking."""
    child_help: str | None
    """How much help this player gets as a child: show, ask or alone. Null for none."""
    member: str | None
    """The player's id as a member of the table's group, if they are one."""


RemarkKind = Literal["habit", "stuck", "out", "held", "last_card"]


@dataclass
class Remark:
    """Something that one of the cast says.

    They have acted on their `habit`, are `stuck` at a third pass running, or are `out` of cards. Or else a
    rival has `held` back the card that opens a row until late, or is down to their `last_card`.
    """

    kind: RemarkKind
    after: int
    """How many moves the round had had when it was said."""
    seat: int
    about: int
    """The seat that made the move. It is `seat` when the speaker talks of their own."""
    card: str | None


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
    """One part of a seat's score."""

    name: str
    """The kind of part. The catalogues word it as `term.NAME`."""
    amount: int


@dataclass
class Result:
    winners: Seats
    hands: tuple[Cards, ...]
    shared_by: int
    scores: BySeat
    sheet: list[list[int | None]]
    """The scores of the latest rounds, by round and then by seat. A seat that was out has null."""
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
    """The pot so far. Once the round is over, this is all that the winner takes."""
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
    """The question to ask.

    For a number that continues a row: after, before, higher or lower, each relative to `beside`. For any
    other card: open, find or lead. When no card is to be played: pass, draw or bid.
    """
    move: str
    beside: str | None
    """The laid card that `move` would go next to, if the question names one. For `bid`, the card on sale."""


@dataclass
class Unseated:
    """A seat that this device lost by somebody else's act."""

    name: str
    avatar: str
    reason: WhyUnseated
    """Why the seat was lost: the person `left` from another browser, the host `removed` them, they were
    `replaced` in the seat kept for them, or an earlier browser `shut_out` this one."""


@dataclass
class Missed:
    """What happened in one round of a match at leisure while a player was not looking."""

    round_number: int
    moves: tuple[tuple[int, str], ...]
    """The end of the round's history so far. The player's own moves in it were made for them."""
    winners: Seats
    """Empty while the round is in play."""
    scores: list[int | None]
    """By seat. A seat that was out has null."""
    totals: list[int]
    """By seat, with this round's scores."""


@dataclass
class You:
    seats: list[int]
    seat: int | None
    """The seat that `hand` belongs to."""
    shared: bool
    """Whether the device is passed around, so that a hand must be hidden until its player takes it."""
    elsewhere: list[int]
    """The seats of a shared device that are also open on another device."""
    guest: list[int]
    """The seats that someone other than their owner let this device into. Leaving does not give them up."""
    joined: list[int]
    """The seats that are open in a later browser, which `keep_seat` shuts out."""
    warned: list[int]
    """The seats that another browser has opened, until this device answers `its_me` or `keep_seat`."""
    unseated: list[Unseated]
    """The seats that this device has lost. They are listed until it answers `noted`, or sits again."""
    vacated: list[int]
    """The ids of the computer players whose seats this device left, and may take back."""
    hand: Cards
    legal_moves: tuple[str, ...]
    forced: Literal["pass", "card"] | None
    """What the table is about to play for one of this device's seats, which need send nothing."""
    missed: list[Missed]
    """At leisure, what has happened since this device's players last moved or answered `seen`."""
    take_back: int | None
    can_skip: bool
    rated: bool
    """Whether this match changes the player's rating among strangers."""
    lesson: Lesson | None
    prompts: list[Prompt]
    """On a child's turn, a question for each playable card. The first is the one to ask."""
    idle: bool
    asking: bool
    answer: Literal["refused", "taken"] | None
    removed: bool


@dataclass
class Challenger:
    name: str
    left: int
    """How many cards the challenger was left with."""


@dataclass
class ToBeat:
    """The challenger's result, and how the player's compares with it."""

    won: bool
    score: int | None
    """The challenger's score. Null if the game shows no score, or the challenge did not record one."""
    you: Literal["ahead", "level", "behind"] | None
    """How the player did against the challenger. Null until the round is over."""


@dataclass
class DailyState:
    day: str
    first_try: bool
    """Whether this is the try that counts, and so has no hints or take-backs."""


@dataclass(frozen=True)
class InTournament:
    id: str
    sealed: bool
    """Whether other tables are still playing these cards. If so, no hand is shown and there is no record."""
    left_out: bool
    overtaken: bool
    """Whether the tournament has dealt a later round."""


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
    """The id of the player whose seat is wanted. Null asks for any free seat."""
    name: str


ExpertAbsence = Literal["awaited", "replaced"]


@dataclass(eq=False)
class PublicState:
    type: Literal["state"]
    revision: int
    id: str
    code: str | None
    one_device: bool
    """Whether several people pass one device round. Such a table has a lobby, and no code."""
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
    stop: str | None
    """The town, at a table of the journey."""
    tournament: InTournament | None
    level: str
    pace: str
    turn_seconds: int | None
    auto_play: AutoPlay
    leisure: bool
    result_unseen_by: list[int]
    """At leisure, the seats whose players have yet to see the result. Until they have, the match stays."""
    host: int | None
    seats: list[SeatState | None]
    match: MatchState | None
    remark: Remark | None
    notices: tuple[Notice, ...]
    asks: list[AskState]
    trouble: str | None
    """Why the computer's move could not be stored."""
    expert_absence: ExpertAbsence | None
    """Set while the table waits for the expert to start, or after `hard` has had to move for it."""


@dataclass
class OwnState:
    countdown: float | None
    you: You


@dataclass
class State(OwnState, PublicState):
    """A table's whole state, and never a difference from the last. The highest `revision` is the latest."""
