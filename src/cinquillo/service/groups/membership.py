"""Founding a group, its page and its members' commands."""

from dataclasses import replace
from functools import partial
from typing import Annotated

from cinquillo.groups import commands, views
from cinquillo.groups.group import Group
from cinquillo.protocol import groups as asks
from cinquillo.protocol.fields import ByType
from cinquillo.protocol.groups import GroupId, GroupState
from cinquillo.service.calls import Spend, call
from cinquillo.service.feeds import Feed, RereadFeed, stamped
from cinquillo.service.groups.door import Door
from cinquillo.service.groups.groups import Groups, member_on
from cinquillo.service.groups.results import GroupResults
from cinquillo.service.groups.standings import basis_of
from cinquillo.service.groups.tables import open_tables
from cinquillo.service.locks import Locks
from cinquillo.service.pads.lists import PadLists
from cinquillo.service.person.arriving import Arriving
from cinquillo.service.ports import Ports
from cinquillo.service.stored import group_key
from cinquillo.service.tournaments.of_groups import GroupTournaments
from cinquillo.table import tokens
from cinquillo.table.player import same_name


class Membership:
    def __init__(
        self,
        ports: Ports,
        groups: Groups,
        door: Door,
        arriving: Arriving,
        pad_lists: PadLists,
        tournaments: GroupTournaments,
        results: GroupResults,
    ) -> None:
        self._ports, self._groups, self._door, self._arriving = ports, groups, door, arriving
        self._pad_lists, self._tournaments, self._results = pad_lists, tournaments, results
        self._locks = Locks(ports.cluster.lock)

    @call("foundGroup", "POST groups", "tables", repeat="always")
    async def found(self, device: str, wanted: asks.NewGroup) -> GroupState:
        """Creates a group. If this device already has a group of that name, returns that group instead."""
        group = commands.found(device, wanted, self._ports.random)
        async with self._locks.hold(device):
            mine = (await self._groups.documents.find(device)).values()
            if had := next((each for each in mine if same_name(each.name, group.name)), None):
                return await self._state(had, device)
            await self._groups.add(group, device)
        return await self._state(group, device)

    async def watch(self, device: str, id: str) -> Feed:
        return await RereadFeed.open(self._ports, group_key(id), device, partial(self.state, device, id))

    @call("group", "GET groups/{id}", repeat="always", feed=watch)
    async def state(self, device: str, id: GroupId) -> GroupState:
        """Returns the group's page. Anyone but a member is told that there is no such group."""
        return await self._state(await self._groups.note_visit(await self._groups.get(id), device), device)

    @call("groupCommand", "POST groups/{id}/commands", "stored", repeat="never")
    async def command(
        self,
        device: str,
        id: GroupId,
        command: Annotated[asks.GroupCommand, ByType()],
        spend: Spend = lambda *_: None,
    ) -> GroupState:
        if isinstance(command, asks.CorrectResult | asks.UndoCorrection):
            await self._results.correct(device, id, command)
            return await self.state(device, id)
        if isinstance(command, asks.AnswerKnock):
            return await self._state(*await self._door.answer(device, id, command, spend))
        if isinstance(command, asks.AboutMember) and command.type in ("remove_member", "shut_out"):
            await self._stop_playing(device, id, command)
        random, now_ms = self._ports.random, self._ports.now_ms()
        key = tokens.new_token(random)
        group = await self._groups.documents.edit(
            id, lambda was: commands.apply(was, device, member_on(was, device), command, key, now_ms, random)
        )
        state = await self._state(group, device)
        if command.type == "day_pass":
            return replace(state, day_pass=key)
        return replace(state, personal_key=key) if command.type == "personal_link" else state

    async def _stop_playing(self, device: str, id: str, removal: asks.AboutMember) -> None:
        group, me = await self._groups.belonging(id, device)
        if me.keeper and (member := group.find(removal.member)) and member != me:
            await self._groups.stop_playing(id, member.devices)

    @call("deleteGroup", "DELETE groups/{id}", repeat="never", slow=True)
    async def delete(self, device: str, id: GroupId) -> None:
        """Deletes a group with its results, pads and tournaments. Only a keeper may."""
        commands.check_keeper((await self._groups.belonging(id, device))[1])
        await self._groups.delete(id)

    async def _state(self, group: Group, device: str) -> GroupState:
        me, ledger = member_on(group, device), await self._ports.store.results.ledger(group.id)
        joinable = await self._door.joinable(group, device)
        state = GroupState(
            id=group.id,
            name=group.name,
            invitation=group.invitation,
            game=group.game,
            house=dict(group.house),
            season_month=group.season_month,
            zone=group.zone,
            me=me.id,
            has_link=me.has_link(device) or await self._arriving.has_way_back(device),
            has_earlier_device=device != me.devices[0],
            members=views.member_states(group),
            merged=dict(group.merged),
            merges=views.merges(group),
            knocks=views.knocks(group, me, self._ports.now_ms(), joinable),
            newcomers=views.newcomers(group, device, joinable),
            tables=await open_tables(self._ports, group.id, device),
            pads=await self._pad_lists.unfinished(group),
            tournaments=await self._tournaments.of_group(group),
            added_by=group.unasked.get(device),
            edition=f"{basis_of(group, ledger)}.{ledger.entries}.{len(group.members)}",
        )
        return stamped(state)
