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
    """The cards, not mine, that then wait for no card of mine."""
    locked: tuple[str, ...] = ()
    """Those that still do."""
    clears: tuple[str, ...] = ()
    """My own cards that were waiting for it."""
    kills: tuple[str, ...] = ()
    """The cards that it skips, whoever holds them."""


@dataclass(frozen=True)
class Difference:
    """One count, told of two cards. The catalogues word each side as `count.CODE`."""

    code: str
    """The count; `played_out` if none favours the better card, or `alike` if none differs."""
    better: Reason
    worse: Reason


@dataclass(frozen=True)
class Option:
    move: str
    chance: float | None
    """Of winning the round."""
    reason: Reason
    behind: float = 0
    """How much less chance of winning the match it gives than the best move."""
    noise: float = 0
    """The standard error of `behind`."""
    figure: float | None = None
    """What it is judged by, and so what to show."""
    measure: Measure = "chance"
    hopeless: bool = False
    """Only winning the round scores, and no move gives a chance of that."""
    effect: Effect = field(default_factory=Effect)
    difference: Difference | None = None
    """Why the best card rather than this one; None for the best, and in an auction."""


@dataclass(frozen=True)
class Judged:
    ply: int
    """How many moves came before it."""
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
    """Of cards."""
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
    """Its likeliest holder; None for the stock."""
    chance: float


@dataclass(frozen=True)
class Clues:
    rivals: list[Rival]
    awaited: list[Awaited]
