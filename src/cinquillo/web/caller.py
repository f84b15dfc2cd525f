"""What the service is told about whoever made a request."""

from collections.abc import Collection
from functools import partial
from ipaddress import ip_address

from starlette.requests import HTTPConnection, Request

from cinquillo.protocol.validation import read_or_refusal
from cinquillo.service import Service
from cinquillo.service.calls import Reader, Spend
from cinquillo.service.person.profile import Site
from cinquillo.service.session import Session
from cinquillo.service.sharing.switches import Switches
from cinquillo.web.addresses import invite_url
from cinquillo.web.cookie import browser_of
from cinquillo.web.limits import visitor
from cinquillo.web.options import LOOPBACK
from cinquillo.web.passkey_origin import passkey_origin
from cinquillo.web.route_limits import spend_on

_FORWARDING = ("forwarded", "x-forwarded-for", "x-forwarded-host", "x-real-ip", "via")


def session_of(connection: HTTPConnection, browser: str | None = None) -> Session:
    """The session for a request. Pass `browser` if the request is only now being given its cookie."""
    return Session(connection.app.state.service, _WebCaller(connection, browser))


class _WebCaller:
    def __init__(self, connection: HTTPConnection, browser: str | None) -> None:
        self._connection, self._browser, self._state = connection, browser, connection.app.state

    async def device(self) -> str:
        service: Service = self._state.service
        if self.switches():
            await service.computer.note(self.browser())
        return await service.people.device_of(self.browser())

    def browser(self) -> str:
        return self._browser or browser_of(self._connection)

    def address(self) -> str:
        return visitor(self._connection.scope.get("client"))

    def site(self) -> Site:
        host = self._connection.headers.get("host", "")
        options, switches = self._state.options.reached_at(host), self.switches()
        sharing = switches.state() if switches else None
        port = self._connection.scope["server"][1]
        invitation = sharing.invite_url if sharing else invite_url(options, port)
        return Site(options.lang, invitation, sharing, passkey_origin(options, host), options.features)

    def switches(self) -> Switches | None:
        """The sharing switches, if the request comes from the person at this computer.

        A user's own proxy also connects from loopback, but by another host name or with a forwarding header.
        """
        connection, switches = self._connection, self._state.sharing
        at_the_computer = (
            switches
            and connection.client
            and ip_address(connection.client.host).is_loopback
            and connection.url.hostname in ("localhost", LOOPBACK)
            and not any(header in connection.headers for header in _FORWARDING)
        )
        return switches if at_the_computer else None

    def spend(self) -> Spend:
        return partial(spend_on, self._connection)

    def read(self) -> Reader:
        return read_or_refusal

    async def sent(self) -> Collection[str]:
        assert isinstance(self._connection, Request)
        return list(await self._connection.json())

    def is_only_device(self) -> bool:
        return False
