"""Closing connections that send nothing, send headers without end, or never read their answer.

Uvicorn has no setting for any of the three, and the application never sees them.
"""

import asyncio
import time
from collections import defaultdict
from typing import Any

from uvicorn.protocols.http.httptools_impl import HttpToolsProtocol
from uvicorn.server import ServerState

from cinquillo.web.limits import visitor
from cinquillo.web.options import Options

MAX_HEAD = 65_536
_SLICE = 8192
_TOO_LARGE = b"HTTP/1.1 431 Request Header Fields Too Large\r\nconnection: close\r\ncontent-length: 0\r\n\r\n"


class Connections:
    """Tracks idle connections. Past a limit the one idle longest is closed, so silent ones lock
    nobody out."""

    def __init__(self, options: Options) -> None:
        self._options = options
        self._quiet: dict[HttpProtocol, float] = {}
        self._by_address: dict[str, dict[HttpProtocol, None]] = defaultdict(dict)
        self._unread: dict[object, int] = {}
        self._swept = time.monotonic()

    def went_quiet(self, connection: "HttpProtocol") -> None:
        limits, address = self._options.limits, visitor(connection.client)
        self._quiet[connection], self._by_address[address][connection] = time.monotonic(), None
        crowded = 0 < limits.address_connections < len(self._by_address[address])
        if crowded and not self._options.is_proxy(address):
            self._drop(next(iter(self._by_address[address])))
        elif 0 < limits.connections < len(self._quiet):
            self._drop(next(iter(self._quiet)))

    def forget(self, connection: "HttpProtocol") -> None:
        if self._quiet.pop(connection, None) is not None:
            address = visitor(connection.client)
            del self._by_address[address][connection]
            if not self._by_address[address]:
                del self._by_address[address]

    def sweep(self, state: ServerState) -> None:
        now, patience = time.monotonic(), self._options.limits.patience
        while self._quiet and now - self._quiet[oldest := next(iter(self._quiet))] > patience:
            self._drop(oldest)
        if now - self._swept > patience:
            before, self._unread, self._swept = self._unread, {}, now
            for connection in list(state.connections):
                if waiting := connection.transport.get_write_buffer_size():
                    self._unread[connection] = waiting
                    if before.get(connection) == waiting:
                        connection.transport.abort()

    def _drop(self, connection: "HttpProtocol") -> None:
        self.forget(connection)
        connection.transport.close()  # Unlike `abort`, this lets a slow reader finish its answer.


class HttpProtocol(HttpToolsProtocol):
    def __init__(self, *args: Any, watch: Connections, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self._watch = watch
        self._unparsed = 0

    def connection_made(self, transport: asyncio.Transport) -> None:  # type: ignore[override]
        super().connection_made(transport)
        self._watch.went_quiet(self)

    def connection_lost(self, exc: Exception | None) -> None:
        self._watch.forget(self)
        super().connection_lost(exc)

    def data_received(self, data: bytes) -> None:
        for start in range(0, len(data), _SLICE):
            piece = data[start : start + _SLICE]
            self._unparsed += len(piece)
            if self._unparsed > MAX_HEAD:
                self.transport.write(_TOO_LARGE)
                self.transport.close()
            # A connection that has become a WebSocket is no longer in `connections`.
            if self.transport.is_closing() or self not in self.connections:
                return
            super().data_received(piece)

    def on_headers_complete(self) -> None:
        self._unparsed = 0
        self._watch.forget(self)
        super().on_headers_complete()

    def on_body(self, body: bytes) -> None:
        self._unparsed = 0
        super().on_body(body)

    def on_response_complete(self) -> None:
        if not (self.pipeline or self.transport.is_closing()):
            self._watch.went_quiet(self)
        super().on_response_complete()
