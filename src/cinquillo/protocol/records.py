"""What a saved record says of its players, beside the match itself."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Seated:
    name: str
    avatar: str
    level: str | None
    """Set for a computer player."""


@dataclass(frozen=True)
class SeatNote:
    seat: int
    """The one that was being reviewed."""
    players: list[Seated]
