"""Opening, finding and commanding tables."""

import logging
from collections.abc import Callable, Mapping
from contextlib import closing, suppress
from dataclasses import replace
from functools import partial
from typing import Annotated

from cinquillo.game.picking import chosen
from cinquillo.groups.seats import for_group
from cinquillo.protocol.commands import Command, MySeat
from cinquillo.protocol.errors import Refusal, StoreError
from cinquillo.protocol.fields import ByType, digits_in
from cinquillo.protocol.replies import Link
from cinquillo.protocol.requests import NewTable
from cinquillo.protocol.state import State
from cinquillo.service.calls import call
from cinquillo.service.groups.groups import Groups
from cinquillo.service.learning import daily
from cinquillo.service.learning.first_tries import first_tries
from cinquillo.service.learning.won_stops import won_stops
from cinquillo.service.news.lobbies import tell_of_lobby
from cinquillo.service.ports import Ports
from cinquillo.service.ports.tables import TableRow
from cinquillo.service.stored import UNREADABLE, group_key
from cinquillo.service.tables import rows, unfinished, writes
from cinquillo.service.tables.loaded import LoadedTables
from cinquillo.service.tables.open_table import OpenTable
from cinquillo.service.tables.watcher import Watcher
from cinquillo.table import challenge_links, days, journey, opening, seating
from cinquillo.table.daily_deal import deal_of
from cinquillo.table.events import Change
from cinquillo.table.kinds import CHALLENGE, DAILY, JOURNEY
from cinquillo.table.table import Table

log = logging.getLogger(__name__)

CODE_TRIES = 8
FIRST_TRY_IDS = 100
"""How many ids a first try at a day's deal may have. "Delete all" can leave an earlier id in use."""


class Tables:
    def __init__(self, ports: Ports, loaded: LoadedTables, groups: Groups) -> None:
        self._ports, self._loaded, self._groups = ports, loaded, groups

    @call("openTable", "POST tables", "tables", repeat="never")
    async def open(
        self, device: str, wanted: NewTable, is_only_device: bool = False, *, seed: int | None = None
    ) -> State:
        ports, wanted = self._ports, replace(wanted, one_device=wanted.one_device or is_only_device)
        if wanted.kind == DAILY.name:
            return await self._open_daily(device, wanted)
        if wanted.kind == JOURNEY.name:
            return await self._open_stop(device, wanted)
        if wanted.kind != CHALLENGE.name:
            group = (await self._groups.belonging(wanted.group, device))[0] if wanted.group else None
            return await self._resume_or_add(
                device,
                lambda: for_group(
                    opening.new_table(device, wanted, ports.clock.now(), ports.random, seed), group
                ),
            )
        text = await self.challenge_text(wanted.challenge)
        if day := daily.day_challenged(text, ports.clock.now()):
            return await self._open_daily(device, replace(wanted, day=str(day)))
        try:
            return await self._resume_or_add(
                device, lambda: opening.challenge_table(text, device, wanted, ports.random)
            )
        except UNREADABLE as error:
            raise Refusal("bad_challenge") from error

    async def _open_stop(self, device: str, wanted: NewTable) -> State:
        ports, town = self._ports, journey.find_stop(wanted.stop).town
        if town not in journey.open_towns(await won_stops(ports.store, device)):
            raise Refusal("stop_locked")
        return await self._resume_or_add(
            device, lambda: opening.new_table(device, wanted, ports.clock.now(), ports.random)
        )

    async def _resume_or_add(self, device: str, make: Callable[[], Change]) -> State:
        """Asking again for a child's game, the tutorial, a challenge or a stop gives the one under way."""
        change = make()
        new = change.table
        if new.stop or not new.kind.traits.whole_match:
            resumable = self._ports.store.tables.resumable
            for row in await resumable(device, unfinished.MAX_LISTED, kind=new.kind.name):
                if opened := await self._begun(row, new, device):
                    await opened.arrange(partial(opening.with_help_of, new=new))
                    return _arrive(opened, device)
        return await self._create(device, change) or await self.add(device, make)

    async def _begun(self, row: TableRow, new: Table, device: str) -> OpenTable | None:
        """Opens the table of `row`, if it is an unfinished game of the same thing that `new` would start."""
        with suppress(*UNREADABLE):
            # The seating rules out most tables, with no need to replay their matches.
            seated = rows.seated_table(row)
            if (seated.attempt, seated.stop) == (new.attempt, new.stop) and (
                opened := await self._peek(row.id, device)
            ):
                return opened if opening.continues(opened.table, new) else None
        return None

    async def _open_daily(self, device: str, wanted: NewTable) -> State:
        """Resumes a daily deal that was begun. Otherwise opens today's first try, or else a practice."""
        ports = self._ports
        today = days.own_today(wanted.today, ports.clock.now())
        day = days.day_to_play(wanted.day, today)
        dealt = await ports.analyst.aside(partial(deal_of, day))
        for number in range(FIRST_TRY_IDS):
            # With the reads in this order, a first try that ends meanwhile shows in at least one.
            begun = await unfinished.of_kind(ports.store, device, DAILY)
            tries = await first_tries(ports.store, device)
            counts = day == today and day not in tries
            same_day = [table for table in begun if table.day == day and (table.first_try or not counts)]
            eve = None if wanted.day else day - days.ONE_DAY
            overnight = [
                table for table in begun if table.first_try and table.day == eve and eve not in tries
            ]
            for table in same_day + overnight:
                if opened := await self._peek(table.id, device):
                    await daily.settle(ports.store, opened, device)
                    return _arrive(opened, device)
            change = opening.daily_table(day, dealt, device, wanted, ports.random)
            if counts:
                change = opening.as_first_try(change, device, number)
            if state := await self._create(device, change):
                return state
        raise Refusal("server_full")

    async def add(self, device: str, make: Callable[[], Change]) -> State:
        """Opens a new table, calling `make` again for as long as its id or short code is taken."""
        for _ in range(CODE_TRIES):
            if state := await self._create(device, make()):
                return state
        raise Refusal("server_full")

    async def store_new(self, change: Change) -> bool:
        """Stores a new table without loading it. Gives False if its id or its short code is taken."""
        try:
            await self._ports.store.tables.save(writes.write_for(None, change, 1, self._ports.now_ms()))
        except StoreError as error:
            if error.code == "conflict":
                return False
            raise
        if group := change.table.group:
            self._ports.changes.tell(group_key(group))
            tell_of_lobby(self._ports, None, change.table)
        return True

    async def _create(self, device: str, change: Change) -> State | None:
        table = change.table
        await self._ports.cluster.wait_until_ready()
        if not await self.store_new(change):
            return None
        kind = "shared" if table.is_shared else table.kind.name
        log.info("table %s opened: %s, %s", table.id[:6], table.rules.game, kind)
        return _arrive(self._loaded.admit_new(table), device)

    async def watch(self, id: str, device: str, *, screen: bool = False, looking: bool = True) -> Watcher:
        """A big `screen` watches as a spectator, even from a seated player's browser."""
        return Watcher(await self._find(id, device), "" if screen else device, looking=looking)

    @call("table", "GET tables/{id}", repeat="always", feed=watch)
    async def state(self, id: str, device: str, screen: bool = False, looking: bool = True) -> State:
        """`screen` hides the hand. `looking` says whether the page is on screen."""
        with closing(await self.watch(id, device, screen=screen, looking=looking)) as watcher:
            return watcher.state()

    @call("command", "POST tables/{id}/commands", repeat="by_caller")
    async def command(self, id: str, device: str, command: Annotated[Command, ByType()]) -> State | Link:
        """Answers with the new state, once it is stored."""
        opened = await self._find(id, device)
        return await opened.obey(device, command) or opened.state(device)

    @call("dismissTable", "DELETE me/tables/{id}", repeat="always")
    async def dismiss(self, id: str, device: str) -> None:
        """Leave with every seat, and keep none to come back to. Doing it again changes nothing."""
        try:
            opened = await self._find(id, device)
        except Refusal as error:
            if error.code == "match_damaged" and (found := await self._ports.store.tables.load(id)):
                with suppress(*UNREADABLE):  # a table with a damaged seating is not listed anyway
                    table = rows.seated_table(found[0])
                    if table.held_by(device) or table.departures_of(device):
                        await self._ports.store.tables.save(writes.without_device(found[0], device))
            elif error.code != "no_such_table":
                raise
            return
        for seats_of in (Table.held_by, Table.departures_of):
            if seats_of(opened.table, device):
                await opened.obey(device, MySeat("leave"))

    async def hand_over(self, device: str, heir: str) -> None:
        """Gives the heir the device's seats at its unfinished tables."""
        for row in await unfinished.latest_rows(self._ports.store, device):
            if opened := await self._peek(row.id, device):
                await opened.arrange(partial(seating.handed_over, device=device, heir=heir))
        await self.settle_first_tries(heir)

    async def settle_first_tries(self, device: str) -> None:
        """Turns begun first tries into practice if their days now have results, as after an import."""
        for table in await unfinished.of_kind(self._ports.store, device, DAILY):
            if table.first_try and (opened := await self._peek(table.id, device)):
                await daily.settle(self._ports.store, opened, device)

    async def reconnect(self, device: str) -> None:
        """Makes a device's pages on every server connect again, since they may now be someone else's."""
        self._loaded.dismiss(device)
        await self._ports.cluster.dismiss(device)

    async def table(self, id: str, device: str) -> Table:
        """The whole table, with every hand. It must never be sent to a client."""
        return (await self._find(id, device)).table

    async def find_code(self, typed: str) -> str | None:
        return await self._ports.store.tables.find_code(digits_in(typed), self._ports.now_ms())

    async def find_unfinished(self, device: str, asked: Mapping[str, object]) -> str | None:
        """The id of the device's latest unfinished table with the game, rules, level and seed asked for."""
        for row in await unfinished.latest_rows(self._ports.store, device):
            with suppress(*UNREADABLE):
                table = rows.seated_table(row)
                has = (
                    vars(table.rules)
                    | chosen(table.rules)
                    | {"level": table.rivals or table.level, "seed": table.seed}
                )
                if all(value in (None, has[option]) for option, value in asked.items()):
                    return table.id
        return None

    async def challenge_text(self, id: str) -> str:
        # An app's link holds the whole challenge, and a server opens it for a visitor who has no engine yet.
        is_packed = id.startswith(challenge_links.VERSION)
        text = challenge_links.unpack(id) if is_packed else await self._ports.store.challenges.get(id)
        if not text:
            raise Refusal("no_such_table")
        return text

    async def _find(self, id: str, device: str) -> OpenTable:
        if not _is_open_to(opened := await self._loaded.get(id), device):
            raise Refusal("no_such_table", **({"retired": True} if opened.table.retired else {}))
        await daily.settle(self._ports.store, opened, device)
        return opened

    async def _peek(self, id: str, device: str) -> OpenTable | None:
        """Like `_find`, but gives None for a table that is damaged, gone or closed to this device."""
        opened = await self._loaded.peek(id)
        return opened if opened and _is_open_to(opened, device) else None


def _is_open_to(opened: OpenTable, device: str) -> bool:
    table = opened.table
    return table.code is not None or bool(
        table.held_by(device) or (table.one_device and table.departures_of(device))
    )


def _arrive(opened: OpenTable, device: str) -> State:
    opened.hear(device, looking=True)
    return opened.state(device)
