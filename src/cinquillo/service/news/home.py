"""The home screen's news, and calling a group to play."""

from contextlib import suppress
from datetime import date
from functools import partial

from cinquillo.groups import devices, door, gathering
from cinquillo.groups.group import Group, Knock, Member
from cinquillo.protocol.errors import Refusal, StoreError
from cinquillo.protocol.news import Called, GroupNews, HomeNews, NameAndFace, OpenedTable, YourTurn
from cinquillo.service.calls import call
from cinquillo.service.feeds import REFRESH_SECONDS, Feed, RereadFeed, stamped
from cinquillo.service.groups.groups import Groups, member_on
from cinquillo.service.groups.league_records import LeagueRecords
from cinquillo.service.groups.tables import TABLES_LISTED
from cinquillo.service.news.turns import Turn, others_than, turn_at
from cinquillo.service.ports import Ports
from cinquillo.service.ports.tables import TableRow
from cinquillo.service.stored import UNREADABLE, group_key, person_key
from cinquillo.service.tables import rows
from cinquillo.service.tables.loaded import LoadedTables
from cinquillo.service.tables.unfinished import MAX_LISTED
from cinquillo.table import days
from cinquillo.table.kinds import MATCH
from cinquillo.table.player import Player

LIVE_TURN_MS = 12 * 3600 * 1000
"""How long a turn is news at a table that is not at leisure. After that, the match has been abandoned."""
TURNS_REMEMBERED = 2000
TURN_REFRESH_SECONDS = 15
"""A move made while looking at the table is not announced to the other servers. So a home screen that says
"Your turn", on a second device of the same person, reads it again this often."""


class _NewsFeed(RereadFeed):
    """Follows a person, and each group that they are in."""

    def _seconds_fresh(self) -> float:
        return TURN_REFRESH_SECONDS if self.state().turns else REFRESH_SECONDS


class News:
    def __init__(self, ports: Ports, groups: Groups, loaded: LoadedTables) -> None:
        self._ports, self._groups, self._loaded = ports, groups, loaded
        self._league = LeagueRecords(ports)
        self._turns: dict[tuple[str, int], Turn | None] = {}
        """By a table's id and version, oldest first. Finding a turn takes a replay of the match."""

    async def watch(self, device: str, today: str | None = None) -> Feed:
        async def read() -> HomeNews:
            feed.listen(map(group_key, await self._groups.documents.ids(device)))
            return await self.news(device, today)

        feed = _NewsFeed(self._ports, person_key(device), device, read)
        return await feed.start()

    @call("news", "GET me/news", repeat="by_caller", on_device=False, feed=watch)
    async def news(self, device: str, today: str | None = None) -> HomeNews:
        """Where it is your turn, and what is going on in your groups. `today` is the device's own date."""
        day = days.read_day(today) if today else days.own_today(None, self._ports.clock.now())
        groups = sorted((await self._groups.documents.find(device)).values(), key=lambda g: g.name.casefold())
        of_groups = [await self._of_group(group, device, day) for group in groups]
        return stamped(HomeNews(await self._turns_of(device), of_groups))

    @call("callToPlay", "POST tables/{id}/call", repeat="never", on_device=False)
    async def call_to_play(self, device: str, id: str) -> Called:
        """Calls the members who are not at a group's table. A table can do so once in five minutes."""
        opened = await self._loaded.get(id)
        if not opened.table.held_by(device):
            raise Refusal("not_seated")
        group, _ = await self._groups.belonging(opened.table.group or "", device)
        now_ms = self._ports.now_ms()
        await opened.arrange(partial(gathering.call_to_play, group=group, device=device, now_ms=now_ms))
        return Called([member.name for member in gathering.invited(opened.table, group)])

    async def _turns_of(self, device: str) -> list[YourTurn]:
        turns = []
        for row in await self._ports.store.tables.resumable(device, MAX_LISTED, kind=MATCH.name):
            with suppress(*UNREADABLE):  # One damaged table must not hide the others.
                table = rows.seated_table(row)
                is_live = rows.is_playing(row) and self._ports.now_ms() < row.touched_ms + LIVE_TURN_MS
                if not ((is_live or table.leisure) and (others := others_than(table, device))):
                    continue
                if (turn := await self._turn_at(row)) and device in turn.devices:
                    turns.append(YourTurn(table.id, [*map(_someone, others)], turn.is_over, turn.to_deal))
        return turns

    async def _turn_at(self, row: TableRow) -> Turn | None:
        """Reads the store, since opening the table would renew its code and keep it in memory."""
        if (key := (row.id, row.version)) in self._turns:
            return self._turns[key]
        if not (found := await self._ports.store.tables.load(row.id)):
            return None
        try:
            turn = turn_at(await rows.whole_table(*found))
        except StoreError:  # The match is damaged.
            turn = None
        self._turns[row.id, found[0].version] = turn
        if len(self._turns) > TURNS_REMEMBERED:
            del self._turns[next(iter(self._turns))]
        return turn

    async def _of_group(self, group: Group, device: str, day: date) -> GroupNews:
        me, now_ms = member_on(group, device), self._ports.now_ms()
        played = map(group.find, await self._league.played_on(group, day))
        return GroupNews(
            group.id,
            group.name,
            _someone(me),
            await self._opened_for(me, group),
            played=[_someone(member) for member in played if member and member != me],
            at_door=[_someone(group.claimed(each.name) or each) for each in door.awaiting(group, me, now_ms)],
            newcomers=len(devices.newcomers_for(group, device)),
            added_by=_someone(adder) if (adder := group.find(group.unasked.get(device))) else None,
        )

    async def _opened_for(self, me: Member, group: Group) -> list[OpenedTable]:
        tables, now_ms = [], self._ports.now_ms()
        for row in await self._ports.store.tables.on_group_page(group.id, TABLES_LISTED):
            with suppress(*UNREADABLE):
                table = rows.seated_table(row)
                called = gathering.call_at(table, now_ms) is not None
                is_new = not table.first_step and now_ms < row.touched_ms + gathering.lasts_ms(table)
                waits = (called or is_new) and gathering.is_open(table) and not rows.is_playing(row)
                if waits and me in gathering.invited(table, group):
                    by = _someone(gathering.inviter(table, now_ms))
                    tables.append(OpenedTable(table.id, table.rules.game, by, called, table.leisure))
        return tables


def _someone(person: Player | Member | Knock) -> NameAndFace:
    return NameAndFace(person.name, person.avatar)
