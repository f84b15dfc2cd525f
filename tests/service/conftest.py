import asyncio
from contextlib import ExitStack

import pytest

from cinquillo.device.storage import MemoryStorage
from cinquillo.device.store import DeviceStore
from tests.service.house import House, house_at


@pytest.fixture
def house(tmp_path):
    with house_at(tmp_path) as running:
        yield running


class SlowStorage(MemoryStorage):
    """Another tab gets its turn after each read."""

    async def read(self, *prefixes):
        found = await super().read(*prefixes)
        await asyncio.sleep(0)
        return found


@pytest.fixture(params=["sqlite", "postgresql", "app"])
def anywhere(request, tmp_path):
    with ExitStack() as stack:
        if request.param == "app":
            yield House(DeviceStore(SlowStorage()), stack.enter_context(asyncio.Runner()).run)
        else:
            is_file = request.param == "sqlite"
            place = tmp_path if is_file else request.getfixturevalue("postgres").new_database()
            yield stack.enter_context(house_at(place))
