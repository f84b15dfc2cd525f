"""The device's groups, pads and tournaments."""

from collections.abc import Collection, Sequence

from cinquillo.device.storage import Edit, Key, Storage
from cinquillo.device.store.results import DeviceResults
from cinquillo.service.ports.documents import GROUP, Document, Listing, ResultRow


class DeviceDocuments:
    def __init__(self, storage: Storage, results: DeviceResults) -> None:
        self._storage, self._results = storage, results

    async def get(self, kind: str, id: str) -> Document | None:
        (found,) = await self._storage.read(("document", kind, id))
        return Document(id, found[0]["version"], found[0]["text"]) if found else None

    async def find(self, kind: str, key: str) -> list[Document]:
        (found,) = await self._storage.read(("document", kind))
        return [Document(each["id"], each["version"], each["text"]) for each in found if key in each["keys"]]

    async def ids(self, kind: str, key: str) -> list[str]:
        return sorted(each.id for each in await self.find(kind, key))

    async def ids_by_key(self, kind: str, keys: Collection[str]) -> dict[str, str]:
        (found,), wanted = await self._storage.read(("document", kind)), set(keys)
        return {key: each["id"] for each in found for key in wanted.intersection(each["keys"])}

    async def listed(self, kind: str, keys: Collection[str], limit: int) -> list[str]:
        (found,), wanted = await self._storage.read(("document", kind)), set(keys)
        listings = [
            each["listing"] for each in found if each.get("listing") and wanted.intersection(each["keys"])
        ]
        return [text for _, text in sorted(listings, key=lambda listing: -listing[0])[:limit]]

    async def save(
        self,
        kind: str,
        id: str,
        version: int,
        text: str | None,
        keys: Collection[str],
        results: Sequence[ResultRow],
        listing: Listing | None = None,
    ) -> None:
        key: Key = ("document", kind, id)
        if text is None:
            owned = [(name, id) for name in ("ledger", "result", "result number") if kind == GROUP]
            edit = Edit(delete=[key, *owned])
        else:
            value = {"id": id, "version": version, "text": text, "keys": sorted(keys), "listing": listing}
            edit = Edit([(key, value)])
        await self._results.write_with(edit._replace(expect=[(key, version - 1 or None)]), results)
