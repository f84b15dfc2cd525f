"""A person's own score pads as entries. A pad is known by its result's id, as in a group's copies."""

from collections.abc import Collection, Iterable, Mapping
from functools import partial

from cinquillo.groups import pad_versions
from cinquillo.groups.entries import merge
from cinquillo.groups.pad import Pad, with_versions
from cinquillo.groups.pad_changes import logged
from cinquillo.groups.pad_tally import check_consistent
from cinquillo.protocol.errors import Refusal
from cinquillo.protocol.kept import PadVersions
from cinquillo.protocol.pads import MAX_PADS, MAX_VERSIONS, KeptPad
from cinquillo.service.pacing import paced
from cinquillo.service.pads.documents import deleted_key, own_key
from cinquillo.service.pads.store import PadStore
from cinquillo.service.sync.source import Outcome, Source, attempt

MOST_PADS = 3 * MAX_PADS
"""More than the usual limit on pads, since several devices may each have reached that while apart."""


def versions_of(pads: Iterable[Pad]) -> list[KeptPad]:
    every = (pad_versions.version_of(each) for pad in pads for each in (pad, *pad.others))
    return merge(pad_versions.PADS, every)


class PadEntries(Source[PadVersions]):
    name, value_type = "pad", PadVersions

    def __init__(self, store: PadStore) -> None:
        self._store, self._pads = store, store.documents

    async def stamps(self, device: str) -> dict[str, str]:
        found = await self._own(own_key(device))
        return {id: pad_versions.stamp(versions_of(pads)) async for id, pads in paced(found.items(), 10)}

    async def read(self, device: str, ids: Collection[str]) -> dict[str, PadVersions]:
        found = await self._own(own_key(device), deleted_key(device))
        return {id: PadVersions(versions_of(found[id])) for id in ids if id in found}

    async def doubled(self, device: str) -> list[str]:
        found = await self._own(own_key(device), deleted_key(device))
        return [id for id, pads in found.items() if len(pads) > 1]

    def check(self, id: str, value: PadVersions) -> None:
        for version in value.versions:
            if version.result != id or version.back:
                raise Refusal("malformed", field="'result'")
            if not version.deleted:
                check_consistent(Pad(**vars(version)))

    async def merge_all(self, device: str, values: Mapping[str, PadVersions]) -> dict[str, Outcome]:
        found = await self._own(own_key(device), deleted_key(device))
        return {
            id: await attempt(self._merge(device, id, each.versions, found)) for id, each in values.items()
        }

    async def restore(self, device: str, id: str, value: PadVersions) -> Outcome:
        mine = (await self.read(device, [id])).get(id)
        if mine and all(each.deleted for each in mine.versions) and not value.versions[0].deleted:
            back = Pad(**vars(pad_versions.extending(value.versions[0], mine.versions)))
            value = PadVersions([logged(back, "restored " + pad_versions.stamp(mine.versions))])
        return await self.merge(device, id, value)

    async def _merge(
        self, device: str, id: str, theirs: list[KeptPad], found: dict[str, list[Pad]]
    ) -> Outcome:
        if len(merge(pad_versions.PADS, versions_of(found.get(id, ())), theirs)) > MAX_VERSIONS:
            raise Refusal("malformed", field="'versions'")
        if is_new := id not in found:
            if sum(not pads[0].deleted for pads in found.values()) >= MOST_PADS and not theirs[0].deleted:
                raise Refusal("too_many_pads", limit=MOST_PADS)
            found[id] = [
                await self._store.add(Pad(**vars(pad_versions.version_of(theirs[0])), devices=[device]))
            ]
        # Two people who became one may each have had the pad.
        first, *doubles = found[id]
        merged = await self._pads.edit(
            first.id, partial(with_versions, versions=[*versions_of(doubles), *theirs])
        )
        for double in doubles:
            await self._pads.put(double.id, None)
        return "added" if is_new else "known" if merged == first else "updated"

    async def _own(self, *keys: str) -> dict[str, list[Pad]]:
        """A tournament's pads are left out, since they belong to the tournament."""
        found: dict[str, list[Pad]] = {}
        for key in keys:
            for _, pad in sorted((await self._pads.find(key)).items()):
                if not (pad.group or pad.back):
                    found.setdefault(pad.result, []).append(pad)
        return found
