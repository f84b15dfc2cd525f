"""Keeping the people at a table as a group."""

from functools import partial

from cinquillo.groups import from_table
from cinquillo.groups.group import Group
from cinquillo.protocol.groups import GroupFromTable, GroupState
from cinquillo.service.calls import call
from cinquillo.service.groups.groups import Groups, member_on
from cinquillo.service.groups.membership import Membership
from cinquillo.service.person.joining import Joining
from cinquillo.service.ports import Ports
from cinquillo.service.stored import result_row
from cinquillo.service.tables.loaded import LoadedTables
from cinquillo.table.erasing import devices_at


class GroupsFromTables:
    def __init__(
        self, ports: Ports, groups: Groups, membership: Membership, joining: Joining, loaded: LoadedTables
    ) -> None:
        self._ports, self._groups, self._membership = ports, groups, membership
        self._joining, self._loaded = joining, loaded

    @call("keepAsGroup", "POST tables/{id}/group", "tables", repeat="always")
    async def keep(self, device: str, id: str, asked: GroupFromTable) -> GroupState:
        """Makes a group of the people who have just finished a match here, with that match as its first
        result. Any of them who asks again gets the same group."""
        # The lock keeps the devices from being joined to others between reading them and storing them.
        async with self._joining.lock():
            device = await self._joining.current(device)
            group = await self._groups.documents.peek(from_table.group_id(id))
            group = group or await self._found(device, id, asked)
        member_on(group, device)
        if opened := await self._loaded.peek(id):
            await opened.arrange(partial(from_table.given_to, group=group))
        return await self._membership.state(device, group.id)

    async def _found(self, device: str, id: str, asked: GroupFromTable) -> Group:
        ports, table = self._ports, (await self._loaded.get(id)).table
        no_room = [each for each in devices_at(table) if not await self._groups.has_room(each)]
        group, result = from_table.found(table, device, asked, no_room, ports.now_ms(), ports.random)
        await self._groups.check_room(device, group.id)
        return await self._groups.documents.add(group.id, group, [result_row(group.id, result)])
