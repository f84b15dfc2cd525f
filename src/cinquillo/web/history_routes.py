"""A device's own past matches."""

import asyncio
from typing import Annotated, Any

from fastapi import APIRouter, Path, Request, Response

from cinquillo import read_record
from cinquillo.coach.replay import finished_rounds, positions
from cinquillo.game.deal import check_seat
from cinquillo.protocol.errors import Refusal
from cinquillo.table.hall import Hall
from cinquillo.table.history import PastMatch
from cinquillo.web.coach_routes import judge
from cinquillo.web.device import device_of

FORMAT = 1
ROUNDS_JUDGED = 12

Id = Annotated[str, Path(pattern="^[0-9a-f]{16}$")]


def history_routes(hall: Hall) -> APIRouter:
    router = APIRouter(prefix="/history")
    run, past = hall.clerk.run, hall.clerk.store.past

    @router.get("")
    async def overview(request: Request) -> dict[str, Any]:
        """The latest matches, and wins by game and level."""
        return await run(past.overview, device_of(request))

    @router.get("/export")
    async def export(request: Request) -> Response:
        entries = ",\n".join(await run(past.entries, device_of(request)))
        return Response(
            f'{{"cinquillo_history": {FORMAT}, "matches": [\n{entries}\n]}}\n', media_type="application/json"
        )

    @router.post("")
    async def import_match(request: Request, entry: PastMatch) -> dict[str, bool]:
        """One match of an export."""
        device, match = device_of(request), await asyncio.to_thread(read_record, entry.record)
        check_seat(match.rules, entry.seat)
        if not match.is_over:
            raise Refusal("match_in_play")
        return {"added": await run(past.add, await asyncio.to_thread(entry.row, device, match))}

    @router.delete("", status_code=204)
    async def delete_all(request: Request) -> None:
        hall.forget(await run(past.delete, device_of(request)))

    @router.get("/{id}")
    async def one_match(request: Request, id: Id) -> PastMatch:
        return PastMatch.model_validate_json((await run(past.entries, device_of(request), id))[0])

    @router.delete("/{id}", status_code=204)
    async def delete_one(request: Request, id: Id) -> None:
        await run(past.delete, device_of(request), id)

    @router.post("/{id}/accuracy")
    async def accuracy(request: Request, id: Id) -> dict[str, int]:
        """Reviews the match's last rounds, and keeps the count of choices and mistakes."""
        entry = await one_match(request, id)
        match = await asyncio.to_thread(read_record, entry.record)
        played = [
            n for n, round in enumerate(finished_rounds(match), 1) if entry.seat not in round.deal.eliminated
        ]
        verdicts = []
        for number in played[-ROUNDS_JUDGED:]:
            review = await judge(hall, positions(match, number), entry.seat, entry.level)
            verdicts += [choice["verdict"] for choice in review["choices"]]
        counts = {"choices": len(verdicts), "mistakes": verdicts.count("mistake")}
        await run(past.set_accuracy, device_of(request), id, counts)
        return counts

    return router
