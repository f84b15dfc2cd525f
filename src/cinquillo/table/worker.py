"""The expert's process: the jobs that the server hands to it."""

import os
from collections.abc import Callable
from dataclasses import asdict

from cinquillo import Match, Move, Rules, View
from cinquillo.bots import make_bot
from cinquillo.coach.assessment import rank_moves
from cinquillo.coach.clues import clues
from cinquillo.coach.review import review
from cinquillo.workers import answer_questions


def move(view: View, samples: int) -> Move:
    return make_bot("expert", samples=samples).choose(view)


def warm_up() -> None:
    if hasattr(os, "nice"):
        os.nice(5)  # people's moves come first
    match = Match.new(Rules.preset("classic", anchor="leader"))
    move(match.view(match.round.turn), 1)


def hint(view: View, rivals: str | None) -> object:
    return _plain(rank_moves(view, rivals)[0])


def _plain(value: object) -> object:
    return asdict(value)  # type: ignore[call-overload]


JOBS: dict[str, Callable[..., object]] = {
    "warm_up": warm_up,
    "move": move,
    "hint": hint,
    "clues": lambda *args: _plain(clues(*args)),
    "review": lambda *args: _plain(review(*args)),
}


def do(job: str, *args: object) -> tuple[bool, object]:
    """Whether it failed, and the answer."""
    try:
        return False, JOBS[job](*args)
    except Exception as error:
        return True, type(error).__name__  # the message might name a card


if __name__ == "__main__":
    answer_questions(do)
