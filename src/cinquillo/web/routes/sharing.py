"""Who can reach a game at home. These routes are for the person at that computer alone."""

from ipaddress import ip_address
from typing import Protocol

from fastapi import Request

from cinquillo.protocol.errors import Refusal
from cinquillo.protocol.replies import Sharing
from cinquillo.protocol.requests import ShareWith
from cinquillo.web.options import LOOPBACK
from cinquillo.web.routes.common import new_router

_FORWARDING = ("forwarded", "x-forwarded-for", "x-forwarded-host", "x-real-ip", "via")

router = new_router("/sharing")


class Switches(Protocol):
    def state(self) -> Sharing: ...

    async def change(self, wanted: ShareWith) -> Sharing: ...


def switches_for(request: Request) -> Switches | None:
    """The sharing controls, if the request comes from the person at this computer.

    A user's own proxy also connects from loopback, but it uses another host name or adds a forwarding header.
    """
    switches: Switches | None = request.app.state.sharing
    at_the_computer = (
        switches
        and request.client
        and ip_address(request.client.host).is_loopback
        and request.url.hostname in ("localhost", LOOPBACK)
        and not any(header in request.headers for header in _FORWARDING)
    )
    return switches if at_the_computer else None


def _switches(request: Request) -> Switches:
    if switches := switches_for(request):
        return switches
    raise Refusal("computer_only")


@router.get("")
async def sharing(request: Request) -> Sharing:
    return _switches(request).state()


@router.patch("")
async def share(request: Request, wanted: ShareWith) -> Sharing:
    """Ask again while `internet` is `starting`: the tunnel is connecting, or reconnecting after a drop."""
    return await _switches(request).change(wanted)
