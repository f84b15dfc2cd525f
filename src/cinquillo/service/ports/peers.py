"""The other servers that share the store, if there are any."""

from collections.abc import Collection, Sequence
from contextlib import AbstractAsyncContextManager
from typing import NamedTuple, Protocol

from cinquillo.service.ports.tables import TableRow
from cinquillo.table.events import Step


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
