"""A table in memory. Its changes are made one at a time, and each is stored before any page hears of it."""

import asyncio
from collections.abc import Awaitable, Callable, Collection
from contextlib import suppress
from functools import partial
from random import Random, SystemRandom

from cinquillo.groups.seats import recognised
from cinquillo.protocol.commands import Command, SetOptions
from cinquillo.protocol.errors import Refusal
from cinquillo.protocol.replies import Link
from cinquillo.protocol.state import OwnState, PublicState, State
from cinquillo.service.groups.documents import group_documents
from cinquillo.service.news.turns import TurnNews
from cinquillo.service.ports import Ports
from cinquillo.service.ports.clock import Timer
from cinquillo.service.tables.stored_table import StoredTable
from cinquillo.service.tables.thinking import thought_move
from cinquillo.service.tables.timer import TableTimer
from cinquillo.table import commands, joining, opening, timers, views
from cinquillo.table.events import Change, ExpertAsked, LinkMade
from cinquillo.table.presence import Attendance, Presence
from cinquillo.table.table import Table

Listener = Callable[[bool], None]
"""Called with False when the state has changed, and with True to ask whether its page is on screen."""


def _branch(random: Random) -> Random:
    """A generator whose draws do not depend on when others draw from `random`.

    The operating system's generator is kept as it is, since a seeded one could be predicted.
    """
    return random if isinstance(random, SystemRandom) else Random(random.getrandbits(128))


class OpenTable:
    def __init__(self, ports: Ports, stored: StoredTable) -> None:
        now = ports.clock.now()
        self.stored = stored
        self.presence = Presence(ports.timing, now, now)
        self.revision = 0
        self.lock = asyncio.Lock()
        """Held while the table is being changed or read from the store."""
        self.listeners: dict[Listener, str] = {}
        """Each connection's listener, with its device."""
        self.dismissed: set[Listener] = set()
        self.last_used = now
        self.closed = False
        self.attendance: Attendance | None = None
        """Who was present in the state most recently sent to pages."""
        self._ports = ports
        # With two generators, the next deal is the same however many moves the bots made.
        self._random, self._bots_random = _branch(ports.random), _branch(ports.random)
        self._public: PublicState | None = None
        self._missing: tuple[int, ...] = ()
        """The seats that a tournament's organiser was last told are holding this table up."""
        self._timer = TableTimer(ports.clock, self._act)
        self._presence_check: Timer | None = None
        self._replica = ports.cluster.replica(ports, self)
        self.is_looking = self._replica.is_looking
        self._turn_news = TurnNews(ports, self)

    @property
    def table(self) -> Table:
        return self.stored.table

    # What pages see.

    def state(self, device: str) -> State:
        public, own = self.parts(device)
        return State(**vars(public), **vars(own))

    def parts(self, device: str) -> tuple[PublicState, OwnState]:
        """The state that all devices share, and this device's own. The device "" is a spectator."""
        table = self.stored.table
        if not self._public:
            self._public = views.for_everyone(table, self.presence, self.revision, self.stored.trouble)
        return self._public, OwnState(self._timer.countdown, views.for_device(table, self.presence, device))

    def publish(self) -> None:
        """Tells every page that there is a new state, and sets the timer for what is due in it."""
        table, presence = self.stored.table, self.presence
        self.revision = self._replica.next_revision()
        self._public, self.attendance = None, presence.attendance(table)
        if table.tournament and self._missing != (missing := presence.missing(table)):
            self._missing = missing
            self.stored.tell_group()
        schedule = self._replica.schedule(None if self.closed else timers.next_due(table, presence))
        self._timer.set(schedule, self._ports.timing.retry if self.stored.trouble else None)
        if "expert" in (table.level, *(player.level for player in table.players)) and not self.closed:
            self._ports.analyst.wake()
        for listener in self.listeners:
            listener(False)
        self._follow_presence()

    def close(self) -> None:
        self.closed = True
        self.publish()

    # Who is present.

    def hear(self, device: str, *, looking: bool, connections: int = 0) -> None:
        """Takes a sign of life from a device. `connections` is how many it has just opened or closed."""
        self.last_used = now = self._ports.clock.now()
        before = self.presence.visitors
        self.presence = self.presence.at(now).with_visit(device, looking=looking, connections=connections)
        if connections or before.keys() != self.presence.visitors.keys() or not self.attendance:
            self.check_presence()
        if looking:
            self._replica.note_presence(device)

    def presence_now(self) -> Presence:
        return self.presence.at(self._ports.clock.now())

    def check_presence(self) -> None:
        """Publishes a new state if someone has come or gone."""
        if self.attendance != self.presence.attendance(self.table):
            self.publish()
        else:
            self._follow_presence()

    def probe(self, devices: Collection[str]) -> None:
        """Asks these devices' pages on this server whether they are on screen."""
        for listener, device in self.listeners.items():
            if device in devices:
                listener(True)

    def dismiss(self, device: str) -> None:
        """Ends a device's connections to this table."""
        for listener in [each for each, listening in self.listeners.items() if listening == device]:
            self.dismissed.add(listener)
            listener(False)

    def _follow_presence(self) -> None:
        """Plans a check for the moment when time alone could change who counts as present."""
        if not (self._presence_check or self.closed) and (moment := self.presence.next_change()):
            seconds = max(0.01, moment - self.presence.now)
            self._presence_check = self._ports.clock.call_later(seconds, self._check_presence_now)
        self._replica.note_presence()
        self._turn_news.follow()

    async def _check_presence_now(self) -> None:
        self._presence_check, self.presence = None, self.presence_now()
        self.check_presence()

    # Changing the table.

    async def obey(self, device: str, command: Command) -> Link | None:
        """Carries out a command, or raises with nothing changed."""
        self.hear(device, looking=True)
        holder = joining.must_be_away(self.table, self.presence, device, command)
        # An open connection does not prove that the seat's holder is there, so their pages are asked.
        if holder and await self.is_looking(holder):
            raise Refusal("seat_in_use", name=holder.name)
        async with self.lock:
            change = await self._apply(
                lambda: commands.apply(self.table, self.presence, device, command, self._random)
            )
            self.publish()
        assert change
        if isinstance(command, SetOptions) and command.leisure:
            await self.renew_code()  # the invitation must now outlast the host's visit
        return next((Link(event.key) for event in change.events if isinstance(event, LinkMade)), None)

    async def arrange(self, change: Callable[[Table], Change]) -> None:
        """Makes a change that comes from the service, and not from a player's command."""

        def if_any() -> Change | None:
            return None if (changed := change(self.table)).table is self.table else changed

        async with self.lock:
            if await self._apply(if_any):
                self.publish()

    async def renew_code(self) -> None:
        """Keeps the short code from lapsing. A failure is ignored: the link works, and this is repeated."""
        clock, random = self._ports.clock, self._random
        with suppress(Refusal):
            await self.arrange(lambda table: Change(opening.with_live_code(table, clock.now(), random)))

    async def refresh(self) -> None:
        """Takes in whatever other servers have written to the table."""
        await self._replica.refresh()

    async def reload(self) -> None:
        """Reads the table from the store again, because another tab of the app has written to it."""
        async with self.lock:
            if self.stored.trouble:  # the timer is waiting to try again
                self.stored.trouble = None
                self._timer.forget()
            self.stored.in_doubt = True
            await self._apply(lambda: None)  # a table in doubt is read before any change

    def _apply(self, make: Callable[[], Change | None]) -> Awaitable[Change | None]:
        return self._replica.apply(partial(self._with_members, make))

    async def _with_members(self, make: Callable[[], Change | None]) -> Change | None:
        """Makes the change. At a group's table, it also matches whoever has just sat down to a member."""
        change, arrivals = make(), self.stored.table.arrivals
        if not (change and change.table.group and change.table.arrivals > arrivals):
            return change
        group = await group_documents(self._ports).peek(change.table.group)
        return Change(recognised(change.table, group, arrivals), change.events) if group else change

    async def _tell_of_wait(self, is_due: Callable[[], bool]) -> None:
        def if_news() -> Change | None:
            is_news = is_due() and self.presence.expert_absence != "awaited"
            return Change(self.table, (ExpertAsked("awaited"),)) if is_news else None

        async with self.lock:
            with suppress(Refusal):  # The move itself will report the store's fault.
                if await self._apply(if_news):
                    self.publish()

    async def _act(self, due: timers.Due) -> None:
        """Does what is due now that the timer has run out, such as a bot's move."""
        is_due = partial(self._timer.is_set_for, due)
        # The bot thinks outside the lock, so that people at this table do not wait for it.
        thinks = due.kind == "bot" and is_due()
        tell = partial(self._tell_of_wait, is_due)
        move = (
            await thought_move(self._ports, self.table, self._bots_random, is_due, tell) if thinks else None
        )

        def if_still_due() -> Change | None:
            if not is_due():
                return None
            self.presence, table = self.presence_now(), self.table
            random = self._bots_random if table.to_move() else self._random
            return timers.when_due(table, self.presence, due, random, move)

        async with self.lock:
            try:
                if not await self._apply(if_still_due):
                    return
            except Refusal as error:
                self.stored.trouble = error.code
            self._timer.forget()
            self.publish()
