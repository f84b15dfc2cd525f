"""Whoever sits in a seat."""

import unicodedata
from dataclasses import dataclass

BOTS = {
    "Lola": "owl",
    "Paco": "cat",
    "Carmen": "dog",
    "Manolo": "bear",
    "Pilar": "rabbit",
    "Quique": "bull",
    "Nuria": "frog",
    "Tomás": "lion",
    "Rocío": "pig",
    "Amparo": "hen",
    "Chema": "donkey",
    "Curro": "fox",
}
"""The computer's players with their faces, in the order in which they sit down."""


@dataclass(frozen=True)
class Former:
    """A person who left during a match."""

    name: str
    avatar: str
    devices: tuple[str, ...]
    """Those that may take the seat back unasked."""
    child_help: str | None = None


@dataclass(frozen=True)
class Player:
    id: int
    """In order of arrival, which is also the order in which hosting passes on."""
    name: str
    avatar: str
    level: str | None = None
    """Set for a computer player."""
    devices: tuple[str, ...] = ()
    """The hashed tokens that hold this seat, oldest first."""
    link: str | None = None
    """The hashed key of the personal link."""
    covered: bool = False
    """A bot plays for this person until they return."""
    ready: bool = False
    wins: int = 0
    former: Former | None = None
    child_help: str | None = None
    """One of `CHILD_STEPS`, for a child who cannot read."""
    member: str | None = None
    """Of the table's group."""
    stood_in: bool = False
    """Someone else has made some of this seat's choices in this match."""

    @property
    def is_person(self) -> bool:
        return self.level is None


def same_name(one: str, other: str) -> bool:
    """Peña is not Pena, but is PEÑA. Marks that cannot be seen do not tell two people apart."""
    return _key(one) == _key(other)


def _key(name: str) -> str:
    seen = "".join(c for c in name if unicodedata.category(c) != "Cf")
    return unicodedata.normalize("NFC", unicodedata.normalize("NFD", seen).casefold())
