"""Storing what is one person's: settings, past matches and progress."""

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
        """From its value, or None, to the new one, with no other write in between."""


class HistoryStore(Protocol):
    async def wins(self, device: str) -> list[Wins]:
        """The most played first."""

    async def latest(self, device: str, skip: int, limit: int) -> list[HistoryRow]:
        """The latest first."""

    async def ids(self, device: str) -> list[str]:
        """The earliest first."""

    async def matches(self, device: str, ids: Sequence[str]) -> list[HistoryRow]:
        """Those that are there, in the order asked for."""

    async def losses(self, device: str, limit: int) -> list[tuple[str, int, str | None]]:
        """The id, time and losses of the latest matches, without reading their records."""

    async def add(self, rows: Sequence[HistoryRow], quota: int) -> list[bool | None]:
        """One device's. For each: True if added, False if it was there, and None if it is past the quota."""

    async def set_study(self, device: str, id: str, choices: int, mistakes: int, losses: str) -> None: ...

    async def delete(self, device: str, id: str | None = None) -> list[str]:
        """With no id, everything: its progress too, and its finished solo tables, whose ids it gives."""

    async def hand_over(self, device: str, heir: str) -> None:
        """Gives the heir whatever of the device's history and progress it lacks, and deletes the rest."""


class ProgressStore(Protocol):
    async def of_kind(self, device: str, kind: str) -> dict[str, Any]:
        """By key, in their order."""

    async def edit(self, device: str, kind: str, key: str, edit: Callable[[Any], T]) -> T:
        """As `SettingsStore.edit`. None removes it."""
