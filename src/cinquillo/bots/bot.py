"""The interface of a bot, and the class behind the built-in levels."""

from collections.abc import Callable
from random import Random
from typing import Protocol

from cinquillo.game.arguments import WANTED_VIEW, expect, plain
from cinquillo.game.moves import Move
from cinquillo.game.view import View

Policy = Callable[[View, Random], Move]
"""Picks one of two or more legal moves."""


class Bot(Protocol):
    """Any object that chooses a move from a view."""

    def choose(self, view: View) -> Move:
        """One of `view.legal_moves`."""


class PolicyBot:
    """A policy with a random stream of its own. It remembers nothing else between moves."""

    def __init__(self, level: str, policy: Policy, seed: int | None) -> None:
        self._level = level
        self._policy = policy
        self._random = Random(plain(seed))

    def choose(self, view: View) -> Move:
        expect(view, View, WANTED_VIEW)
        moves = view.legal_moves
        if not moves:
            reason = "the round is over" if view.is_over else f"it is seat {view.turn}'s turn"
            raise ValueError(f"seat {view.seat} has no move to choose: {reason}")
        return moves[0] if len(moves) == 1 else self._policy(view, self._random)

    def __repr__(self) -> str:
        return f"<Bot: {self._level}>"
