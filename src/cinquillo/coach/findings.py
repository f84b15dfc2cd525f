"""What the coach finds, as plain values. Reading them needs neither NumPy nor the kernel."""

from dataclasses import dataclass
from typing import Any, Literal

Verdict = Literal["best", "fine", "mistake"]
Theme = Literal["opening", "blocking", "clearing", "shedding"]


@dataclass(frozen=True)
class Reason:
    code: str
    params: dict[str, Any]


@dataclass(frozen=True)
class Option:
    move: str
    chance: float | None
    """Of winning the round; None for a bid, which is judged by formula."""
    reason: Reason
    behind: float = 0
    """How much less chance of winning the match it gives than the best move."""
    noise: float = 0
    """The standard error of `behind`."""


@dataclass(frozen=True)
class Choice:
    ply: int
    """How many moves came before it."""
    played: Option
    best: Option
    verdict: Verdict
    options: list[Option]
    """Every legal card, the best first."""
    theme: Theme


@dataclass(frozen=True)
class Review:
    deal_chance: float
    par: float
    luck: Literal["good", "average", "poor"]
    chances: list[tuple[int, float]]
    """The chance of winning the round at the start, after each of the seat's moves and at the end."""
    choices: list[Choice]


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
