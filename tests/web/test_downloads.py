"""Exports are sent in parts, and many at once leave the store free for moves."""

import asyncio
import json
from pathlib import Path

from cinquillo.service.calls import File
from cinquillo.web.downloads import Downloads
from tests.servers import Device

(MATCH,) = json.loads((Path(__file__).parents[1] / "data/history-1.json").read_text("utf-8"))["matches"]


def test_a_long_history_is_exported_whole_and_in_order(server):
    me, times = Device(server.url), range(1000, 1130)
    for some in (times[65:], times[:65]):
        me.http.post("history/import", json={"matches": [MATCH | {"played_ms": ms} for ms in some]})
    export = me.http.get("history/export")
    assert "content-length" not in export.headers
    assert [match["played_ms"] for match in export.json()["matches"]] == list(times)


def test_downloads_make_one_part_at_a_time_and_a_stalled_reader_holds_up_nobody():
    making, most = 0, 0

    async def parts():
        nonlocal making, most
        for part in "abc":
            most = max(most, making := making + 1)
            await asyncio.sleep(0)
            making -= 1
            yield part

    async def read(downloads):
        response = await downloads.send(File("text/plain", parts()))
        return "".join([part async for part in response.body_iterator])

    async def many():
        downloads = Downloads()
        stalled = await downloads.send(File("text/plain", parts()))
        await anext(stalled.body_iterator)
        return await asyncio.gather(*(read(downloads) for _ in range(20)))

    assert (asyncio.run(many()), most) == (["abc"] * 20, 1)
