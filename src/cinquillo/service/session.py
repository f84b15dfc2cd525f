"""One caller, who can make calls and follow changes. The server and the app each wrap it in a transport."""

from collections.abc import Callable, Collection, Mapping
from inspect import isawaitable
from typing import Any, Protocol

from cinquillo.service import Service
from cinquillo.service.calls import Call, Reader, Spend
from cinquillo.service.feeds import Feed
from cinquillo.service.person.profile import Site
from cinquillo.service.sharing.switches import Switches


class Caller(Protocol):
    """What a transport knows about whoever is asking. A handler gets a member by naming it as a parameter."""

    async def device(self) -> str:
        """The person's id, which all their browsers share."""

    def browser(self) -> str: ...

    def address(self) -> str:
        """Where on the network the request comes from."""

    def site(self) -> Site: ...

    def switches(self) -> Switches | None:
        """The sharing controls, for the person at the computer that runs the game."""

    def spend(self) -> Spend: ...

    def read(self) -> Reader: ...

    async def sent(self) -> Collection[str]:
        """The names of the fields that the body held."""

    def is_only_device(self) -> bool:
        """Whether no other device can reach this service, as in the app."""


class Session:
    """Runs calls for one caller. Their `arguments` must already be checked against the handler's types."""

    def __init__(self, service: Service, caller: Caller) -> None:
        self._service, self._caller = service, caller

    async def call(self, call: Call, arguments: Mapping[str, Any]) -> Any:
        return await self._run(call, call.handler, arguments)

    async def follow(self, call: Call, arguments: Mapping[str, Any]) -> Feed:
        """Opens a call's feed, which the caller must close when done."""
        assert call.feed
        feed: Feed = await self._run(call, call.feed, arguments)
        return feed

    async def _run(self, call: Call, function: Callable[..., Any], arguments: Mapping[str, Any]) -> Any:
        given = {name: await _awaited(getattr(self._caller, name)()) for name in call.from_caller}
        return await _awaited(function(*self._service.owner_of(call), **arguments, **given))


async def _awaited(value: Any) -> Any:
    return await value if isawaitable(value) else value
