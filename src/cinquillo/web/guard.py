"""What every request passes through: refusing other sites, applying limits and setting security headers."""

import asyncio
import socket
from functools import lru_cache
from ipaddress import ip_address
from urllib.parse import urlsplit

from starlette.datastructures import Headers
from starlette.exceptions import HTTPException
from starlette.requests import HTTPConnection
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from cinquillo.game.record import MAX_BYTES
from cinquillo.protocol.errors import Refusal
from cinquillo.web.device import COOKIE
from cinquillo.web.limits import TAKE_A_RECORD, Doorkeeper, visitor
from cinquillo.web.options import Options
from cinquillo.web.replies import refusal

BODY_SECONDS = 30

_POLICY = (
    b"default-src 'self'; object-src 'none'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
)
_HEADERS = [
    (b"content-security-policy", _POLICY),
    (b"x-content-type-options", b"nosniff"),
    (b"referrer-policy", b"same-origin"),
]


class Guard:
    def __init__(self, app: ASGIApp, options: Options) -> None:
        self.app = app
        self.options = options
        self._is_ours = lru_cache(maxsize=64)(self._names_us)
        self._doorkeeper = Doorkeeper(options.limits)
        public = urlsplit(options.public_url or "")
        self._public_origin = f"{public.scheme}://{public.netloc}".lower() if public.netloc else None
        self._names = {"localhost", public.hostname or "localhost"}
        if not options.is_local:
            machine = socket.gethostname().lower()
            self._names |= {machine, machine.partition(".")[0] + ".local", options.host.lower()}

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "lifespan":
            return await self.app(scope, receive, send)
        if (prefix := self.options.sub_path) and scope["path"].startswith(prefix + "/"):
            scope["path"] = scope["path"].removeprefix(prefix)  # the proxy may or may not have done this
        is_api = scope["path"].startswith("/api/")
        caching = (b"cache-control", b"no-store" if is_api else b"no-cache")

        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                message["headers"] = [*message.get("headers", ()), *_HEADERS, caching]
            await send(message)

        connection, address = HTTPConnection(scope), visitor(scope.get("client"))
        declared = connection.headers.get("content-length", "0")
        request = scope.get("method", ""), scope["path"].rpartition("/")[2]
        limit = self.options.limits.body + MAX_BYTES * (is_api and request in TAKE_A_RECORD)
        # A body of undeclared length is charged for as the largest that it could be.
        size = limit if "transfer-encoding" in connection.headers else int(declared)
        try:
            if code := self._objection(connection.headers, is_api) or ("too_big" if size > limit else None):
                raise Refusal(code)
            if is_api:
                device = connection.cookies.get(COOKIE, "")[:32]
                self._doorkeeper.admit(address, device, request, size)
        except Refusal as error:
            if scope["type"] == "websocket":
                return await send({"type": "websocket.close"})
            return await refusal(error)(scope, receive, send_with_headers)
        try:
            if scope["type"] == "websocket":
                return await self.app(scope, receive, send)
            return await self.app(scope, _bounded(receive, limit) if size else receive, send_with_headers)
        finally:
            if is_api:
                self._doorkeeper.release(address)

    def _objection(self, headers: Headers, is_api: bool) -> str | None:
        host, origin = headers.get("host", "").lower(), headers.get("origin", "").lower()
        if not self._is_ours(host):
            return "unknown_host"
        if origin and origin not in (f"http://{host}", f"https://{host}", self._public_origin):
            return "other_site"
        if is_api and headers.get("sec-fetch-site") in ("cross-site", "same-site"):
            return "other_site"
        return None

    def _names_us(self, host: str) -> bool:
        """Another site can point its own name at this server (DNS rebinding), but never a bare address."""
        name = host[1:].partition("]")[0] if host.startswith("[") else host.partition(":")[0]
        if name in self._names:
            return True
        try:
            return ip_address(name).is_loopback or not self.options.is_local
        except ValueError:
            return False


def _bounded(receive: Receive, limit: int) -> Receive:
    size, deadline = 0, asyncio.get_running_loop().time() + BODY_SECONDS

    async def bounded() -> Message:
        nonlocal size
        try:
            async with asyncio.timeout_at(deadline):
                message = await receive()
        except TimeoutError:
            raise HTTPException(408) from None
        size += len(message.get("body", b""))
        if size > limit or message["type"] == "http.disconnect":
            raise HTTPException(413 if size > limit else 400)
        return message

    return bounded
