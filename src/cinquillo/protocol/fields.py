"""The values that a client may send, and their limits."""

import unicodedata
from collections.abc import Callable
from typing import Annotated, Any, Literal

from cinquillo.bots import CAST, LEVELS
from cinquillo.protocol.errors import Refusal

MAX_NAME = 24
MAX_TITLE = 40
"""The longest name of a group or a tournament."""
PAGE = 100
"""The most items that one request lists."""
AVATARS = ("fox", "owl", "cat", "dog", "bear", "rabbit", "bull", "frog", "lion", "pig", "hen", "donkey")
PHRASES = ("hello", "your_turn", "well_played", "who_has_it", "lucky", "thanks", "one_moment", "again")
REACTIONS = ("laugh", "wow", "cry", "clap")
FELTS = ("green", "blue", "wine", "night")
BACKS = ("wine", "blue", "green", "night")
PRIZE_FELTS = (
    *("town-tenerife", "town-sevilla", "town-murcia", "town-palma", "town-zaragoza"),
    *("town-bilbao", "town-santiago", "town-burgos", "town-caceres", "town-cuenca"),
)
PRIZE_BACKS = (
    *("town-cadiz", "town-granada", "town-valencia", "town-barcelona", "town-pamplona"),
    *("town-oviedo", "town-leon", "town-salamanca", "town-almagro", "town-madrid"),
)
"""The felts and backs that are won on the journey. Those of `FELTS` and `BACKS` are free."""
PACES = {"slow": 2.0, "normal": 1.1, "fast": 0.5, "instant": 0.0}
"""Seconds that a computer player waits before moving."""
CHILD_STEPS = ("show", "ask", "alone")
"""How much help a child gets. `show` shows the card. `ask` asks for it, and shows it after a wait or a miss.
`alone` lets the child find it."""
CUSTOM = "custom"
"""The level of the bot that `cinquillo --bot` names."""
MIXED = "mixed"
"""The level of a past match whose computer players included one of the cast, or differed in level."""

# Direction marks are removed from names, since they would reorder the text around one. Joiners stay, because
# emoji and some scripts need them.
_DIRECTION_MARKS = {*range(0x202A, 0x202F), *range(0x2066, 0x206A), 0xFEFF}


class Limit:
    """Constraints for pydantic to check on a field. Stating them this way avoids its import, slow
    on a phone."""

    def __init__(self, **constraints: object) -> None:
        self.constraints = constraints

    def __get_pydantic_core_schema__(self, source: type, handler: Any) -> Any:
        return handler(source) | self.constraints


class ByType:
    """Marks a union whose `type` field says which member is meant."""

    def __get_pydantic_core_schema__(self, source: type, handler: Any) -> Any:
        from pydantic import Discriminator

        return Discriminator("type").__get_pydantic_core_schema__(source, handler)


def one_of(*choices: str) -> Limit:
    return Limit(pattern=f"^({'|'.join(choices)})$")


class Message:
    """The base of all that a client sends. An unknown field is refused, since it is most likely a typing
    slip."""

    __pydantic_config__ = {"extra": "forbid"}  # noqa: RUF012


Flag = Annotated[bool, Limit(strict=True)]
Count = Annotated[int, Limit(strict=True, ge=0, lt=2**31)]
Whole = Annotated[int, Limit(strict=True, ge=-(2**31), lt=2**31)]
Hour = Annotated[int, Limit(strict=True, ge=0, lt=24)]
Moment = Annotated[int, Limit(strict=True, ge=0, lt=2**43)]
"""Milliseconds since 1970."""
Index = Annotated[int, Limit(ge=0, lt=2**31)]
"""A whole number in a path or a query, where it arrives as text."""
PageSize = Annotated[int, Limit(ge=1, le=PAGE)]
HexId = Annotated[str, Limit(pattern="^[0-9a-f]{16}$")]
Text = Annotated[str, Limit(max_length=100)]
Name = Annotated[str, Limit(max_length=200)]
Day = Annotated[str, Limit(pattern="^[0-9]{4}-[0-9]{2}-[0-9]{2}$")]
Avatar = Annotated[str, one_of(*AVATARS)]
Level = Annotated[str, one_of(*LEVELS, CUSTOM)]
PastLevel = Annotated[str, one_of(*LEVELS, CUSTOM, MIXED)]
Face = Annotated[str, one_of(*AVATARS, *CAST)]
"""An avatar, or the portrait of one of the cast."""
Rival = Annotated[str, one_of(*LEVELS, CUSTOM, *CAST)]
Rivals = Annotated[list[Rival], Limit(max_length=7)]
Felt = Annotated[str, one_of(*FELTS, *PRIZE_FELTS)]
Back = Annotated[str, one_of(*BACKS, *PRIZE_BACKS)]
Pace = Annotated[str, one_of(*PACES)]
ChildStep = Annotated[str, one_of(*CHILD_STEPS)]
AutoPlay = Literal["none", "passes", "cards"]
"""What a table plays for a person who has no choice: nothing, their passes, or their only card as well."""
House = Annotated[dict[Text, Flag | Count | Text | None], Limit(max_length=20)]


def digits_in(typed: str) -> str:
    return "".join(str(unicodedata.decimal(c)) for c in typed if c.isdecimal())


def clean_name(text: str, longest: int = MAX_NAME) -> str:
    """A typed name as one printable line, or "" if nothing in it can be seen. Refuses one that is
    too long."""
    spaced = " ".join(unicodedata.normalize("NFC", text).split())
    name = "".join(
        c for c in spaced if unicodedata.category(c) not in ("Cc", "Cs") and ord(c) not in _DIRECTION_MARKS
    ).strip()
    if len(name) > longest:
        raise Refusal("name_too_long", limit=longest)
    return name if any(unicodedata.category(c)[0] in "LNPS" for c in name) else ""


def unused_name(name: str, is_taken: Callable[[str], object]) -> str:
    """The name itself, or else the first free one of "Name 2", "Name 3" and so on."""
    free, number = name, 1
    while is_taken(free):
        number += 1
        free = f"{name[: MAX_NAME - len(str(number)) - 1].rstrip()} {number}"
    return free
