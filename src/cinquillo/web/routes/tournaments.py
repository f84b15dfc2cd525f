"""Routes of a tournament. Its screens ask for its state every few seconds."""

from typing import Annotated

from fastapi import Body, Query

from cinquillo.protocol.tournaments import (
    NewTournament,
    TournamentCommand,
    TournamentOffer,
    TournamentState,
)
from cinquillo.web.limits import STORED, TABLES
from cinquillo.web.route_limits import limited
from cinquillo.web.routes.common import Device, TheService, new_router

router = new_router("/tournaments")


@router.get("/offer")
async def offer(
    service: TheService, device: Device, group: Annotated[str, Query(pattern="^[0-9a-f]{1,64}$")]
) -> TournamentOffer:
    """What a member of this group can choose from."""
    return await service.tournaments.offer(device, group)


@router.post("")
@limited(TABLES)
async def create_tournament(service: TheService, device: Device, wanted: NewTournament) -> TournamentState:
    return await service.tournaments.create(device, wanted)


@router.get("/{id}")
async def tournament(service: TheService, device: Device, id: str) -> TournamentState:
    return await service.tournaments.state(device, id)


@router.post("/{id}/commands")
@limited(STORED)
async def tournament_command(
    service: TheService,
    device: Device,
    id: str,
    command: Annotated[TournamentCommand, Body(discriminator="type")],
) -> TournamentState:
    """One that comes twice is carried out once."""
    return await service.tournaments.command(device, id, command)


@router.delete("/{id}", status_code=204)
async def delete_tournament(service: TheService, device: Device, id: str) -> None:
    """Its matches stay among the group's results."""
    await service.tournaments.delete(device, id)
