"""Running the server until it is told to stop."""

import asyncio
import itertools
import logging
import signal
import socket
import sys
from collections.abc import Callable
from contextlib import ExitStack, closing, nullcontext, suppress
from pathlib import Path
from random import Random
from typing import NamedTuple

from cinquillo.analysis.worker_analyst import WorkerAnalyst
from cinquillo.protocol.errors import Refusal, StoreError
from cinquillo.protocol.requests import ShareWith
from cinquillo.service import Service
from cinquillo.service.cluster.servers import SeveralServers
from cinquillo.service.ports.clocks import SystemClock
from cinquillo.service.ports.pusher import Pusher
from cinquillo.store import SharedStore, SqlStore
from cinquillo.store.daily_backups import DailyBackups
from cinquillo.store.database import Location
from cinquillo.store.restoring import restorable, restore_once
from cinquillo.web import addresses, collector, instance
from cinquillo.web.entrance import Entrance
from cinquillo.web.metrics import Gauges, metrics
from cinquillo.web.options import Options
from cinquillo.web.sharing import Sharer, Tell
from cinquillo.web.web_push import WebPush

log = logging.getLogger(__name__)

TIDY_SECONDS = 30
TIDYINGS_A_DELETION = 120


class Home(NamedTuple):
    """The settings for a server run at home, with a person at its computer."""

    tell: Tell
    share: bool = False
    """Whether to start sharing the game as soon as the server is up."""


class Server(Entrance):
    """The main entrance, which also owns the service. With `home`, the person at it can open others."""

    def __init__(
        self,
        store: SqlStore,
        options: Options,
        home: Home | None = None,
        port: int = 0,
        random: Random | None = None,
        pusher: Pusher | None = None,
    ) -> None:
        """The last two are for tests. `random` replaces the operating system's as the source of deals, ids
        and keys, and `pusher` posts notifications to a stand-in."""
        self.analyst = WorkerAnalyst(options.own_bot)
        clock = SystemClock()
        self._cluster = SeveralServers(store, clock) if isinstance(store, SharedStore) else None
        self.service = Service(
            store, self.analyst, clock, options.timing, random, self._cluster, pusher=pusher or WebPush()
        )
        self._keep_days, self._home = options.limits.keep_days, home
        self._sharer = Sharer(self.service, options, port, home.tell) if home else None
        super().__init__(self.service, options, self._sharer)

    def gauges(self) -> Gauges:
        return {
            "tables": ("Open in this server.", lambda: self.service.loaded_tables.count),
            "connections": ("Open to this server.", lambda: len(self.server_state.connections)),
            "servers": ("Alive on this database.", lambda: self._cluster.count if self._cluster else 1),
        }

    async def startup(self, sockets: list[socket.socket] | None = None) -> None:
        if self._cluster:
            self._cluster.start(self.service)
        if self._sharer and self._home and self._home.share:
            await self._sharer.change(ShareWith(internet=True))
        await self._tidy_people()
        await super().startup(sockets)
        await self.service.delivery.send_waiting()
        self._tidying = asyncio.create_task(self._keep_tidy())

    async def on_tick(self, counter: int) -> bool:
        collector.scale_to(len(self.server_state.connections))
        return await super().on_tick(counter)

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        self._tidying.cancel()
        self.service.loaded_tables.close()  # ends the long polls, so that shutdown need not wait for them
        if self._sharer:
            await self._sharer.change(ShareWith(phones=False, internet=False))
        await super().shutdown(sockets)
        await self.service.outbox.flush()
        if self._cluster:
            self._cluster.stop()
        self.analyst.close()

    async def _tidy_people(self) -> None:
        with suppress(Refusal):  # a later tidying tries again
            await self.service.tidy_people()

    async def _keep_tidy(self) -> None:
        for tidying in itertools.count():
            with suppress(Refusal):  # a later tidying tries again
                await self.service.loaded_tables.resume_unattended()
                await self.service.catch_up.run_if_due()
            await asyncio.sleep(TIDY_SECONDS)
            if self._sharer:
                await self._sharer.keep_up()
            await self.service.loaded_tables.tidy()
            await self._tidy_people()
            await self.service.delivery.send_waiting()
            if self._keep_days != 0 and tidying % TIDYINGS_A_DELETION == 0:
                with suppress(StoreError):  # a later tidying tries again
                    await self.service.loaded_tables.delete_abandoned(self._keep_days)


def open_store(location: Location) -> SqlStore:
    return SqlStore(location) if isinstance(location, Path) else SharedStore(location)


def _open_or_restore(location: Location, restore: str | None) -> SqlStore:
    """Opens the store. A host may have nothing but the server's variables and its log to mend it by."""
    if not isinstance(location, Path):
        if restore:
            raise Refusal("no_backups")
        return open_store(location)
    restore_once(location, restore)
    try:
        return open_store(location)
    except StoreError as error:
        if error.code in ("database_damaged", "database_newer") and (names := restorable(location)):
            log.error("to go back to a backup, set CINQUILLO_RESTORE to one of: %s", ", ".join(names))
        raise


def serve(
    location: Location,
    port: int | None,
    options: Options,
    on_ready: Callable[[instance.Address], None],
    home: Home | None = None,
) -> None:
    """Raises `AlreadyRunning`, or a `Refusal` that says why it cannot start."""
    folder = location if isinstance(location, Path) else None
    with (
        instance.sole_server(folder) if folder else nullcontext(),
        closing(_open_or_restore(location, options.restore)) as store,
        ExitStack() as stack,
        instance.listen(options.host, port) as listener,
    ):
        port = listener.getsockname()[1]
        address = instance.Address(addresses.own_url(options, port), addresses.invite_url(options, port))
        server = Server(store, options, home, port)
        if options.metrics:
            stack.enter_context(metrics(*options.metrics, store, server.gauges()))
        if folder:
            instance.publish(folder, address)
            stack.enter_context(DailyBackups(folder).running())
        _allow_open_files(2 * options.limits.connections or 2**20)
        # Uvicorn raises the signal again once it has drained; either kind should then end here, cleanly.
        signal.signal(signal.SIGTERM, signal.default_int_handler)
        with suppress(KeyboardInterrupt):
            on_ready(address)
            server.analyst.compile_ahead()
            server.run([listener])


def _allow_open_files(wanted: int) -> None:
    """Raises the limit on open files as far as it can. macOS reports no maximum, but refuses a high one."""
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
