"""The kinds of table. Each says all about itself here; the catalogues name it under `kind.<name>`."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from cinquillo import Round
from cinquillo.protocol.state import Traits
from cinquillo.table import tutorial


@dataclass(frozen=True)
class Position:
    """A given round, to be played alone against the computer."""

    dealt: Round
    seat: int = 0
    seed: int | None = None
    """For the bots' luck."""
    moves: Sequence[str] = ()


@dataclass(frozen=True)
class Kind:
    name: str
    traits: Traits
    one_round: bool = True
    game: str | None = None
    level: str | None = None
    """These two overrule the player's choice."""
    deck: str | None = None
    """In place of its `game`'s own."""
    position: Callable[[], Position] | None = None
    same_replies: bool = False
    """The expert is waited for and never hurried, so that everyone meets the same rivals."""


MATCH = Kind("match", Traits(whole_match=True), one_round=False)
CHILD = Kind(
    "child",
    Traits(coached=False, for_children=True),
    one_round=False,
    game="single",
    level="easy",
    deck="numbers40",
)
TUTORIAL = Kind(
    "tutorial",
    Traits(coached=False, scripted=True),
    level="easy",
    position=lambda: Position(tutorial.deal()),
)
DAILY = Kind("daily", Traits(), level="hard")
CHALLENGE = Kind("challenge", Traits(), same_replies=True)
RETRY = Kind("retry", Traits())

KINDS = {kind.name: kind for kind in (MATCH, CHILD, TUTORIAL, DAILY, CHALLENGE, RETRY)}
