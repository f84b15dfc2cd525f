"""What the fuzzers share: a server of their own on loopback, and a way to make a value nearly right.

The server is not the one that plain `cinquillo` runs, so no request can open it to the network or start a
tunnel. Every notification goes to a stand-in on loopback, whatever address a subscription names.
"""

import json
import logging
import tempfile
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import count
from pathlib import Path
from typing import Any

import httpx
from starlette.types import Message, Receive, Scope, Send

from drivers.device import Device
from drivers.push import PushService, push_service
from tests.servers import threaded_server

ORIGIN = "https://cards.example"
"""The server's public address, without which it offers no passkeys. Nothing connects to it."""
SAMPLES = Path(__file__).parents[1] / "tests" / "data"


def sample(name: str) -> Any:
    return json.loads((SAMPLES / f"{name}.json").read_text("utf-8"))


def altered(value: Any) -> Iterator[Any]:
    """Yields copies of `value` that each differ in one place, mostly by another value of the right type."""
    if isinstance(value, dict):
        for key, item in value.items():
            yield {name: each for name, each in value.items() if name != key}
            yield from (value | {key: other} for other in altered(item))
    elif isinstance(value, list):
        yield from ([], value[1:], value[::-1], value + value[:1])
        for at, item in enumerate(value):
            yield from ([*value[:at], other, *value[at + 1 :]] for other in altered(item))
    elif isinstance(value, bool):
        yield not value
    elif isinstance(value, int):
        yield from sorted({0, -1, value + 1, 9, 2**31, 2**53} - {value})
    elif isinstance(value, str):
        yield from ("", value[:-1] + "0", value[:-1] + "\0", value[:-1] + "\ud800")
    else:
        yield from (0, "0")


class Watched(logging.Handler):
    """A running server's address, what it has answered, and its faults: any 5xx, and any error in its log."""

    def __init__(self, server: Any, pushes: PushService) -> None:
        super().__init__(logging.ERROR)
        self.url, self.pushes, self.faults = server.url, pushes, list[str]()
        self.asked, self.granted = Counter[str](), Counter[str]()
        """How many requests each call has had, and how many of them it carried out."""
        self._visitors = count(1)
        self._app, server.config.loaded_app = server.config.loaded_app, self._answer

    def emit(self, record: logging.LogRecord) -> None:
        self.faults.append(self.format(record))

    async def _answer(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def counting(message: Message) -> None:
            if message["type"] == "http.response.start":
                name = getattr(scope.get("route"), "name", "")
                self.asked[name] += 1
                self.granted[name] += message["status"] < 300
                if message["status"] >= 500:
                    self.faults.append(f"{message['status']} from {scope['method']} {scope['path']}")
            await send(message)

        await self._app(scope, receive, counting)

    def visitor(self) -> "Visitor":
        return Visitor(self.url, next(self._visitors))

    def report(self, cause: object) -> bool:
        """Prints the faults since the last report, if there are any, with what caused them."""
        faults, self.faults = self.faults, []
        if faults:
            print("FAULT", ascii(cause), *faults, sep="\n", flush=True)
        return bool(faults)


class Visitor(Device):
    """A new person. Each has an address of their own, or their wrong codes would add up to a limit."""

    def __init__(self, url: str, number: int) -> None:
        super().__init__(url)
        self.http.headers["x-forwarded-for"] = f"2001:db8:{number >> 16:x}:{number & 0xFFFF:x}::1"

    def request(self, method: str, path: str, body: object = None) -> httpx.Response:
        """Bytes are sent as they are, and any other body as JSON."""
        if body is None or isinstance(body, bytes):
            return self.http.request(method, path, content=body)
        headers = {"content-type": "application/json"}
        return self.http.request(method, path, content=json.dumps(body), headers=headers)

    def ask(self, method: str, path: str, body: object = None) -> Any:
        """The answer, or an empty one if the request is refused."""
        reply = self.request(method, path, body)
        return reply.json() if reply.is_success and reply.text.startswith("{") else {}


@contextmanager
def watched_server() -> Iterator[Watched]:
    options = {"features": ("room",), "public_url": ORIGIN, "proxies": ("127.0.0.1",)}
    with (
        tempfile.TemporaryDirectory() as folder,
        push_service() as pushes,
        threaded_server(Path(folder), pusher=pushes.pusher(), **options) as server,
    ):
        watched = Watched(server, pushes)
        for name in ("", "uvicorn"):
            logging.getLogger(name).addHandler(watched)
        yield watched
