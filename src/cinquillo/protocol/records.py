"""What a saved record says of its players, beside the match itself."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Seated:
    name: str
    avatar: str
    level: str | None
    """The level of a computer player. Null for a person."""


@dataclass(frozen=True)
class SeatNote:
    seat: int
    """The seat that was being reviewed when the record was saved."""
    players: list[Seated]
