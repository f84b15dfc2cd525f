"""Whoever does the slow thinking: a worker process on a server, and the service itself in the app."""

from collections.abc import Callable
from typing import Protocol, TypeVar

from cinquillo.service.ports.jobs import Job

T = TypeVar("T")


class Analyst(Protocol):
    """It does what would hold up every table."""

    @property
    def levels(self) -> tuple[str, ...]: ...

    def wake(self) -> None:
        """A job may come soon."""

    async def analyse(self, job: Job[T]) -> T:
        """Raises a `Refusal` if it cannot."""

    async def aside(self, work: Callable[[], T]) -> T:
        """For plain Python that takes a while, such as reading a record."""
