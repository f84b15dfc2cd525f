"""A table that several servers may have open at once.

Any of them writes, and the version decides between two. Whatever a page can see is stored first, presence
included, so all show the same states in the same order. Only servers with a visitor are told of a write.
"""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace

from cinquillo.game.errors import GameError
from cinquillo.protocol.errors import Refusal, StoreError
from cinquillo.service.cluster.company import Company, read_company, with_doings
from cinquillo.service.cluster.probes import Probes
from cinquillo.service.ports import Ports
from cinquillo.service.ports.peers import News, Peers
from cinquillo.service.ports.tables import Write
from cinquillo.service.tables import rows
from cinquillo.service.tables.open_table import OpenTable
from cinquillo.table.events import Acted, Change
from cinquillo.table.log import replayed
from cinquillo.table.player import Player
from cinquillo.table.presence import Presence
from cinquillo.table.table import Table
from cinquillo.table.timers import Due

MOST_TRIES = 30


class SharedTable(OpenTable):
    def __init__(self, ports: Ports, peers: Peers, table: Table, version: int) -> None:
        super().__init__(ports, table, version)
        self.revision = version
        self._peers, self._me = peers, peers.name
        self._company, self._probes = Company(), Probes()
        self._announcing = False
        self._due_here: Due | None = None
        """By this server's clock. It is timed only once the company says the same."""
        self._timed_from: tuple[str | None, float] | None = None
        """The company's `runner` and `began` when the timer was last set."""

    @classmethod
    async def load(cls, ports: Ports, peers: Peers, id: str) -> "SharedTable":
        if not ((news := await peers.news(id, 0, 0)) and news.row):
            raise Refusal("no_such_table")
        opened = cls(ports, peers, await rows.whole_table(news.row, news.steps), news.version)
        await opened._take(opened.table, news)
        return opened

    # Following what the others write.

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
                    await self._take(await _table_after(self.table, news), news)
                else:
                    await self._catch_up()
            except Refusal:
                self._in_doubt = True
                self.take_roll()

    async def _catch_up(self) -> None:
        news = await self._peers.news(self.table.id, self._version, self.table.step)
        if not news or self._company.born not in (0, read_company(news.company).born):
            self.close()
            raise Refusal("no_such_table")
        if news.row:
            await self._take(await _table_after(self.table, news), news)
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
        self._company, now = company, self._ports.clock.now()
        presence = Presence(self._ports.timing, now, now, self.presence.visitors)
        if company.without(dead).servers:  # or else it is as after a restart
            presence = with_doings(presence, company.doings)._replace(elsewhere=company.elsewhere(self._me))
        self.presence = presence.at(now)
        self._probe(self._probes.adopt(company.probes))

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
        dead = await self._peers.dead({self._me, *self._company.servers})
        if self._me in dead:  # it was paused, and its pages are about to connect again
            self.close()
            raise StoreError("database_unavailable")
        if dead:
            self._take_over_from(dead)
        company = self._company_after(change, dead)
        if change.table is not self.table or company != self._company:
            same = Write(self.table.id, self._version + 1, ())
            write = same if change.table is self.table else self._write_for(change)
            audience = {*self._company.servers} - dead - {self._me}
            await self._save(change.table, write._replace(company=company.text, audience=audience))
            self._adopt(company, set())
        self._probes.were_stored()

    def _take_over_from(self, dead: set[str]) -> None:
        """Their people get the usual time to connect again before they count as away."""
        if not self._company.without(dead).servers:
            self._adopt(self._company, dead)
            return
        self.presence = self._now()
        for device in {device for name in dead for device in self._company.servers[name]}:
            self.presence = self.presence.hearing(device, looking=False)

    def _company_after(self, change: Change, dead: set[str]) -> Company:
        table, living = change.table, self._company.without(dead)
        presence = self.presence._replace(elsewhere=living.elsewhere(self._me))
        presence = presence.at(self._ports.clock.now()).after(*change)
        company = living.listing(self._me, self._my_devices(table, presence))
        happened = table is not self.table or any(type(event) is not Acted for event in change.events)
        return company._replace(probes=self._probes.to_store(table)).seeing(
            table, presence, changed=happened or bool(self._trouble), server_died=bool(dead)
        )

    def _my_devices(self, table: Table, presence: Presence) -> list[str] | None:
        """None if this server has no concern with the table. Spectators are not listed: they may be many."""
        if self.closed or not presence.visitors:
            return None
        return sorted(d for d in presence.visitors if d in presence.asks or table.held_by(d))

    # Telling the others what has changed here without a command: a visitor, an answer, or the time.

    def hear(self, device: str, *, looking: bool, connections: int = 0) -> None:
        super().hear(device, looking=looking, connections=connections)
        if looking and self._probes.answer(device):
            self.take_roll()

    def take_roll(self) -> None:
        super().take_roll()
        self._announce_soon(0)

    def _publish(self) -> None:
        super()._publish()
        self.take_roll()

    def _owes_news(self) -> bool:
        company = self._company
        if self._in_doubt or self._probes.unstored:
            return True
        if self._my_devices(self.table, self.presence) != company.servers.get(self._me):
            return True
        if self._me in company.servers and not self._peers.roster.issuperset(company.servers):
            return True
        # Only one server acts on what time alone has changed, since their clocks may differ.
        agreed = repr(self._roll) == company.here and repr(self._due_here) == company.due
        return company.runner == self._me and not agreed

    def _announce_soon(self, seconds: float) -> None:
        if not (self._announcing or self.closed) and self._owes_news():
            self._announcing = True
            self._ports.clock.call_later(seconds, self._announce)

    async def _announce(self) -> None:
        pause = self._ports.timing.retry
        async with self._queue:
            with suppress(Refusal):
                if not self.closed and self._owes_news():
                    await self._store_company()
                    self.presence = self._now()
                    self._publish()
                pause = 0
        self._announcing = False
        self._announce_soon(pause)

    async def _store_company(self) -> None:
        await self._change(lambda: Change(self.table))

    async def _is_looking(self, holder: Player) -> bool:
        async with self._queue:
            self._probes.asking = holder.devices
            try:
                await self._store_company()
            finally:
                self._probes.asking = ()
            questions = self._probes.questions_to(holder.devices)
            self._publish()
        await self._ports.clock.sleep(self._ports.timing.probe)
        await self.refresh()
        return self._probes.any_answered(questions)

    # The revision and the timer are the stored ones, so they are the same everywhere and outlast a server.

    def _next_revision(self) -> int:
        return (self._company.revision or self._version) + bool(self._trouble)

    def _set_timer(self, due: Due | None) -> None:
        company, self._due_here = self._company, due
        if self._timed_from != (company.runner, company.began):
            self._timed_from = (company.runner, company.began)
            self._timer.forget()
        elapsed = max(0, self._ports.clock.now() - company.began)
        self._start_timer(due if repr(due) == company.due else None, elapsed)

    def _runs_timers(self) -> bool:
        return self._company.runner == self._me


async def _table_after(table: Table, news: News) -> Table:
    if news.row:
        return await rows.whole_table(news.row, news.steps, table)
    for step in news.steps:
        table = replace(table, match=replayed(table, table.match, step), step=step.number)
    return table
