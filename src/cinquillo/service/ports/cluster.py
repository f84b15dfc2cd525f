"""The servers that share this one's store.

`service/lone_server.py` implements this port for one server, and `service/cluster/` for several.
"""

from collections.abc import Awaitable, Callable
from contextlib import AbstractAsyncContextManager
from typing import TYPE_CHECKING, NamedTuple, Protocol

from cinquillo.table.events import Change
from cinquillo.table.player import Player
from cinquillo.table.timers import Due

if TYPE_CHECKING:
    from cinquillo.service.ports import Ports
    from cinquillo.service.tables.open_table import OpenTable

MakeChange = Callable[[], Awaitable[Change | None]]
"""Works out a change from the table as it is now. It gives None if there is nothing to do."""


class Cluster(Protocol):
    @property
    def allows_caching(self) -> bool:
        """Whether what this server reads from the store stays true until this server changes it."""

    async def wait_until_ready(self) -> None:
        """Returns once this server may open tables. Raises a `StoreError` if that takes too long."""

    def replica(self, ports: "Ports", opened: "OpenTable") -> "Replica":
        """Makes the collaborator of a table that is being opened on this server."""

    def announce(self, topic: str) -> None:
        """Tells the other servers that a topic of `Changes` has changed."""

    async def dismiss(self, device: str) -> None:
        """Has the other servers end a device's connections."""

    def lock(self, key: str) -> AbstractAsyncContextManager[object]:
        """Keeps the other servers from holding the same key. A server that dies loses its locks."""


class Schedule(NamedTuple):
    """How a table's timer is to be set."""

    due: Due | None
    elapsed: float = 0
    """The seconds of the wait that have already passed."""
    acts: bool = True
    """False if another server will act when the time is up, so that this one only shows the countdown."""
    restart: bool = False
    """Whether to set the timer afresh even though the same thing is still due."""


class Replica(Protocol):
    """Keeps one `OpenTable` in step with the store, and with the same table on any other server."""

    async def refresh(self) -> None:
        """Takes in what other servers have written. Closes the table, and refuses, if it is gone."""

    async def apply(self, make: MakeChange) -> Change | None:
        """Stores a change, and updates the table and its presence. `make` may be called more than once.

        The caller holds the table's lock, and publishes afterwards.
        """

    async def is_looking(self, holder: Player) -> bool:
        """Asks a person's pages whether any is on screen, and waits for their answer."""

    def note_presence(self, looking: str | None = None) -> None:
        """Called when the presence may have changed. `looking` is a device that is on screen just now."""

    def next_revision(self) -> int:
        """The revision of the state that is about to be published."""

    def schedule(self, due: Due | None) -> Schedule:
        """How to time what is due next at the table."""
