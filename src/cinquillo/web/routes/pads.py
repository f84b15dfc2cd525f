"""Routes of the score pads. Each is safe to send again."""

from cinquillo.protocol.pads import NewPad, PadChange, PadId, PadList, PadState
from cinquillo.web.limits import STORED, TABLES
from cinquillo.web.route_limits import limited
from cinquillo.web.routes.common import Device, TheService, new_router

router = new_router("/pads")


@router.get("")
async def pads(service: TheService, device: Device) -> PadList:
    """Those that this device started."""
    return await service.pads.of_device(device)


@router.post("")
@limited(TABLES)
async def open_pad(service: TheService, device: Device, wanted: NewPad) -> PadState:
    return await service.pads.open(device, wanted)


@router.get("/{id}")
async def pad(service: TheService, device: Device, id: PadId) -> PadState:
    return await service.pads.state(device, id)


@router.post("/{id}/changes")
@limited(STORED)
async def change_pad(service: TheService, device: Device, id: PadId, asked: PadChange) -> PadState:
    return await service.pads.change(device, id, asked)


@router.post("/{id}/rematch")
@limited(TABLES)
async def rematch_pad(service: TheService, device: Device, id: PadId) -> PadState:
    """A new pad with the same people and rules. Everyone who asks gets the same one."""
    return await service.pads.rematch(device, id)


@router.delete("/{id}", status_code=204)
async def delete_pad(service: TheService, device: Device, id: PadId) -> None:
    """A result that it has written stays in its group."""
    await service.pads.delete(device, id)
