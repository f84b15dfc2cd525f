"""How a server reaches the others that share its database."""

from collections.abc import Collection, Sequence
from contextlib import AbstractAsyncContextManager
from typing import NamedTuple, Protocol

from cinquillo.service.ports.tables import TableRow, Write
from cinquillo.table.events import Step


class TableUpdate(NamedTuple):
    """What has been written to a table. With no `shared_state`, a notice gives only the new version."""

    version: int
    shared_state: str | None = None
    steps: Sequence[Step] = ()
    row: TableRow | None = None


def notice_of(write: Write) -> TableUpdate:
    """What other servers are sent about a write. They read the rest from the store."""
    if write.sharing and write.sharing.is_public:
        return TableUpdate(write.version, write.sharing.state, write.steps, write.row)
    return TableUpdate(write.version)


class Inbox(Protocol):
    """Receives what happens on the other servers."""

    def table_written(self, id: str, update: TableUpdate) -> None: ...

    def topic_changed(self, topic: str) -> None: ...

    def device_dismissed(self, device: str) -> None: ...

    def servers_died(self) -> None: ...

    def connection_lost(self) -> None:
        """This server has lost touch. The others take it for dead, and it may have missed any notice."""


class Peers(Protocol):
    @property
    def name(self) -> str:
        """This server's name. It gets a new one each time that it loses touch."""

    @property
    def alive(self) -> frozenset[str]:
        """The names of the servers that were alive a moment ago, this one included."""

    def start(self, inbox: Inbox) -> None: ...

    def stop(self) -> None: ...

    async def wait_until_connected(self) -> None:
        """Raises a `StoreError` if this server stays out of touch."""

    async def dead_among(self, servers: Collection[str]) -> set[str]:
        """Those of the servers that are certainly dead. A dead server's name never comes back."""

    async def read_update(self, id: str, version: int, step: int) -> TableUpdate | None:
        """A table's version and shared state, or None if the table is gone.

        If the table is no longer at `version`, the update also has its row and its steps after `step`.
        """

    def announce(self, topic: str) -> None:
        """Calls `topic_changed` on every other server."""

    async def dismiss(self, device: str) -> None:
        """Calls `device_dismissed` on every other server."""

    def lock(self, key: str) -> AbstractAsyncContextManager[None]:
        """A lock among servers. A server that dies loses it."""
