"""Routes of a table. Its state comes by WebSocket, or by long poll."""

import asyncio
from contextlib import closing, suppress
from typing import Annotated

from fastapi import Body, Request, WebSocket

from cinquillo.protocol.commands import Command
from cinquillo.protocol.errors import Refusal
from cinquillo.protocol.replies import FoundTournament, Id, Link
from cinquillo.protocol.requests import NewTable, ShortCode
from cinquillo.protocol.state import State
from cinquillo.web.limits import TABLES, WRONG_CODES
from cinquillo.web.route_limits import limited, spend
from cinquillo.web.routes.common import Device, TheService, new_router
from cinquillo.web.table_socket import serve_socket

router = new_router()


@router.post("/tables/{id}/commands")
async def command(
    service: TheService, device: Device, id: str, command: Annotated[Command, Body(discriminator="type")]
) -> State | Link:
    """Answers with the new state, once it is stored."""
    return await service.tables.command(id, device, command)


@router.post("/tables")
@limited(TABLES)
async def open_table(service: TheService, device: Device, wanted: NewTable) -> State:
    return await service.tables.open(device, wanted)


@router.get("/tables/{id}")
async def poll(
    request: Request,
    service: TheService,
    device: Device,
    id: str,
    after: int | None = None,
    looking: bool = True,
    screen: bool = False,
) -> State:
    """With `after`, waits up to a heartbeat for another revision. `screen` hides the hand."""
    with closing(await service.tables.watch(id, device, screen=screen, looking=looking)) as watcher:
        if after == watcher.revision and not watcher.is_over:
            with suppress(TimeoutError):
                await asyncio.wait_for(watcher.nudged.wait(), request.app.state.options.timing.heartbeat)
        return watcher.state()


@router.websocket("/tables/{id}/socket")
async def socket(websocket: WebSocket, service: TheService, id: str, screen: bool = False) -> None:
    await serve_socket(websocket, service, id, screen)


@router.post("/tables/{id}/challenge")
@limited(TABLES)
async def challenge(service: TheService, device: Device, id: str) -> Id:
    """Keeps the round that has just ended for others to try."""
    return await service.tables.challenge(id, device)


@router.post("/codes")
async def find_code(request: Request, service: TheService, asked: ShortCode) -> Id | FoundTournament:
    """A table's or a tournament's. Past the limit of wrong guesses, a right one is refused too."""
    tournament = await service.tournaments.find_code(asked.code)
    id = tournament or await service.tables.find_code(asked.code)
    spend(request, WRONG_CODES, 0 if id else 1)
    if not id:
        raise Refusal("no_such_code")
    return FoundTournament(id) if tournament else Id(id)
