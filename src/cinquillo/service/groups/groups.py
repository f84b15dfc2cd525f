"""A group, for its members."""

from collections.abc import Callable
from contextlib import suppress

from cinquillo.groups import door, members, views
from cinquillo.groups.group import Group, Member
from cinquillo.protocol.errors import Refusal, StoreError
from cinquillo.protocol.replies import GroupSummary
from cinquillo.service.groups.documents import group_documents, knock_key
from cinquillo.service.ports import Ports

MAX_GROUPS = 20


class Groups:
    """Who belongs to which. Tables, pads and tournaments ask here."""

    def __init__(self, ports: Ports) -> None:
        self.documents, self._random = group_documents(ports), ports.random
        self._now_ms = ports.now_ms

    async def get(self, id: str) -> Group:
        return await self.documents.get(id)

    async def belonging(self, id: str, device: str) -> tuple[Group, Member]:
        group = await self.get(id)
        return group, member_on(group, device)

    async def of_device(self, device: str) -> list[GroupSummary]:
        groups = sorted((await self.documents.find(device)).values(), key=lambda group: group.name.casefold())
        groups = [await self.note_visit(group, device) for group in groups]
        return [views.summary(group, member_on(group, device), device, self._now_ms()) for group in groups]

    async def note_visit(self, group: Group, device: str) -> Group:
        """A keeper's visit stops anyone getting into their place on the others' word."""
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

    async def check_room(self, device: str, id: str) -> None:
        if len((await self.documents.find(device)).keys() - {id}) >= MAX_GROUPS:
            raise Refusal("too_many_groups", limit=MAX_GROUPS)

    async def enrol(self, id: str, name: str, avatar: str) -> Member | None:
        """The member of that name, who is made if there is none. A removed member is not brought back."""

        def enrolled(group: Group) -> Group:
            if members.removed_namesake(group, name):
                return group
            return members.enrol(group, name, avatar, self._random)[0]

        return (await self.documents.edit(id, enrolled)).named(name)


def member_on(group: Group, device: str) -> Member:
    """To anyone else, the group is not there."""
    if not (member := group.on_device(device)):
        raise Refusal("no_such_group")
    return member
