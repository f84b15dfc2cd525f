"""One way in to the service: a uvicorn server with its own listeners, options and limits."""

from functools import partial

import uvicorn

from cinquillo.service import Service
from cinquillo.service.sharing.switches import Switches
from cinquillo.web.app import create_app
from cinquillo.web.connections import Connections, HttpProtocol
from cinquillo.web.limits import Limiter
from cinquillo.web.options import Options
from cinquillo.web.proxies import Proxies


class Entrance(uvicorn.Server):
    def __init__(self, service: Service, options: Options, sharing: Switches | None = None) -> None:
        self._connections = Connections(options)
        config = uvicorn.Config(
            Proxies(create_app(service, options, Limiter(options.limits), sharing), options),
            http=partial(HttpProtocol, watch=self._connections),  # type: ignore[arg-type]
            lifespan="off",
            log_level="warning",
            access_log=False,  # Addresses are not logged, since a table's address lets anyone in.
            server_header=False,
            proxy_headers=False,  # `Proxies` reads them, once it has seen who really connected.
            ws="websockets-sansio",
            ws_max_size=options.limits.message,
            ws_per_message_deflate=False,  # Compression costs far more memory a connection than it saves.
            ws_ping_interval=None,  # pages cannot see these pings, so the socket sends its own
            timeout_keep_alive=30,
            timeout_graceful_shutdown=5,
        )
        super().__init__(config)

    async def on_tick(self, counter: int) -> bool:
        self._connections.sweep(self.server_state)
        return await super().on_tick(counter)
