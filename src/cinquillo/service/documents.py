"""Values that a store keeps as JSON, each with a version: groups, score pads and the like."""

import json
from collections.abc import AsyncIterator, Awaitable, Callable, Collection, Iterable, Sequence
from contextlib import suppress
from typing import Any, Generic, TypeVar

from cinquillo.protocol.errors import Refusal, StoreError
from cinquillo.service.locks import Locks
from cinquillo.service.pacing import paced
from cinquillo.service.ports import Ports
from cinquillo.service.ports.documents import Document, Listing, ResultRow
from cinquillo.service.stored import UNREADABLE, compact

T = TypeVar("T")

READ_AT_A_STRETCH = 25


class Documents(Generic[T]):
    """The documents of one kind.

    `keys` gives the keys that `find` finds a value by. `missing` is the code of the refusal for a value that
    is not there. `topic` gives the topic whose followers are told when a value changes. `changed` is called
    with the old value and the new, on the server that stored it.
    """

    def __init__(
        self,
        ports: Ports,
        kind: str,
        read: Callable[[Any], T],
        keys: Callable[[T], Iterable[str]] = lambda _: (),
        missing: str = "not_found",
        topic: Callable[[T], str] | None = None,
        listing: Callable[[T], Listing | None] = lambda _: None,
        changed: Callable[[T | None, T | None], None] | None = None,
    ) -> None:
        self._store, self._changes = ports.store, ports.changes
        self._kind, self._read, self._keys, self._missing, self._topic = kind, read, keys, missing, topic
        self._listing, self._changed, self._locks = listing, changed, Locks()
        self.after_edit: Callable[[T | None, T], Awaitable[None]] | None = None
        """Awaited with the old value and the new, once a change other than a deletion has been stored."""

    async def get(self, id: str) -> T:
        if (value := await self.peek(id)) is None:
            raise Refusal(self._missing)
        return value

    async def peek(self, id: str) -> T | None:
        found = await self._store.documents.get(self._kind, id)
        return self._value(found) if found else None

    async def find(self, key: str) -> dict[str, T]:
        """The values that have this key, by their ids."""
        values = {}
        async for found in paced(await self._store.documents.find(self._kind, key), READ_AT_A_STRETCH):
            with suppress(StoreError):  # A damaged document must not hide the others.
                values[found.id] = self._value(found)
        return values

    async def ids(self, key: str) -> list[str]:
        return await self._store.documents.ids(self._kind, key)

    async def ids_by_key(self, keys: Collection[str]) -> dict[str, str]:
        return await self._store.documents.ids_by_key(self._kind, keys) if keys else {}

    async def listed(self, keys: Collection[str], limit: int) -> list[str]:
        return await self._store.documents.listed(self._kind, keys, limit)

    async def each(self, key: str) -> AsyncIterator[T]:
        """As `find`, but one at a time, so that thousands hold up no table. A damaged one is left out."""
        for id in await self.ids(key):
            try:
                if (value := await self.peek(id)) is not None:
                    yield value
            except StoreError as error:
                if error.code != "entry_damaged":
                    raise

    async def add(self, id: str, value: T, results: Sequence[ResultRow] = ()) -> T:
        """Store `value` and its `results`, unless the id already has a value. Returns the one stored now."""
        kept = await self._change(id, lambda found: (self._value(found), ()) if found else (value, results))
        assert kept is not None
        return kept

    async def put(self, id: str, value: T | None) -> None:
        """Store `value` in place of whatever is there. None deletes the document."""
        await self._change(id, lambda _: (value, ()))

    async def upsert(self, id: str, edit: Callable[[T | None], T | None]) -> None:
        """Like `edit`, for a value that may not be there. None stands for no value."""
        await self._change(id, lambda found: (edit(self._value(found) if found else None), ()))

    async def edit(self, id: str, edit: Callable[[T], T]) -> T:
        """Change a stored value. `edit` may refuse, and is called again if someone else writes first."""
        return await self.edit_with_results(id, lambda value: (edit(value), ()))

    async def edit_with_results(self, id: str, edit: Callable[[T], tuple[T, Sequence[ResultRow]]]) -> T:
        """Like `edit`, but `edit` also returns results, which are stored in the same transaction."""

        def change(found: Document | None) -> tuple[T, Sequence[ResultRow]]:
            if not found:
                raise Refusal(self._missing)
            return edit(self._value(found))

        value = await self._change(id, change)
        assert value is not None
        return value

    async def _change(
        self, id: str, change: Callable[[Document | None], tuple[T | None, Sequence[ResultRow]]]
    ) -> T | None:
        # The version check alone is safe, but without the lock 40 people joining at once would retry some 800
        # times.
        async with self._locks.hold(id):
            while True:
                found = await self._store.documents.get(self._kind, id)
                value, results = change(found)
                text, keys = (None, set()) if value is None else (compact(value), set(self._keys(value)))
                if text == (found.text if found else None) and not results:
                    return value
                listing = None if value is None else self._listing(value)
                version = found.version + 1 if found else 1
                try:
                    await self._store.documents.save(self._kind, id, version, text, keys, results, listing)
                except StoreError as error:
                    if error.code != "conflict":
                        raise
                else:
                    self._tell(value, found)
                    break
        if self.after_edit and value is not None:
            await self.after_edit(self._value(found) if found else None, value)
        return value

    def _tell(self, value: T | None, before: Document | None) -> None:
        with suppress(StoreError):  # nobody follows a damaged document
            if self._topic and (changed := value or (before and self._value(before))):
                self._changes.tell(self._topic(changed))
            if self._changed:
                self._changed(self._value(before) if before else None, value)

    def _value(self, found: Document) -> T:
        try:
            return self._read(json.loads(found.text))
        except UNREADABLE as error:
            raise StoreError("entry_damaged") from error
