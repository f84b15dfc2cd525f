"""Every table in use. One is loaded when someone asks for it, and dropped when nobody has for a while."""

import asyncio
import itertools
import logging
import re
import time
from contextlib import suppress
from dataclasses import replace
from datetime import date

from cinquillo import Rules
from cinquillo.bots import Bot
from cinquillo.protocol.errors import Refusal, StoreError
from cinquillo.store import Store
from cinquillo.store.tidying import delete_abandoned
from cinquillo.table import play, practice, seating
from cinquillo.table.clerk import Clerk
from cinquillo.table.commands import NewTable
from cinquillo.table.live import LiveTable
from cinquillo.table.room import Timing
from cinquillo.table.table import Table
from cinquillo.table.thinker import Thinker

log = logging.getLogger(__name__)

IDLE_SECONDS = 120
SWEEPS_A_DELETION = 120
CODE_TRIES = 8
_FOR_CHILDREN = {"game": "single", "house": {}, "level": "easy", "shared": False}


class Hall:
    def __init__(self, store: Store, timing: Timing, keep_days: int = 0, own_bot: Bot | None = None) -> None:
        self.clerk = Clerk(store)
        self.thinker = Thinker(own_bot)
        self.timing = timing
        self.keep_days = keep_days
        self.is_closing = False
        self.tables: dict[str, LiveTable] = {}

    async def open_table(self, device: str, wanted: NewTable) -> LiveTable:
        for _ in range(CODE_TRIES):
            try:
                return await self.admit_new(await self._new_table(device, wanted))
            except StoreError as error:
                if error.code != "conflict":  # the short code is taken
                    raise
        raise Refusal("server_full")

    async def _new_table(self, device: str, wanted: NewTable) -> Table:
        if wanted.kind == "tutorial":
            return practice.tutorial_table(device, wanted.model_copy(update={"level": "easy"}))
        if wanted.kind == "daily":
            return practice.daily_table(device, wanted, date.today())
        if wanted.kind == "challenge":
            text = await self.clerk.run(self.clerk.store.past.challenge, wanted.challenge)
            return practice.challenge_table(device, wanted, text)
        if wanted.kind == "child":
            wanted = wanted.model_copy(update=_FOR_CHILDREN)
        options = {"kind": wanted.kind, "level": wanted.level, "pace": wanted.pace}
        rules = Rules.preset(wanted.game, **wanted.house)
        table = seating.new_table(rules, device, wanted.name, wanted.avatar, shared=wanted.shared, **options)
        return table if wanted.shared else play.start_match(table)

    async def admit_new(self, table: Table) -> LiveTable:
        await self.clerk.save(None, table)
        live = self._admit(replace(table, unsaved=()))
        log.info(
            "table %s opened: %s, %s",
            table.id[:6],
            table.rules.game,
            "shared" if table.is_shared else table.kind,
        )
        live.room.hear(table.people[0].devices[0], looking=True)
        return live

    def forget(self, ids: list[str]) -> None:
        for id in ids:
            if live := self.tables.pop(id, None):
                live.close()

    async def find(self, id: str, device: str) -> LiveTable:
        if not re.fullmatch("[0-9a-f]{16}", id):
            raise Refusal("no_such_table")
        live = self.tables.get(id) or self._admit(await self.clerk.load(id))
        if not (live.table.is_shared or live.table.held_by(device)):
            raise Refusal("no_such_table")
        live.last_used = time.monotonic()
        return live

    def _admit(self, table: Table) -> LiveTable:
        # Two requests may have loaded it at once; there must be only one.
        live = self.tables.setdefault(table.id, LiveTable(table, self.clerk, self.thinker, self.timing))
        if self.is_closing:
            live.close()
        return live

    def drop_idle(self, seconds: float = IDLE_SECONDS) -> None:
        for id, live in list(self.tables.items()):
            if not live.watchers and time.monotonic() - live.last_used >= seconds:
                self.tables.pop(id).close()

    async def delete_abandoned(self) -> None:
        before_ms = int(1000 * (time.time() - self.keep_days * 24 * 3600))
        database = self.clerk.store.database
        while self.keep_days and (
            count := await self.clerk.run(delete_abandoned, database, before_ms, set(self.tables))
        ):
            log.info("deleted %d tables untouched for %d days", count, self.keep_days)

    async def keep_tidy(self) -> None:
        for sweep in itertools.count():
            await asyncio.sleep(IDLE_SECONDS / 4)
            self.drop_idle()
            if sweep % SWEEPS_A_DELETION == 0:
                with suppress(StoreError):  # it will be tried again
                    await self.delete_abandoned()

    def send_everyone_home(self) -> None:
        self.is_closing = True
        for live in self.tables.values():
            live.close()
