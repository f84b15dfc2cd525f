"""The server's way to the expert, which lives in a worker process.

Numba takes over 100 MB and stalls other threads while it loads, so the server never imports it. The worker
starts when first needed and again if it dies. Nobody waits for it: until it is ready, `ask` refuses at once.
"""

import asyncio
import logging
import pickle
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from typing import Any

from cinquillo import Move, View
from cinquillo.bots import make_bot
from cinquillo.bots.levels import EXPERT_SAMPLES
from cinquillo.tables.errors import Refusal

log = logging.getLogger(__name__)

PATIENCE = 10
RESTART_PAUSE = 5
MOST_WAITING = 200
FEWEST_SAMPLES = 600
_BROKEN = (OSError, EOFError, ValueError, pickle.PickleError)


class Thinker:
    def __init__(self) -> None:
        self.process: subprocess.Popen[bytes] | None = None
        self.waiting = 0
        self.is_ready = False
        self._started = float("-inf")
        self._thread = ThreadPoolExecutor(1, "thinker")

    async def expert_move(self, view: View) -> Move:
        """The longer the queue, the less it thinks. `hard` stands in when it cannot think at all."""
        if len(view.legal_moves) > 1:
            samples = max(FEWEST_SAMPLES, EXPERT_SAMPLES // (1 + self.waiting // 2))
            with suppress(Refusal):
                move: Move = await self.ask("move", view, samples)
                return move
        return make_bot("hard").choose(view)

    async def ask(self, job: str, *args: object) -> Any:
        """Run one of the worker's jobs."""
        self.wake()
        process = self.process
        if not (self.is_ready and process):
            raise Refusal("warming_up")
        if self.waiting >= MOST_WAITING:
            raise Refusal("server_full")
        self.waiting += 1
        exchange = self._thread.submit(_exchange, process, (job, args))
        try:
            failed, answer = await asyncio.wait_for(asyncio.wrap_future(exchange), PATIENCE)
        except _BROKEN as error:  # a timeout is an OSError too
            if exchange.cancel():  # it never left the queue, so the worker is busy, not broken
                raise Refusal("server_full") from None
            log.warning("the expert's worker failed: %s", type(error).__name__)
            process.kill()
            raise Refusal("warming_up") from None
        finally:
            self.waiting -= 1
        if failed:
            log.warning("the expert could not do a %s: %s", job, answer)
            raise Refusal("cannot_think")
        return answer

    def wake(self) -> None:
        if self.process and self.process.poll() is None:
            return
        self.is_ready = False
        if time.monotonic() - self._started < RESTART_PAUSE:
            return
        self._started = time.monotonic()
        self._thread.submit(self._start)

    def _start(self) -> None:
        self._stop()
        # -P keeps a stray cinquillo.py in the current folder from being taken for the package.
        command = [sys.executable, "-P", "-m", "cinquillo.tables.worker"]
        try:
            self.process = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE)
            _exchange(self.process, ("warm_up", ()))
            self.is_ready = True
        except _BROKEN as error:
            log.warning("the expert's worker did not start: %s", type(error).__name__)

    def _stop(self) -> None:
        if self.process:
            with suppress(OSError), self.process:  # closes its pipes and waits for it
                self.process.kill()

    def close(self) -> None:
        self.is_ready = False
        self._started = float("inf")
        if self.process:
            self.process.kill()
        self._thread.shutdown(cancel_futures=True)
        self._stop()


def _exchange(process: "subprocess.Popen[bytes]", request: object) -> Any:
    assert process.stdin
    assert process.stdout
    pickle.dump(request, process.stdin)
    process.stdin.flush()
    return pickle.load(process.stdout)
