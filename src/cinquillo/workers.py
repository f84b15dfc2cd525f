"""A process of our own that answers one question at a time, pickled over its pipes.

A `multiprocessing` pool would share Ctrl-C and stdout with its parent, and could not be cut short.
"""

import os
import pickle
import subprocess
import sys
from collections.abc import Callable
from contextlib import suppress
from queue import SimpleQueue
from threading import Thread
from typing import Any, NoReturn

_BROKEN = (OSError, EOFError, ValueError, pickle.UnpicklingError)


class WorkerDied(Exception):
    def __init__(self, exit_code: int) -> None:
        super().__init__(f"exit code {exit_code}")


class Worker:
    """`module` calls `answer_questions` when it is run."""

    def __init__(self, module: str) -> None:
        self.process = subprocess.Popen(
            # With -P, a random.py or cinquillo.py in the current folder cannot stand in for the real one.
            [sys.executable, "-P", "-m", module],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            # Cards are strings, so the order of a set of them would differ from one process to the next.
            env=os.environ | {"PYTHONHASHSEED": "0"},
            # Out of the reach of Ctrl-C, on POSIX and on Windows. In a session of its own, Linux would give
            # it an equal share of the processor however nice it was.
            process_group=0,
            creationflags=getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0),
        )

    @property
    def is_alive(self) -> bool:
        return self.process.poll() is None

    def ask(self, *question: object) -> Any:
        """Waits for the answer. Raises `WorkerDied`, also when another thread calls `kill`."""
        inward, outward = self.process.stdin, self.process.stdout
        assert inward
        assert outward
        try:
            inward.write(pickle.dumps(question))
            inward.flush()
            return pickle.load(outward)
        except _BROKEN:
            self.kill()
            raise WorkerDied(self.process.wait()) from None

    def kill(self) -> None:
        self.process.kill()

    def close(self) -> None:
        self.kill()
        with suppress(OSError), self.process:  # leaving closes its pipes and waits for it
            pass


def answer_questions(answer: Callable[..., object]) -> NoReturn:
    # The pipes move out of a bot's reach: whatever it prints goes to stderr, and it has no input.
    inward, outward = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)
    sys.stdout = sys.stderr
    questions = SimpleQueue[tuple[object, ...]]()

    def listen() -> None:
        with suppress(*_BROKEN):
            while True:
                questions.put(pickle.load(inward))
        os._exit(0)  # the parent has gone, so leave now, even if a bot is stuck in a loop

    Thread(target=listen, daemon=True).start()
    with suppress(BrokenPipeError):
        while True:
            answered = pickle.dumps(answer(*questions.get()))
            sys.stderr.flush()
            outward.write(answered)
            outward.flush()
    os._exit(0)
