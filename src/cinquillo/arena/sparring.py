"""A user's own bot at a real table. It runs in a worker process, so that nothing it does stops the match."""

import threading
from collections.abc import Callable
from contextlib import suppress
from typing import Any

from cinquillo.arena.errors import ArenaError, printable
from cinquillo.arena.guarded import GuardedBot
from cinquillo.arena.loader import BotFile, find_bot, load_bot
from cinquillo.bots import make_bot
from cinquillo.game.moves import Move
from cinquillo.game.view import View
from cinquillo.workers import Worker, WorkerDied, answer_questions

SECONDS_TO_LOAD = 60
SECONDS_TO_MOVE = 10


class SparringBot:
    """Raises `ArenaError` if the file cannot be loaded. Later faults go to `complain`, and `hard` moves."""

    def __init__(self, name: str, complain: Callable[[str], None]) -> None:
        self._file, self._complain = find_bot(name), complain
        self._worker: Worker | None = None
        self._saved = 0
        self._lock = threading.Lock()
        self._load()

    def choose(self, view: View) -> Move:
        with self._lock:
            try:
                self._load()
                move: Move = self._ask(view, SECONDS_TO_MOVE)
            except ArenaError as error:
                self._complain(f"{error}\n`hard` made this move in its place.")
                return make_bot("hard").choose(view)
            return move

    def close(self) -> None:
        if self._worker:
            self._worker.close()

    def _load(self) -> None:
        """Afresh whenever the file has been saved, so that a change shows from the next move."""
        saved = self._saved
        with suppress(OSError):  # an editor may be replacing it
            saved = self._file.path.stat().st_mtime_ns
        if not (self._worker and self._worker.is_alive and saved == self._saved):
            self.close()
            self._worker, self._saved = Worker("cinquillo.arena.sparring"), saved
            try:
                self._ask(None, SECONDS_TO_LOAD)
            except ArenaError:
                self.close()
                raise

    def _ask(self, view: View | None, seconds: float) -> Any:
        assert self._worker
        worker, late = self._worker, threading.Event()

        def give_up() -> None:
            late.set()
            worker.kill()

        timer = threading.Timer(seconds, give_up)
        timer.daemon = True
        timer.start()
        try:
            answer = worker.ask(self._file, view)
        except WorkerDied as death:
            what = f"took more than {seconds} seconds" if late.is_set() else f"died with {death}"
            answer = ArenaError(printable(f"{self._file.name} {what}."))
        finally:
            timer.cancel()
        if isinstance(answer, ArenaError):
            raise answer
        return answer


class _Seats:
    """In the worker: a bot for each seat, kept for as long as it is asked about the same match."""

    def __init__(self) -> None:
        self._seated: dict[int, tuple[GuardedBot, View]] = {}

    def answer(self, file: BotFile, view: View | None) -> Move | ArenaError | None:
        try:
            if view is None:
                load_bot(file)
                return None
            bot, before = self._seated.get(view.seat, (None, view))
            if not (bot and _follows(view, before)):
                bot = GuardedBot(file, view)
            self._seated[view.seat] = bot, view
            return bot.choose(view)
        except ArenaError as error:
            return error


def _follows(view: View, before: View) -> bool:
    if view.rules != before.rules:
        return False
    if view.round_number != before.round_number:
        return view.round_number == before.round_number + 1
    return len(view.history) > len(before.history) and view.history[: len(before.history)] == before.history


if __name__ == "__main__":
    answer_questions(_Seats().answer)
