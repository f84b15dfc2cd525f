"""What the app's worker runs: it takes the page's messages, and posts answers and states back, as JSON."""

import asyncio
import json
import logging
from collections.abc import Awaitable, Callable
from contextlib import closing
from inspect import isawaitable
from random import Random
from typing import Any

from cinquillo.analysis.direct import DirectAnalyst
from cinquillo.device.operations import DEVICE, operations
from cinquillo.device.storage import BrowserStorage, MemoryStorage, Storage
from cinquillo.device.store import DeviceStore
from cinquillo.game.errors import GameError
from cinquillo.protocol.errors import Problem, Refusal
from cinquillo.service import Service
from cinquillo.service.clocks import SystemClock
from cinquillo.service.ports import Clock

log = logging.getLogger(__name__)

_encode = json.JSONEncoder(separators=(",", ":"), default=vars).encode


class Engine:
    def __init__(
        self, storage: Storage, clock: Clock, post: Callable[[str], object], random: Random | None = None
    ) -> None:
        self._service = Service(DeviceStore(storage), DirectAnalyst(), clock, random=random)
        self._operations, self._post = operations(self._service), post
        self._running: dict[int, asyncio.Task[None]] = {}
        self._followers: dict[int, Callable[[], None]] = {}

    def receive(self, text: str) -> None:
        """`{id, name, args}` gets one `{id, value}` or `{id, error}`; `follow`, many until `unfollow`."""
        message = json.loads(text)
        id = message["id"]
        if message["name"] != "unfollow":
            self._running[id] = asyncio.ensure_future(self._answer(**message))
            self._running[id].add_done_callback(lambda _: self._running.pop(id))
        elif id in self._running:
            self._running[id].cancel()

    async def _answer(self, id: int, name: str, args: list[Any]) -> None:
        try:
            value = self._follow(id, *args) if name == "follow" else self._operations[name](*args)
            reply = {"value": await value if isawaitable(value) else value}
        except (Refusal, GameError) as error:
            reply = {"error": Problem.of(error)}
        except Exception:
            log.exception("%s failed", name)
            reply = {"error": {"code": "app_broken", "params": {}}}
        for tell in list(self._followers.values()):  # so that a command's state comes before its answer
            tell()
        self._post(_encode({"id": id, **reply}))

    async def _follow(self, id: int, table: str, screen: bool) -> None:
        await self._service.loaded_tables.tidy()
        watcher, told = await self._service.tables.watch(table, DEVICE, screen=screen), None

        def tell() -> None:
            nonlocal told
            if told != watcher.revision:
                told = watcher.revision
                self._post(_encode({"id": id, "value": watcher.state()}))

        self._followers[id] = tell
        try:
            with closing(watcher):
                while not watcher.is_over:
                    watcher.nudged.clear()
                    tell()
                    await watcher.nudged.wait()
        finally:
            del self._followers[id]
        raise Refusal("no_such_table")


def start(
    ask_storage: Callable[[str], Awaitable[str]] | None, post: Callable[[str], object], kernel: Any
) -> Engine:
    """The worker's one call. `kernel` is the bytes of its WebAssembly, as JavaScript holds them."""
    from cinquillo.bots.kernel import webassembly

    webassembly.use(kernel.to_bytes())
    return Engine(BrowserStorage(ask_storage) if ask_storage else MemoryStorage(), SystemClock(), post)
