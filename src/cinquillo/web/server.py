"""Running the server until it is told to stop."""

import asyncio
import itertools
import signal
import socket
import sys
from collections.abc import Callable
from contextlib import closing, nullcontext, suppress
from functools import partial
from pathlib import Path

import uvicorn

from cinquillo.analysis.worker_analyst import WorkerAnalyst
from cinquillo.protocol.errors import StoreError
from cinquillo.service import Service
from cinquillo.service.clocks import SystemClock
from cinquillo.store import SqlStore
from cinquillo.store.database import Location
from cinquillo.web import addresses, collector, instance
from cinquillo.web.app import create_app
from cinquillo.web.connections import Connections, HttpProtocol
from cinquillo.web.limits import Limiter
from cinquillo.web.options import Options

TIDY_SECONDS = 30
TIDYINGS_A_DELETION = 120


class Server(uvicorn.Server):
    def __init__(self, store: SqlStore, options: Options) -> None:
        self.analyst = WorkerAnalyst(options.own_bot)
        self.service = Service(store, self.analyst, SystemClock(), options.timing)
        self._keep_days, self._connections = options.limits.keep_days, Connections(options)
        self._limiter = Limiter(options.limits)
        config = uvicorn.Config(
            create_app(self.service, options, self._limiter),
            http=partial(HttpProtocol, watch=self._connections),  # type: ignore[arg-type]
            lifespan="off",
            log_level="warning",
            access_log=False,  # a table's address is its invitation
            server_header=False,
            proxy_headers=bool(options.proxies),
            forwarded_allow_ips=list(options.proxies),
            ws="websockets-sansio",
            ws_max_size=options.limits.message,
            ws_per_message_deflate=False,  # it costs far more memory a connection than it saves
            ws_ping_interval=None,  # pages cannot see these pings, so the socket sends its own
            timeout_keep_alive=30,
            timeout_graceful_shutdown=5,
        )
        super().__init__(config)

    async def startup(self, sockets: list[socket.socket] | None = None) -> None:
        await super().startup(sockets)
        self._tidying = asyncio.create_task(self._keep_tidy())

    async def on_tick(self, counter: int) -> bool:
        self._connections.sweep(self.server_state)
        collector.scale_to(len(self.server_state.connections))
        return await super().on_tick(counter)

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        self._tidying.cancel()
        self.service.tables.close()  # or each long poll would be waited out
        await super().shutdown(sockets)
        self.analyst.close()

    async def _keep_tidy(self) -> None:
        for tidying in itertools.count():
            await asyncio.sleep(TIDY_SECONDS)
            self._limiter.sweep()
            await self.service.tables.tidy()
            if self._keep_days and tidying % TIDYINGS_A_DELETION == 0:
                with suppress(StoreError):  # it will be tried again
                    await self.service.tables.delete_abandoned(self._keep_days)


def serve(
    location: Location, port: int | None, options: Options, on_ready: Callable[[instance.Address], None]
) -> None:
    """Raises `AlreadyRunning`, or a `Refusal` that says why it cannot start."""
    folder = location if isinstance(location, Path) else None  # PostgreSQL has a lock of its own
    with (
        instance.sole_server(folder) if folder else nullcontext(),
        closing(SqlStore(location)) as store,
        instance.listen(options.host, port) as listener,
    ):
        port = listener.getsockname()[1]
        address = instance.Address(addresses.own_url(options, port), addresses.invite_url(options, port))
        server = Server(store, options)
        if folder:
            instance.publish(folder, address)
        _allow_open_files(2 * options.limits.connections or 2**20)
        # Uvicorn raises the signal again once it has drained; either kind should then end here, cleanly.
        signal.signal(signal.SIGTERM, signal.default_int_handler)
        with suppress(KeyboardInterrupt):
            on_ready(address)
            server.run([listener])


def _allow_open_files(wanted: int) -> None:
    """As many as the system grants. macOS says that it has no limit, and then refuses a high one."""
    if sys.platform == "win32":
        return
    import resource

    now, most = resource.getrlimit(resource.RLIMIT_NOFILE)
    wanted = (wanted + 1000) if most == resource.RLIM_INFINITY else most
    while 0 <= now < wanted:
        with suppress(ValueError, OSError):
            resource.setrlimit(resource.RLIMIT_NOFILE, (wanted, most))
            return
        wanted //= 2
