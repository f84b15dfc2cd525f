"""Routes of a group. To anyone but a member, all but its door answer that it is not there."""

from typing import Annotated, Literal

from fastapi import Body, Path, Query, Response

from cinquillo.protocol.groups import (
    AtDoor,
    DoorState,
    GroupBatch,
    GroupCommand,
    GroupExport,
    GroupImport,
    GroupState,
    NewGroup,
)
from cinquillo.protocol.replies import Id, Imported
from cinquillo.protocol.results import Results, Standings
from cinquillo.protocol.validation import read_or_refusal
from cinquillo.service.group_results import LISTED
from cinquillo.web.limits import ANALYSES, EXPORTS, IMPORTS, STORED, TABLES
from cinquillo.web.route_limits import limited
from cinquillo.web.routes.common import Device, TheDownloads, TheService, new_router

Group = Annotated[str, Path(pattern="^[0-9a-f]{1,64}$")]

router = new_router("/groups")


@router.post("")
@limited(TABLES)
async def found_group(service: TheService, device: Device, wanted: NewGroup) -> GroupState:
    return await service.membership.found(device, wanted)


@router.post("/import")
@limited(TABLES, STORED, takes_record=True)
async def import_group(service: TheService, device: Device, asked: GroupImport) -> Id:
    """The `group` of an export. Its lists follow, in batches."""
    return await service.group_copies.begin(device, asked)


@router.get("/{id}")
async def group(service: TheService, device: Device, id: Group) -> GroupState:
    return await service.membership.state(device, id)


@router.delete("/{id}", status_code=204)
async def delete_group(service: TheService, device: Device, id: Group) -> None:
    """With its results, pads and tournaments."""
    await service.membership.delete(device, id)


@router.delete("/{id}/me", status_code=204)
async def leave_group(service: TheService, device: Device, id: Group) -> None:
    await service.door.leave(device, id)


@router.post("/{id}/commands")
@limited(STORED)
async def group_command(
    service: TheService,
    device: Device,
    id: Group,
    command: Annotated[GroupCommand, Body(discriminator="type")],
) -> GroupState:
    return await service.membership.command(device, id, command)


@router.post("/{id}/door")
async def group_door(service: TheService, device: Device, id: Group, asked: AtDoor) -> DoorState:
    """A POST even to look, so that a key never reaches a log."""
    return await service.door.approach(device, id, asked)


@router.get("/{id}/standings")
@limited(ANALYSES)
async def standings(
    service: TheService,
    device: Device,
    id: Group,
    season: Annotated[int, Query(ge=1900, le=9999)] | Literal["all"] | None = None,
    member: Annotated[str, Query(max_length=8)] | None = None,
) -> Standings:
    """Without `season`, the present one's. Without `member`, your own rivalries."""
    return await service.standings.read(device, id, season, member)


@router.get("/{id}/results")
async def results(
    service: TheService,
    device: Device,
    id: Group,
    skip: Annotated[int, Query(ge=0, lt=2**31)] = 0,
    limit: Annotated[int, Query(ge=1, le=LISTED)] = LISTED,
) -> Results:
    return await service.group_results.latest(device, id, skip, limit)


@router.get("/{id}/export", response_model=GroupExport)
@limited(EXPORTS)
async def export_group(
    service: TheService,
    device: Device,
    downloads: TheDownloads,
    id: Group,
    format: Literal["json", "csv"] = "json",
) -> Response:
    """docs/players/groups.md describes both."""
    if format == "csv":
        return await downloads.send(service.group_copies.spreadsheet(device, id), "text/csv")
    return await downloads.send(service.group_copies.export(device, id), "application/json")


@router.post("/{id}/import")
@limited(IMPORTS, STORED, takes_record=True)
async def import_part(service: TheService, device: Device, id: Group, batch: GroupBatch) -> Imported:
    """Takes the good ones, and lists the rest."""
    return await service.group_copies.add(device, id, batch, read_or_refusal)
