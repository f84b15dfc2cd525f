"""Storing tables, their logs, and the rounds kept as challenges."""

from collections.abc import Collection, Sequence
from typing import NamedTuple, Protocol

from cinquillo.service.ports.documents import ResultRow
from cinquillo.service.ports.person import HistoryRow, ProgressRow
from cinquillo.table.events import Step


class TableRow(NamedTuple):
    id: str
    version: int
    """One more at each write."""
    seating: str
    resumable: bool
    touched_ms: int
    code_until_ms: int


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


class TableStore(Protocol):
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


class ChallengeStore(Protocol):
    async def add(self, id: str, text: str, now_ms: int) -> str:
        """Gives the id to find it by: this one, or on a device one that holds the text itself."""

    async def get(self, id: str) -> str | None: ...
