"""Looking at a group's league: a day's table, a month's standings, the champions, and two tries compared."""

from collections.abc import AsyncIterator, Sequence
from datetime import date
from functools import partial

from cinquillo.groups import league
from cinquillo.groups.group import Group
from cinquillo.groups.league import LeagueMonth, month_of
from cinquillo.groups.league_partings import parting
from cinquillo.protocol.errors import Refusal
from cinquillo.protocol.fields import Day, Index
from cinquillo.protocol.groups import GroupId
from cinquillo.protocol.league import Champions, LeagueState, LeagueTry, Parting, Title
from cinquillo.protocol.results import MemberId
from cinquillo.service.calls import call
from cinquillo.service.feeds import Feed, RereadFeed, stamped
from cinquillo.service.groups.groups import Groups
from cinquillo.service.groups.league_records import LeagueRecords
from cinquillo.service.learning.first_tries import first_tries, is_possible
from cinquillo.service.ports import Ports
from cinquillo.service.stored import group_key
from cinquillo.service.tables import unfinished
from cinquillo.table import days
from cinquillo.table.kinds import DAILY

TITLES_AT_ONCE = 12
MENDED_FOR_SECONDS = 600
"""Looking at a league reads every member's tries, in case a crash lost one, but no more often than this."""


class League:
    def __init__(self, ports: Ports, groups: Groups) -> None:
        self._ports, self._groups, self._now = ports, groups, ports.clock.now
        self.records = LeagueRecords(ports)
        self._mended: dict[str, float] = {}

    async def watch(self, device: str, id: str, day: str | None = None) -> Feed:
        return await RereadFeed.open(self._ports, group_key(id), device, partial(self.state, device, id, day))

    @call("league", "GET groups/{id}/league", repeat="always", feed=watch)
    async def state(self, device: str, id: GroupId, day: Day | None = None) -> LeagueState:
        """Returns a day's table and its month's standings. They name no card. `day` defaults to today's."""
        group, me = await self._groups.belonging(id, device)
        when = days.day_to_play(day or str(self.records.today(group)), days.latest_today(self._now()))
        await self._mend(group)
        has_played = when in await first_tries(self._ports.store, device)
        month, tries = await self._day(group, when)
        is_settled = True
        if has_played and me.id not in tries:  # The try may have been stored only a moment ago.
            is_settled = await self.records.gather(group, [device])
            month, tries = await self._day(group, when)
        can_compare = me.id in tries and when not in await self._unspoilt(device)
        state = LeagueState(
            name=group.name,
            me=me.id,
            day=str(when),
            scores=league.day_table(group, tries, tries[me.id] if can_compare else None),
            waiting=[league.contender(it) for it in group.members if it.devices and it.id not in tries],
            can_compare=can_compare,
            uncounted=has_played and is_settled and me.id not in tries,
            unasked=device in group.unasked,
            standings=league.standings(group, month),
            last_call=str(league.last_call(month.month)),
            closed=league.is_closed(month.month, self._now()),
            first_day=f"{min([month.month, *await self.records.months(id)])}-01",
            rule=league.RULE,
        )
        return stamped(state)

    @call("champions", "GET groups/{id}/league/champions", repeat="always")
    async def champions(self, device: str, id: GroupId, skip: Index = 0) -> Champions:
        """Returns the champions of up to twelve months that have ended in the group's time zone."""
        group, _ = await self._groups.belonging(id, device)
        await self._mend(group)
        present = month_of(self.records.today(group))
        past = [month for month in reversed(await self.records.months(id)) if month < present][skip:]
        titles = []
        for month in past[:TITLES_AT_ONCE]:
            standings = league.standings(group, await self.records.month(id, month))
            best = [each for each in standings if each.place == 1]
            titles.append(
                Title(month, best, str(league.last_call(month)), league.is_closed(month, self._now()))
            )
        return Champions(titles, len(past) > TITLES_AT_ONCE)

    @call("compareTries", "GET groups/{id}/league/{day}/{member}", "analyses", repeat="always", slow=True)
    async def compare(self, device: str, id: GroupId, day: Day, member: MemberId) -> Parting:
        """Shows where your first try and another member's parted. Refused until yours is in the league."""
        group, me = await self._groups.belonging(id, device)
        when, other = days.read_day(day), group.find(member)
        _, tries = await self._day(group, when)
        if me.id not in tries or when in await self._unspoilt(device):
            raise Refusal("play_first")
        if not other or other.id not in tries:
            raise Refusal("not_found")
        if other != me:
            await self.records.note_compared(device, [day])
        return await self._ports.analyst.aside(partial(parting, tries[me.id], tries[other.id]))

    async def export(self, device: str, group: Group) -> AsyncIterator[LeagueTry]:
        """Every try, except on the days that whoever asks could still play, since a try names its cards."""
        await self._mend(group)
        unspoilt, me = set(map(str, await self._unspoilt(device))), group.on_device(device)
        for month in await self.records.months(group.id):
            tries = [it for it in (await self.records.month(group.id, month)).tries if it.day not in unspoilt]
            await self.records.note_compared(device, {it.day for it in tries if group.find(it.member) != me})
            for tried in tries:
                yield tried

    def checked(self, group: Group, tried: LeagueTry) -> LeagueTry:
        """Refuses a try from a file that none of the group's members could have made."""
        days.day_to_play(tried.day, days.latest_today(self._now()))
        if not group.find(tried.member):
            raise Refusal("no_such_member")
        if not is_possible(tried):
            raise Refusal("malformed", field="'played'")
        return tried

    async def take(self, group: Group, tries: Sequence[LeagueTry]) -> dict[str, int]:
        """Merges in another copy's tries, closed months' too. Counts those "added" and those "updated"."""
        counts = {"added": 0, "updated": 0}
        for month in sorted({month_of(each.day) for each in tries}):
            some = [each for each in tries if month_of(each.day) == month]
            before = _times(await self.records.month(group.id, month))
            await self.records.edit(group.id, month, partial(league.with_tries, group, arrivals=some))
            for key, _ in _times(await self.records.month(group.id, month)).items() - before.items():
                counts["updated" if key in before else "added"] += 1
        return counts

    async def _day(self, group: Group, day: date) -> tuple[LeagueMonth, dict[str, LeagueTry]]:
        month = await self.records.month(group.id, month_of(day))
        return month, league.counting(group, month.tries).get(str(day), {})

    async def _unspoilt(self, device: str) -> set[date]:
        """The days on which this person can still make or finish a first try. They may have none of their
        own even where their member has, since two people's phones can share a member's place."""
        store = self._ports.store
        tables = await unfinished.of_kind(store, device, DAILY)
        begun = {table.day for table in tables if table.first_try and table.day}
        return begun.union(days.todays(self._now())).difference(await first_tries(store, device))

    async def _mend(self, group: Group) -> None:
        now = self._now()
        if now < self._mended.get(group.id, 0):
            return
        self._mended = {id: until for id, until in self._mended.items() if now < until}
        if await self.records.gather(group, [device for each in group.members for device in each.devices]):
            self._mended[group.id] = now + MENDED_FOR_SECONDS


def _times(month: LeagueMonth) -> dict[tuple[str, str], int | None]:
    return {(each.member, each.day): each.tried_ms for each in month.tries}
