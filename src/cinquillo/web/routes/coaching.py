"""Routes of the coach. In a record, `round` 0 is the last finished one that the `seat` played."""

from typing import Annotated, Any

from fastapi import Query, Request
from fastapi.responses import PlainTextResponse

from cinquillo.coach.findings import Review
from cinquillo.protocol.fields import Level, Pace
from cinquillo.protocol.replies import Hint, Id, Replay, TableClues
from cinquillo.web.limits import ANALYSES, TABLES
from cinquillo.web.route_limits import limited
from cinquillo.web.routes.common import Device, TheService, new_router

Number = Annotated[int, Query(ge=0, le=10_000)]
RECORD: dict[str, Any] = {
    "requestBody": {"required": True, "content": {"text/plain": {"schema": {"type": "string"}}}}
}

router = new_router()


@router.get("/tables/{id}/hint")
@limited(ANALYSES)
async def hint(service: TheService, device: Device, id: str) -> Hint:
    return await service.coaching.hint(id, device)


@router.get("/tables/{id}/clues")
@limited(ANALYSES)
async def clues(service: TheService, device: Device, id: str) -> TableClues:
    return await service.coaching.clues(id, device)


@router.get("/tables/{id}/record", response_class=PlainTextResponse)
@limited(ANALYSES)
async def record(service: TheService, device: Device, id: str) -> str:
    """The finished rounds of the table's match."""
    return await service.coaching.record(id, device)


@router.post("/replays", openapi_extra=RECORD)
@limited(ANALYSES, takes_record=True)
async def replay(
    request: Request, service: TheService, _: Device, round: Number = 0, seat: Number | None = None
) -> Replay:
    """Each position of a record's round, with every hand."""
    return await service.coaching.replay(await request.body(), round, seat)


@router.post("/reviews", openapi_extra=RECORD)
@limited(ANALYSES, takes_record=True)
async def review(
    request: Request,
    service: TheService,
    device: Device,
    round: Number = 0,
    seat: Number = 0,
    level: Level | None = None,
    mine: bool = False,
) -> Review:
    """One seat's choices in a record's round. `level` is its rivals', if they were all bots.

    If the seat was `mine`, its clear mistakes come back as puzzles.
    """
    return await service.coaching.review(await request.body(), round, seat, level, device if mine else None)


@router.post("/retries", openapi_extra=RECORD)
@limited(TABLES, ANALYSES, takes_record=True)
async def retry(
    request: Request,
    service: TheService,
    device: Device,
    round: Number = 0,
    seat: Number = 0,
    ply: Number = 0,
    level: Level = "normal",
    pace: Pace = "normal",
) -> Id:
    """Opens a table at a record's round, `ply` moves in."""
    return await service.coaching.retry(device, await request.body(), round, seat, ply, level, pace)
