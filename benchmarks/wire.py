"""A client light enough that thousands of them, on the server's own machine, measure the server."""

import asyncio
import json
from collections.abc import Callable
from typing import Any

from websockets.asyncio.client import connect

from cinquillo.tables.tokens import new_token


class Phone:
    """One device: a kept-alive HTTP connection for commands, and a WebSocket for the table."""

    def __init__(self, port: int) -> None:
        self._port, self._cookie = port, f"cinquillo_device={new_token()}"
        self._http: tuple[asyncio.StreamReader, asyncio.StreamWriter] | None = None
        self.state: dict[str, Any] = {"step": -1}

    async def post(self, path: str, message: object) -> dict[str, Any]:
        if not self._http or self._http[0].at_eof():
            self._http = await asyncio.open_connection("127.0.0.1", self._port)
        reader, writer = self._http
        body = json.dumps(message)
        writer.write(
            f"POST /api/{path} HTTP/1.1\r\nHost: 127.0.0.1\r\nCookie: {self._cookie}\r\n"
            f"Content-Type: application/json\r\nContent-Length: {len(body)}\r\n\r\n{body}".encode()
        )
        head = await reader.readuntil(b"\r\n\r\n")
        length = int(head.partition(b"content-length: ")[2].partition(b"\r")[0])
        answer: dict[str, Any] = json.loads(await reader.readexactly(length))
        return answer

    async def watch(self, table: str, on_state: Callable[[], None]) -> None:
        url = f"ws://127.0.0.1:{self._port}/api/tables/{table}/socket"
        headers = {"cookie": self._cookie}
        async with connect(
            url, additional_headers=headers, proxy=None, compression=None, ping_interval=None, open_timeout=60
        ) as socket:
            async for text in socket:
                message = json.loads(text)
                if message["type"] == "ping":
                    await socket.send('{"looking":true}')
                else:
                    self.state = message
                    on_state()
