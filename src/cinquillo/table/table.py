"""A table as an immutable value."""

from dataclasses import dataclass, replace
from typing import Any, NamedTuple

from cinquillo import Match, Rules
from cinquillo.protocol.errors import Refusal
from cinquillo.table.player import Player

PACES = {"slow": 2.0, "normal": 1.1, "fast": 0.5, "instant": 0.0}
"""Seconds that a computer player waits before moving."""

CUSTOM = "custom"
"""The level of the bot that `cinquillo --bot` names."""
THINKING_LEVELS = ("expert", CUSTOM)
"""They move from another process."""


class Step(NamedTuple):
    """One entry in a table's log, which is only ever added to."""

    number: int
    kind: str
    """start, deal, move or take_back."""
    text: str


@dataclass(frozen=True, slots=True)
class Table:
    id: str
    rules: Rules
    seats: tuple[Player | None, ...]
    code: str | None = None
    """Only a shared table has one; any other is closed to all but its player."""
    kind: str = "match"
    """Or child; or one round only: tutorial, daily, challenge or retry."""
    hints: bool = True
    challenger: str | None = None
    challenger_left: int = 0
    """How many cards the challenger was left with."""
    level: str = "normal"
    pace: str = "normal"
    turn_seconds: int | None = None
    removed: tuple[str, ...] = ()
    """Devices that the host removed: they may watch, or ask for a seat."""
    arrivals: int = 0
    seed: int | None = None
    match: Match | None = None
    first_step: int = 0
    """Where `match` starts in the log."""
    step: int = 0
    """The last step's number. A move quotes it, so a repeated or late one is refused."""
    unsaved: tuple[Step, ...] = ()

    @property
    def is_shared(self) -> bool:
        return self.code is not None

    @property
    def players(self) -> list[Player]:
        return [player for player in self.seats if player]

    @property
    def people(self) -> list[Player]:
        return [player for player in self.seats if player and player.is_person]

    @property
    def is_playing(self) -> bool:
        return self.match is not None and not (
            self.match.round.is_over if self.is_practice else self.match.is_over
        )

    @property
    def is_practice(self) -> bool:
        return self.kind not in ("match", "child")

    @property
    def rivals(self) -> str | None:
        """The level that a lone player is up against."""
        return self.level if len(self.people) == 1 else None

    def held_by(self, device: str) -> list[Player]:
        return [player for player in self.seats if player and device in player.devices]

    def player(self, id: int) -> Player:
        for player in self.players:
            if player.id == id:
                return player
        raise Refusal("no_such_player")

    def seat_of(self, player: Player) -> int:
        return [other and other.id for other in self.seats].index(player.id)

    def to_move(self) -> Player | None:
        return self.seats[self.match.round.turn] if self.match and not self.match.round.is_over else None

    def with_seat(self, seat: int, player: Player | None) -> "Table":
        return replace(self, seats=(*self.seats[:seat], player, *self.seats[seat + 1 :]))

    def with_player(self, player: Player, /, **changes: Any) -> "Table":
        return self.with_seat(self.seat_of(player), replace(self.player(player.id), **changes))
