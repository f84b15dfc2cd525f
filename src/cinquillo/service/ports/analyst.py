"""Whoever does the slow thinking: a worker process on a server, and the service itself in the app."""

from collections.abc import Callable
from typing import Protocol, TypeVar

from cinquillo.service.ports.jobs import Job

T = TypeVar("T")


class Analyst(Protocol):
    """Runs the work that would hold up every table if it ran on the event loop."""

    @property
    def levels(self) -> tuple[str, ...]: ...

    def wake(self) -> None:
        """Says that a job may come soon, so that the analyst can start up in advance."""

    async def analyse(self, job: Job[T]) -> T:
        """Gives the job's answer. Raises a `Refusal` if the analyst is unavailable or too busy."""

    async def aside(self, work: Callable[[], T]) -> T:
        """Runs a slow Python function, such as reading a record, off the event loop if it can."""
