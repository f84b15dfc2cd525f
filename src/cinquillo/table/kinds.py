"""The kinds of table, each declared in full here. The catalogues hold their names under `kind.<name>`."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from cinquillo import Round
from cinquillo.protocol.state import Traits
from cinquillo.table import tutorial
from cinquillo.table.player import BOTS, ROBOTS


@dataclass(frozen=True)
class Position:
    """A given round, to be played alone against the computer."""

    dealt: Round
    seat: int = 0
    seed: int | None = None
    """The seed for the bots' random choices."""
    moves: Sequence[str] = ()
    """The moves to make before the player takes over."""
    rivals: Sequence[str] = ()
    """The characters or levels in the other seats, unless they are all of the table's level."""


@dataclass(frozen=True)
class Kind:
    name: str
    traits: Traits
    one_round: bool = True
    game: str | None = None
    """The game that this kind always plays, whatever the player chose."""
    level: str | None = None
    """The level that this kind's bots always have, whatever the player chose."""
    deck: str | None = None
    """The deck to use instead of the usual one for `game`."""
    position: Callable[[], Position] | None = None
    """Builds the fixed position that this kind starts from, if it has one."""
    same_replies: bool = False
    """Whether the expert always gets its full thinking time, so that everyone meets the same replies."""
    waits_for_expert: bool = False
    """Whether a busy expert is waited for, because the result is kept as one against the expert."""
    bots: tuple[tuple[str, str], ...] = tuple(BOTS.items())
    """The names and faces of its computer players."""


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
CHALLENGE = Kind("challenge", Traits(), same_replies=True, waits_for_expert=True)
RETRY = Kind("retry", Traits())
JOURNEY = Kind("journey", Traits(whole_match=True, coached=False), one_round=False, waits_for_expert=True)
ROOM = Kind("room", Traits(whole_match=True, coached=False, strangers=True), one_round=False, bots=ROBOTS)

KINDS = {kind.name: kind for kind in (MATCH, CHILD, TUTORIAL, DAILY, CHALLENGE, RETRY, JOURNEY, ROOM)}
