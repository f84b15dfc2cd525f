"""Writing a pad together with its result, and exchanging a group's pads with another copy."""

from collections.abc import AsyncIterator, Callable, Collection
from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import Literal

from cinquillo.groups import corrections, pad_versions
from cinquillo.groups.pad import Pad, with_versions
from cinquillo.groups.pad_tally import check_consistent, result
from cinquillo.protocol.errors import Refusal, StoreError
from cinquillo.protocol.pads import MAX_UNFINISHED, KeptPad
from cinquillo.protocol.results import GroupResult
from cinquillo.service.groups.results import GroupResults
from cinquillo.service.pads.documents import entry_key, pad_documents, pad_id, unfinished_key
from cinquillo.service.ports import Ports
from cinquillo.service.ports.documents import ResultRow
from cinquillo.service.stored import group_key, result_row


class PadStore:
    """Stores pads without checking permissions. Its callers must check them."""

    def __init__(self, ports: Ports, results: GroupResults) -> None:
        self.documents, self._results = pad_documents(ports), results

    async def edit(self, pad: Pad, edit: Callable[[Pad], Pad]) -> Pad:
        """Edits the stored pad, and rewrites its result in the same transaction. Corrections stay."""
        if not pad.group:
            return await self.documents.edit(pad.id, edit)
        async with self._results.lock(pad.group):
            stored = (await self._results.by_id(pad.group, [pad.result])).get(pad.result)
            # Only a tournament's pad, which has a `back`, has anything derived from its result.
            if pad.back and stored and _result_rows(edit(await self.documents.get(pad.id)), stored):
                await self._results.announce(pad.group, [pad.result])
            return await self.documents.edit_with_results(
                pad.id, lambda before: (after := edit(before), _result_rows(after, stored))
            )

    async def check_room(self, group: str) -> None:
        if len(await self.documents.ids(unfinished_key(group))) >= MAX_UNFINISHED:
            raise Refusal("too_many_unfinished_pads", limit=MAX_UNFINISHED)

    async def export(self, group: str) -> AsyncIterator[KeptPad]:
        """Every version of every pad, the deleted ones too, or an older file would bring them back."""
        async for pad in self.documents.each(group_key(group)):
            for version in (pad, *pad.others):
                yield pad_versions.version_of(version)

    async def find(self, group: str, results: Collection[str]) -> dict[str, str]:
        """The ids that these pads have here, by the ids of their results."""
        found = await self.documents.ids_by_key([entry_key(group, each) for each in results])
        return {each: found[key] for each in results if (key := entry_key(group, each)) in found}

    async def by_result(self, group: str, result: str) -> Pad | None:
        id = (await self.find(group, [result])).get(result)
        return await self.documents.peek(id) if id else None

    async def as_played(self, group: str, results: Collection[str]) -> dict[str, GroupResult]:
        """What the pads that are here say of these results."""
        played = {}
        for id in (await self.find(group, results)).values():
            with suppress(StoreError):  # if the pad here is damaged, the imported result is used
                pad = await self.documents.get(id)
                played[pad.result] = result(pad)
        return played

    async def take(
        self, group: str, theirs: KeptPad, ids: dict[str, str]
    ) -> Literal["added", "updated", "known"]:
        """Merges one version from another copy. `ids` is from `find`, and gains the pad's if it is new."""
        check_consistent(new := Pad(**vars(pad_versions.version_of(theirs)), group=group))
        if theirs.result in ids:
            before = await self.documents.get(ids[theirs.result])
            after = await self.edit(before, partial(with_versions, versions=[theirs]))
            if after == before:
                return "known"
            await self._tell_tournament(group, theirs)
            return "updated"
        pad = await self.add(new)
        ids[pad.result] = pad.id
        await self.edit(pad, partial(with_versions, versions=[theirs]))
        await self._tell_tournament(group, theirs)
        return "added"

    async def add(self, new: Pad, *, limited: bool = True) -> Pad:
        """Stores a pad that was begun elsewhere, under another id if its own is taken."""
        if limited and new.group and new.ended_ms is None and not (new.back or new.deleted):
            await self.check_room(new.group)
        while not (
            (pad := await self.documents.add(new.id, new)).has_owner_of(new) and pad.result == new.result
        ):
            new = replace(new, id=pad_id(new.group or new.devices[0], new.id))
        return pad

    async def _tell_tournament(self, group: str, imported: KeptPad) -> None:
        """The pad may belong to a table that is left out in this copy, and not in the other."""
        if imported.back:
            await self._results.announce(group, [imported.result])

    async def upgrade(self, group: str) -> None:
        """Gives release 1.1's pads their keys and listings, and merges any that its import had doubled."""
        first: dict[str, Pad] = {}
        async for pad in self.documents.each(group_key(group)):
            kept = first.setdefault(pad.result, pad)
            await self.edit(kept, partial(with_versions, versions=[pad]))
            if kept.id != pad.id:
                await self.documents.put(pad.id, None)

    async def delete_of_group(self, group: str) -> None:
        for id in await self.documents.ids(group_key(group)):
            await self.documents.put(id, None)


def _result_rows(pad: Pad, stored: GroupResult | None) -> list[ResultRow]:
    if not pad.group or (not stored and pad.ended_ms is None):
        return []
    wanted = corrections.corrected(result(pad), stored.corrections if stored else ())
    return [] if wanted == stored else [result_row(pad.group, wanted)]
