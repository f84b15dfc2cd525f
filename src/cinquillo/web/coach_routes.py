"""Hints, clues, records, reviews and retries."""

import asyncio
from typing import Annotated, Any

from fastapi import APIRouter, Query, Request
from fastapi.responses import PlainTextResponse

from cinquillo import Match, View, read_record, write_record
from cinquillo.coach.replay import finished_rounds, positions
from cinquillo.game.deal import check_seat
from cinquillo.protocol.errors import Refusal
from cinquillo.table import play, practice
from cinquillo.table.commands import Level, NewTable, Pace
from cinquillo.table.hall import Hall
from cinquillo.table.settings import Settings
from cinquillo.table.snapshot import match_json, rules_json, shown_seat
from cinquillo.web.device import device_of

Number = Annotated[int, Query(ge=0, le=10_000)]
RECORD_BODY: dict[str, Any] = {
    "requestBody": {"required": True, "content": {"text/plain": {"schema": {"type": "string"}}}}
}


def coach_routes(hall: Hall) -> APIRouter:
    router = APIRouter()

    async def my_view(request: Request, id: str) -> tuple[View, str | None, int]:
        device = device_of(request)
        table = (await hall.find(id, device)).table
        if (seat := shown_seat(table, device)) is None:
            raise Refusal("not_your_turn" if table.held_by(device) else "not_seated")
        if not table.hints:
            raise Refusal("no_hints")
        return play.current_match(table).view(seat), table.rivals, table.step

    @router.get("/tables/{id}/hint")
    async def hint(request: Request, id: str) -> dict[str, Any]:
        view, rivals, step = await my_view(request, id)
        if not view.legal_moves:
            raise Refusal("not_your_turn")
        return {"step": step, **await hall.thinker.ask("hint", view, rivals)}

    @router.get("/tables/{id}/clues")
    async def clues(request: Request, id: str) -> dict[str, Any]:
        view, rivals, step = await my_view(request, id)
        return {"step": step, **await hall.thinker.ask("clues", view, rivals)}

    @router.get("/tables/{id}/record", response_class=PlainTextResponse)
    async def record(request: Request, id: str) -> str:
        """The finished rounds of the table's match."""
        match = play.current_match((await hall.find(id, device_of(request))).table)
        return await asyncio.to_thread(write_record, match, finished_only=True)

    @router.post("/tables/{id}/challenge")
    async def challenge(request: Request, id: str) -> dict[str, str]:
        """Keeps the round that has just ended for others to try."""
        device = device_of(request)
        key, text = practice.new_challenge((await hall.find(id, device)).table, device)
        await hall.clerk.run(hall.clerk.store.past.add_challenge, key, text)
        return {"id": key}

    @router.post("/replays", openapi_extra=RECORD_BODY)
    async def replay(request: Request, round: Number = 0) -> dict[str, Any]:
        """Each position of a record's round, with every hand. Round 0 is the last finished one."""
        match, found = await _round_of(request, round)
        return {
            "rules": rules_json(match.rules),
            "rounds": len(finished_rounds(match)),
            "frames": [
                {**match_json(position, 0), "result": None, "hands": position.round.hands}
                for position in found
            ],
        }

    @router.post("/reviews", openapi_extra=RECORD_BODY)
    async def review(
        request: Request, round: Number = 0, seat: Number = 0, level: Level | None = None
    ) -> dict[str, Any]:
        """One seat's choices in a record's round. `level` is its rivals', if they were all bots."""
        _, found = await _round_of(request, round)
        return await judge(hall, found, seat, level)

    @router.post("/retries", openapi_extra=RECORD_BODY)
    async def retry(
        request: Request,
        round: Number = 0,
        seat: Number = 0,
        ply: Number = 0,
        level: Level = "normal",
        pace: Pace = "normal",
    ) -> dict[str, str]:
        """Opens a table at a record's round, `ply` moves in."""
        device, (_, found) = device_of(request), await _round_of(request, round)
        _check_playing(found[0], seat)
        if ply >= len(found) - 1:
            raise Refusal("round_over")
        settings = Settings.or_default(await hall.clerk.run(hall.clerk.store.settings, device))
        wanted = NewTable(name=settings.name, avatar=settings.avatar, level=level, pace=pace)
        moves = [move for _, move in found[ply].round.history]
        live = await hall.admit_new(
            practice.practice_table("retry", found[0].round, seat, device, wanted, moves)
        )
        return {"id": live.table.id}

    return router


async def judge(hall: Hall, found: list[Match], seat: int, level: str | None) -> dict[str, Any]:
    _check_playing(found[0], seat)
    views = [position.view(seat) for position in found]
    verdicts: dict[str, Any] = await hall.thinker.ask("review", views, seat in found[-1].round.winners, level)
    return verdicts


def _check_playing(match: Match, seat: int) -> None:
    check_seat(match.rules, seat)
    if seat in match.eliminated:
        raise Refusal("seat_was_out")


async def _round_of(request: Request, number: int) -> tuple[Match, list[Match]]:
    device_of(request)
    match = await asyncio.to_thread(read_record, await request.body())
    return match, positions(match, number or len(finished_rounds(match)) or 1)
