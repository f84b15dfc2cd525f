"""Jobs done by priority in worker processes, which start when needed and again if they die."""

import threading
from collections.abc import Callable
from concurrent.futures import Future
from itertools import count
from queue import PriorityQueue
from typing import Any, TypeVar

from cinquillo.analysis.worker import Worker, WorkerDied

T = TypeVar("T")


class Supervisor:
    """Runs jobs in worker processes. A job is any function that can be pickled, such as a `partial`.

    Each new process runs `prepare` before its first job.
    """

    def __init__(self, processes: int = 1, prepare: Callable[[], object] | None = None) -> None:
        self._prepare = prepare
        self._queue = PriorityQueue[tuple[int, int, Callable[[], Any] | None, float | None, Future[Any]]]()
        self._order = count()
        self._workers: list[Worker | None] = [None] * processes
        self._ready: set[Worker] = set()
        self._starting = threading.Lock()
        self._is_closed = False
        self._threads = [
            threading.Thread(target=self._serve, args=[n], daemon=True) for n in range(processes)
        ]
        for thread in self._threads:
            thread.start()

    @property
    def is_ready(self) -> bool:
        return any(worker.is_alive for worker in list(self._ready))

    def submit(self, job: Callable[[], T], priority: int = 0, patience: float | None = None) -> Future[T]:
        """Queue a job. The lowest `priority` goes first. `patience` is the seconds that it may run once
        started.

        The future gets what the job returned or raised, or `WorkerDied`.
        """
        future = Future[T]()
        with self._starting:
            if self._is_closed:
                future.set_exception(WorkerDied("being stopped"))
            else:
                self._queue.put((priority, next(self._order), job, patience, future))
        return future

    def close(self) -> None:
        """Stop every worker at once, even in the middle of a job."""
        with self._starting:
            self._is_closed = True
            for worker in self._workers:
                self._queue.put((2**31, next(self._order), None, None, Future()))
                if worker:
                    worker.kill()
        for thread in self._threads:
            thread.join()

    def _serve(self, slot: int) -> None:
        while (entry := self._queue.get()) and (job := entry[2]):
            *_, patience, future = entry
            if future.set_running_or_notify_cancel():
                try:
                    future.set_result(self._worker(slot).do(job, patience))
                except Exception as error:
                    future.set_exception(error)
        self._retire(slot)

    def _worker(self, slot: int) -> Worker:
        worker = self._workers[slot]
        if not (worker and worker in self._ready and worker.is_alive):
            self._retire(slot)
            with self._starting:
                if self._is_closed:
                    raise WorkerDied("being stopped")
                worker = self._workers[slot] = Worker()
            if self._prepare:
                worker.do(self._prepare)
            self._ready.add(worker)
        return worker

    def _retire(self, slot: int) -> None:
        if worker := self._workers[slot]:
            self._ready.discard(worker)
            worker.close()
