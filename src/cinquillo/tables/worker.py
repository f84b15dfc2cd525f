"""The expert's process: pickled jobs in, pickled answers out. It ends when the server's pipe does."""

import os
import pickle
import signal
import sys
from collections.abc import Callable
from contextlib import suppress

from cinquillo import Match, Move, Rules, View
from cinquillo.bots import make_bot
from cinquillo.coach.assessment import rank_moves
from cinquillo.coach.clues import clues
from cinquillo.coach.review import review


def move(view: View, samples: int) -> Move:
    return make_bot("expert", samples=samples).choose(view)


def warm_up() -> None:
    match = Match.new(Rules.preset("classic", anchor="leader"))
    move(match.view(match.round.turn), 1)


def hint(view: View, rivals: str | None) -> object:
    return _plain(rank_moves(view, rivals)[0])


def _plain(value: object) -> object:
    """Named tuples as dictionaries, which the server can read without importing the coach and its kernel."""
    if hasattr(value, "_asdict"):
        return {name: _plain(item) for name, item in value._asdict().items()}
    return [_plain(item) for item in value] if isinstance(value, list | tuple) else value


JOBS: dict[str, Callable[..., object]] = {
    "warm_up": warm_up,
    "move": move,
    "hint": hint,
    "clues": lambda *args: _plain(clues(*args)),
    "review": lambda *args: _plain(review(*args)),
}


def main() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is for the server, which then ends this
    if hasattr(os, "nice"):
        os.nice(5)  # people's moves come first
    answers, sys.stdout = sys.stdout.buffer, sys.stderr
    with suppress(EOFError, BrokenPipeError):
        while True:
            job, args = pickle.load(sys.stdin.buffer)
            try:
                answer = False, JOBS[job](*args)
            except Exception as error:
                answer = True, type(error).__name__  # the message might name a card
            pickle.dump(answer, answers)
            answers.flush()
    os._exit(0)  # with the pipe gone, a flush at exit would only complain


if __name__ == "__main__":
    main()
