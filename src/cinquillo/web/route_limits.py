"""A route declares what it costs and how large a body it takes, and is refused before that body is read."""

import asyncio
from collections.abc import Callable, Coroutine
from typing import Any, TypeVar

from fastapi import Request, Response
from fastapi.routing import APIRoute
from starlette.exceptions import HTTPException
from starlette.middleware.gzip import GZipMiddleware
from starlette.requests import HTTPConnection
from starlette.types import ASGIApp, Message, Receive

from cinquillo.game.record import MAX_BYTES
from cinquillo.protocol.errors import Refusal
from cinquillo.web.device import COOKIE
from cinquillo.web.limits import Budget, Limits, visitor

F = TypeVar("F")


def limited(*budgets: Budget, takes_record: bool = False, gzipped: bool = False) -> Callable[[F], F]:
    """Only an answer with no secret is `gzipped`, since its size could give one away."""

    def declare(endpoint: F) -> F:
        vars(endpoint).update(budgets=budgets, takes_record=takes_record, gzipped=gzipped)
        return endpoint

    return declare


def spend(connection: HTTPConnection, budget: Budget, uses: int = 1) -> None:
    device = connection.cookies.get(COOKIE, "")[:32]
    connection.app.state.limiter.spend(budget, visitor(connection.scope.get("client")), device, uses)


class LimitedRoute(APIRoute):
    def __init__(self, *arguments: Any, **options: Any) -> None:
        super().__init__(*arguments, **options)
        if vars(self.endpoint).get("gzipped"):
            self.app: ASGIApp = GZipMiddleware(self.app)

    def get_route_handler(self) -> Callable[[Request], Coroutine[Any, Any, Response]]:
        handle, declared = super().get_route_handler(), vars(self.endpoint)

        async def handle_within_limits(request: Request) -> Response:
            limits: Limits = request.app.state.options.limits
            most = limits.body + MAX_BYTES * declared.get("takes_record", False)
            # A body of undeclared length is charged for as the largest that it could be.
            length = request.headers.get("content-length", "").lstrip("0") or "0"
            size = most if "transfer-encoding" in request.headers else int(length)
            if size > most:
                raise Refusal("too_big")
            for budget in declared.get("budgets", ()):
                spend(request, budget, 1 + int(size // budget.bytes_a_use))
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
