"""Whoever sits in a seat."""

import unicodedata
from dataclasses import dataclass

from cinquillo.protocol.errors import Refusal

MAX_NAME = 24
AVATARS = ("fox", "owl", "cat", "dog", "bear", "rabbit", "bull", "frog", "lion", "pig", "hen", "donkey")
BOT_NAMES = ("Lola", "Paco", "Carmen", "Manolo", "Pilar", "Quique", "Nuria", "Tomás", "Rocío")

# These would reorder the text around a name. Joiners stay: emoji and some scripts need them.
_DIRECTION_MARKS = {*range(0x202A, 0x202F), *range(0x2066, 0x206A), 0xFEFF}


@dataclass(frozen=True, slots=True)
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

    @property
    def is_person(self) -> bool:
        return self.level is None


def clean_name(text: str) -> str:
    """One printable line, or empty if nothing in it can be seen."""
    spaced = " ".join(unicodedata.normalize("NFC", text).split())
    name = "".join(
        c for c in spaced if unicodedata.category(c) not in ("Cc", "Cs") and ord(c) not in _DIRECTION_MARKS
    ).strip()
    if len(name) > MAX_NAME:
        raise Refusal("name_too_long", limit=MAX_NAME)
    return name if any(unicodedata.category(c)[0] in "LNPS" for c in name) else ""
