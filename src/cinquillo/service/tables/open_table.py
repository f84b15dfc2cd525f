"""A table in memory: one queue of changes, each stored before anyone hears of it."""

import asyncio
from collections.abc import Callable, Collection
from contextlib import suppress
from random import Random, SystemRandom

from cinquillo.groups.seats import recognised
from cinquillo.protocol.commands import Command
from cinquillo.protocol.errors import Refusal, StoreError
from cinquillo.protocol.replies import Link
from cinquillo.protocol.state import OwnState, PublicState, State
from cinquillo.service.groups.documents import group_documents
from cinquillo.service.ports import Ports
from cinquillo.service.ports.clock import Timer
from cinquillo.service.ports.tables import Write
from cinquillo.service.stored import group_key
from cinquillo.service.tables import rows
from cinquillo.service.tables.thinking import thought_move
from cinquillo.service.tables.timer import TableTimer
from cinquillo.table import commands, joining, opening, timers, views
from cinquillo.table.events import Change, LinkMade
from cinquillo.table.player import Player
from cinquillo.table.presence import Presence
from cinquillo.table.table import Table

TOUCH_MS = 60_000
"""How far behind its last move a table's stored time may be."""

Listener = Callable[[bool], None]
"""Told that there is news; or, with True, that its page should say whether it is on screen."""


async def load(ports: Ports, id: str) -> tuple[Table, int]:
    """With its version."""
    if not (found := await ports.store.tables.load(id)):
        raise Refusal("no_such_table")
    return await rows.whole_table(*found), found[0].version


def _branch(random: Random) -> Random:
    """A generator whose draws do not depend on when others draw from `random`.

    The operating system's has no order to disturb, and must never give way to one that can be predicted.
    """
    return random if isinstance(random, SystemRandom) else Random(random.getrandbits(128))


class OpenTable:
    def __init__(self, ports: Ports, table: Table, version: int) -> None:
        now = ports.clock.now()
        self.table = table
        self.presence = Presence(ports.timing, now, now)
        # Starting from the clock keeps revisions rising across restarts.
        self.revision = int(now * 1_000_000)
        self.listeners: dict[Listener, str] = {}
        self.dismissed: set[Listener] = set()
        self.last_used = now
        self.closed = False
        self._ports = ports
        # With two generators, the next deal is the same however many moves the bots made.
        self._random, self._bots_random = _branch(ports.random), _branch(ports.random)
        self._version = version
        self._touched_ms = 0
        self._queue = asyncio.Lock()
        self._in_doubt = False
        self._trouble: str | None = None
        self._public: PublicState | None = None
        self._roll: object = None
        """As it was last published."""
        self._missing: tuple[int, ...] = ()
        """The seats that a tournament's organiser was last told are holding this table up."""
        self._timer = TableTimer(ports.clock, self._act)
        self._roll_call: Timer | None = None

    def state(self, device: str) -> State:
        public, own = self.parts(device)
        return State(**vars(public), **vars(own))

    def parts(self, device: str) -> tuple[PublicState, OwnState]:
        """The first is one object for every device. The empty device sees what a spectator does."""
        if not self._public:
            self._public = views.for_everyone(self.table, self.presence, self.revision, self._trouble)
        you = views.for_device(self.table, self.presence, device)
        return self._public, OwnState(self._timer.countdown, you)

    def hear(self, device: str, *, looking: bool, connections: int = 0) -> None:
        self.last_used = self._ports.clock.now()
        before = self.presence.visitors
        self.presence = self._now().hearing(device, looking=looking, connections=connections)
        if connections or before.keys() != self.presence.visitors.keys() or not self._roll:
            self.take_roll()

    async def obey(self, device: str, command: Command) -> Link | None:
        """Carry out a command, or raise with nothing changed."""
        self.hear(device, looking=True)
        holder = joining.must_be_away(self.table, self.presence, device, command)
        if holder and await self._is_looking(holder):
            raise Refusal("seat_in_use", name=holder.name)
        async with self._queue:
            change = await self._change(
                lambda: commands.apply(self.table, self.presence, device, command, self._random)
            )
            self._publish()
        assert change
        return next((Link(event.key) for event in change.events if isinstance(event, LinkMade)), None)

    async def _is_looking(self, holder: Player) -> bool:
        """An open connection proves nothing: ask the person's pages whether they are on screen."""
        asked = self.presence.now
        self._probe(holder.devices)
        await self._ports.clock.sleep(self._ports.timing.probe)
        return self.presence.looked_since(holder, asked)

    def _probe(self, devices: Collection[str]) -> None:
        for listener, listening in self.listeners.items():
            if listening in devices:
                listener(True)

    async def _with_members(self, change: Change) -> Change:
        """At a group's table, whoever has just sat down may be a member, or have a member's name."""
        table, arrivals = change.table, self.table.arrivals
        if not (table.group and table.arrivals > arrivals):
            return change
        group = await group_documents(self._ports).peek(table.group)
        return Change(recognised(table, group, arrivals), change.events) if group else change

    async def arrange(self, change: Callable[[Table], Change]) -> None:
        """For a change that comes from no seat."""

        def if_any() -> Change | None:
            return None if (changed := change(self.table)).table is self.table else changed

        async with self._queue:
            if await self._change(if_any):
                self._publish()

    async def renew_code(self) -> None:
        """If it cannot be stored, the link still works, and it is tried again later."""
        clock, random = self._ports.clock, self._random
        with suppress(Refusal):
            await self.arrange(lambda table: Change(opening.with_live_code(table, clock.now(), random)))

    async def reload(self) -> None:
        async with self._queue:
            if self._trouble:  # the timer is waiting to try again
                self._trouble = None
                self._timer.forget()
            self._in_doubt = True
            await self._settle_doubt()

    def dismiss(self, device: str) -> None:
        """Ends that device's connections."""
        for listener in [each for each, listening in self.listeners.items() if listening == device]:
            self.dismissed.add(listener)
            listener(False)

    def close(self) -> None:
        self.closed = True
        self._publish()

    def _now(self) -> Presence:
        return self.presence.at(self._ports.clock.now())

    async def _change(self, make: Callable[[], Change | None]) -> Change | None:
        """The caller holds the queue, and publishes afterwards."""
        await self._settle_doubt()
        if change := make():
            await self._commit(await self._with_members(change))
        return change

    async def _commit(self, change: Change) -> None:
        if change.table is not self.table:
            await self._save(change.table, self._write_for(change))
        self.presence = self.presence.after(*change)

    def _write_for(self, change: Change) -> Write:
        version, now_ms = self._version + 1, self._ports.now_ms()
        plain = rows.plain_move(self.table, change, version) if now_ms < self._touched_ms + TOUCH_MS else None
        return plain or rows.write_for(self.table, change, version, now_ms)

    async def _save(self, table: Table, write: Write) -> None:
        self._in_doubt = True
        await self._ports.store.tables.save(write)
        self.table, self._version = table, write.version
        self._touched_ms = write.row.touched_ms if write.row else self._touched_ms
        self._in_doubt, self._trouble = False, None
        if write.row:  # most moves leave the row alone, and show on no other page
            self._tell_group()

    def _tell_group(self) -> None:
        if self.table.group:
            self._ports.changes.tell(group_key(self.table.group))

    async def _settle_doubt(self) -> None:
        """A write that reported failure may have landed, or lost to another; the store knows."""
        if not self._in_doubt:
            return
        try:
            self.table, self._version = await load(self._ports, self.table.id)
        except Refusal as error:
            if not isinstance(error, StoreError):
                self.close()
            raise
        self._in_doubt = False
        self.presence = self._now().after(self.table, ())
        self._publish()

    def _publish(self) -> None:
        self.revision = self._next_revision()
        self._public, self._roll = None, self.presence.roll(self.table)
        if self.table.tournament and self._missing != (missing := self.presence.missing(self.table)):
            self._missing = missing
            self._tell_group()
        self._set_timer(None if self.closed else timers.next_due(self.table, self.presence))
        if self.table.level == "expert" and not self.closed:
            self._ports.analyst.wake()
        for listener in self.listeners:
            listener(False)

    def _next_revision(self) -> int:
        return self.revision + 1

    def take_roll(self) -> None:
        """Publishes any change in who is here, and looks again when time alone could bring another."""
        if self._roll != self.presence.roll(self.table):
            self._publish()
        if not (self._roll_call or self.closed) and (moment := self.presence.next_change()):
            self._roll_call = self._ports.clock.call_later(
                max(0.01, moment - self.presence.now), self._call_roll
            )

    async def _call_roll(self) -> None:
        self._roll_call, self.presence = None, self._now()
        self.take_roll()

    def _set_timer(self, due: timers.Due | None) -> None:
        self._start_timer(due, 0)

    def _start_timer(self, due: timers.Due | None, elapsed: float) -> None:
        left = max(0, due.seconds - elapsed) if due else 0
        self._timer.set(due, self._ports.timing.retry if self._trouble else left, acts=self._runs_timers())

    def _runs_timers(self) -> bool:
        return True

    async def _act(self, due: timers.Due) -> None:
        def is_due() -> bool:
            return due == self._timer.due

        # Outside the queue, so that people at this table do not wait for the thinking either.
        thinks = due.kind == "bot" and is_due()
        move = await thought_move(self._ports, self.table, self._bots_random, is_due) if thinks else None

        def if_still_due() -> Change | None:
            if not (is_due() and self._runs_timers()):
                return None
            self.presence = self._now()
            random = self._bots_random if self.table.to_move() else self._random
            return timers.when_due(self.table, self.presence, due, random, move)

        async with self._queue:
            try:
                if not await self._change(if_still_due):
                    return
            except Refusal as error:
                self._trouble = error.code
            self._timer.forget()
            self._publish()
