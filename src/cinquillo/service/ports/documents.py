"""Storing documents, such as groups and pads, and groups' results."""

from collections.abc import Collection, Sequence
from typing import NamedTuple, Protocol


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


class DocumentStore(Protocol):
    async def get(self, kind: str, id: str) -> Document | None: ...

    async def find(self, kind: str, key: str) -> list[Document]: ...

    async def save(
        self,
        kind: str,
        id: str,
        version: int,
        text: str | None,
        keys: Collection[str],
        results: Sequence[ResultRow],
    ) -> None:
        """All or nothing. A `conflict` unless it is there at the version before. No text deletes it."""


class ResultStore(Protocol):
    async def save(self, rows: Sequence[ResultRow]) -> None: ...

    async def ledger(self, group: str) -> Ledger: ...

    async def numbered(self, group: str, start: int, stop: int) -> list[str]:
        """By number, as in a slice."""

    async def by_id(self, group: str, ids: Collection[str]) -> dict[str, str]: ...
