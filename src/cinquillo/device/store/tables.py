"""The device's tables, and its challenges, which are held in their own links."""

import json
from collections.abc import Collection
from contextlib import suppress
from typing import Any

from cinquillo.device.storage import Edit, Key, Storage
from cinquillo.device.store.edits import raised, version_of
from cinquillo.device.store.history import history_entries
from cinquillo.device.store.results import DeviceResults
from cinquillo.service.ports.tables import TableRow, Write
from cinquillo.service.stored import UNREADABLE
from cinquillo.table import challenge_links
from cinquillo.table.events import Step


class DeviceTables:
    def __init__(self, storage: Storage, results: DeviceResults) -> None:
        self._storage, self._results = storage, results

    async def save(self, write: Write) -> None:
        id, version = write.id, ("version", write.id)
        put: list[tuple[Key, Any]] = [(version, {"version": write.version})]
        put += [(("step", id, step.number), step) for step in write.steps]
        expect: list[tuple[Key, int | None]] = [(version, write.version - 1 or None)]
        for ended in write.history:
            if not (await self._storage.read(("known", ended.id)))[0]:
                put += history_entries(ended)
        for new, combine in write.progress:
            key, counter = ("progress", new.kind, new.key), ("edits", "progress", new.kind)
            found, edits = await self._storage.read(key, counter)
            put += [(key, (new.key, combine(dict(found).get(new.key), new.value))), raised(counter, edits)]
            expect.append((counter, version_of(edits)))
        # Nothing reads the log of an earlier match: the history has its record.
        delete: list[Key] = [("step", id) for step in write.steps if step.kind == "start"]
        if row := write.row:
            put.append((("table", id), row._asdict()))
            if not row.resumable or write.devices == set():
                delete.append(("unfinished", id))
            elif write.devices or write.steps:
                put.append((("unfinished", id), id))
        await self._results.write_with(Edit(put, delete, expect), write.results)

    async def load(self, id: str) -> tuple[TableRow, list[Step]] | None:
        rows, versions, steps = await self._storage.read(("table", id), ("version", id), ("step", id))
        return (_row(rows[0] | versions[0]), [Step(*step) for step in steps]) if rows else None

    async def find_code(self, code: str, now_ms: int) -> str | None:
        """Finds nothing, since no other device can join a table here."""
        return None

    async def resumable(
        self, device: str, limit: int, *, kind: str | None = None, group: str | None = None
    ) -> list[TableRow]:
        (ids,) = await self._storage.read(("unfinished",))
        found = await self._storage.read(*((part, id) for id in ids for part in ("table", "version")))
        rows = [
            _row(row[0] | version[0]) for row, version in zip(found[::2], found[1::2], strict=True) if row
        ]
        if kind or group:
            rows = [row for row in rows if _matches(row, kind, group)]
        return sorted(rows, key=lambda row: -row.touched_ms)[:limit]

    async def on_group_page(self, group: str, limit: int) -> list[TableRow]:
        return await self.resumable("", limit, group=group)

    async def moving_alone(self) -> list[str]:
        """Finds nothing, since a match at leisure needs a server."""
        return []

    async def touched_last(self, within_ms: int) -> list[TableRow]:
        """Finds nothing, since only a server has notifications to catch up on."""
        return []

    async def of_group_among(self, group: str, ids: Collection[str]) -> set[str]:
        found = await self._storage.read(*(("table", id) for id in ids))
        return {
            row["id"] for rows in found for row in rows if json.loads(row["seating"]).get("group") == group
        }

    async def delete_abandoned(self, before_ms: int, in_use: Collection[str], *, everything: bool) -> int:
        """Deletes nothing, since a device keeps its tables for good."""
        return 0


def _row(stored: dict[str, Any]) -> TableRow:
    """Release 1.1's app gave a code to a table that was passed round, though nobody could join by it."""
    row = TableRow(**stored)
    with suppress(*UNREADABLE):
        if row.code_until_ms:
            seating = json.loads(row.seating) | {"code": None, "one_device": True}
            return row._replace(seating=json.dumps(seating), code_until_ms=0)
    return row


def _matches(row: TableRow, kind: str | None, group: str | None) -> bool:
    """The browser's storage has no columns, and holds few unfinished tables, so each seating is decoded."""
    try:
        seating = json.loads(row.seating)
        return (not kind or seating["kind"] == kind) and (not group or seating["group"] == group)
    except UNREADABLE:
        return False


class DeviceChallenges:
    async def add(self, id: str, text: str, now_ms: int) -> str:
        return challenge_links.pack(text)

    async def get(self, id: str) -> str | None:
        return challenge_links.unpack(id)
