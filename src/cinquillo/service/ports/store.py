"""The store, by subject."""

from typing import Protocol

from cinquillo.service.ports.documents import DocumentStore, ResultStore
from cinquillo.service.ports.erasure import ErasureStore
from cinquillo.service.ports.person import HistoryStore, ProgressStore, SettingsStore
from cinquillo.service.ports.room import RoomStore
from cinquillo.service.ports.tables import ChallengeStore, TableStore


class Store(Protocol):
    """A store keeps text and numbers, and knows no rule. Each call is one transaction, and calls take effect
    in the order made. A fault is a `StoreError`."""

    @property
    def tables(self) -> TableStore: ...

    @property
    def challenges(self) -> ChallengeStore: ...

    @property
    def settings(self) -> SettingsStore: ...

    @property
    def history(self) -> HistoryStore: ...

    @property
    def progress(self) -> ProgressStore: ...

    @property
    def documents(self) -> DocumentStore: ...

    @property
    def results(self) -> ResultStore: ...

    @property
    def erasure(self) -> ErasureStore | None:
        """None in the app, where deleting a person empties the whole store."""

    @property
    def room(self) -> RoomStore | None:
        """None in the app, which no stranger can reach."""

    async def check(self) -> None:
        """Raises a `StoreError` if a move could not be stored now."""
