"""Running the server until it is told to stop."""

import gc
import signal
import socket
import sys
from collections.abc import Callable
from contextlib import closing, nullcontext, suppress
from pathlib import Path

import uvicorn

from cinquillo.store import Store
from cinquillo.store.database import Location
from cinquillo.table.hall import Hall
from cinquillo.web import addresses, instance
from cinquillo.web.app import create_app
from cinquillo.web.options import Options

OBJECTS_A_CONNECTION = 60


class Server(uvicorn.Server):
    def __init__(self, hall: Hall, options: Options) -> None:
        self.hall = hall
        config = uvicorn.Config(
            create_app(hall, options),
            log_level="warning",
            access_log=False,  # a table's address is its invitation
            server_header=False,
            proxy_headers=bool(options.proxies),
            forwarded_allow_ips=list(options.proxies),
            ws="websockets-sansio",
            ws_max_size=options.limits.message,
            ws_per_message_deflate=False,  # it costs far more memory a connection than it saves
            ws_ping_interval=None,  # pages cannot see these pings, so the feed sends its own
            timeout_keep_alive=30,
            timeout_graceful_shutdown=5,
        )
        super().__init__(config)

    async def on_tick(self, counter: int) -> bool:
        # Play leaves no cycles, yet a collection stops every table for as long as it takes to scan them.
        # So collect only once garbage or growth is in proportion to what is connected.
        gc.set_threshold(max(700, OBJECTS_A_CONNECTION * len(self.server_state.connections)), 2, 2)
        return await super().on_tick(counter)

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        self.hall.send_everyone_home()  # or each long poll would be waited out
        await super().shutdown(sockets)


def serve(
    location: Location, port: int | None, options: Options, on_ready: Callable[[instance.Address], None]
) -> None:
    """Raises `AlreadyRunning`, or a `Refusal` that says why it cannot start."""
    folder = location if isinstance(location, Path) else None  # PostgreSQL has a lock of its own
    with (
        instance.sole_server(folder) if folder else nullcontext(),
        closing(Store(location)) as store,
        instance.listen(options.host, port) as listener,
    ):
        port = listener.getsockname()[1]
        address = instance.Address(addresses.own_url(options, port), addresses.invite_url(options, port))
        server = Server(Hall(store, options.timing, options.limits.keep_days, options.own_bot), options)
        if folder:
            instance.publish(folder, address)
        _make_room()
        # Uvicorn raises the signal again once it has drained; either kind should then end here, cleanly.
        signal.signal(signal.SIGTERM, signal.default_int_handler)
        with suppress(KeyboardInterrupt):
            on_ready(address)
            server.run([listener])


def _make_room() -> None:
    """For thousands of connections."""
    gc.freeze()
    gc.enable()
    # The store's thread needs the GIL a dozen times a write, and would wait 5 ms for it each time.
    sys.setswitchinterval(0.0005)
    if sys.platform != "win32":
        import resource

        _, most = resource.getrlimit(resource.RLIMIT_NOFILE)
        with suppress(ValueError, OSError):
            resource.setrlimit(resource.RLIMIT_NOFILE, (most, most))
