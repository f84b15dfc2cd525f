"""Who gets into a group, who is shut out of it, and when two devices become one person."""

from collections.abc import Awaitable, Callable, Sequence
from dataclasses import replace
from functools import partial

from cinquillo.groups import commands, devices, door
from cinquillo.groups.group import Group
from cinquillo.protocol.errors import Refusal
from cinquillo.protocol.groups import AnswerKnock, AtDoor, DoorState, GroupId, KnockNews
from cinquillo.protocol.requests import SignOut
from cinquillo.service.calls import call
from cinquillo.service.feeds import Feed, RereadFeed, stamped
from cinquillo.service.groups.groups import Groups, member_on
from cinquillo.service.person.joining import Joining
from cinquillo.service.person.people import People
from cinquillo.service.ports import Ports
from cinquillo.service.stored import group_key

ShutOut = Callable[[str, str], Awaitable[None]]
"""Takes a group's id and a device, and stops the device playing as a member there. It is safe to repeat."""


class Door:
    def __init__(
        self, ports: Ports, groups: Groups, people: People, joining: Joining, shut_outs: Sequence[ShutOut]
    ) -> None:
        self._ports, self._groups, self._people = ports, groups, people
        self._joining, self._shut_outs = joining, shut_outs

    @call("groupDoor", "POST groups/{id}/door", repeat="always")
    async def approach(self, device: str, id: GroupId, asked: AtDoor) -> DoorState:
        """Looks at a group's door, knocks, withdraws a knock, or enters by a personal link.

        Even looking is a POST, so that the key never reaches a log.
        """
        if asked.type == "look":
            # Looking takes the lock only if this device has been joined to another, to learn which.
            group = await self._edit_at_door(device, id, asked)
            if not await self._joining.was_joined(device):
                return await self._seen_from(group, device, asked.key)
        async with self._joining.lock():
            device = await self._joining.current(device)
            if asked.type in ("knock", "enter"):
                await self._groups.check_room(device, id)
            group = await self._groups.get(id)
            if asked.type == "enter" and (link := door.link_target(group, asked.key)):
                # This call refuses a device that is already another member's.
                door.seen_from(group, device, asked.key, self._ports.now_ms())
                if heir := await self._heir(device, link.device):
                    await self._joining.join(device, heir)
                else:
                    await self._edit_at_door(device, id, asked)
                return DoorState(group.name, "inside", link.member.name, link.member.avatar)
            group = await self._edit_at_door(device, id, asked)
        return await self._seen_from(group, device, asked.key)

    async def watch_knock(self, device: str, id: str) -> Feed:
        return await RereadFeed.open(self._ports, group_key(id), device, partial(self.knock, device, id))

    @call("knock", "GET groups/{id}/knock", repeat="always", feed=watch_knock)
    async def knock(self, device: str, id: GroupId) -> KnockNews:
        knock = door.knock_from(await self._groups.get(id), device, self._ports.now_ms())
        return stamped(KnockNews(bool(knock and not knock.refused), knock.opens_ms if knock else None))

    async def answer(self, device: str, id: str, asked: AnswerKnock) -> tuple[Group, str]:
        """Answer a knock or a newcomer.

        Returns the group and the answering device's id, which changes if that device was joined to another
        meanwhile.
        """
        ports = self._ports
        async with self._joining.lock():
            device = await self._joining.current(device)
            group, _ = await self._groups.belonging(id, device)
            if not asked.allow and (newcomer := door.newcomer_for(group, device, asked.knock)):
                await self._stop_playing(id, [newcomer.device])
            if asked.allow and (
                caller := door.asking_to_join(group, device, ports.now_ms()).get(asked.knock)
            ):
                caller = await self._joining.current(caller)
                if await self._joining.can_join(caller, device):
                    await self._joining.join(caller, device)
            group = await self._groups.documents.edit(
                id,
                lambda was: door.answer(
                    was, device, member_on(was, device), asked, ports.now_ms(), ports.random
                ),
            )
        return group, device

    async def joinable(self, group: Group, device: str) -> set[str]:
        """The devices at the door or newly let in that would become one person with this one if
        it said yes."""
        asking = door.asking_to_join(group, device, self._ports.now_ms()).values()
        return {caller for caller in asking if await self._joining.can_join(caller, device)}

    @call("leaveGroup", "DELETE groups/{id}/me", repeat="never", on_device=False)
    async def leave(self, device: str, id: GroupId) -> None:
        if await self._groups.documents.peek(id):
            await self._groups.documents.edit(id, partial(commands.leave, device=device))

    @call("signOut", "POST me/sign-out", repeat="never", on_device=False)
    async def sign_out(self, browser: str, which: SignOut) -> None:
        """Signs out this browser, or else the person's other browsers, personal links and newcomers."""
        others = which.others
        await self._joining.finish_all()  # Otherwise a join that was cut short could bring a browser back.
        async with self._joining.lock():
            device = await self._people.device_of(browser)
            groups = await self._groups.documents.find(device)
            other_browsers = await self._people.browsers_of(device) - {browser}
            has_link = any(member_on(group, device).has_link(device) for group in groups.values())
            if not (others or other_browsers or has_link):
                raise Refusal("no_way_back")
            for id, group in groups.items() if others else ():
                await self._stop_playing(id, devices.later_than(group, device))
                await self._groups.documents.edit(id, partial(commands.forget_others, device=device))
            await self._people.forget(device, other_browsers if others else {browser})

    async def _edit_at_door(self, device: str, id: str, asked: AtDoor) -> Group:
        ports = self._ports
        return await self._groups.documents.edit(
            id, lambda was: door.approach(was, device, asked, ports.now_ms(), ports.random)
        )

    async def _seen_from(self, group: Group, device: str, key: str) -> DoorState:
        seen, link = door.seen_from(group, device, key, self._ports.now_ms()), door.link_target(group, key)
        joins = bool(link and link.device and await self._joining.can_join(device, link.device))
        return replace(seen, joins=joins)

    async def _heir(self, device: str, link_maker: str | None) -> str | None:
        """The device that this one is joined to by opening a personal link, or None if the two cannot be
        joined."""
        heir = link_maker and await self._joining.current(link_maker)
        return heir if heir and await self._joining.can_join(device, heir) else None

    async def _stop_playing(self, id: str, shut_out: Sequence[str]) -> None:
        """Stop these devices playing as members at the group's tables and tournaments.

        Call this before the group drops the devices, so that after a crash the member can ask again.
        """
        for device in shut_out:
            for stop in self._shut_outs:
                await stop(id, device)
