"""Opening a game at home to the network or the internet, and closing it again, while it runs.

The network and the tunnel each get their own listener, so that no visitor can be mistaken for the person
at the computer.
"""

import asyncio
import socket
from collections.abc import Callable
from contextlib import AbstractContextManager, nullcontext, suppress
from dataclasses import replace

from cinquillo.protocol.errors import Problem, Refusal
from cinquillo.protocol.replies import Sharing
from cinquillo.protocol.requests import ShareWith
from cinquillo.service import Service
from cinquillo.web import addresses, instance, tunnel
from cinquillo.web.entrance import Entrance
from cinquillo.web.limits import Limits
from cinquillo.web.options import LOOPBACK, Options

Tell = Callable[[str | Refusal | None], None]
"""A callback for news of the tunnel: its address when it connects, the cause if it fails, None if stopped."""


class SideEntrance(Entrance):
    def __init__(self, service: Service, options: Options, listeners: list[socket.socket]) -> None:
        super().__init__(service, options)
        self._serving = asyncio.create_task(self.serve(listeners))

    def capture_signals(self) -> AbstractContextManager[None]:  # type: ignore[override]
        return nullcontext()

    async def close(self) -> None:
        # Wait for uvicorn to start, since stopping it sooner would leave its listeners open.
        while not (self.started or self._serving.done()):
            await asyncio.sleep(0.01)
        self.should_exit = self.force_exit = True
        for connection in list(self.server_state.connections):
            connection.transport.abort()
        await self._serving


class Sharer:
    def __init__(self, service: Service, options: Options, port: int, tell: Tell) -> None:
        self._service, self._options, self._port, self._tell = service, options, port, tell
        self._on_network = replace(options, host="0.0.0.0")
        self._queue = asyncio.Lock()
        self._phones: SideEntrance | None = None
        self._hosts: list[str] = []
        self._tunnelling: asyncio.Task[None] | None = None
        self._url: str | None = None
        self._is_connected = False
        self._problem: Problem | None = None

    def state(self) -> Sharing:
        always = not self._options.is_local
        at_home = addresses.invite_url(self._on_network, self._port) if always or self._phones else None
        return Sharing(
            phones="always" if always else "on" if self._phones else "off",
            internet="on" if self._is_connected else "starting" if self._is_tunnelling else "off",
            invite_url=self._url or at_home,
            problem=self._problem,
        )

    async def change(self, wanted: ShareWith) -> Sharing:
        async with self._queue:
            if wanted.phones is not None and self._options.is_local:
                await self._let_phones_join(wanted.phones)
            if wanted.internet and not self._is_tunnelling:
                tunnel.find_program()
                self._problem, self._tunnelling = None, asyncio.create_task(self._share())
            elif wanted.internet is False and self._tunnelling and self._is_tunnelling:
                self._tunnelling.cancel()
                await asyncio.wait([self._tunnelling])
                self._tell(None)
        return self.state()

    async def keep_up(self) -> None:
        """Listens again if the computer's address has changed, as when a laptop wakes on another network."""
        with suppress(Refusal):
            async with self._queue:
                if self._phones:
                    await self._let_phones_join(True)

    @property
    def _is_tunnelling(self) -> bool:
        return bool(self._tunnelling and not self._tunnelling.done())

    async def _let_phones_join(self, wanted: bool) -> None:
        hosts = addresses.home_network_addresses() if wanted else []
        if wanted and not hosts:
            raise Refusal("no_network")
        if self._phones and hosts != self._hosts:
            await self._phones.close()
            self._phones = None
        if hosts and not self._phones:
            # Loopback already has this port, so each address needs its own listener. Only the first, which is
            # the most likely to be the home network, has to succeed.
            listeners = [instance.listen(hosts[0], self._port)]
            for host in hosts[1:]:
                with suppress(Refusal):
                    listeners.append(instance.listen(host, self._port))
            self._phones, self._hosts = SideEntrance(self._service, self._on_network, listeners), hosts

    async def _share(self) -> None:
        try:
            with instance.listen(LOOPBACK, 0) as listener:
                async with tunnel.tunnel_to(f"http://{LOOPBACK}:{listener.getsockname()[1]}") as opened:
                    await self._serve(opened, listener)
        except Refusal as error:
            self._problem = Problem.of(error)
            self._tell(error)

    async def _serve(self, opened: tunnel.Tunnel, listener: socket.socket) -> None:
        url = await opened.address()
        # Cloudflare puts each visitor's address last in X-Forwarded-For.
        options = replace(self._options, host=LOOPBACK, public_url=url, proxies=(LOOPBACK,), limits=Limits())
        entrance, self._url = SideEntrance(self._service, options, [listener]), url
        try:
            while True:
                self._is_connected = True
                self._tell(url)
                await opened.dropped()
                self._is_connected = False
                self._tell(Refusal("tunnel_dropped"))
                await opened.connected()
        finally:
            self._url, self._is_connected = None, False
            await entrance.close()
