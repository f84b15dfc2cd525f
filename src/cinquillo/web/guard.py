"""What every request passes through: refusing other sites, counting it and setting security headers."""

import re
import socket
from collections import Counter
from functools import lru_cache
from ipaddress import ip_address
from urllib.parse import quote, urlsplit

from starlette.datastructures import Headers
from starlette.requests import HTTPConnection
from starlette.responses import RedirectResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from cinquillo.protocol.errors import Refusal
from cinquillo.protocol.sync import check_version
from cinquillo.web.cookie import claimed_browser
from cinquillo.web.errors import refusal
from cinquillo.web.limits import REQUESTS, Limiter, visitor
from cinquillo.web.options import Options
from cinquillo.web.page_files import INLINE_SCRIPT
from cinquillo.web.robots import NO_INDEX

VERSION_HEADER = "cinquillo-version"
FILES_A_CONNECTION = 10
"""Through a proxy that speaks HTTP/2, each page of a class asks for all its files at once."""

_POLICY = (
    b"default-src 'self'; img-src 'self' data:; "
    b"object-src 'none'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
)
_INDEX_POLICY = _POLICY + b"; script-src 'self' " + INLINE_SCRIPT
_APP_POLICY = _POLICY + b"; script-src 'self' 'wasm-unsafe-eval' blob:"
_HEADERS = [(b"x-content-type-options", b"nosniff"), (b"referrer-policy", b"same-origin"), NO_INDEX]


def _policy_for(path: str, options: Options) -> bytes:
    if options.app and not path.startswith("/api/"):
        return _APP_POLICY
    return _INDEX_POLICY if path in ("/", "/index.html") else _POLICY


def _check_version(headers: Headers) -> None:
    """Refuses an app of another version. A socket has no such header, but the app asks by HTTP first."""
    if (sent := headers.get(VERSION_HEADER)) is None:
        return
    if not re.fullmatch("[0-9]{1,9}", sent):
        raise Refusal("malformed", field=repr(VERSION_HEADER))
    check_version(int(sent))


class Guard:
    def __init__(self, app: ASGIApp, options: Options, limiter: Limiter) -> None:
        self.app = app
        self.options = options
        self._is_ours = lru_cache(maxsize=64)(self._names_us)
        self._limiter = limiter
        self._open = Counter[tuple[str, bool]]()
        self._total = 0
        public = urlsplit(options.public_url or "")
        self._public_origin = f"{public.scheme}://{public.netloc}".lower() if public.netloc else None
        self._names = {"localhost", public.hostname or "localhost"}
        if not options.is_local:
            machine = socket.gethostname().lower()
            self._names |= {machine, machine.partition(".")[0] + ".local", options.host.lower()}

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        prefix = self.options.sub_path
        is_bare = scope["path"] == prefix and scope["type"] == "http"
        if prefix and scope["path"].startswith(prefix + "/"):
            scope["path"] = scope["path"].removeprefix(prefix)  # the proxy may or may not have done this
        is_api = scope["path"].startswith("/api/")
        policy = (b"content-security-policy", _policy_for(scope["path"], self.options))
        caching = (b"cache-control", b"no-store" if is_api else b"no-cache")

        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                own = message.get("headers", ())
                message["headers"] = [*own, *_HEADERS, policy]
                if not any(name == b"cache-control" for name, _ in own):
                    message["headers"].append(caching)
            await send(message)

        connection, address = HTTPConnection(scope), visitor(scope.get("client"))
        try:
            if code := self._objection(connection.headers, is_api):
                raise Refusal(code)
            self._check_room(address, is_api)
            if is_api:
                self._limiter.spend(REQUESTS, address, claimed_browser(connection))
                _check_version(connection.headers)
        except Refusal as error:
            if scope["type"] == "websocket":
                return await send({"type": "websocket.close"})
            return await refusal(error)(scope, receive, send_with_headers)
        # Without its final slash, the page's relative addresses would point a level too high.
        app = RedirectResponse(quote(prefix.rpartition("/")[2]) + "/") if is_bare else self.app
        self._open[address, is_api] += 1
        self._total += 1
        try:
            return await app(scope, receive, send if scope["type"] == "websocket" else send_with_headers)
        finally:
            self._total -= 1
            self._open[address, is_api] -= 1
            if not self._open[address, is_api]:
                del self._open[address, is_api]

    def _check_room(self, address: str, is_api: bool) -> None:
        limits = self.options.limits
        if 0 < limits.connections <= self._total:
            raise self._limiter.refusal("server_full", address)
        most = limits.address_connections * (1 if is_api else FILES_A_CONNECTION)
        if 0 < most <= self._open[address, is_api]:
            raise self._limiter.refusal("too_many_connections", address)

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
        """Whether a Host header names this server.

        Another site can point its own name here (DNS rebinding), so a name must be a known one. It cannot
        do that with a bare IP address, nor on Render, which passes on only the service's own names.
        """
        name = host[1:].partition("]")[0] if host.startswith("[") else host.partition(":")[0]
        if name in self._names or self.options.render_url:
            return True
        try:
            return ip_address(name).is_loopback or not self.options.is_local
        except ValueError:
            return False
