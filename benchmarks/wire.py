"""A client light enough that thousands of them, on the server's own machine, measure the server."""

import asyncio
import json
import secrets
import time
from collections.abc import Callable
from typing import Any

KEPT_SECONDS = 20  # well short of when the server closes an idle connection
_PONG = b'\x81\x90\0\0\0\0{"looking":true}'  # a text frame, masked with zeros
_UPGRADE = "Upgrade: websocket\r\nConnection: Upgrade\r\nSec-WebSocket-Version: 13\r\n"
_UPGRADE += "Sec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA=="


class Phone(asyncio.Protocol):
    """One device: a kept-alive HTTP connection, and a WebSocket for the table."""

    def __init__(self, port: int, on_state: Callable[[], None], cookie: str = "", address: str = "") -> None:
        """`address` is passed on as a proxy would."""
        self.step = -1
        self.text = b""
        self.dropped = False
        self._port, self._on_state = port, on_state
        self._headers = "HTTP/1.1\r\nHost: 127.0.0.1\r\n" + f"X-Forwarded-For: {address}\r\n" * bool(address)
        self._headers += f"Cookie: cinquillo_device={cookie or secrets.token_urlsafe(24)}\r\n"
        self._http: tuple[asyncio.StreamReader, asyncio.StreamWriter] | None = None
        self._used = 0.0
        self._unread = b""
        self._outcome: asyncio.Future[bytes] | None = None

    @property
    def state(self) -> dict[str, Any]:
        state: dict[str, Any] = json.loads(self.text)
        return state

    async def post(self, path: str, message: object, method: str = "POST") -> bytes:
        """Raises ConnectionError if it is refused."""
        if not self._http or time.monotonic() - self._used > KEPT_SECONDS:
            if self._http:
                self._http[1].close()
            self._http = await asyncio.open_connection("127.0.0.1", self._port)
        (reader, writer), self._used, body = self._http, time.monotonic(), json.dumps(message)
        sized = f"Content-Type: application/json\r\nContent-Length: {len(body)}"
        writer.write(f"{method} /api/{path} {self._headers}{sized}\r\n\r\n{body}".encode())
        head = await reader.readuntil(b"\r\n\r\n")
        answer = await reader.readexactly(int(head.partition(b"content-length: ")[2].partition(b"\r")[0]))
        if not head.startswith(b"HTTP/1.1 200"):
            raise ConnectionError(answer)
        return answer

    async def send(self, command: object) -> None:
        """On the socket. Raises ConnectionError if it is refused."""
        text = json.dumps({"id": 1, "command": command}).encode()
        self._outcome = asyncio.get_running_loop().create_future()
        self._socket.write(b"\x81%c\0\0\0\0%s" % (0x80 | len(text), text))
        if b'"done"' not in (outcome := await self._outcome):
            raise ConnectionError(outcome)

    async def watch(self, table: str) -> None:
        self._socket, _ = await asyncio.get_running_loop().create_connection(
            lambda: self, "127.0.0.1", self._port
        )
        self._socket.write(f"GET /api/tables/{table}/socket {self._headers}{_UPGRADE}\r\n\r\n".encode())

    def close(self) -> None:
        for connection in (self._http and self._http[1], vars(self).get("_socket")):
            if connection:
                connection.close()

    def data_received(self, data: bytes) -> None:
        data = self._unread + data
        if data.startswith(b"HTTP") and b"\r\n\r\n" in data:
            data = data.partition(b"\r\n\r\n")[2]
        while len(data) >= 4 and data[0] == 0x81:
            start, size = (4, int.from_bytes(data[2:4])) if data[1] == 126 else (2, data[1])
            if len(data) < start + size:
                break
            text, data = data[start : start + size], data[start + size :]
            if text.startswith(b'{"type":"state"'):
                self.text, self.step = text, int(text.partition(b'"step":')[2].partition(b",")[0])
                self._on_state()
            elif text == b'{"type":"ping"}':
                self._socket.write(_PONG)
            elif self._outcome and not self._outcome.done():
                self._outcome.set_result(text)
        self._unread = data

    def connection_lost(self, _error: Exception | None) -> None:
        self.dropped = True
        if self._outcome and not self._outcome.done():
            self._outcome.set_result(b"the socket closed")
        self._on_state()
