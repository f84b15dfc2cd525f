"""A user's own bot at a real table. It runs in a worker process, so that nothing it does stops the match."""

import threading
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import TypeVar

from cinquillo.analysis.supervisor import Supervisor
from cinquillo.analysis.worker import WorkerDied, WorkerHung
from cinquillo.arena.errors import ArenaError, printable
from cinquillo.arena.guarded import GuardedBot
from cinquillo.arena.loader import BotFile, find_bot, load_bot
from cinquillo.bots import make_bot
from cinquillo.game.moves import Move
from cinquillo.game.view import View

SECONDS_TO_LOAD = 60
SECONDS_TO_MOVE = 10

T = TypeVar("T")


class SparringBot:
    """A user's bot at a table. Raises `ArenaError` if its file cannot be loaded at first.

    A later failure is passed to `complain`, and `hard` makes that move.
    """

    def __init__(self, name: str, complain: Callable[[str], None]) -> None:
        self._file, self._complain = find_bot(name), complain
        self._supervisor = Supervisor()
        self._saved = 0
        self._lock = threading.Lock()
        self._load()

    def choose(self, view: View) -> Move:
        with self._lock:
            try:
                self._load()
                return self._do(partial(_choose, self._file, view), SECONDS_TO_MOVE)
            except ArenaError as error:
                self._complain(f"{error}\n`hard` made this move in its place.")
                return make_bot("hard").choose(view)

    def close(self) -> None:
        self._supervisor.close()

    def _load(self) -> None:
        """Restarts the worker if the file has been saved, so that an edit applies from the next move."""
        saved = self._saved
        with suppress(OSError):  # an editor may be replacing it
            saved = self._file.path.stat().st_mtime_ns
        if not (self._supervisor.is_ready and saved == self._saved):
            self.close()
            self._supervisor, self._saved = Supervisor(), saved
            try:
                self._do(partial(_check, self._file), SECONDS_TO_LOAD)
            except ArenaError:
                self.close()
                raise

    def _do(self, job: Callable[[], T], seconds: float) -> T:
        try:
            return self._supervisor.submit(job, patience=seconds).result()
        except WorkerDied as death:
            what = (
                f"took more than {seconds} seconds" if isinstance(death, WorkerHung) else f"died with {death}"
            )
            raise ArenaError(printable(f"{self._file.name} {what}.")) from None


_seated: dict[int, tuple[GuardedBot, View]] = {}
"""Used in the worker process: each seat's bot and its last view. A bot is kept for one match."""


def _check(file: BotFile) -> None:
    load_bot(file)


def _choose(file: BotFile, view: View) -> Move:
    bot, before = _seated.get(view.seat, (None, view))
    if not (bot and _follows(view, before)):
        bot = GuardedBot(file, view)
    _seated[view.seat] = bot, view
    return bot.choose(view)


def _follows(view: View, before: View) -> bool:
    """Whether `view` can be a later turn of the same match as `before`. A view has no match id to compare."""
    if view.rules != before.rules:
        return False
    if view.round_number != before.round_number:
        return view.round_number == before.round_number + 1
    return len(view.history) > len(before.history) and view.history[: len(before.history)] == before.history
