"""The device's past matches."""

import asyncio
from bisect import bisect_right
from collections import Counter
from collections.abc import Callable, Sequence
from typing import Any

from cinquillo.device.storage import Edit, Key, Storage
from cinquillo.device.store.edits import raised, unless_edited
from cinquillo.protocol.replies import Wins
from cinquillo.service.person.exports import PROGRESS
from cinquillo.service.ports.person import ACHIEVED, OUTLINES_AT_ONCE, HistoryRow, Outline, ProgressRow

EDITS = ("edits", "deletions")
"""The key that counts changes to stored matches, so that saving a study cannot bring back a deleted one."""
A_BATCH = 50


class DeviceHistory:
    def __init__(self, storage: Storage) -> None:
        self._storage = storage
        self._ids: list[str] = []
        self._outlines: dict[str, Outline] = {}
        """A cache, since reading thousands of matches for each sync would drain a phone."""
        self._cached_at: list[Any] = []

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

    async def outlines(self, device: str, after: str) -> list[Outline]:
        if not after:
            self._ids, edits = await self._storage.read(("known",), EDITS)
            if edits != self._cached_at:
                self._outlines, self._cached_at = {}, edits
        start, outlines = bisect_right(self._ids, after), self._outlines
        ids = self._ids[start : start + OUTLINES_AT_ONCE]
        await asyncio.sleep(0)  # A waiting move goes first.
        for batch in range(0, len(ids), A_BATCH):
            missing = [("match", id) for id in ids[batch : batch + A_BATCH] if id not in outlines]
            for (match,) in filter(None, await self._storage.read(*missing) if missing else ()):
                outlines[match["id"]] = (match["id"], match["played_ms"], match["choices"], match["mistakes"])
        # A match that was deleted meanwhile must not shorten the page, which would end the listing early.
        return [outlines.get(id, (id, 0, None, None)) for id in ids]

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

    async def replace(self, row: HistoryRow) -> None:
        await self._rewrite(row.id, lambda _: history_entries(row))

    async def set_study(self, device: str, id: str, choices: int, mistakes: int, losses: str) -> None:
        study = {"choices": choices, "mistakes": mistakes, "losses": losses}
        await self._rewrite(id, lambda match: [(("match", id), match | study)])

    async def _rewrite(self, id: str, values: Callable[[dict[str, Any]], list[tuple[Key, Any]]]) -> None:
        while True:
            found, edits = await self._storage.read(("match", id), EDITS)
            if not found or await unless_edited(
                self._storage, EDITS, edits, [*values(found[0]), raised(EDITS, edits)]
            ):
                return

    async def delete(
        self, device: str, id: str | None = None, marks: Sequence[ProgressRow] = ()
    ) -> list[str]:
        (edits,) = await self._storage.read(EDITS)
        put = [
            raised(EDITS, edits),
            *((("progress", each.kind, each.key), (each.key, each.value)) for each in marks),
        ]
        if id:
            await self._storage.write(Edit(put, [(kind, id) for kind in ("known", "match", "entry")]))
            return []
        rows, unfinished = await self._storage.read(("table",), ("unfinished",))
        gone = [row["id"] for row in rows if row["id"] not in unfinished]
        tables = [(kind, id) for id in gone for kind in ("table", "version", "step")]
        progress = [("progress", kind) for kind in (*PROGRESS, ACHIEVED)]
        await self._storage.write(Edit(put, [("known",), ("match",), ("entry",), *progress, *tables]))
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
