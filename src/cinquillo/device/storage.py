"""Values under keys that are lists, such as ["step", table, number]. In a browser, IndexedDB keeps them."""

import json
from collections.abc import Awaitable, Callable, Sequence
from typing import Any, NamedTuple, Protocol

from cinquillo.protocol.errors import StoreError

Key = Sequence[str | int]


class Edit(NamedTuple):
    """The changes that one transaction makes."""

    put: Sequence[tuple[Key, Any]] = ()
    delete: Sequence[Key] = ()
    """Prefixes. Every key that starts with one is deleted, before `put` is written."""
    expect: Sequence[tuple[Key, int | None]] = ()
    """The `version` that each key's value must have, or None if it must be absent. Otherwise `conflict` is
    raised."""


class Storage(Protocol):
    async def read(self, *prefixes: Key) -> list[list[Any]]:
        """For each prefix, the values under it in the order of their keys, all from one moment."""

    async def write(self, edit: Edit) -> None: ...


class BrowserStorage:
    """IndexedDB, reached through the function `ask` from js/backend/device/storage.js.

    Only text passes between Python and JavaScript, so no proxy of an object is left to free.
    """

    def __init__(self, ask: Callable[[str], Awaitable[str]]) -> None:
        self._ask = ask

    async def read(self, *prefixes: Key) -> list[list[Any]]:
        return list(await self._answer({"read": prefixes}))

    async def write(self, edit: Edit) -> None:
        await self._answer(edit._asdict())

    async def _answer(self, question: object) -> Any:
        answer = json.loads(await self._ask(json.dumps(question)))
        if "error" in answer:
            raise StoreError(answer["error"])
        return answer.get("value")


class MemoryStorage:
    """Storage that lasts only as long as the tab, for a browser that forbids IndexedDB."""

    def __init__(self) -> None:
        self.values: dict[tuple[Any, ...], Any] = {}

    async def read(self, *prefixes: Key) -> list[list[Any]]:
        return [[self.values[key] for key in sorted(self._under(prefix))] for prefix in prefixes]

    async def write(self, edit: Edit) -> None:
        if any(self.values.get(tuple(key), {}).get("version") != version for key, version in edit.expect):
            raise StoreError("conflict")
        for key in [key for prefix in edit.delete for key in self._under(prefix)]:
            self.values.pop(key, None)
        self.values |= {tuple(key): json.loads(json.dumps(value)) for key, value in edit.put}

    def _under(self, prefix: Key) -> list[tuple[Any, ...]]:
        return [key for key in self.values if key[: len(prefix)] == tuple(prefix)]
