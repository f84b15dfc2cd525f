"""Running an entrant's process, counting what it prints, and explaining why it died."""

import os
import re
import signal
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from threading import Thread
from typing import TypeVar

from cinquillo.analysis.worker import Worker, WorkerDied

MOST_PRINTED = 5_000_000
"""The most bytes that one job may print."""
_KEPT = 65_536

T = TypeVar("T")


class Died(Exception):
    """An entrant's process died. The text completes a sentence that starts with the entrant's name."""


class IsolatedWorker:
    def __init__(self, file: Path | None) -> None:
        self.printed = 0
        self._file = file
        self._allowed, self._flooded, self._last_words = MOST_PRINTED, False, b""
        reading, writing = os.pipe()
        self._worker = Worker(stderr=writing)
        os.close(writing)
        self._reader = Thread(target=self._read, args=[reading], daemon=True)
        self._reaper = Thread(target=self._end_children, daemon=True)
        self._reader.start()
        self._reaper.start()

    def do(self, job: Callable[[], T], seconds: float) -> T:
        """Runs a job, or raises `Died`. `seconds` is the job's own time limit, used only in the message."""
        self._allowed = self.printed + MOST_PRINTED
        try:
            return self._worker.do(job)
        except WorkerDied:
            self.close()
            raise Died(self._cause(seconds)) from None

    def kill(self) -> None:
        """Kills the process. Safe to call from any thread."""
        self._worker.kill()

    def close(self) -> None:
        self._worker.close()
        self._reaper.join()
        self._reader.join(2)  # a child that got away may hold the pipe open

    def _read(self, pipe: int) -> None:
        while said := os.read(pipe, _KEPT):
            self.printed += len(said)
            self._last_words = (self._last_words + said)[-_KEPT:]
            if self.printed > self._allowed:
                self._flooded = True
                self.kill()
        os.close(pipe)

    def _end_children(self) -> None:
        """Waits for the worker to end, then kills the bot's child processes, which hold its pipes open."""
        self._worker.process.wait()
        if hasattr(os, "killpg"):
            with suppress(OSError):
                os.killpg(self._worker.process.pid, signal.SIGKILL)

    def _cause(self, seconds: float) -> str:
        if self._flooded:
            return f"flooded the output with more than {MOST_PRINTED / 1e6:g} MB"
        code, words = self._worker.process.returncode, self._last_words.decode("ascii", "replace")
        # `faulthandler` begins a traceback with "Timeout (" or "Fatal Python error".
        if code == 1 and (stuck := words.partition("Timeout (")[2]):
            return f"was stuck for more than {int(seconds) or seconds} seconds{self._place(stuck)}"
        if code < 0:
            crash = words.partition("Fatal Python error")[2]
            return f"crashed with signal {-code}, {signal.strsignal(-code)}{self._place(crash)}"
        return f"ended its process with exit code {code}"

    def _place(self, traceback: str) -> str:
        if not self._file:
            return ""
        written = str(self._file).encode("ascii", "backslashreplace").decode()
        line = re.search(rf'File "{re.escape(written)}", line (\d+)', traceback)
        return f" ({self._file}, line {line[1]})" if line else ""
