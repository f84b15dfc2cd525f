"""A table in memory: one queue of changes, each stored before anyone hears of it."""

import asyncio
import json
import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field, replace

from cinquillo.protocol.errors import Refusal, StoreError
from cinquillo.table import play, snapshot
from cinquillo.table.clerk import Clerk
from cinquillo.table.clock import Due, next_due
from cinquillo.table.commands import Command
from cinquillo.table.orders import Order
from cinquillo.table.player import Player
from cinquillo.table.room import Room, Timing
from cinquillo.table.table import THINKING_LEVELS, Table
from cinquillo.table.thinker import Thinker

_encode = json.JSONEncoder(separators=(",", ":"), check_circular=False).encode


@dataclass(eq=False)
class Watcher:
    """One connection. It gets a nudge, never a queue, so a slow one only misses in-between states."""

    device: str
    nudged: asyncio.Event = field(default_factory=asyncio.Event)
    probed: bool = False


class LiveTable:
    def __init__(self, table: Table, clerk: Clerk, thinker: Thinker, timing: Timing) -> None:
        self.table = table
        self.room = Room(timing)
        # Starting from the clock keeps revisions rising across restarts.
        self.revision = time.time_ns() // 1000
        self.watchers: set[Watcher] = set()
        self.last_used = time.monotonic()
        self.closed = False
        self._clerk = clerk
        self._thinker = thinker
        self._queue = asyncio.Lock()
        self._in_doubt = False
        self._public: str | None = None
        self._own: dict[str, str] = {}
        self._company: object = None
        self._due: Due | None = None
        self._deadline = 0.0
        self._timer: asyncio.TimerHandle | None = None
        self._roll_call: asyncio.TimerHandle | None = None
        self._tasks: set[asyncio.Task[None]] = set()

    def state_for(self, device: str) -> str:
        """The table as one device may see it, in JSON. The empty device sees what a spectator does."""
        if self._public is None:
            self._public = _encode(
                {"revision": self.revision, **snapshot.for_everyone(self.table, self.room)}
            )
        countdown: float | str = "null"
        if self._due and self._due.kind in ("cover", "deal"):
            countdown = round(max(0, self._deadline - time.monotonic()), 1)
        if device not in self._own:
            self._own[device] = _encode(snapshot.for_device(self.table, self.room, device))
        return f'{{"type":"state","countdown":{countdown},"you":{self._own[device]},{self._public[1:]}'

    @contextmanager
    def watching(self, device: str, *, looking: bool) -> Iterator[Watcher]:
        visitor = self.room.hear(device, looking=looking)
        visitor.connections += 1
        self._take_roll()
        watcher = Watcher(device)
        self.watchers.add(watcher)
        try:
            yield watcher
        finally:
            self.watchers.discard(watcher)
            visitor.connections -= 1
            self.room.hear(device, looking=False)
            self._take_roll()

    async def obey(self, device: str, command: Command) -> str | None:
        """Carry out a command, or raise with nothing changed. Gives the key of a new personal link."""
        self.room.hear(device, looking=True)
        try:
            holder = Order(self.table, self.room, device).must_be_away(command)
            if holder and await self._is_really_there(holder):
                raise Refusal("seat_in_use", name=holder.name)
            async with self._queue:
                await self._settle_doubt()
                order = Order(self.table, self.room, device)
                await self._commit(order.carry_out(command))
                for effect in order.once_stored:
                    effect()
                self.room.idle -= {player.id for player in self.table.held_by(device)}
                if not self.table.is_playing and self.room.host(self.table) in self.table.held_by(device):
                    self._due = None  # a host who is busy arranging things has not walked off
                self._publish()
        except Exception:
            self._take_roll()
            raise
        self._plan_roll_call()
        return order.link_key

    def close(self) -> None:
        self.closed = True
        for timer in (self._timer, self._roll_call):
            if timer:
                timer.cancel()
        for watcher in self.watchers:
            watcher.nudged.set()

    async def _is_really_there(self, person: Player) -> bool:
        """An open connection proves nothing: ask the person's pages whether they are on screen."""
        if not self.room.is_present(person):
            return False
        asked = time.monotonic()
        for watcher in self.watchers:
            if watcher.device in person.devices:
                watcher.probed = True
                watcher.nudged.set()
        await asyncio.sleep(self.room.timing.probe)
        return self.room.looked_since(person, asked)

    async def _commit(self, after: Table) -> None:
        if after is self.table:
            return
        try:
            await self._clerk.save(self.table, after)
        except StoreError:
            self._in_doubt = True
            raise
        self.table = replace(after, unsaved=())
        self.room.trouble = None
        self.room.hurrying &= play.only_bots_left(self.table)

    async def _settle_doubt(self) -> None:
        """A write that reported failure may have landed all the same; the store knows."""
        if self._in_doubt:
            self.table = await self._clerk.load(self.table.id)
            self._in_doubt = False
            self._publish()

    def _publish(self) -> None:
        self.revision += 1
        self._public, self._own = None, {}
        self._company = self._who_is_here()
        self._wind_clock()
        if self.table.level == "expert":
            self._thinker.wake()
        for watcher in self.watchers:
            watcher.nudged.set()

    def _who_is_here(self) -> object:
        host = self.room.host(self.table)
        return [self.room.is_present(p) for p in self.table.people], host and host.id, len(self.room.asks)

    def _take_roll(self) -> None:
        if self._company != self._who_is_here():
            self._publish()
        self._plan_roll_call()

    def _plan_roll_call(self) -> None:
        self.last_used = time.monotonic()
        if not (self._roll_call or self.closed) and self.room.may_change():
            self._roll_call = asyncio.get_running_loop().call_later(
                self.room.timing.away / 4, self._call_roll
            )

    def _call_roll(self) -> None:
        self._roll_call = None
        self.room.forget_the_gone()
        self._own = {}  # or every passer-by would stay in it until the next move
        if self._company != self._who_is_here():
            self._publish()
        self._plan_roll_call()

    def _wind_clock(self) -> None:
        due = None if self.closed else next_due(self.table, self.room)
        if due and due == self._due:
            return
        if self._timer:
            self._timer.cancel()
        self._due = due
        if due:
            seconds = self.room.timing.retry if self.room.trouble else due.seconds
            self._deadline = time.monotonic() + seconds
            self._timer = asyncio.get_running_loop().call_later(seconds, self._ring, due)

    def _ring(self, due: Due) -> None:
        task = asyncio.create_task(self._act(due))
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)

    async def _act(self, due: Due) -> None:
        move = None
        if due.kind == "bot" and due == self._due and self.table.level in THINKING_LEVELS:
            # Outside the queue, so that people at this table do not wait for the thinking either.
            move = await self._thinker.move(self.table.level, play.view_to_move(self.table))
        async with self._queue:
            try:
                await self._settle_doubt()
                if due != self._due or self.closed:
                    return
                await self._commit(self._after(due, move))
            except Refusal as error:
                self.room.trouble = error.code
            self._due = None
            self._publish()

    def _after(self, due: Due, move: str | None) -> Table:
        table, player = self.table, self.table.to_move()
        if due.kind == "idle":
            self.room.idle.update(idler.id for idler in [player or self.room.host(table)] if idler)
            return table
        if player is None:
            return play.next_round(table)
        if due.kind == "bot":
            return play.play_move(table, move or play.quick_move(table))
        if due.kind == "hurry":
            return play.finish_round(table)
        return table.with_player(player, covered=True)
