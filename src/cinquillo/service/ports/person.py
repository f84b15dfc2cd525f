"""Storing what belongs to one person: settings, past matches and progress."""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple, Protocol, TypeVar

from cinquillo.protocol.replies import Wins

T = TypeVar("T")


class HistoryRow(NamedTuple):
    device: str
    id: str
    played_ms: int
    game: str
    level: str | None
    won: bool
    entry: str
    choices: int | None = None
    mistakes: int | None = None
    losses: str | None = None


class ProgressRow(NamedTuple):
    device: str
    kind: str
    key: str
    value: Any
    """Anything that JSON can hold."""


class SettingsStore(Protocol):
    async def get(self, device: str) -> dict[str, Any]: ...

    async def change(self, device: str, changes: dict[str, Any]) -> None: ...

    async def edit(self, device: str, name: str, edit: Callable[[Any], T]) -> T:
        """Replaces a setting with `edit(value)`, with no other write in between. An unset one is None."""


class HistoryStore(Protocol):
    async def wins(self, device: str) -> list[Wins]:
        """The matches played and won at each game and level, the most played first."""

    async def latest(self, device: str, skip: int, limit: int) -> list[HistoryRow]:
        """A page of the device's matches, latest first."""

    async def ids(self, device: str) -> list[str]:
        """The ids of all the device's matches, earliest first."""

    async def matches(self, device: str, ids: Sequence[str]) -> list[HistoryRow]:
        """The matches that have these ids, in the same order. An unknown id is skipped."""

    async def losses(self, device: str, limit: int) -> list[tuple[str, int, str | None]]:
        """The id, time and losses of the latest matches, without reading their records."""

    async def add(self, rows: Sequence[HistoryRow], quota: int) -> list[bool | None]:
        """Adds one device's matches. Gives True for each added, False if known, and None if over quota."""

    async def set_study(self, device: str, id: str, choices: int, mistakes: int, losses: str) -> None: ...

    async def delete(self, device: str, id: str | None = None) -> list[str]:
        """Deletes one match. With no id, deletes all, with the device's progress and finished solo tables.

        Gives the ids of the tables that it deleted.
        """

    async def hand_over(self, device: str, heir: str) -> None:
        """Gives the heir whatever of the device's history and progress it lacks, and deletes the rest."""


class ProgressStore(Protocol):
    async def of_kind(self, device: str, kind: str) -> dict[str, Any]:
        """The device's values of one kind, by key, in the order of their keys."""

    async def edit(self, device: str, kind: str, key: str, edit: Callable[[Any], T]) -> T:
        """Replaces a value with `edit(value)`, with no other write in between. None stands for no value."""
