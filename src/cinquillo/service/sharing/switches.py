"""Who can reach a game at home. These calls are for the person at that computer alone."""

from typing import Protocol

from cinquillo.protocol.errors import Refusal
from cinquillo.protocol.replies import Sharing
from cinquillo.protocol.requests import ShareWith
from cinquillo.service.calls import call


class Switches(Protocol):
    def state(self) -> Sharing: ...

    async def change(self, wanted: ShareWith) -> Sharing: ...


@call("sharing", "GET sharing", repeat="by_caller", on_device=False)
def sharing(switches: Switches | None) -> Sharing:
    return _required(switches).state()


@call("share", "PATCH sharing", repeat="by_caller", on_device=False)
async def share(switches: Switches | None, wanted: ShareWith) -> Sharing:
    """Turns sharing with the home network or the internet on or off.

    While `internet` is `starting`, the tunnel is connecting or reconnecting: read the state again until it
    changes.
    """
    return await _required(switches).change(wanted)


def _required(switches: Switches | None) -> Switches:
    if not switches:
        raise Refusal("computer_only")
    return switches
