"""The little that the service needs from outside: a store, an analyst, a clock, and any other servers."""

from collections.abc import Awaitable, Callable, Collection, Sequence
from contextlib import AbstractAsyncContextManager
from dataclasses import dataclass
from random import Random
from typing import Any, NamedTuple, Protocol, TypeVar

from cinquillo.protocol.replies import Wins
from cinquillo.service.changes import Changes
from cinquillo.service.jobs import Job
from cinquillo.table.events import Step
from cinquillo.table.presence import Timing

T = TypeVar("T")


class TableRow(NamedTuple):
    id: str
    version: int
    """One more at each write."""
    seating: str
    resumable: bool
    touched_ms: int
    code_until_ms: int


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


class Document(NamedTuple):
    id: str
    version: int
    text: str


GROUP = "group"
"""The kind of document that has results. They are stored only while it is there, and are deleted with it."""


class ResultRow(NamedTuple):
    """With an id that its group has already, it is a correction, and keeps its number."""

    group: str
    id: str
    text: str


class Ledger(NamedTuple):
    entries: int
    """A group's results are numbered from 0, in the order in which they came."""
    corrections: int
    """It rises whenever one is replaced."""


class Write(NamedTuple):
    """All of it is stored, or none."""

    id: str
    version: int
    """1 for a new table."""
    steps: Sequence[Step]
    row: TableRow | None = None
    history: Sequence[HistoryRow] = ()
    code: str | None = None
    devices: Collection[str] | None = None
    """Those that can continue it. This, `row` and `code` are None if they stay as they were."""
    progress: Sequence[ProgressRow] = ()
    """Each is stored only if its key holds nothing yet, so that a first try is never overwritten."""
    results: Sequence[ResultRow] = ()
    company: str | None = None
    audience: Collection[str] = ()
    """These two are for a table that has `Peers`: what they must agree on, and which of them to tell."""


class Store(Protocol):
    """It keeps text and numbers, and knows no rule. Calls take effect in order. Faults are `StoreError`."""

    async def check(self) -> None: ...

    async def save(self, write: Write) -> None:
        """A `conflict` unless the table is there at the version before, and its code is free."""

    async def load(self, id: str) -> tuple[TableRow, list[Step]] | None:
        """With the log from its last start."""

    async def find_code(self, code: str, now_ms: int) -> str | None: ...

    async def resumable(self, device: str, limit: int, holding: str = "") -> list[TableRow]:
        """The latest first, of those whose seating has that text in it."""

    async def delete_abandoned(self, before_ms: int, in_use: Collection[str], *, everything: bool) -> int:
        """Deletes some of the tables untouched since then that nobody would miss, and gives how many.

        With `everything`, also those that someone could continue, and challenges."""

    async def settings(self, device: str) -> dict[str, Any]: ...

    async def change_settings(self, device: str, changes: dict[str, Any]) -> None: ...

    async def edit_setting(self, device: str, name: str, edit: Callable[[Any], T]) -> T:
        """From its value, or None, to the new one, with no other write in between."""

    async def wins(self, device: str) -> list[Wins]:
        """The most played first."""

    async def history(self, device: str, skip: int, limit: int) -> list[HistoryRow]:
        """The latest first."""

    async def history_ids(self, device: str) -> list[str]:
        """The earliest first."""

    async def past_matches(self, device: str, ids: Sequence[str]) -> list[HistoryRow]:
        """Those that are there, in the order asked for."""

    async def losses(self, device: str, limit: int) -> list[tuple[str, int, str | None]]:
        """The id, time and losses of the latest matches, without reading their records."""

    async def add_history(self, rows: Sequence[HistoryRow], quota: int) -> list[bool | None]:
        """One device's. For each: True if added, False if it was there, and None if it is past the quota."""

    async def set_study(self, device: str, id: str, choices: int, mistakes: int, losses: str) -> None: ...

    async def delete_history(self, device: str, id: str | None = None) -> list[str]:
        """With no id, everything: its progress too, and its finished solo tables, whose ids it gives."""

    async def progress(self, device: str, kind: str) -> dict[str, Any]:
        """By key, in their order."""

    async def edit_progress(self, device: str, kind: str, key: str, edit: Callable[[Any], T]) -> T:
        """As `edit_setting`. None removes it."""

    async def hand_over(self, device: str, heir: str) -> None:
        """Gives the heir whatever of the device's history and progress it lacks, and deletes the rest."""

    async def document(self, kind: str, id: str) -> Document | None: ...

    async def documents(self, kind: str, key: str) -> list[Document]: ...

    async def save_document(
        self,
        kind: str,
        id: str,
        version: int,
        text: str | None,
        keys: Collection[str],
        results: Sequence[ResultRow],
    ) -> None:
        """All or nothing. A `conflict` unless it is there at the version before. No text deletes it."""

    async def save_results(self, rows: Sequence[ResultRow]) -> None: ...

    async def ledger(self, group: str) -> Ledger: ...

    async def results(self, group: str, start: int, stop: int) -> list[str]:
        """By number, as in a slice."""

    async def results_by_id(self, group: str, ids: Collection[str]) -> dict[str, str]: ...

    async def add_challenge(self, id: str, text: str, now_ms: int) -> str:
        """Gives the id to find it by: this one, or on a device one that holds the text itself."""

    async def challenge(self, id: str) -> str | None: ...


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


class News(NamedTuple):
    """Of a table that another server may have written to."""

    version: int
    company: str | None
    steps: Sequence[Step] = ()
    row: TableRow | None = None


class Audience(Protocol):
    """What a server hears from its `Peers`."""

    def told(self, id: str, news: News) -> None:
        """With a company it is the whole of that write. Without, it is only the version."""

    def changed(self, topic: str) -> None: ...

    def dismissed(self, device: str) -> None: ...

    def peers_left(self) -> None: ...

    def cut_off(self) -> None:
        """The others take it for dead, and it may have missed anything."""


class Peers(Protocol):
    """The servers that share the store."""

    name: str
    """This one's. It is a new one after being cut off."""
    roster: frozenset[str]
    """Those that were alive a moment ago."""

    async def connected(self) -> None:
        """Raises `StoreError` if it stays cut off."""

    async def dead(self, servers: Collection[str]) -> set[str]:
        """Those of them that are, for certain and for good."""

    async def news(self, id: str, version: int, step: int) -> News | None:
        """With its row and its match's later steps, if it is past that version. None if it is gone."""

    def announce(self, topic: str) -> None:
        """Tells every other server's `Audience` that it has changed."""

    async def dismiss(self, device: str) -> None:
        """Tells every other server's `Audience`."""

    def holding(self, key: str) -> AbstractAsyncContextManager[None]:
        """A lock among servers, which a dead one loses."""


class Timer(Protocol):
    def cancel(self) -> object: ...


class Clock(Protocol):
    def now(self) -> float:
        """Seconds since 1970."""

    def call_later(self, seconds: float, act: Callable[[], Awaitable[None]]) -> Timer: ...

    async def sleep(self, seconds: float) -> None: ...


@dataclass(frozen=True)
class Ports:
    store: Store
    analyst: Analyst
    clock: Clock
    timing: Timing
    random: Random
    changes: Changes
    peers: Peers | None = None

    def now_ms(self) -> int:
        return int(1000 * self.clock.now())
