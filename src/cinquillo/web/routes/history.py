"""Routes of a device's own past matches."""

from typing import Annotated

from fastapi import Path, Query, Response

from cinquillo.protocol.replies import Accuracy, Added, Export, Imported, MySkill, Overview
from cinquillo.protocol.requests import Achieved, Import, PastMatch, ProgressImport
from cinquillo.protocol.validation import read_or_refusal
from cinquillo.service.history import LISTED
from cinquillo.web.limits import ANALYSES, IMPORTS, STORED
from cinquillo.web.route_limits import limited
from cinquillo.web.routes.common import Device, TheDownloads, TheService, new_router

Id = Annotated[str, Path(pattern="^[0-9a-f]{16}$")]

router = new_router("/history")


@router.get("")
async def overview(
    service: TheService,
    device: Device,
    skip: Annotated[int, Query(ge=0, lt=2**31)] = 0,
    limit: Annotated[int, Query(ge=1, le=LISTED)] = LISTED,
) -> Overview:
    """Matches from the latest back, and wins by game and level."""
    return await service.history.overview(device, skip, limit)


@router.get("/skill")
@limited(ANALYSES)
async def skill(service: TheService, device: Device) -> MySkill:
    """From the matches whose accuracy has been asked for."""
    return await service.studies.skill(device)


@router.get("/export", response_model=Export)
@limited(ANALYSES)
async def export(service: TheService, device: Device, downloads: TheDownloads) -> Response:
    return await downloads.send(service.history.export(device), "application/json")


@router.post("")
@limited(IMPORTS, STORED, takes_record=True)
async def import_one(service: TheService, device: Device, entry: PastMatch) -> Added:
    return await service.history.add(device, entry)


@router.post("/import")
@limited(IMPORTS, STORED, takes_record=True)
async def import_some(service: TheService, device: Device, some: Import) -> Imported:
    """Takes the good matches, and lists the rest."""
    return await service.history.add_all(device, [read_or_refusal(PastMatch, each) for each in some.matches])


@router.post("/progress")
@limited(IMPORTS, STORED, takes_record=True)
async def import_progress(service: TheService, device: Device, some: ProgressImport) -> Imported:
    """Takes the good tries at puzzles and deals of the day, and lists the rest."""
    return await service.progress.add_all(device, [read_or_refusal(Achieved, each) for each in some.progress])


@router.delete("", status_code=204)
async def delete_all(service: TheService, device: Device) -> None:
    await service.history.delete(device)


@router.get("/{id}", response_model_exclude_defaults=True)
async def one_match(service: TheService, device: Device, id: Id) -> PastMatch:
    return await service.history.one(device, id)


@router.delete("/{id}", status_code=204)
async def delete_one(service: TheService, device: Device, id: Id) -> None:
    await service.history.delete(device, id)


@router.post("/{id}/accuracy")
@limited(ANALYSES)
async def accuracy(service: TheService, device: Device, id: Id) -> Accuracy:
    """Reviews the match's last rounds, and keeps what it finds for the skill score."""
    return await service.studies.study(device, id)
