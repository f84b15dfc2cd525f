"""What is to be played: the rules, the line-up, the seed and how many games."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal, TypeVar

from cinquillo.arena.errors import ArenaError
from cinquillo.arena.loader import BotFile, find_bot, names_a_file
from cinquillo.bots import CAST, LEVELS
from cinquillo.bots.cast import level_of
from cinquillo.bots.levels import find_player
from cinquillo.game.errors import InvalidRules, quoted
from cinquillo.game.rules import Rules

WORKER_ROUNDS = 2000
MOST_GAMES = 10**15

T = TypeVar("T")

Entrant = str | BotFile
"""A level, one of the cast, or a user's bot."""


@dataclass(frozen=True)
class Contest:
    rules: Rules
    entrants: tuple[Entrant, ...]
    unit: Literal["rounds", "matches"]
    seed: int

    @property
    def names(self) -> tuple[str, ...]:
        return tuple(entrant if isinstance(entrant, str) else entrant.name for entrant in self.entrants)

    @property
    def line_up(self) -> list[Entrant]:
        """The entrants, with each user's bot marked with its position, so that it is loaded separately."""
        return [
            entrant._replace(position=position) if isinstance(entrant, BotFile) else entrant
            for position, entrant in enumerate(self.entrants)
        ]

    @property
    def has_expert(self) -> bool:
        return any(isinstance(entrant, str) and level_of(entrant) == "expert" for entrant in self.entrants)

    @property
    def own_bots(self) -> list[BotFile]:
        """The entrants that a user wrote."""
        return [entrant for entrant in self.line_up if isinstance(entrant, BotFile)]

    @property
    def par(self) -> float:
        """The win share of a player among equals."""
        return len(self.rules.side_of(0)) / self.rules.players

    def deals_for(self, games: int) -> int:
        """How many deals give at least this many games, when each deal is played from every seat."""
        return -(-games // self.rules.players)


def check_counts(rounds: int | None, matches: int | None, jobs: int) -> None:
    if rounds is not None and matches is not None:
        raise ArenaError("Give a number of rounds or of matches, not both.")
    for what, count in (("rounds", rounds), ("matches", matches), ("jobs", jobs)):
        if count is not None and count < 1:
            raise ArenaError(f"The number of {what} must be at least 1, not {count}.")
    if (rounds or matches or 0) > MOST_GAMES:
        raise ArenaError(f"A run may have at most {MOST_GAMES:,} rounds or matches.")


def seated(line_up: Sequence[T], rotation: int) -> list[T]:
    """The line-up by seat, moved on by `rotation` seats. Neighbours and partners stay the same."""
    return [line_up[seat - rotation] for seat in range(len(line_up))]


def find_entrants(rules: Rules, names: Sequence[str]) -> tuple[Entrant, ...]:
    if len(names) != rules.players:
        raise ArenaError(f"{rules.players} players need {rules.players} bots, not {len(names)}.")
    return tuple(map(_entrant, names))


def _entrant(name: str) -> Entrant:
    if names_a_file(name):
        return find_bot(name)
    try:
        return find_player(name)
    except InvalidRules:
        raise ArenaError(
            f"There is no bot called {quoted(name)}. Name a level ({', '.join(LEVELS)}), "
            f"one of the cast ({', '.join(CAST)}), or your own as path/to/file.py:Class."
        ) from None
