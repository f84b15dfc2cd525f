"""The jobs that an entrant's own process does: loading its file, and playing a game."""

import ast
import faulthandler
import os
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from functools import partial

from cinquillo.arena import referee
from cinquillo.arena.contest import Contest
from cinquillo.arena.errors import ArenaError, BotError, LoadError
from cinquillo.arena.guarded import GuardedBot
from cinquillo.arena.loader import BotFile, bots_in, cause, load_bot
from cinquillo.arena.ranking.clock import STDERR, Clock, TimeLimits
from cinquillo.game.moves import Move
from cinquillo.game.round import Round
from cinquillo.game.view import View

_clock = Clock()


def load(file: BotFile, seed: int, limits: TimeLimits) -> list[str]:
    """The bots that the file defines, or the one that was named. Raises `LoadError`."""
    faulthandler.enable(STDERR)
    referee.seed_loading(seed)
    clock = Clock()
    try:
        with clock.running(limits.loading):
            # Run in the bot's own folder, as its author did, so that it finds its data files.
            os.chdir(file.path.parent)
            if file.attribute:
                load_bot(file)
                return [file.attribute]
            if _has_a_class(file) and (bots := bots_in(file)):
                return bots
    except LoadError:
        raise
    except Exception as error:
        raise LoadError(file.name, cause(error, file)) from None
    finally:
        clock.stop_alarm()
    raise LoadError(file.name, "it has no class with a choose(view) method")


def _has_a_class(file: BotFile) -> bool:
    """Checks without running the file, which may be a training script that would overwrite the bot's data."""
    tree = ast.parse(file.path.read_bytes(), file.path)
    return any(isinstance(node, ast.ClassDef) for node in ast.walk(tree))


def play_game(contest: Contest, deal: int, rotation: int, limits: TimeLimits) -> referee.Game:
    """Plays one deal from one seat, against the clock. Raises `BotError`."""
    guard = partial(_TimedBot, limits, contest.has_expert)
    try:
        return referee.play_rotation(contest, range(deal, deal + 1), rotation, guard)[0]
    except Exception as error:
        file = contest.entrants[0]
        if isinstance(error, ArenaError) or not isinstance(file, BotFile):
            raise
        # The bot may have changed something that the referee uses, such as the `random` module.
        raise BotError(file.name, f"broke the game: {cause(error, file)}") from None
    finally:
        _clock.stop_alarm()


class _TimedBot(GuardedBot):
    def __init__(
        self, limits: TimeLimits, slow_rivals: bool, file: BotFile, view: View, occasion: Mapping[str, object]
    ) -> None:
        self._limits, self._slow_rivals = limits, slow_rivals
        with self._timed():
            super().__init__(file, view, occasion)

    def choose(self, view: View, round: Round | None = None) -> Move:
        with self._timed():
            return super().choose(view, round)

    @contextmanager
    def _timed(self) -> Iterator[None]:
        limits = self._limits
        with _clock.running(limits.longest_move):
            yield
        if self._slow_rivals:  # the expert may stop to compile, which is no fault of the entrant's
            _clock.stop_alarm()
        if _clock.spent > limits.spare + limits.mean_move * _clock.calls:
            pace = f"{_clock.spent / _clock.calls:.3g} seconds a move"
            raise BotError(self._file.name, f"took {pace}, and --move-time allows {limits.mean_move:g}")
