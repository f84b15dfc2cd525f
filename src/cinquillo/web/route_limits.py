"""A route that charges its call's budgets and bounds its body, and refuses before that body is read."""

import asyncio
from collections.abc import Callable, Coroutine
from typing import Any

from fastapi import Request, Response
from fastapi.routing import APIRoute
from starlette.exceptions import HTTPException
from starlette.middleware.gzip import GZipMiddleware
from starlette.requests import HTTPConnection
from starlette.types import ASGIApp, Message, Receive

from cinquillo.game.record import MAX_BYTES
from cinquillo.protocol.errors import Refusal
from cinquillo.service import calls
from cinquillo.web.cookie import browser_of, claimed_browser
from cinquillo.web.limits import (
    ANALYSES,
    EXPORTS,
    IMPORTS,
    STORED,
    TABLES,
    WRONG_CODES,
    Budget,
    Limits,
    visitor,
)

_BUDGETS = {each.name: each for each in (TABLES, ANALYSES, IMPORTS, EXPORTS, STORED, WRONG_CODES)}


def spend(connection: HTTPConnection, budget: Budget, uses: int = 1) -> None:
    device = claimed_browser(connection)
    connection.app.state.limiter.spend(budget, visitor(connection.scope.get("client")), device, uses)


def spend_on(connection: HTTPConnection, name: calls.Budget, uses: int) -> None:
    spend(connection, _BUDGETS[name], uses)


class LimitedRoute(APIRoute):
    def __init__(self, call: calls.Call, endpoint: Callable[..., Any], **options: Any) -> None:
        self._call = call
        super().__init__(f"/api/{call.path}", endpoint, methods=[call.method], name=call.name, **options)
        if call.compressed:
            self.app: ASGIApp = GZipMiddleware(self.app)

    def get_route_handler(self) -> Callable[[Request], Coroutine[Any, Any, Response]]:
        handle, call = super().get_route_handler(), self._call
        needs_cookie = not call.welcomes and (call.large or "device" in call.from_caller)

        async def handle_within_limits(request: Request) -> Response:
            limits: Limits = request.app.state.options.limits
            most = limits.body + MAX_BYTES * call.large
            # A body of undeclared length is charged for as the largest that it could be.
            length = request.headers.get("content-length", "").lstrip("0") or "0"
            size = most if "transfer-encoding" in request.headers else int(length)
            if size > most:
                raise Refusal("too_big")
            for name in call.budgets:
                spend_on(request, name, 1 + int(size // _BUDGETS[name].bytes_a_use))
            if needs_cookie:
                browser_of(request)
            return await handle(Request(request.scope, _bounded(request.receive, most, limits.patience)))

        return handle_within_limits


def _bounded(receive: Receive, most: int, seconds: float) -> Receive:
    size, deadline = 0, asyncio.get_running_loop().time() + seconds

    async def bounded() -> Message:
        nonlocal size
        try:
            async with asyncio.timeout_at(deadline):
                message = await receive()
        except TimeoutError:
            raise HTTPException(408) from None
        size += len(message.get("body", b""))
        if size > most or message["type"] == "http.disconnect":
            raise HTTPException(413 if size > most else 400)
        return message

    return bounded
