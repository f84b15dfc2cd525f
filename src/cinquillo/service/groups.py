"""A group, for its members."""

from cinquillo.groups import members, views
from cinquillo.groups.group import Group, Member
from cinquillo.protocol.errors import Refusal
from cinquillo.protocol.replies import GroupSummary
from cinquillo.service.group_documents import group_documents
from cinquillo.service.ports import Ports

MAX_GROUPS = 20


class Groups:
    """Who belongs to which. Tables, pads and tournaments ask here."""

    def __init__(self, ports: Ports) -> None:
        self.documents, self._random = group_documents(ports.store), ports.random
        self._now_ms = ports.now_ms

    async def get(self, id: str) -> Group:
        return await self.documents.get(id)

    async def belonging(self, id: str, device: str) -> tuple[Group, Member]:
        group = await self.get(id)
        return group, member_on(group, device)

    async def of_device(self, device: str) -> list[GroupSummary]:
        groups = sorted((await self.documents.find(device)).values(), key=lambda group: group.name.casefold())
        return [views.summary(group, member_on(group, device), self._now_ms()) for group in groups]

    async def add(self, group: Group, founder: str) -> None:
        await self.check_room(founder, group.id)
        await self.documents.put(group.id, group)

    async def check_room(self, device: str, id: str) -> None:
        if len((await self.documents.find(device)).keys() - {id}) >= MAX_GROUPS:
            raise Refusal("too_many_groups", limit=MAX_GROUPS)

    async def enrol(self, id: str, name: str, avatar: str) -> Member:
        """The member of that name, who is made if there is none. It lets no device in."""
        group = await self.documents.edit(id, lambda was: members.enrol(was, name, avatar, self._random)[0])
        return members.enrol(group, name, avatar, self._random)[1]


def member_on(group: Group, device: str) -> Member:
    """To anyone else, the group is not there."""
    if not (member := group.on_device(device)):
        raise Refusal("no_such_group")
    return member
