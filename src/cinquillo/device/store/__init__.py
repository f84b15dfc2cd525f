"""The service's store in a browser. It holds one person's things, so it ignores which device is named.

docs/programmers/formats.md lists its keys.
"""

from cinquillo.device.storage import Edit, Storage
from cinquillo.device.store.documents import DeviceDocuments
from cinquillo.device.store.history import DeviceHistory
from cinquillo.device.store.results import DeviceResults
from cinquillo.device.store.settings import DeviceProgress, DeviceSettings
from cinquillo.device.store.tables import DeviceChallenges, DeviceTables


class DeviceStore:
    erasure = room = None

    def __init__(self, storage: Storage) -> None:
        self._storage = storage
        self.results = DeviceResults(storage)
        self.tables = DeviceTables(storage, self.results)
        self.challenges = DeviceChallenges()
        self.settings = DeviceSettings(storage)
        self.history = DeviceHistory(storage)
        self.progress = DeviceProgress(storage)
        self.documents = DeviceDocuments(storage, self.results)

    async def check(self) -> None:
        await self._storage.write(Edit())
