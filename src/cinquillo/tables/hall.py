"""Every table in use. One is loaded when someone asks for it, and dropped when nobody has for a while."""

import asyncio
import re
import time
from dataclasses import replace
from datetime import date

from cinquillo import Rules
from cinquillo.tables import play, practice, seating
from cinquillo.tables.clerk import Clerk
from cinquillo.tables.commands import NewTable
from cinquillo.tables.errors import Refusal, StoreError
from cinquillo.tables.live import LiveTable
from cinquillo.tables.room import Timing
from cinquillo.tables.store import Store
from cinquillo.tables.table import Table
from cinquillo.tables.thinker import Thinker

IDLE_SECONDS = 120
CODE_TRIES = 8
_FOR_CHILDREN = {"game": "single", "house": {}, "level": "easy", "shared": False}


class Hall:
    def __init__(self, store: Store, timing: Timing) -> None:
        self.clerk = Clerk(store)
        self.thinker = Thinker()
        self.timing = timing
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
        return self.tables.setdefault(table.id, LiveTable(table, self.clerk, self.thinker, self.timing))

    def drop_idle(self, seconds: float = IDLE_SECONDS) -> None:
        for id, live in list(self.tables.items()):
            if not live.watchers and time.monotonic() - live.last_used >= seconds:
                self.tables.pop(id).close()

    async def keep_tidy(self) -> None:
        while True:
            await asyncio.sleep(IDLE_SECONDS / 4)
            self.drop_idle()

    def send_everyone_home(self) -> None:
        for live in self.tables.values():
            live.close()
