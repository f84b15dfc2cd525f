"""The device's past matches."""

from collections import Counter
from collections.abc import Sequence
from typing import Any

from cinquillo.device.storage import Edit, Key, Storage
from cinquillo.device.store.edits import unless_edited, version_of
from cinquillo.protocol.replies import Wins
from cinquillo.service.ports.person import HistoryRow

DELETIONS = ("edits", "deletions")
"""The key that counts deletions, so that saving a study cannot bring back a match deleted meanwhile."""


class DeviceHistory:
    def __init__(self, storage: Storage) -> None:
        self._storage = storage

    async def wins(self, device: str) -> list[Wins]:
        matches = await self._latest()
        played = Counter((match["game"], match["level"]) for match in matches)
        won = Counter((match["game"], match["level"]) for match in matches if match["won"])
        wins = [Wins(*kind, count, won[kind]) for kind, count in played.items()]
        return sorted(wins, key=lambda each: (-each.played, each.game, each.level or ""))

    async def latest(self, device: str, skip: int, limit: int) -> list[HistoryRow]:
        return await self._whole(device, (await self._latest())[skip:][:limit])

    async def ids(self, device: str) -> list[str]:
        return [match["id"] for match in reversed(await self._latest())]

    async def matches(self, device: str, ids: Sequence[str]) -> list[HistoryRow]:
        found = await self._storage.read(*(("match", id) for id in ids))
        return await self._whole(device, [match for some in found for match in some])

    async def losses(self, device: str, limit: int) -> list[tuple[str, int, str | None]]:
        return [
            (each["id"], each["played_ms"], each.get("losses")) for each in (await self._latest())[:limit]
        ]

    async def add(self, rows: Sequence[HistoryRow], quota: int) -> list[bool | None]:
        known = set((await self._storage.read(("known",)))[0])
        added: list[bool | None] = []
        for row in rows:
            added.append(False if row.id in known else len(known) < quota or None)
            if added[-1]:
                known.add(row.id)
        await self._storage.write(
            Edit([pair for row, new in zip(rows, added, strict=True) if new for pair in history_entries(row)])
        )
        return added

    async def set_study(self, device: str, id: str, choices: int, mistakes: int, losses: str) -> None:
        study = {"choices": choices, "mistakes": mistakes, "losses": losses}
        while True:
            found, deletions = await self._storage.read(("match", id), DELETIONS)
            put = [(("match", id), match | study) for match in found]
            if await unless_edited(self._storage, DELETIONS, deletions, put):
                return

    async def delete(self, device: str, id: str | None = None) -> list[str]:
        (deletions,) = await self._storage.read(DELETIONS)
        counted = [(DELETIONS, {"version": (version_of(deletions) or 0) + 1})]
        if id:
            await self._storage.write(Edit(counted, [(kind, id) for kind in ("known", "match", "entry")]))
            return []
        rows, unfinished = await self._storage.read(("table",), ("unfinished",))
        gone = [row["id"] for row in rows if row["id"] not in unfinished]
        tables = [(kind, id) for id in gone for kind in ("table", "version", "step")]
        await self._storage.write(Edit(counted, [("known",), ("match",), ("entry",), ("progress",), *tables]))
        return gone

    async def hand_over(self, device: str, heir: str) -> None:
        """Does nothing, since there is no other device to hand over to."""

    async def _latest(self) -> list[dict[str, Any]]:
        (matches,) = await self._storage.read(("match",))
        return sorted(matches, key=lambda match: (match["played_ms"], match["id"]), reverse=True)

    async def _whole(self, device: str, matches: list[dict[str, Any]]) -> list[HistoryRow]:
        entries = await self._storage.read(*(("entry", match["id"]) for match in matches))
        return [
            HistoryRow(device, entry=entry, **match)
            for match, found in zip(matches, entries, strict=True)
            for _played_ms, entry in found
        ]


def history_entries(row: HistoryRow) -> list[tuple[Key, Any]]:
    """Stores a match as its id, its summary and its whole entry, so that each can be read alone."""
    listed = {name: value for name, value in row._asdict().items() if name not in ("device", "entry")}
    return [
        (("known", row.id), row.id),
        (("match", row.id), listed),
        (("entry", row.id), (row.played_ms, row.entry)),
    ]
