"""Believing what a trusted proxy says of each visitor, and telling the host of one that is not trusted."""

import logging
from functools import lru_cache

from starlette.types import ASGIApp, Receive, Scope, Send
from uvicorn.middleware.proxy_headers import ProxyHeadersMiddleware

from cinquillo.web.options import Options

log = logging.getLogger(__name__)

MOST_REPORTED = 10
"""Any visitor can send a proxy's headers, so only this many addresses are logged in one run."""
_NAMES_A_VISITOR = {b"forwarded", b"x-forwarded-for", b"x-real-ip"}


class Proxies:
    def __init__(self, app: ASGIApp, options: Options) -> None:
        self._options = options
        self._is_trusted = lru_cache(maxsize=64)(options.is_proxy)
        self._app: ASGIApp = app
        if options.proxies:
            self._app = ProxyHeadersMiddleware(app, list(options.proxies))  # type: ignore[arg-type, assignment]
        self._reported: set[str] = set()

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if not self._options.limits.are_at_home and (client := scope.get("client")):
            self._check(client[0], scope)
        await self._app(scope, receive, send)

    def _check(self, peer: str, scope: Scope) -> None:
        if peer in self._reported or len(self._reported) >= MOST_REPORTED:
            return
        if not any(name in _NAMES_A_VISITOR for name, _ in scope["headers"]) or self._is_trusted(peer):
            return
        self._reported.add(peer)
        log.warning(
            "%(peer)s passes on requests as a proxy does, but is not trusted, so everyone behind it shares "
            "one address's limits. If it is your own proxy, set --proxy %(peer)s or CINQUILLO_PROXY=%(peer)s",
            {"peer": peer.removeprefix("::ffff:")},
        )
