"""When the app synchronises, and what the page is told about it."""

import asyncio
import logging
from collections.abc import Callable
from dataclasses import dataclass
from math import inf
from typing import Any

from cinquillo.device.storage import Edit, Key, Storage
from cinquillo.device.syncing import AskServer, Syncer
from cinquillo.protocol.errors import Refusal
from cinquillo.service.ports.clock import Clock, Timer
from cinquillo.service.sync.holdings import Holdings

log = logging.getLogger(__name__)

AT_LAUNCH_SECONDS = 0.25
"""Whatever the player did while the engine was starting goes first."""
SOON_SECONDS = 2
MOVES_SECONDS = 240
"""How long moves wait, which spares the server and the battery. Leaving a table or the page saves them
at once."""
FIRST_RETRY_SECONDS, LAST_RETRY_SECONDS = 10, 300
_WRITTEN_BY_A_MOVE = {"version", "step", "table", "unfinished"}


@dataclass
class SyncStatus:
    busy: bool
    unsaved: bool
    """Whether something here is not on the server yet."""
    caught_up: bool
    """Whether everything but the past matches has arrived."""
    whole: bool
    """Whether the past matches have arrived too."""
    received: int
    """Rises whenever something here is changed by what the server sent."""
    refused: int
    """How many entries the server or this device will not take."""
    problem: str | None
    """The error code that the last run ended with."""


class WatchedStorage:
    """Passes each edit to `on_write` once it is stored."""

    def __init__(self, storage: Storage) -> None:
        self._storage = storage
        self.on_write: Callable[[Edit], None] = lambda _: None

    async def read(self, *prefixes: Key) -> list[list[Any]]:
        return await self._storage.read(*prefixes)

    async def write(self, edit: Edit) -> None:
        await self._storage.write(edit)
        self.on_write(edit)


class SyncSchedule:
    def __init__(
        self,
        holdings: Holdings,
        storage: Storage,
        ask: AskServer,
        clock: Clock,
        post: Callable[[SyncStatus], object],
    ) -> None:
        self._syncer = Syncer(holdings, storage, ask, self._tell)
        self._clock, self._post = clock, post
        self._lock = asyncio.Lock()
        self._timer: Timer | None = None
        self._wait, self._retry = inf, FIRST_RETRY_SECONDS
        self._runs, self._is_busy, self._is_changed = 0, False, False
        self._problem: str | None = None
        self._told: SyncStatus | None = None
        self._plan(AT_LAUNCH_SECONDS)

    def note_write(self, edit: Edit) -> None:
        is_move = bool(edit.put) and {key[0] for key, _ in edit.put} <= _WRITTEN_BY_A_MOVE
        self._plan(MOVES_SECONDS if is_move else SOON_SECONDS)
        # A run writes too. Whether anything else did meanwhile shows when the planned run looks for changes.
        self._is_changed |= not self._is_busy
        self._tell()

    async def synchronise(self, *, only_if_changed: bool = False) -> SyncStatus:
        """Gives the status after a run that began after this call. Callers that wait together share one."""
        runs = self._runs
        async with self._lock:
            if self._runs == runs and self._problem != "forgotten":
                self._runs += not only_if_changed
                await self._run(only_if_changed)
        return self._status()

    async def _run(self, only_if_changed: bool) -> None:
        self._cancel()
        self._is_busy = True
        try:
            await self._syncer.run(only_if_changed=only_if_changed and not self._problem)
            self._problem, self._retry = None, FIRST_RETRY_SECONDS
        except Exception as error:
            if not isinstance(error, Refusal):
                log.exception("synchronising failed")
            self._problem = error.code if isinstance(error, Refusal) else "app_broken"
            self._plan(self._retry)
            self._retry = min(2 * self._retry, LAST_RETRY_SECONDS)
        finally:
            self._is_busy = self._is_changed = False
            self._tell()

    def _plan(self, seconds: float) -> None:
        """Plans a run, unless one with a wait as short is planned already."""
        if seconds < self._wait:
            self._cancel()
            self._wait, self._timer = seconds, self._clock.call_later(seconds, self._run_as_planned)

    def _cancel(self) -> None:
        if self._timer:
            self._timer.cancel()
        self._wait, self._timer = inf, None

    async def _run_as_planned(self) -> None:
        await self.synchronise(only_if_changed=True)

    def _status(self) -> SyncStatus:
        syncer, note = self._syncer, self._syncer.note
        unsaved = self._is_changed or not syncer.is_saved
        return SyncStatus(
            self._is_busy, unsaved, note.caught_up, note.whole, syncer.received, syncer.refused, self._problem
        )

    def _tell(self) -> None:
        if (status := self._status()) != self._told:
            self._told = status
            self._post(status)
