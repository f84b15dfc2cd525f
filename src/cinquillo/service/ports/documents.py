"""Storing documents, such as groups and pads, and groups' results."""

from collections.abc import Collection, Sequence
from typing import NamedTuple, Protocol


class Document(NamedTuple):
    id: str
    version: int
    text: str


class Listing(NamedTuple):
    """The little that a list shows of a document, stored beside it so that a list reads no document whole."""

    latest_ms: int
    """The time that lists are ordered by."""
    text: str


GROUP = "group"
"""The kind of a group's document. Results are stored only while it exists, and are deleted with it."""
DEPARTURE = "departure"
"""The kind, and the key, of the `Tenure`s that a restore brings along from the database that it replaces."""


class ResultRow(NamedTuple):
    """A group's result. Saving one whose id the group already has corrects it, and keeps its number."""

    group: str
    id: str
    text: str
    played_ms: int = 0


class Ledger(NamedTuple):
    """Two counts that show whether a group's results have changed."""

    entries: int
    """How many results there are. They are numbered from 0, in the order in which they came."""
    corrections: int
    """Rises whenever a result is corrected."""


class DocumentStore(Protocol):
    async def get(self, kind: str, id: str) -> Document | None: ...

    async def find(self, kind: str, key: str) -> list[Document]: ...

    async def ids(self, kind: str, key: str) -> list[str]:
        """The ids of the documents that have this key, in order."""

    async def ids_by_key(self, kind: str, keys: Collection[str]) -> dict[str, str]:
        """For each of these keys that a document has, that document's id."""

    async def listed(self, kind: str, keys: Collection[str], limit: int) -> list[str]:
        """The listings of the documents that have any of these keys, the latest first."""

    async def save(
        self,
        kind: str,
        id: str,
        version: int,
        text: str | None,
        keys: Collection[str],
        results: Sequence[ResultRow],
        listing: Listing | None = None,
    ) -> None:
        """Stores a document, the keys that find it and some results, in one transaction.

        A `text` of None deletes the document. Raises a `conflict` if it is not at the previous version.
        """


class ResultStore(Protocol):
    async def save(self, rows: Sequence[ResultRow]) -> None: ...

    async def ledger(self, group: str) -> Ledger: ...

    async def numbered(self, group: str, start: int, stop: int) -> list[str]:
        """The texts of the results numbered from `start` up to, but not including, `stop`."""

    async def latest(self, group: str, skip: int, limit: int) -> list[str]:
        """The most recently played first."""

    async def by_id(self, group: str, ids: Collection[str]) -> dict[str, str]: ...

    async def delete_some(self, group: str) -> int:
        """Deletes a batch of the last results of a group that is being deleted, and gives how many."""
