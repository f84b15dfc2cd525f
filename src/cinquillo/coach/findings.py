"""What the coach finds, as plain values. Reading them needs neither NumPy nor the kernel."""

from dataclasses import dataclass, field
from typing import Any, Literal

Verdict = Literal["best", "fine", "mistake"]
Theme = Literal["opening", "blocking", "clearing", "shedding"]
Measure = Literal["chance", "points", "penalty", "chips"]
"""What a figure is: the chance of winning the round, or the average of what the round will score."""


@dataclass(frozen=True)
class Reason:
    code: str
    params: dict[str, Any]


@dataclass(frozen=True)
class Effect:
    """What playing a card does."""

    frees: tuple[str, ...] = ()
    """The cards, not in the hand, that were waiting for this card and for no other card in the hand."""
    locked: tuple[str, ...] = ()
    """The cards, not in the hand, that still wait for some other card in the hand."""
    clears: tuple[str, ...] = ()
    """The cards in the hand that were waiting for this card."""
    kills: tuple[str, ...] = ()
    """The cards that this card skips, whoever holds them."""


@dataclass(frozen=True)
class Difference:
    """One count, given for each of two cards. The catalogues word each side as `count.CODE`."""

    code: str
    """The count's name; or `played_out` if no count favours the better card, or `alike` if none differs."""
    better: Reason
    worse: Reason


@dataclass(frozen=True)
class Option:
    move: str
    chance: float | None
    """The chance of winning the round after this move."""
    reason: Reason
    behind: float = 0
    """How much lower the chance of winning the match is after this move than after the best."""
    noise: float = 0
    """The standard error of `behind`."""
    figure: float | None = None
    """The number to show for this move, in `measure`."""
    measure: Measure = "chance"
    hopeless: bool = False
    """True if only the round's winner scores, and no move gives a real chance of winning it."""
    effect: Effect = field(default_factory=Effect)
    difference: Difference | None = None
    """Why the best card is better than this one. None for the best card, and in an auction."""


@dataclass(frozen=True)
class Judged:
    ply: int
    """How many moves of the round came before this one."""
    played: Option
    best: Option
    verdict: Verdict
    options: list[Option]
    """The best first: every legal card, or in an auction a pass, the least raise and any other bid made."""


@dataclass(frozen=True)
class Choice(Judged):
    theme: Theme


@dataclass(frozen=True)
class Review:
    deal_chance: float
    par: float
    luck: Literal["good", "average", "poor"]
    choices: list[Choice]
    """The turns at which the seat had more than one card to choose from."""
    measure: Measure
    figures: list[tuple[int, float]]
    """Pairs of a `ply` and the outlook then, in `measure`: around each move of the seat, and at the end."""
    worst: int | None
    """The `ply` of the mistake that lost most, if there was one."""
    bids: list[Judged]
    """The choices in the auctions."""


@dataclass(frozen=True)
class Rival:
    seat: int
    holds: tuple[str, ...]
    lacks: tuple[str, ...]


@dataclass(frozen=True)
class Awaited:
    card: str
    seat: int | None
    """The seat most likely to hold the card, or None for the stock."""
    chance: float


@dataclass(frozen=True)
class Clues:
    rivals: list[Rival]
    awaited: list[Awaited]
