"""What the service asks of its analyst. A job holds one seat's view, and says what type its answer has."""

from dataclasses import dataclass
from enum import IntEnum
from typing import Generic, TypeVar

from cinquillo import View
from cinquillo.bots.levels import EXPERT_SAMPLES
from cinquillo.coach.findings import Clues, Option

T = TypeVar("T")


class Priority(IntEnum):
    MOVE = 0
    HINT = 1
    REVIEW = 2


@dataclass(frozen=True)
class Job(Generic[T]):
    priority: Priority
    view: View


@dataclass(frozen=True)
class ChooseMove(Job[str]):
    level: str
    seed: int | None
    samples: int = EXPERT_SAMPLES
    exact: bool = False
    """Whether the move must be the same however busy the analyst is."""


@dataclass(frozen=True)
class RankMoves(Job[list[Option]]):
    rivals: str | None
    """The rivals' level, if they are all bots."""
    played: str | None = None
    """The move under review. It is ranked even if it is a bid that the coach would not have tried."""


@dataclass(frozen=True)
class WeighDeal(Job[float]):
    rivals: str | None


@dataclass(frozen=True)
class FindClues(Job[Clues]):
    rivals: str | None
