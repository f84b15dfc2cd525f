"""The service's analyst for a single player, in the terminal or on a device."""

import asyncio
from collections.abc import Callable
from typing import TypeVar

from cinquillo.analysis.jobs import perform
from cinquillo.bots import LEVELS
from cinquillo.service.ports.jobs import Job

T = TypeVar("T")


class DirectAnalyst:
    levels = LEVELS

    def wake(self) -> None:
        """Do nothing: there is no worker to start, and the first job loads what it needs."""

    async def analyse(self, job: Job[T]) -> T:
        await asyncio.sleep(0)  # Let pending states and moves go first, since the job blocks the loop.
        return perform(job)

    async def aside(self, work: Callable[[], T]) -> T:
        return work()
