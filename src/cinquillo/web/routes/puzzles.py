"""Routes of the puzzles."""

from typing import Annotated

from fastapi import Path

from cinquillo.coach.findings import Theme
from cinquillo.protocol.puzzles import PUZZLE_ID, PuzzleAnswer, PuzzleMove, PuzzleState
from cinquillo.web.limits import ANALYSES
from cinquillo.web.route_limits import limited
from cinquillo.web.routes.common import Device, TheService, new_router

router = new_router("/puzzles")


@router.get("/next")
@limited(ANALYSES)
async def next_puzzle(service: TheService, device: Device, theme: Theme | None = None) -> PuzzleState:
    """The same one until it is tried."""
    return await service.puzzles.next(device, theme)


@router.post("/{id}/tries")
@limited(ANALYSES)
async def try_puzzle(
    service: TheService, device: Device, id: Annotated[str, Path(pattern=PUZZLE_ID)], tried: PuzzleMove
) -> PuzzleAnswer:
    """Only the first try counts, so it is safe to send again."""
    return await service.puzzles.attempt(device, id, tried.move)
