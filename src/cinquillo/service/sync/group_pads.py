"""The pads of a person's groups as entries, on the server. mirrored_pads.py is the app's side.

Only the unfinished pads and the latest few others are listed, so an old club's thousands stay where they are.
A tournament's pads are left out.
"""

import json
from collections.abc import Collection
from contextlib import suppress
from dataclasses import replace

from cinquillo.groups import pad_versions
from cinquillo.groups.pad import Pad, shared, with_versions
from cinquillo.groups.pad_arrivals import Dating, admitted
from cinquillo.groups.pad_tally import check_consistent
from cinquillo.protocol.errors import Refusal, StoreError
from cinquillo.protocol.pads import MAX_UNFINISHED, MAX_VERSIONS, SharedPad
from cinquillo.service.groups.groups import Groups
from cinquillo.service.groups.results import GroupResults
from cinquillo.service.pads.documents import unfinished_key
from cinquillo.service.pads.store import PadStore
from cinquillo.service.ports import Ports
from cinquillo.service.stored import UNREADABLE, group_key
from cinquillo.service.sync.source import Outcome, Source, outcome_of
from cinquillo.table import tokens

LATEST_PADS = 10
"""How many of the latest pads, in all of a person's groups together, are listed even if they are finished."""
LONGEST_LEAP = 1000
"""The most that a phone can raise a pad's revision by at once."""


class SharedPads(Source[SharedPad]):
    """An entry's id is its group's id and its result's, joined by a colon."""

    name, value_type = "grouppad", SharedPad

    async def restore(self, device: str, id: str, value: SharedPad) -> Outcome:
        raise Refusal("malformed", field="'key'")


class GroupPadEntries(SharedPads):
    def __init__(self, ports: Ports, groups: Groups, results: GroupResults, store: PadStore) -> None:
        self._groups, self._results, self._store, self._pads = groups, results, store, store.documents
        self._now_ms = ports.now_ms

    async def stamps(self, device: str) -> dict[str, str]:
        if not (ids := await self._groups.documents.ids(device)):
            return {}
        listings = await self._pads.listed([*map(unfinished_key, ids)], MAX_UNFINISHED * len(ids))
        listings += await self._pads.listed([*map(group_key, ids)], LATEST_PADS)
        stamps = {}
        for text in listings:
            with suppress(*UNREADABLE):
                listing = json.loads(text)
                stamps[f"{listing['group']}:{listing['result']}"] = listing["stamp"]
        return stamps

    async def read(self, device: str, ids: Collection[str]) -> dict[str, SharedPad]:
        mine, listed, values = await self._groups.documents.ids(device), await self.stamps(device), {}
        for id in ids:
            group, _, result = id.partition(":")
            with suppress(StoreError):  # A damaged pad must not hold up the others.
                if group in mine and (pad := await self._store.by_result(group, result)) and not pad.back:
                    values[id] = replace(shared(pad, device), listed=id in listed)
        return values

    def check(self, id: str, value: SharedPad) -> None:
        for version in value.versions:
            if version.result != id.partition(":")[2] or version.back:
                raise Refusal("malformed", field="'result'")
            check_consistent(Pad(**vars(version)))

    async def merge(self, device: str, id: str, value: SharedPad) -> Outcome:
        group_id, _, result = id.partition(":")
        group, me = await self._groups.belonging(group_id, device)
        dating = None if value.sent_ms is None else Dating(self._now_ms(), value.sent_ms, value.since_ms)

        def merged(here: Pad) -> Pad:
            if here.back:
                raise Refusal("pad_handed_out")
            may_delete = me.keeper or device in here.devices
            pad = with_versions(here, admitted(value.versions, here, group, dating, may_delete=may_delete))
            if len(pad.others) >= MAX_VERSIONS:
                raise Refusal("malformed", field="'versions'")
            # The phone's page may hold any revision up to its own, and none may come up again here.
            return replace(pad, revision=max(pad.revision, min(value.revision, pad.revision + LONGEST_LEAP)))

        pad = before = await self._store.by_result(group_id, result)
        if not pad:
            # A pad must not write over the result of a table, whose id has a dash, or of an imported match.
            if not tokens.is_id(result) or await self._results.by_id(group_id, [result]):
                raise Refusal("malformed", field="'result'")
            first = admitted(value.versions, None, group, dating, may_delete=True)[0]
            new = Pad(**vars(pad_versions.version_of(first)), group=group_id, devices=[device] * value.mine)
            pad = await self._store.add(new)
        # This also writes the result, if a crash came between adding the pad and that.
        return outcome_of(before, await self._store.edit(pad, merged))
