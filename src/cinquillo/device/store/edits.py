"""Changing a value that another tab may be changing too. A counter beside it shows whether one has."""

from collections.abc import Callable, Sequence
from typing import Any

from cinquillo.device.storage import Edit, Key, Storage
from cinquillo.protocol.errors import StoreError


async def edit_value(storage: Storage, key: Key, counter: Key, edit: Callable[[Any], Any]) -> Any:
    while True:
        found, edits = await storage.read(key, counter)
        value = edit(found[0][1] if found else None)
        put = [(key, (key[-1], value)), (counter, {"version": (version_of(edits) or 0) + 1})]
        if await unless_edited(storage, counter, edits, put):
            return value


async def unless_edited(
    storage: Storage, counter: Key, was: list[Any], put: Sequence[tuple[Key, Any]]
) -> bool:
    """Writes `put` if the counter is still as it `was`. Gives False if another call or tab wrote first."""
    try:
        await storage.write(Edit(put, expect=[(counter, version_of(was))]))
    except StoreError as error:
        if error.code != "conflict":
            raise
        return False
    return True


def version_of(found: list[Any]) -> int | None:
    return int(found[0]["version"]) if found else None
