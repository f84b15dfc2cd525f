"""Routes of the deal of the day. It is opened like any other table."""

from cinquillo.protocol.daily import Calendar, Comparison
from cinquillo.protocol.fields import Day
from cinquillo.web.limits import ANALYSES
from cinquillo.web.route_limits import limited
from cinquillo.web.routes.common import Device, TheService, new_router

router = new_router("/daily")


@router.get("")
async def calendar(service: TheService, device: Device) -> Calendar:
    """This device's first tries and streak."""
    return await service.daily.calendar(device)


@router.get("/{day}/expert")
@limited(ANALYSES)
async def compare(service: TheService, device: Device, day: Day) -> Comparison:
    """The first try at that day's deal, beside the expert's against the same rivals."""
    return await service.daily.compare(device, day)
