"""The server's way to the bots that take time: the expert, in its worker process, and a user's own.

Numba takes over 100 MB and stalls other threads while it loads, so the server never imports it. The worker
starts when first needed and again if it dies. Nobody waits for it: until it is ready, `ask` refuses at once.
"""

import asyncio
import logging
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from typing import Any

from cinquillo import Move, View
from cinquillo.bots import Bot, make_bot
from cinquillo.bots.levels import EXPERT_SAMPLES
from cinquillo.protocol.errors import Refusal
from cinquillo.table.table import CUSTOM
from cinquillo.workers import Worker, WorkerDied

log = logging.getLogger(__name__)

PATIENCE = 10
RESTART_PAUSE = 5
MOST_WAITING = 200
FEWEST_SAMPLES = 600


class Thinker:
    def __init__(self, own_bot: Bot | None = None) -> None:
        self.own_bot = own_bot
        self.worker: Worker | None = None
        self.waiting = 0
        self.is_ready = False
        self._started = float("-inf")
        self._thread = ThreadPoolExecutor(1, "thinker")

    async def move(self, level: str, view: View) -> Move | None:
        """None at a table that was saved with a user's bot, when the server now runs without one."""
        if level != CUSTOM:
            return await self.expert_move(view)
        return await asyncio.to_thread(self.own_bot.choose, view) if self.own_bot else None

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
        worker = self.worker
        if not (self.is_ready and worker):
            raise Refusal("warming_up")
        if self.waiting >= MOST_WAITING:
            raise Refusal("server_full")
        self.waiting += 1
        exchange = self._thread.submit(worker.ask, job, *args)
        try:
            failed, answer = await asyncio.wait_for(asyncio.wrap_future(exchange), PATIENCE)
        except (WorkerDied, TimeoutError) as error:
            if exchange.cancel():  # it never left the queue, so the worker is busy, not broken
                raise Refusal("server_full") from None
            log.warning("the expert's worker failed: %s", type(error).__name__)
            worker.kill()
            raise Refusal("warming_up") from None
        finally:
            self.waiting -= 1
        if failed:
            log.warning("the expert could not do a %s: %s", job, answer)
            raise Refusal("cannot_think")
        return answer

    def wake(self) -> None:
        if self.worker and self.worker.is_alive:
            return
        self.is_ready = False
        if time.monotonic() - self._started < RESTART_PAUSE:
            return
        self._started = time.monotonic()
        self._thread.submit(self._start)

    def _start(self) -> None:
        self._stop()
        try:
            self.worker = Worker("cinquillo.table.worker")
            self.worker.ask("warm_up")
            self.is_ready = True
        except (WorkerDied, OSError) as error:
            log.warning("the expert's worker did not start: %s", type(error).__name__)

    def _stop(self) -> None:
        if self.worker:
            self.worker.close()

    def close(self) -> None:
        self.is_ready = False
        self._started = float("inf")
        if self.worker:
            self.worker.kill()
        self._thread.shutdown(cancel_futures=True)
        self._stop()
