"""Commands, answered ahead of FastAPI, whose routing and validation cost more than all the rest of a move.

Anything unusual goes on to the declared route, so errors and the OpenAPI spec have one source.
"""

import json
import re

from pydantic import TypeAdapter
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from cinquillo.game.errors import GameError
from cinquillo.protocol.errors import Refusal
from cinquillo.table.commands import Command
from cinquillo.table.hall import Hall
from cinquillo.web.device import device_of
from cinquillo.web.replies import http_refusal, refusal

_PATH = re.compile("/api/tables/([0-9a-f]{16})/commands")
_COMMANDS = TypeAdapter[Command](Command)


async def answer_command(hall: Hall, request: Request, id: str, command: Command) -> Response:
    device = device_of(request)
    live = await hall.find(id, device)
    key = await live.obey(device, command)
    return Response(
        json.dumps({"key": key}) if key else live.state_for(device), media_type="application/json"
    )


class FastLane:
    def __init__(self, app: ASGIApp, hall: Hall) -> None:
        self.app = app
        self.hall = hall

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        found = scope.get("method") == "POST" and _PATH.fullmatch(scope["path"])
        if not found or (b"content-type", b"application/json") not in scope["headers"]:
            return await self.app(scope, receive, send)
        request = Request(scope, receive)
        try:
            body = await request.body()
            try:
                command = _COMMANDS.validate_json(body)
            except ValueError:

                async def again() -> Message:
                    return {"type": "http.request", "body": body}

                return await self.app(scope, again, send)
            response = await answer_command(self.hall, request, found[1], command)
        except (Refusal, GameError) as error:
            response = refusal(error)
        except HTTPException as error:
            response = http_refusal(error)
        return await response(scope, receive, send)
