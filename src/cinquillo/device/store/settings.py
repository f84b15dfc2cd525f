"""The device's settings, and its progress at puzzles and daily deals."""

from collections.abc import Callable
from typing import Any

from cinquillo.device.storage import Edit, Storage
from cinquillo.device.store.edits import edit_value


class DeviceSettings:
    def __init__(self, storage: Storage) -> None:
        self._storage = storage

    async def get(self, device: str) -> dict[str, Any]:
        return dict((await self._storage.read(("setting",)))[0])

    async def change(self, device: str, changes: dict[str, Any]) -> None:
        await self._storage.write(
            Edit([(("setting", name), (name, value)) for name, value in changes.items()])
        )

    async def edit(self, device: str, name: str, edit: Callable[[Any], Any]) -> Any:
        return await edit_value(self._storage, ("setting", name), ("edits", name), edit)


class DeviceProgress:
    def __init__(self, storage: Storage) -> None:
        self._storage = storage

    async def of_kind(self, device: str, kind: str) -> dict[str, Any]:
        return {
            key: value
            for key, value in (await self._storage.read(("progress", kind)))[0]
            if value is not None
        }

    async def edit(self, device: str, kind: str, key: str, edit: Callable[[Any], Any]) -> Any:
        return await edit_value(self._storage, ("progress", kind, key), ("edits", "progress", kind), edit)
