"""Storing what belongs to one person: settings, past matches and progress."""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple, Protocol, TypeVar

from cinquillo.protocol.replies import Wins

T = TypeVar("T")

LIVES, ENDED = "life", "ended"
"""The kinds of progress that record what was deleted, and which matches are over. Deleting the history spares
them, or another device would bring those things back."""
DUELS = "duel"
"""The kind of progress that tallies with rivals are made of. Deleting the history spares it too, so that the
two sides of a tally go on agreeing."""
WON_STOPS = "stop"
"""The kind of progress that has the journey's wins. Deleting the history spares it, and so the prizes."""
ACHIEVED = "achieved"
"""The kind of progress that notes what each past match achieved. It can be deleted at any time."""
OUTLINES_AT_ONCE = 250

Outline = tuple[str, int, int | None, int | None]
"""A match's `id`, `played_ms`, `choices` and `mistakes`."""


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


def _unless_there(stored: Any, new: Any) -> Any:
    return stored or new


class Addition(NamedTuple):
    """Progress that a move stores. By default a value that is there stays, so that a first try always
    does."""

    row: ProgressRow
    combine: Callable[[Any, Any], Any] = _unless_there
    """From the stored value, if any, and the row's, to the value to store."""


class SettingsStore(Protocol):
    async def get(self, device: str) -> dict[str, Any]: ...

    async def edit(self, device: str, edit: Callable[[dict[str, Any]], dict[str, Any]]) -> dict[str, Any]:
        """Replaces the settings with `edit(settings)`, with no other write in between. None may be
        removed."""


class HistoryStore(Protocol):
    async def wins(self, device: str) -> list[Wins]:
        """The matches played and won at each game and level, the most played first."""

    async def latest(self, device: str, skip: int, limit: int) -> list[HistoryRow]:
        """A page of the device's matches, latest first."""

    async def ids(self, device: str) -> list[str]:
        """The ids of all the device's matches, earliest first."""

    async def matches(self, device: str, ids: Sequence[str]) -> list[HistoryRow]:
        """The matches that have these ids, in the same order. An unknown id is skipped."""

    async def outlines(self, device: str, after: str) -> list[Outline]:
        """The next `OUTLINES_AT_ONCE` matches in the order of their ids. Start with an `after` of ""."""

    async def losses(self, device: str, limit: int) -> list[tuple[str, int, str | None]]:
        """The id, time and losses of the latest matches, without reading their records."""

    async def add(self, rows: Sequence[HistoryRow], quota: int) -> list[bool | None]:
        """Adds one device's matches. Gives True for each added, False if known, and None if over quota."""

    async def replace(self, row: HistoryRow) -> None:
        """Replaces the match that has the row's id, if it is still there."""

    async def set_study(self, device: str, id: str, choices: int, mistakes: int, losses: str) -> None: ...

    async def delete(
        self, device: str, id: str | None = None, marks: Sequence[ProgressRow] = ()
    ) -> list[str]:
        """Deletes one match. With no id, deletes all, with the device's progress and finished solo tables.

        Stores the `marks`, and gives the ids of the tables that it deleted.
        """

    async def hand_over(self, device: str, heir: str) -> None:
        """Gives the heir whatever of the device's history and progress it lacks, and deletes the rest."""


class ProgressStore(Protocol):
    async def of_kind(self, device: str, kind: str) -> dict[str, Any]:
        """The device's values of one kind, by key, in the order of their keys."""

    async def get(self, device: str, kind: str, key: str) -> Any: ...

    async def edit_all(
        self, device: str, kind: str, keys: Sequence[str], edit: Callable[[str, Any], Any]
    ) -> None:
        """Like `edit`, for several keys in one transaction. `edit` takes the key too."""

    async def edit(self, device: str, kind: str, key: str, edit: Callable[[Any], T]) -> T:
        """Replaces a value with `edit(value)`, with no other write in between. None stands for no value."""
