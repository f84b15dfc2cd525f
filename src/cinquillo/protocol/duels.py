"""Duels: two people's first tries at the same cards, which they send each other as links."""

from dataclasses import dataclass, field
from typing import Annotated, Literal

from cinquillo.protocol.fields import Flag, HexId, Limit, Message, Moment, Text, Whole
from cinquillo.protocol.requests import ChallengeId, Guest
from cinquillo.protocol.state import RulesState

MAX_MARKS = 6

Verdict = Literal["ahead", "level", "behind"]


@dataclass(kw_only=True)
class KeptTry(Guest):
    """One person's first finished try at some cards."""

    cards: HexId
    """The id of the rules, the deal, the seat and the level, which is the same on every device."""
    mine: Flag
    challenge: Annotated[str, Limit(max_length=4000)]
    """The round as a challenge that names nobody."""
    game: Text
    merit: Annotated[list[Whole], Limit(min_length=3, max_length=3)]
    """Of two tries, the greater is the better. It spares a phone from replaying them, and a server
    checks it."""
    played_ms: Moment
    marks: Annotated[list[HexId], Limit(max_length=MAX_MARKS)] = field(default_factory=list)
    """Random, public ids that tell the player from a namesake. Two devices that were apart may each have made
    one. A player's own try has none until it is sent."""
    named_ms: Moment = 0
    """When the player first sent a link with this name and picture."""


@dataclass
class ReceivedChallenge(Message):
    challenge: ChallengeId


@dataclass
class Tally:
    """The running score between the caller and one rival. Only cards that both have played count."""

    id: str
    name: str
    """A number is added to the name of a rival's later namesake."""
    avatar: str
    won: int
    level: int
    lost: int


@dataclass
class TryResult:
    won: bool
    left: int
    score: int | None
    """Null if the game shows no score."""


@dataclass
class RivalsTry:
    tally: Tally
    result: TryResult
    you: Verdict | None
    """Null until the caller has played these cards."""


@dataclass
class Duel:
    """The tries that the caller knows of at some cards."""

    id: str
    rules: RulesState
    mine: TryResult | None
    rivals: list[RivalsTry]


@dataclass
class Sent:
    id: str
    """What to open the challenge with."""
    duel: Duel
    earlier: bool = False
    """Whether the link holds an earlier try at these cards, in place of the round just played."""


@dataclass
class Received:
    duel: Duel | None
    """Null if the challenge counts in no tally: it has no marks, or holds a current deal of the day."""
    is_own: bool = False
    is_answer: bool = False


@dataclass
class ListedDuel:
    challenge: str
    """The rival's try, to open as a challenge."""
    game: str
    played_ms: int
    you: Verdict | None


@dataclass
class Opponent:
    tally: Tally
    latest: list[ListedDuel]


@dataclass
class Opponents:
    rivals: list[Opponent]
    """The rival who played most recently comes first."""
