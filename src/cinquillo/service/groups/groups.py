"""Loading groups, and checking who belongs to them."""

from collections.abc import Awaitable, Callable, Sequence
from contextlib import suppress
from dataclasses import replace

from cinquillo.groups import door, members, views
from cinquillo.groups.group import FORMAT, Group, Member
from cinquillo.protocol.errors import Refusal, StoreError
from cinquillo.protocol.replies import GroupSummary
from cinquillo.service.groups.documents import group_documents, knock_key
from cinquillo.service.groups.mirrors import mirror_documents
from cinquillo.service.locks import Locks
from cinquillo.service.ports import Ports

MAX_GROUPS = 20


class Groups:
    """The stored groups. Tables, pads and tournaments ask here which member a device is."""

    def __init__(self, ports: Ports) -> None:
        self.documents, self._random = group_documents(ports), ports.random
        self.mirrors = mirror_documents(ports)
        self._locks = Locks(ports.cluster.lock)
        self.upgrades: list[Callable[[str], Awaitable[None]]] = []
        """Each brings one kind of an older group's things up to date, given its id. It is safe to repeat."""
        self.belongings: list[Callable[[str], Awaitable[None]]] = []
        """Each deletes one kind of a group's things, given its id, before the group itself is deleted."""
        self.shut_outs: list[Callable[[str, str], Awaitable[None]]] = []
        """Each takes a group's id and a device, and does its part of `stop_playing`. It is safe to repeat."""

    async def get(self, id: str) -> Group:
        if (group := await self.documents.get(id)).format >= FORMAT:
            return group
        async with self._locks.hold(f"upgrade {id}"):
            for upgrade in self.upgrades if (await self.documents.get(id)).format < FORMAT else ():
                await upgrade(id)
            return await self.documents.edit(id, lambda was: replace(was, format=FORMAT))

    async def belonging(self, id: str, device: str) -> tuple[Group, Member]:
        """The group, and the member whom the device is. Refuses a device that is not in the group."""
        group = await self.get(id)
        return group, member_on(group, device)

    async def of_device(self, device: str) -> list[GroupSummary]:
        groups = sorted((await self.documents.find(device)).values(), key=lambda group: group.name.casefold())
        groups = [await self.note_visit(group, device) for group in groups]
        return [views.summary(group, member_on(group, device)) for group in groups]

    async def note_visit(self, group: Group, device: str) -> Group:
        """Record that a member has looked at the group. A keeper's visit cancels any vouching for their
        place."""
        me = member_on(group, device)
        if me.keeper and any(knock.opens_ms for knock in group.knocks):
            with suppress(StoreError):  # a full disk must not hide the home screen
                await self.documents.edit(group.id, door.keeper_seen)
            return door.keeper_seen(group)
        return group

    async def edit_all_of(self, device: str, edit: Callable[[Group], Group]) -> None:
        """Edits each group in which the device has a place, or has knocked."""
        for id in await self.documents.find(device) | await self.documents.find(knock_key(device)):
            await self.documents.edit(id, edit)

    async def add(self, group: Group, founder: str) -> None:
        await self.check_room(founder, group.id)
        await self.documents.put(group.id, group)

    async def delete(self, id: str) -> None:
        """The group goes last, so that after a crash there is still something to delete again."""
        for delete in self.belongings:
            await delete(id)
        await self.documents.put(id, None)

    async def stop_playing(self, id: str, devices: Sequence[str]) -> None:
        """Stop these devices playing as members at the group's tables and tournaments.

        Call this before the group drops the devices, so that after a crash the member can ask again.
        """
        for device in devices:
            for shut_out in self.shut_outs:
                await shut_out(id, device)

    async def has_room(self, device: str, id: str = "") -> bool:
        """Whether the device can be in one more group, or is already in the one with this `id`."""
        return len((await self.documents.find(device)).keys() - {id}) < MAX_GROUPS

    async def check_room(self, device: str, id: str) -> None:
        if not await self.has_room(device, id):
            raise Refusal("too_many_groups", limit=MAX_GROUPS)

    async def enrol(self, id: str, name: str, avatar: str) -> Member | None:
        """The member of that name, who is added if there is none. None if that member was removed."""

        def enrolled(group: Group) -> Group:
            if members.removed_namesake(group, name):
                return group
            return members.enrol(group, name, avatar, self._random)[0]

        return (await self.documents.edit(id, enrolled)).named(name)


def member_on(group: Group, device: str) -> Member:
    """The member whom a device is. Any other device is told that there is no such group."""
    if not (member := group.on_device(device)):
        raise Refusal("no_such_group")
    return member
