"""Routes of a table. Commands are POSTs; its state comes back by WebSocket or by long poll."""

import asyncio
import unicodedata
from contextlib import suppress
from typing import Annotated

from fastapi import APIRouter, Body, Request, Response, WebSocket

from cinquillo.protocol.errors import Refusal
from cinquillo.table.commands import Command, Message, NewTable, Text
from cinquillo.table.hall import Hall
from cinquillo.web.device import device_of
from cinquillo.web.fast_lane import answer_command
from cinquillo.web.feed import feed, refuse_socket
from cinquillo.web.limits import Allowance, visitor


class ShortCode(Message):
    code: Text


def table_routes(hall: Hall) -> APIRouter:
    router = APIRouter()
    wrong_codes = Allowance(burst=40, seconds=40 * 60)

    @router.post("/tables/{id}/commands")
    async def obey(request: Request, id: str, command: Annotated[Command, Body()]) -> Response:
        """Answers with the new state, once it is stored."""
        return await answer_command(hall, request, id, command)

    @router.post("/tables")
    async def open_table(request: Request, wanted: NewTable) -> Response:
        device = device_of(request)
        return _json((await hall.open_table(device, wanted)).state_for(device))

    @router.get("/tables/{id}")
    async def poll(
        request: Request, id: str, after: int | None = None, looking: bool = True, screen: bool = False
    ) -> Response:
        """With `after`, waits up to a heartbeat for another revision. `screen` hides the hand."""
        device = device_of(request)
        live = await hall.find(id, device)
        with live.watching("" if screen else device, looking=looking) as watcher:
            if after == live.revision and not live.closed:
                with suppress(TimeoutError):
                    await asyncio.wait_for(watcher.nudged.wait(), hall.timing.heartbeat)
            return _json(live.state_for(watcher.device))

    @router.websocket("/tables/{id}/socket")
    async def socket(websocket: WebSocket, id: str, screen: bool = False) -> None:
        await websocket.accept()
        try:
            device = device_of(websocket)
            live = await hall.find(id, device)
        except Refusal as error:
            await refuse_socket(websocket, error)
        else:
            await feed(websocket, live, "" if screen else device)

    @router.post("/codes")
    async def find_code(request: Request, asked: ShortCode) -> dict[str, str]:
        """The table with this short code. Wrong guesses are rate-limited by address."""
        address = visitor(request.client)
        if not wrong_codes.take(address):
            raise Refusal("too_many_guesses")
        digits = "".join(str(unicodedata.decimal(c)) for c in asked.code if c.isdecimal())
        id = await hall.clerk.run(hall.clerk.store.find_code, digits)
        if id is None:
            raise Refusal("no_such_code")
        wrong_codes.give_back(address)
        return {"id": id}

    return router


def _json(text: str) -> Response:
    return Response(text, media_type="application/json")
