"""A table that several servers may have open at once.

Any of them writes, and the version decides between two. Whatever a page can see is stored first, presence
included, so all show the same states in the same order. Only servers with a visitor are told of a write.
"""

from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace

from cinquillo.game.errors import GameError
from cinquillo.protocol.errors import Refusal, StoreError
from cinquillo.service import rows
from cinquillo.service.company import Company, doings_of, read_company, with_doings
from cinquillo.service.open_table import OpenTable
from cinquillo.service.ports import News, Peers, Ports, Write
from cinquillo.table import timers
from cinquillo.table.events import Acted, Change
from cinquillo.table.log import replayed
from cinquillo.table.player import Player
from cinquillo.table.presence import Presence
from cinquillo.table.table import Table

MOST_TRIES = 30


class SharedTable(OpenTable):
    def __init__(self, ports: Ports, peers: Peers, table: Table, version: int) -> None:
        super().__init__(ports, table, version)
        self.revision = version
        self._peers, self._me, self._shared = peers, peers.name, Company()
        self._seen: dict[str, int] = {}
        """Probes that a page here has answered, until that is stored."""
        self._probing: Sequence[str] = ()
        self._announcing = False
        self._next: timers.Due | None = None
        self._timing: object = None

    @classmethod
    async def load(cls, ports: Ports, peers: Peers, id: str) -> "SharedTable":
        if not ((news := await peers.news(id, 0, 0)) and news.row):
            raise Refusal("no_such_table")
        opened = cls(ports, peers, await rows.whole_table(news.row, news.steps), news.version)
        await opened._take(opened.table, news)
        return opened

    async def refresh(self) -> None:
        async with self._queue:
            await self._catch_up()

    async def told(self, news: News) -> None:
        """Most news comes with all that is needed. For a deal, or after a gap, it reads."""
        async with self._queue:
            if self.closed or news.version <= self._version:
                return
            try:
                if news.version == self._version + 1 and news.company:
                    await self._take(await self._moved_on(news), news)
                else:
                    await self._catch_up()
            except Refusal:
                self._in_doubt = True
                self.take_roll()

    def hear(self, device: str, *, looking: bool, connections: int = 0) -> None:
        super().hear(device, looking=looking, connections=connections)
        asked, answered = self._probe_of(device)
        if looking and answered < asked:
            self._seen[device] = asked
            self.take_roll()

    def take_roll(self) -> None:
        super().take_roll()
        self._announce_soon(0)

    # Catching up.

    async def _moved_on(self, news: News) -> Table:
        table = self.table
        if news.row:
            return await rows.whole_table(news.row, news.steps, table)
        for step in news.steps:
            table = replace(table, match=replayed(table, table.match, step), step=step.number)
        return table

    async def _catch_up(self) -> None:
        news = await self._peers.news(self.table.id, self._version, self.table.step)
        if not news or self._shared.born not in (0, read_company(news.company).born):
            self.close()
            raise Refusal("no_such_table")
        if news.row:
            await self._take(await self._moved_on(news), news)
        self._in_doubt = False

    async def _settle_doubt(self) -> None:
        if self._in_doubt:
            await self._catch_up()

    async def _take(self, table: Table, news: News) -> None:
        company = read_company(news.company)
        dead = await self._peers.dead(company.servers)
        self.table, self._version, self._trouble = table, news.version, None
        self._touched_ms = news.row.touched_ms if news.row else self._touched_ms
        self._adopt(company, dead)
        self._publish()

    def _adopt(self, company: Company, dead: set[str]) -> None:
        before, self._shared, now = self._shared, company, self._ports.clock.now()
        presence = Presence(self._ports.timing, now, now, self.presence.visitors)
        if company.servers.keys() - dead:  # or else it is as after a restart
            presence = with_doings(presence, company.doings)._replace(
                elsewhere=self._elsewhere(company.servers)
            )
        self.presence = presence.at(now)
        for device, (asked, answered) in company.probes.items():
            if answered < asked != before.probes.get(device, [0])[0]:
                self._probe([device])

    # Writing.

    async def _change(self, make: Callable[[], Change | None]) -> Change | None:
        for _ in range(MOST_TRIES):
            version = self._version
            try:
                return await super()._change(make)
            except (Refusal, GameError) as error:
                if isinstance(error, StoreError) and error.code != "conflict":
                    raise
                await self._catch_up()  # what was refused may only have come before its news
                if version == self._version:
                    raise
        raise Refusal("too_fast")

    async def _commit(self, change: Change) -> None:
        dead = await self._peers.dead({self._me, *self._shared.servers})
        if self._me in dead:  # it was paused, and its pages are about to connect again
            self.close()
            raise StoreError("database_unavailable")
        if dead and self._shared.servers.keys() - dead:
            self._take_in(dead)
        elif dead:
            self._adopt(self._shared, dead)
        company = self._company_after(change, dead)
        if change.table is not self.table or company != self._shared:
            same = Write(self.table.id, self._version + 1, ())
            write = same if change.table is self.table else self._write_for(change)
            audience = {*self._shared.servers} - dead - {self._me}
            await self._save(change.table, write._replace(company=company.text, audience=audience))
            self._adopt(company, set())
        self._seen = {d: n for d, n in self._seen.items() if company.probes.get(d, (0, n))[1] < n}

    def _take_in(self, dead: set[str]) -> None:
        """A dead server's people get the usual time to connect again before they count as away."""
        self.presence = self._now()
        for device in {device for name in dead for device in self._shared.servers[name]}:
            self.presence = self.presence.hearing(device, looking=False)

    def _company_after(self, change: Change, dead: set[str]) -> Company:
        was, table, now = self._shared, change.table, self._ports.clock.now()
        revision = max(was.revision + 2, int(now * 1_000_000))  # the one between is for trouble here
        servers = {name: devices for name, devices in was.servers.items() if name not in dead}
        presence = self.presence._replace(elsewhere=self._elsewhere(servers)).at(now).after(*change)
        if (mine := self._my_devices(table, presence)) is None:
            servers.pop(self._me, None)
        else:
            servers[self._me] = mine
        due = timers.next_due(table, presence)
        here, doings = repr(self._who_is_at(table, presence)), doings_of(presence)
        probes = {
            device: [asked + (device in self._probing), max(answered, self._seen.get(device, 0))]
            for device, (asked, answered) in {**dict.fromkeys(self._probing, (0, 0)), **was.probes}.items()
            if table.held_by(device)
        }
        if not servers:  # nobody is left to show it to
            doings, probes = {}, {}
        shows = (
            table is not self.table or here != was.here or any(type(e) is not Acted for e in change.events)
        )
        shows |= {**doings, "acted": 0} != {**was.doings, "acted": 0} and bool(servers)
        afresh = repr(due) != was.due or bool(dead and due and due.kind != "bot")
        return Company(
            revision if shows or afresh or self._trouble else was.revision,
            was.born or revision,
            servers,
            here,
            repr(due),
            now if afresh else was.began,
            probes,
            doings,
        )

    def _elsewhere(self, servers: Mapping[str, Sequence[str]]) -> frozenset[str]:
        return frozenset().union(*(devices for name, devices in servers.items() if name != self._me))

    def _my_devices(self, table: Table, presence: Presence) -> list[str] | None:
        """None if this server has no concern with the table. Spectators are not listed: they may be many."""
        if self.closed or not presence.visitors:
            return None
        return sorted(d for d in presence.visitors if d in presence.asks or table.held_by(d))

    async def _is_looking(self, holder: Player) -> bool:
        async with self._queue:
            self._probing = holder.devices
            try:
                await self._change(lambda: Change(self.table))
            finally:
                self._probing = ()
            asked = {device: self._probe_of(device)[0] for device in holder.devices}
            self._publish()
        await self._ports.clock.sleep(self._ports.timing.probe)
        await self.refresh()
        return any(max(self._probe_of(d)[1], self._seen.get(d, 0)) >= n > 0 for d, n in asked.items())

    def _probe_of(self, device: str) -> Sequence[int]:
        return self._shared.probes.get(device, (0, 0))

    # Telling the others what has changed here.

    def _owes_news(self) -> bool:
        company = self._shared
        if self._in_doubt or self._seen:
            return True
        if self._my_devices(self.table, self.presence) != company.servers.get(self._me):
            return True
        if self._me in company.servers and not self._peers.roster.issuperset(company.servers):
            return True
        # Only one server acts on what time alone has changed, since their clocks may differ.
        return company.runner == self._me and (repr(self._here), repr(self._next)) != (
            company.here,
            company.due,
        )

    def _announce_soon(self, seconds: float) -> None:
        if not (self._announcing or self.closed) and self._owes_news():
            self._announcing = True
            self._ports.clock.call_later(seconds, self._announce)

    async def _announce(self) -> None:
        pause = self._ports.timing.retry
        async with self._queue:
            with suppress(Refusal):
                if not self.closed and self._owes_news():
                    await self._change(lambda: Change(self.table))
                    self.presence = self._now()
                    self._publish()
                pause = 0
        self._announcing = False
        self._announce_soon(pause)

    def _publish(self) -> None:
        super()._publish()
        self.take_roll()

    def _next_revision(self) -> int:
        return (self._shared.revision or self._version) + bool(self._trouble)

    # The timer is the stored one, so that a countdown is the same everywhere and outlasts its server.

    def _next_due(self) -> timers.Due | None:
        self._next = super()._next_due()
        return self._next if repr(self._next) == self._shared.due else None

    def _set_timer(self) -> None:
        if self._timing != (timing := (self._shared.runner, self._shared.began)):
            self._timing, self._due = timing, None
        super()._set_timer()

    def _seconds_until(self, due: timers.Due) -> float:
        return min(due.seconds, max(0, self._shared.began + due.seconds - self._ports.clock.now()))

    def _runs_timers(self) -> bool:
        return self._shared.runner == self._me
