"""Timing an entrant's moves, from inside its own process."""

import faulthandler
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from math import inf
from time import monotonic

STDERR = 2


@dataclass(frozen=True)
class TimeLimits:
    """How long an entrant may take, in seconds."""

    mean_move: float = 0.05
    spare: float = 10
    """The time allowed beyond `mean_move`, in one move or in all the moves of one process."""
    loading: float = 30

    @property
    def longest_move(self) -> float:
        return self.mean_move + self.spare


class Clock:
    """Adds up a bot's time, and ends the process if one call never returns.

    The alarm is `faulthandler`'s, which no loop can catch or hold up, and which prints where the bot was.
    """

    def __init__(self) -> None:
        self.spent, self.calls = 0.0, 0
        self._alarm = -inf

    @contextmanager
    def running(self, longest: float) -> Iterator[None]:
        """Times one call. The alarm stays set afterwards, since setting it starts a thread, which is slow."""
        if self._alarm < monotonic() + longest:
            self._alarm = monotonic() + 1.1 * longest
            faulthandler.dump_traceback_later(1.1 * longest, exit=True, file=STDERR)
        began = monotonic()
        yield
        self.spent += monotonic() - began
        self.calls += 1

    def stop_alarm(self) -> None:
        faulthandler.cancel_dump_traceback_later()
        self._alarm = -inf
