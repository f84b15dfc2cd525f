"""A process of our own that does one job at a time, pickled over its pipes.

A `multiprocessing` pool would share Ctrl-C and stdout with its parent, and could not be cut short.
"""

import os
import pickle
import subprocess
import sys
import time
from collections.abc import Callable
from contextlib import suppress
from queue import SimpleQueue
from threading import Thread, Timer
from typing import NoReturn, TypeVar

_BROKEN = (OSError, EOFError, ValueError, pickle.UnpicklingError)


T = TypeVar("T")


class WorkerDied(Exception):
    """A worker's process ended. The message is worded to follow "the worker died with"."""


class WorkerHung(WorkerDied):
    pass


class Worker:
    def __init__(self, stderr: int | None = None) -> None:
        """Start the process. What its jobs print goes to the file descriptor `stderr`, or else to
        our stderr."""
        self.process = subprocess.Popen(
            # With -P, a random.py or cinquillo.py in the current folder cannot stand in for the real one.
            [sys.executable, "-P", "-m", "cinquillo.analysis.worker"],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=stderr,
            # Cards are strings, so the order of a set of them would differ from one process to the next.
            env=os.environ | {"PYTHONHASHSEED": "0"},
            # A process group of its own keeps Ctrl-C from the worker, on POSIX and on Windows. A whole new
            # session would not do: Linux would give it an equal share of the processor, whatever its
            # niceness.
            process_group=0,
            creationflags=getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0),
        )

    @property
    def is_alive(self) -> bool:
        return self.process.poll() is None

    def do(self, job: Callable[[], T], patience: float | None = None) -> T:
        """Run a job in the process, and return its result or raise its exception.

        Raises `WorkerDied` if the process ends first, as when another thread calls `kill`, and `WorkerHung`
        if the job takes more than `patience` seconds.
        """
        inward, outward = self.process.stdin, self.process.stdout
        assert inward
        assert outward
        question, began = pickle.dumps(job), time.monotonic()
        timer = Timer(patience or 0, self.kill)
        timer.daemon = True
        if patience:
            timer.start()
        try:
            inward.write(question)
            inward.flush()
            answer: T
            answer, error = pickle.load(outward)
        except _BROKEN:
            self.kill()
            late = patience and time.monotonic() - began >= patience
            raise (WorkerHung if late else WorkerDied)(f"exit code {self.process.wait()}") from None
        finally:
            timer.cancel()
        if error:
            raise error
        return answer

    def kill(self) -> None:
        self.process.kill()

    def close(self) -> None:
        self.kill()
        with suppress(OSError), self.process:  # Leaving the block closes the pipes and waits for the process.
            pass


def _attempt(job: Callable[[], object]) -> tuple[object, Exception | None]:
    try:
        return job(), None
    except Exception as error:
        return None, error


def _serve() -> NoReturn:
    # The pipes move out of a bot's reach: whatever it prints goes to stderr, and it has no input.
    inward, outward = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)
    sys.stdout = sys.stderr
    jobs = SimpleQueue[Callable[[], object]]()

    def listen() -> None:
        with suppress(*_BROKEN):
            while True:
                jobs.put(pickle.load(inward))
        os._exit(0)  # the parent has gone, so leave now, even if a bot is stuck in a loop

    Thread(target=listen, daemon=True).start()
    with suppress(BrokenPipeError):
        while True:
            answered = pickle.dumps(_attempt(jobs.get()))
            sys.stderr.flush()
            outward.write(answered)
            outward.flush()
    os._exit(0)


if __name__ == "__main__":
    _serve()
