"""The service's store for one device. Its keys are in docs/programmers/formats.md."""

from collections import Counter
from collections.abc import Callable, Collection, Sequence
from typing import Any

from cinquillo.device import challenge_links
from cinquillo.device.documents import DeviceDocuments
from cinquillo.device.storage import Edit, Key
from cinquillo.protocol.errors import StoreError
from cinquillo.protocol.replies import Wins
from cinquillo.service.ports import HistoryRow, TableRow, Write
from cinquillo.table.events import Step

DELETIONS = ("edits", "deletions")
"""Counted, so that a study that ends meanwhile does not bring its match back."""


class DeviceStore(DeviceDocuments):
    """All that it holds is its one device's."""

    async def check(self) -> None:
        await self._write(Edit())

    async def save(self, write: Write) -> None:
        id, version = write.id, ("version", write.id)
        put: list[tuple[Key, Any]] = [(version, {"version": write.version})]
        put += [(("step", id, step.number), step) for step in write.steps]
        put += [pair for row in write.history for pair in _past(row)]
        expect: list[tuple[Key, int | None]] = [(version, write.version - 1 or None)]
        for new in write.progress:
            key, counter = ("progress", new.kind, new.key), ("edits", "progress", new.kind)
            found, edits = await self._read(key, counter)
            if not (found and found[0][1]):
                put += [(key, (new.key, new.value)), (counter, {"version": (_version(edits) or 0) + 1})]
                expect.append((counter, _version(edits)))
        # Nothing reads the log of an earlier match: the history has its record.
        delete: list[Key] = [("step", id) for step in write.steps if step.kind == "start"]
        if row := write.row:
            put.append((("table", id), row._asdict()))
            if not row.resumable or write.devices == set():
                delete.append(("unfinished", id))
            elif write.devices or write.steps:
                put.append((("unfinished", id), id))
        await self._write_with(Edit(put, delete, expect), write.results)

    async def load(self, id: str) -> tuple[TableRow, list[Step]] | None:
        rows, versions, steps = await self._read(("table", id), ("version", id), ("step", id))
        return (TableRow(**rows[0] | versions[0]), [Step(*step) for step in steps]) if rows else None

    async def find_code(self, code: str, now_ms: int) -> str | None:
        """No other device can come to a table here."""
        return None

    async def resumable(self, device: str, limit: int, holding: str = "") -> list[TableRow]:
        (ids,) = await self._read(("unfinished",))
        rows = [
            TableRow(**row) for found in await self._read(*(("table", id) for id in ids)) for row in found
        ]
        wanted = [row for row in rows if holding in row.seating]
        return sorted(wanted, key=lambda row: -row.touched_ms)[:limit]

    async def delete_abandoned(self, before_ms: int, in_use: Collection[str], *, everything: bool) -> int:
        """A device keeps its tables for good."""
        return 0

    async def settings(self, device: str) -> dict[str, Any]:
        return dict((await self._read(("setting",)))[0])

    async def change_settings(self, device: str, changes: dict[str, Any]) -> None:
        await self._write(Edit([(("setting", name), (name, value)) for name, value in changes.items()]))

    async def edit_setting(self, device: str, name: str, edit: Callable[[Any], Any]) -> Any:
        return await self._edit(("setting", name), ("edits", name), edit)

    async def progress(self, device: str, kind: str) -> dict[str, Any]:
        return {key: value for key, value in (await self._read(("progress", kind)))[0] if value is not None}

    async def edit_progress(self, device: str, kind: str, key: str, edit: Callable[[Any], Any]) -> Any:
        return await self._edit(("progress", kind, key), ("edits", "progress", kind), edit)

    async def _edit(self, key: Key, counter: Key, edit: Callable[[Any], Any]) -> Any:
        while True:
            found, edits = await self._read(key, counter)
            value = edit(found[0][1] if found else None)
            put = [(key, (key[-1], value)), (counter, {"version": (_version(edits) or 0) + 1})]
            if await self._unless_edited(counter, edits, put):
                return value

    async def _unless_edited(self, counter: Key, was: list[Any], put: Sequence[tuple[Key, Any]]) -> bool:
        """False if another call or tab got in first."""
        try:
            await self._write(Edit(put, expect=[(counter, _version(was))]))
        except StoreError as error:
            if error.code != "conflict":
                raise
            return False
        return True

    async def wins(self, device: str) -> list[Wins]:
        matches = await self._latest()
        played = Counter((match["game"], match["level"]) for match in matches)
        won = Counter((match["game"], match["level"]) for match in matches if match["won"])
        wins = [Wins(*kind, count, won[kind]) for kind, count in played.items()]
        return sorted(wins, key=lambda each: (-each.played, each.game, each.level or ""))

    async def history(self, device: str, skip: int, limit: int) -> list[HistoryRow]:
        return await self._whole(device, (await self._latest())[skip:][:limit])

    async def history_ids(self, device: str) -> list[str]:
        return [match["id"] for match in reversed(await self._latest())]

    async def past_matches(self, device: str, ids: Sequence[str]) -> list[HistoryRow]:
        found = await self._read(*(("match", id) for id in ids))
        return await self._whole(device, [match for some in found for match in some])

    async def losses(self, device: str, limit: int) -> list[tuple[str, int, str | None]]:
        return [
            (each["id"], each["played_ms"], each.get("losses")) for each in (await self._latest())[:limit]
        ]

    async def _latest(self) -> list[dict[str, Any]]:
        (matches,) = await self._read(("match",))
        return sorted(matches, key=lambda match: (match["played_ms"], match["id"]), reverse=True)

    async def _whole(self, device: str, matches: list[dict[str, Any]]) -> list[HistoryRow]:
        entries = await self._read(*(("entry", match["id"]) for match in matches))
        return [
            HistoryRow(device, entry=entry, **match)
            for match, found in zip(matches, entries, strict=True)
            for _played_ms, entry in found
        ]

    async def add_history(self, rows: Sequence[HistoryRow], quota: int) -> list[bool | None]:
        known = set((await self._read(("known",)))[0])
        added: list[bool | None] = []
        for row in rows:
            added.append(False if row.id in known else len(known) < quota or None)
            if added[-1]:
                known.add(row.id)
        await self._write(
            Edit([pair for row, new in zip(rows, added, strict=True) if new for pair in _past(row)])
        )
        return added

    async def set_study(self, device: str, id: str, choices: int, mistakes: int, losses: str) -> None:
        study = {"choices": choices, "mistakes": mistakes, "losses": losses}
        while True:
            found, deletions = await self._read(("match", id), DELETIONS)
            put = [(("match", id), match | study) for match in found]
            if await self._unless_edited(DELETIONS, deletions, put):
                return

    async def delete_history(self, device: str, id: str | None = None) -> list[str]:
        (deletions,) = await self._read(DELETIONS)
        counted = [(DELETIONS, {"version": (_version(deletions) or 0) + 1})]
        if id:
            await self._write(Edit(counted, [(kind, id) for kind in ("known", "match", "entry")]))
            return []
        rows, unfinished = await self._read(("table",), ("unfinished",))
        gone = [row["id"] for row in rows if row["id"] not in unfinished]
        tables = [(kind, id) for id in gone for kind in ("table", "version", "step")]
        await self._write(Edit(counted, [("known",), ("match",), ("entry",), ("progress",), *tables]))
        return gone

    async def hand_over(self, device: str, heir: str) -> None:
        """There is no other device to hand over to."""

    async def add_challenge(self, id: str, text: str, now_ms: int) -> str:
        return challenge_links.pack(text)

    async def challenge(self, id: str) -> str | None:
        return challenge_links.unpack(id)


def _version(found: list[Any]) -> int | None:
    return int(found[0]["version"]) if found else None


def _past(row: HistoryRow) -> list[tuple[Key, Any]]:
    """Three sizes, so that an import and the list of matches read no more than they need."""
    listed = {name: value for name, value in row._asdict().items() if name not in ("device", "entry")}
    return [
        (("known", row.id), row.id),
        (("match", row.id), listed),
        (("entry", row.id), (row.played_ms, row.entry)),
    ]
