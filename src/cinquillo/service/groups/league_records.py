"""The league's own record of its members' first tries, so that no title depends on what a person keeps.

A try is stored for its person first, and then offered to their groups. Offering it again changes nothing, so
whatever a crash leaves out is recorded by the person's next try, or when someone looks at the league.
"""

import logging
from collections.abc import Callable, Collection, Iterable
from dataclasses import dataclass
from datetime import date

from cinquillo.groups import league
from cinquillo.groups.group import Group
from cinquillo.groups.league import LeagueMonth, month_of
from cinquillo.protocol.daily import PROGRESS_KIND, FirstTry
from cinquillo.protocol.errors import StoreError
from cinquillo.protocol.league import LeagueTry
from cinquillo.protocol.zones import local_time
from cinquillo.service.documents import Documents
from cinquillo.service.groups.documents import group_documents
from cinquillo.service.learning.first_tries import first_tries, is_possible
from cinquillo.service.ports import Ports
from cinquillo.service.stored import group_key
from cinquillo.service.sync import lives

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class _Entrants:
    since: dict[str, str]
    """The first month of each member who has had a device. A newcomer cannot take last month's title."""


class LeagueRecords:
    """Reads and writes leagues. It keeps nothing in memory, so any part of the service may make one."""

    def __init__(self, ports: Ports) -> None:
        self._ports, self._groups = ports, group_documents(ports)
        self._months = Documents(ports, "league", LeagueMonth.read, _keys, topic=lambda it: _keys(it)[0])
        self._entrants = Documents(ports, "entrants", lambda stored: _Entrants(**stored))

    async def month(self, group: str, month: str) -> LeagueMonth:
        return await self._months.peek(f"{group}/{month}") or LeagueMonth(group, month)

    async def months(self, group: str) -> list[str]:
        """The months that have a try, the earliest first."""
        return [id.partition("/")[2] for id in await self._months.ids(group_key(group))]

    async def played_on(self, group: Group, day: date | str) -> list[str]:
        """The ids of the members who have a try for the day, the earliest first. It reads one document."""
        tries = (await self.month(group.id, month_of(day))).tries
        return [*league.counting(group, (each for each in tries if each.day == str(day))).get(str(day), ())]

    def today(self, group: Group) -> date:
        return local_time(self._ports.now_ms(), group.zone).date()

    async def record(self, device: str) -> None:
        """Offers a person's tries to their groups. Call it once a try is stored. It never refuses."""
        try:
            groups = await self._groups.find(device)
        except StoreError as error:
            log.warning("A first try is not in its leagues yet: %s", error.code)
        else:
            for group in groups.values():
                await self.gather(group, [device])

    async def hand_over(self, _device: str, heir: str) -> None:
        await self.record(heir)

    async def follow_members(self, before: Group | None, group: Group) -> None:
        """Brings in the tries of whoever has just come into a group, and takes out a removed member's."""
        had = _places(before) if before else set()
        arrived = [device for _, device in _places(group) - had]
        if arrived or (before and len(group.members) < len(before.members)):
            await self.gather(group, arrived)

    async def gather(self, group: Group, devices: Collection[str]) -> bool:
        """Records these devices' tries for the months that are open. False if the store failed."""
        try:
            since = await self._enter(group)
            willing = [device for device in devices if device not in group.unasked]
            offered = [tried for device in willing for tried in await self._tries_of(group, device)]
            for name in league.open_months(self._ports.clock.now()):
                await self._gather_month(group, await self.month(group.id, name), since, offered)
        except StoreError as error:
            log.warning("A league is not up to date: %s", error.code)
            return False
        return True

    async def _gather_month(
        self, group: Group, month: LeagueMonth, since: dict[str, str], offered: list[LeagueTry]
    ) -> None:
        entrants = {id for id, first in since.items() if first <= month.month}
        entrants.update(each.member for each in month.tries)
        due = [each for each in offered if month_of(each.day) == month.month and each.member in entrants]
        recorded = {(each.member, each.day, each.tried_ms) for each in month.tries}
        new = [each for each in due if (each.member, each.day, each.tried_ms) not in recorded]
        replayed = await self._ports.analyst.aside(lambda: [*filter(is_possible, new)]) if new else []

        def gathered(was: LeagueMonth) -> LeagueMonth:
            return league.without_removed(group, league.with_tries(group, was, replayed))

        if gathered(month) != month:
            await self.edit(group.id, month.month, gathered)

    async def _enter(self, group: Group) -> dict[str, str]:
        """Notes the month for each member who is new to the league. Gives everyone's first month."""
        owners = (league.owner_of(group, device) for _, device in sorted(_places(group)))
        new = dict.fromkeys((each.id for each in owners if each), month_of(self.today(group)))
        entrants = await self._entrants.add(group.id, _Entrants(new))
        if new.keys() - entrants.since.keys():
            entrants = await self._entrants.edit(group.id, lambda was: _Entrants(new | was.since))
        return entrants.since

    async def _tries_of(self, group: Group, device: str) -> list[LeagueTry]:
        """A day whose try the person has ever deleted is left out, since they know its cards."""
        store, owner = self._ports.store, league.owner_of(group, device)
        # With the reads in this order, a try that is deleted and played again meanwhile shows as deleted.
        tries, deleted = await first_tries(store, device), await lives.stored(store, device)
        fresh = (each for each in tries.values() if f"{PROGRESS_KIND}/{each.day}" not in deleted)
        return [_as_members(each, owner.id) for each in fresh] if owner else []

    async def note_compared(self, device: str, days: Iterable[str]) -> None:
        """Notes in all of a person's groups that they have been shown others' cards for these days."""
        on = [*days]
        months = set(map(month_of, on)).intersection(league.open_months(self._ports.clock.now()))
        for group in (await self._groups.find(device)).values():
            for month in months:
                await self._note_compared(group, device, month, on)

    async def _note_compared(self, group: Group, device: str, month: str, on: list[str]) -> None:
        if me := group.on_device(device):
            await self.edit(group.id, month, lambda was: league.with_compared(group, was, me.id, on))

    async def edit(self, group: str, month: str, edit: Callable[[LeagueMonth], LeagueMonth]) -> None:
        """A month with no try is not stored."""

        def edited(was: LeagueMonth | None) -> LeagueMonth | None:
            return now if (now := edit(was or LeagueMonth(group, month))).tries else None

        await self._months.upsert(f"{group}/{month}", edited)

    async def delete_of_group(self, id: str) -> None:
        for month in await self.months(id):
            await self._months.put(f"{id}/{month}", None)
        await self._entrants.put(id, None)


def _keys(month: LeagueMonth) -> list[str]:
    return [group_key(month.group)]


def _places(group: Group) -> set[tuple[str, str]]:
    """Each device that takes part in the league, with its member."""
    return {(it.id, device) for it in group.members for device in it.devices if device not in group.unasked}


def _as_members(tried: FirstTry, member: str) -> LeagueTry:
    return LeagueTry(**vars(tried), member=member)
