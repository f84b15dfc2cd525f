"""The results of the device's groups."""

import json
from collections.abc import Collection, Sequence
from typing import Any

from cinquillo.device.storage import Edit, Key, Storage
from cinquillo.protocol.errors import StoreError
from cinquillo.service.ports.documents import GROUP, Ledger, ResultRow

A_SHELF = 200
"""How many results are stored under one key (a shelf), since a read takes all that is under a key."""


class DeviceResults:
    def __init__(self, storage: Storage) -> None:
        self._storage = storage

    async def save(self, rows: Sequence[ResultRow]) -> None:
        try:
            await self.write_with(Edit(), rows)
        except StoreError as error:
            if error.code != "conflict":  # another tab took the number
                raise
            await self.save(rows)

    async def ledger(self, group: str) -> Ledger:
        (found,) = await self._storage.read(("ledger", group))
        return Ledger(found[0]["entries"], found[0]["corrections"]) if found else Ledger(0, 0)

    async def numbered(self, group: str, start: int, stop: int) -> list[str]:
        shelves = range(start // A_SHELF, (stop - 1) // A_SHELF + 1)
        found = await self._storage.read(*(("result", group, shelf) for shelf in shelves))
        return [text for shelf in found for text in shelf][start % A_SHELF :][: max(0, stop - start)]

    async def latest(self, group: str, skip: int, limit: int) -> list[str]:
        (texts,) = await self._storage.read(("result", group))
        return sorted(texts, key=lambda text: json.loads(text)["played_ms"])[::-1][skip:][:limit]

    async def by_id(self, group: str, ids: Collection[str]) -> dict[str, str]:
        numbers = await self._numbers(group, ids)
        found = await self._storage.read(*(("result", group, n // A_SHELF, n) for n in numbers.values()))
        return {id: text for id, (text,) in zip(numbers, found, strict=True)}

    async def delete_some(self, group: str) -> int:
        """Deletes nothing. The app has no other players to keep waiting, so results go with their group."""
        return 0

    async def _numbers(self, group: str, ids: Collection[str]) -> dict[str, int]:
        found = await self._storage.read(*(("result number", group, id) for id in ids))
        return {id: number for id, numbers in zip(ids, found, strict=True) for number in numbers}

    async def write_with(self, edit: Edit, rows: Sequence[ResultRow]) -> None:
        """Makes the edit and stores the results, in one transaction."""
        put: list[tuple[Key, Any]] = [*edit.put]
        expect = [*edit.expect]
        for group in {row.group for row in rows}:
            # A deleted group gets no result. One that this edit founds does.
            key: Key = ("document", GROUP, group)
            if key not in dict(edit.put) and not (await self._storage.read(key))[0]:
                continue
            texts = {row.id: row.text for row in rows if row.group == group}
            entries, corrections = await self.ledger(group)
            expect.append((("ledger", group), entries + corrections or None))
            numbers = await self._numbers(group, texts)
            corrections += bool(numbers)
            for id, text in texts.items():
                if (number := numbers.get(id, entries)) == entries:
                    entries += 1
                put += [(("result", group, number // A_SHELF, number), text)]
                put += [(("result number", group, id), number)]
            counts = {"entries": entries, "corrections": corrections, "version": entries + corrections}
            put.append((("ledger", group), counts))
        await self._storage.write(Edit(put, edit.delete, expect))
