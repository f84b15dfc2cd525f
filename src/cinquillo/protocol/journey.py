"""The journey round Spain, and achievements."""

from dataclasses import dataclass
from typing import Annotated, Literal

from cinquillo.protocol.fields import Limit, Message, Moment
from cinquillo.protocol.state import RulesState


@dataclass
class WonStop(Message):
    """A person's first win at a stop."""

    won_ms: Moment
    record: Annotated[str, Limit(max_length=20_000)]
    """The match, which a server replays before it takes the win from a phone or a file."""


@dataclass
class StopState:
    town: str
    place: tuple[float, float]
    """Where the town is on the page's map."""
    rules: RulesState
    rivals: tuple[str, ...]
    """The characters in the seats after the player's."""
    prize: str
    prize_kind: Literal["felt", "back"]
    open: bool
    won_ms: int | None
    begun: bool
    """Whether a match here is under way. Opening the stop resumes it."""


@dataclass
class JourneyState:
    stops: list[StopState]


@dataclass
class Achievement:
    id: str
    times: int
    """How many past matches have it."""
    first: str | None
    """The id of the earliest of them."""


@dataclass
class Achievements:
    achievements: list[Achievement]
    pending: int
    """How many past matches have yet to be gone over. Ask again until it is 0."""


@dataclass
class Rewards:
    """What a finished match has earned that no earlier one had."""

    achievements: list[str]
    stop: StopState | None
    """The stop of the journey, if this was the first win there."""
    pending: int
    """While it is not 0, `achievements` is not yet known. Ask again."""
