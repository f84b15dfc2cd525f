"""What every request passes through: refusing other sites, bounding bodies and setting security headers."""

import socket
from ipaddress import ip_address
from urllib.parse import urlsplit

from starlette.datastructures import Headers
from starlette.exceptions import HTTPException
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from cinquillo.game.record import MAX_BYTES
from cinquillo.tables.errors import Refusal
from cinquillo.web.options import Options
from cinquillo.web.replies import refusal

MAX_BODY = 16_384
_TAKE_RECORDS = ("/api/replays", "/api/reviews", "/api/retries", "/api/history")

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

        code = self._objection(Headers(scope=scope), is_api)
        if code is None:
            return await self.app(
                scope,
                _bounded(receive, MAX_BYTES + MAX_BODY if scope["path"] in _TAKE_RECORDS else MAX_BODY),
                send_with_headers,
            )
        if scope["type"] == "websocket":
            return await send({"type": "websocket.close"})
        return await refusal(Refusal(code))(scope, receive, send_with_headers)

    def _objection(self, headers: Headers, is_api: bool) -> str | None:
        host, origin = headers.get("host", "").lower(), headers.get("origin", "").lower()
        if not self._is_ours(host):
            return "unknown_host"
        if origin and origin not in (f"http://{host}", f"https://{host}", self._public_origin):
            return "other_site"
        if is_api and headers.get("sec-fetch-site") in ("cross-site", "same-site"):
            return "other_site"
        return None

    def _is_ours(self, host: str) -> bool:
        """Another site can point its own name at this server (DNS rebinding), but never a bare address."""
        name = host[1:].partition("]")[0] if host.startswith("[") else host.partition(":")[0]
        if name in self._names:
            return True
        try:
            return ip_address(name).is_loopback or not self.options.is_local
        except ValueError:
            return False


def _bounded(receive: Receive, limit: int) -> Receive:
    size = 0

    async def bounded() -> Message:
        nonlocal size
        message = await receive()
        size += len(message.get("body", b""))
        if size > limit:
            raise HTTPException(413)
        return message

    return bounded
