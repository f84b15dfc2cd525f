"""Storing tables, their logs, and the rounds kept as challenges."""

from collections.abc import Collection, Sequence
from typing import NamedTuple, Protocol

from cinquillo.service.ports.documents import ResultRow
from cinquillo.service.ports.person import Addition, HistoryRow
from cinquillo.service.ports.room import RoomEdit
from cinquillo.table.events import Step


class TableRow(NamedTuple):
    id: str
    version: int
    """Rises by one at each write."""
    seating: str
    """All of the table but its match, as JSON."""
    resumable: bool
    touched_ms: int
    code_until_ms: int


class TableColumns(NamedTuple):
    """What queries find a table by, besides its devices."""

    kind: str
    group: str | None
    on_group_page: bool
    moves_alone: bool = False
    """Whether the table has something to do even though nobody is connected."""


class Sharing(NamedTuple):
    """The part of a write that only `service/cluster/` adds."""

    state: str
    """What the servers must agree on besides the table, as JSON."""
    recipients: Collection[str]
    """The servers to notify of the write."""
    servers: Collection[str] | None = None
    """The servers that have a visitor at the table, or None if they are unchanged."""
    is_public: bool = False
    """Whether the notice may carry the write itself. Any client of the database can listen to notices."""


class Write(NamedTuple):
    """One change to a table. All of it is stored, or none. A field that is None stays as it was."""

    id: str
    version: int
    """The table's version after this write, which is 1 for a new table."""
    steps: Sequence[Step]
    row: TableRow | None = None
    history: Sequence[HistoryRow] = ()
    """A match that the history has already, because another device finished it too, is left as it is."""
    code: str | None = None
    devices: Collection[str] | None = None
    """The devices that list the table under "Continue"."""
    columns: TableColumns | None = None
    progress: Sequence[Addition] = ()
    results: Sequence[ResultRow] = ()
    room: Sequence[RoomEdit] = ()
    sharing: Sharing | None = None


class TableStore(Protocol):
    async def save(self, write: Write) -> None:
        """Raises a `conflict` if the table is not at the previous version, or if its code is taken."""

    async def load(self, id: str) -> tuple[TableRow, list[Step]] | None:
        """A table's row, and the log of its latest match."""

    async def find_code(self, code: str, now_ms: int) -> str | None:
        """The id of the table that has this short code, unless the code has lapsed."""

    async def resumable(
        self, device: str, limit: int, *, kind: str | None = None, group: str | None = None
    ) -> list[TableRow]:
        """The tables that a device can continue, latest first. `kind` and `group` narrow the list."""

    async def on_group_page(self, group: str, limit: int) -> list[TableRow]:
        """The resumable tables that a group's page may list, latest first."""

    async def moving_alone(self) -> list[str]:
        """The ids of the tables that have `moves_alone` set, unless a live server is already running them."""

    async def touched_last(self, within_ms: int) -> list[TableRow]:
        """The resumable tables that were touched at most `within_ms` before the latest of them."""

    async def of_group_among(self, group: str, ids: Collection[str]) -> set[str]:
        """Those of the ids that are still tables of this group."""

    async def delete_abandoned(self, before_ms: int, in_use: Collection[str], *, everything: bool) -> int:
        """Deletes a batch of the tables that are untouched since `before_ms`, and gives how many.

        It spares those that someone could continue, unless `everything` is set, which takes challenges too.
        """


class ChallengeStore(Protocol):
    async def add(self, id: str, text: str, now_ms: int) -> str:
        """Gives the id to find the challenge by. A server uses `id`; the app packs the text into its own."""

    async def get(self, id: str) -> str | None: ...
