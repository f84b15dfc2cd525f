"""Who gets into a group, who is shut out of it, and when two devices become one person."""

from dataclasses import replace
from functools import partial

from cinquillo.groups import commands, day_passes, devices, door
from cinquillo.groups.group import Group
from cinquillo.protocol.errors import Refusal
from cinquillo.protocol.fields import digits_in
from cinquillo.protocol.groups import AnswerKnock, AtDoor, DoorState, GroupId, KnockNews
from cinquillo.service.calls import Spend, call
from cinquillo.service.feeds import Feed, RereadFeed, stamped
from cinquillo.service.groups.groups import Groups, member_on
from cinquillo.service.person.arriving import Arriving
from cinquillo.service.person.joining import Joining
from cinquillo.service.person.people import People
from cinquillo.service.ports import Ports
from cinquillo.service.stored import group_key


class Door:
    def __init__(
        self, ports: Ports, groups: Groups, people: People, joining: Joining, arriving: Arriving
    ) -> None:
        self._ports, self._groups, self._people = ports, groups, people
        self._joining, self._arriving = joining, arriving

    @call("groupDoor", "POST groups/{id}/door", repeat="always")
    async def approach(self, device: str, id: GroupId, asked: AtDoor, browser: str = "") -> DoorState:
        """Looks at a group's door, knocks, withdraws a knock, or enters by a personal link.

        Even looking is a POST, so that the key never reaches a log.
        """
        if asked.type == "look":
            # Looking takes the lock only if this device has been joined to another, to learn which.
            group = await self._edit_at_door(device, id, asked)
            if not await self._joining.was_joined(device):
                return await self._seen_from(group, device, asked)
        async with self._joining.lock():
            device = await self._joining.current(device)
            if asked.type in ("knock", "enter"):
                await self._groups.check_room(device, id)
            group = await self._groups.get(id)
            link, is_borrowed = door.link_target(group, asked.key), await self._people.lender_of(browser)
            # A borrowed browser is never joined, since its holder may not be the one who borrowed it.
            if asked.type == "borrow" or (asked.type == "enter" and is_borrowed and link and link.device):
                return await self._borrow(group, browser, device, asked.key)
            if asked.type == "enter" and link:
                # This call refuses a device that is already another member's.
                door.seen_from(group, device, asked.key, self._ports.now_ms())
                if heir := await self._heir(device, link.device):
                    await self._joining.join(device, heir)
                else:
                    await self._edit_at_door(device, id, asked)
                return DoorState(group.name, "inside", link.member.name, link.member.avatar)
            group = await self._edit_at_door(device, id, asked, may_join=not is_borrowed)
        return await self._seen_from(group, device, asked)

    async def _borrow(self, group: Group, browser: str, lender: str, key: str) -> DoorState:
        if not ((link := door.link_target(group, key)) and link.device):
            raise Refusal("old_group_link")
        if (borrower := await self._joining.current(link.device)) != lender:
            await self._people.lend(browser, lender, borrower)
        return DoorState(group.name, "inside", link.member.name, link.member.avatar)

    async def watch_knock(self, device: str, id: str) -> Feed:
        return await RereadFeed.open(self._ports, group_key(id), device, partial(self.knock, device, id))

    @call("knock", "GET groups/{id}/knock", repeat="always", feed=watch_knock)
    async def knock(self, device: str, id: GroupId) -> KnockNews:
        group = await self._groups.get(id)
        if knock := door.knock_from(group, device, self._ports.now_ms()):
            return stamped(KnockNews("refused" if knock.refused else "waiting", knock.opens_ms))
        return stamped(KnockNews("inside" if group.on_device(device) else "outside", None))

    async def answer(self, device: str, id: str, asked: AnswerKnock, spend: Spend) -> tuple[Group, str]:
        """Answer a knock or a newcomer.

        Returns the group and the answering device's id, which changes if that device was joined to another
        meanwhile.
        """
        ports = self._ports
        async with self._joining.lock():
            device = await self._joining.current(device)
            group, _ = await self._groups.belonging(id, device)
            if not asked.allow and (newcomer := door.newcomer_for(group, device, asked.knock)):
                await self._groups.stop_playing(id, [newcomer.device])
            caller = door.asking_to_join(group, device, ports.now_ms()).get(asked.knock)
            if asked.allow and caller and _has_code(door.code_of(group, asked.knock), asked.code, spend):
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
        if group := await self._groups.documents.peek(id):
            if (me := group.on_device(device)) and device != me.devices[0]:
                await self._groups.stop_playing(id, [device, *devices.later_than(group, device)])
            await self._groups.documents.edit(id, partial(commands.leave, device=device))

    async def _edit_at_door(self, device: str, id: str, asked: AtDoor, *, may_join: bool = True) -> Group:
        ports = self._ports
        return await self._groups.documents.edit(
            id, lambda was: door.approach(was, device, asked, ports.now_ms(), ports.random, may_join=may_join)
        )

    async def _seen_from(self, group: Group, device: str, asked: AtDoor) -> DoorState:
        now_ms = self._ports.now_ms()
        seen, link = door.seen_from(group, device, asked.key, now_ms), door.link_target(group, asked.key)
        joins = bool(link and link.device and await self._joining.can_join(device, link.device))
        in_use = bool(link and link.device) and await self._arriving.is_in_use(device)
        return replace(
            seen, joins=joins, in_use=in_use, is_open=day_passes.is_valid(group, asked.day_pass, now_ms)
        )

    async def _heir(self, device: str, link_maker: str | None) -> str | None:
        """The device that this one is joined to by opening a personal link, or None if the two cannot be
        joined."""
        heir = link_maker and await self._joining.current(link_maker)
        return heir if heir and await self._joining.can_join(device, heir) else None


def _has_code(code: str | None, typed: str | None, spend: Spend) -> bool:
    """Whether a yes may join the two devices. With no code typed it only gives the place."""
    if code is None or typed is None:
        return code is None
    is_right = digits_in(typed) == code
    spend("codes", 0 if is_right else 1)
    if not is_right:
        raise Refusal("wrong_code")
    return True
