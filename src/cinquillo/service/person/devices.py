"""A person's devices: adding one, and signing them out."""

from functools import partial

from cinquillo.groups import commands, devices
from cinquillo.protocol.errors import Refusal
from cinquillo.protocol.person import AtComputer, DeviceCode, Key, Person, PickUp
from cinquillo.protocol.requests import SignOut
from cinquillo.service.calls import call
from cinquillo.service.groups.groups import Groups, member_on
from cinquillo.service.person.arriving import Arriving
from cinquillo.service.person.computer import Computer
from cinquillo.service.person.joining import Joining
from cinquillo.service.person.passes import BRIEF_SECONDS, Passes
from cinquillo.service.person.passkeys import Passkeys
from cinquillo.service.person.people import People
from cinquillo.service.person.profile import NO_SITE, Site
from cinquillo.service.person.someone import described, has_played
from cinquillo.service.ports import Ports
from cinquillo.service.sharing.switches import Switches
from cinquillo.table import tokens


class Devices:
    def __init__(
        self,
        ports: Ports,
        groups: Groups,
        people: People,
        joining: Joining,
        arriving: Arriving,
        passes: Passes,
        passkeys: Passkeys,
        computer: Computer,
    ) -> None:
        self._ports, self._groups = ports, groups
        self._people, self._joining, self._arriving = people, joining, arriving
        self._passes, self._passkeys, self._computer = passes, passkeys, computer

    @call("you", "GET me/devices", repeat="by_caller", on_device=False)
    async def you(self, device: str, browser: str, site: Site = NO_SITE) -> Person:
        """Returns who this browser is, and that person's ways of coming back."""
        groups = (await self._groups.documents.find(device)).values()
        places = [(group.name, member_on(group, device)) for group in groups]
        others = (await self._at_computer(device)).items() if site.sharing else ()
        at_computer = [AtComputer(id, await described(self._ports, each)) for id, each in others]
        return Person(
            await described(self._ports, device),
            await has_played(self._ports, device),
            await self._people.lender_of(browser) is not None,
            [group.id for group in groups],
            len(await self._people.browsers_of(device) - {browser}),
            await self._passes.has_link(device) or any(me.has_link(device) for _, me in places),
            [name for name, me in places if me.devices[0] != device],
            await self._passkeys.listed(device),
            site.passkey_origin,
            sorted(at_computer, key=lambda each: -(each.who.played_ms or 0)),
        )

    @call("newLink", "POST me/link", "exports", repeat="never", on_device=False)
    async def new_link(self, browser: str) -> Key:
        """Makes the key of a personal link. The earlier link stops working, as do any made in a group."""
        async with self._joining.lock():
            device = await self._joining.current(await self._people.device_of(browser))
            await self._groups.edit_all_of(device, partial(devices.without_links, device=device))
            return Key(await self._passes.issue(device, "link"))

    @call("newDeviceCode", "POST me/code", "exports", repeat="never", on_device=False)
    async def new_code(self, browser: str) -> DeviceCode:
        """Makes a code to type on another device. It works once, and ends the earlier code."""
        async with self._joining.lock():
            device = await self._joining.current(await self._people.device_of(browser))
            return DeviceCode(await self._passes.issue(device, "code"), BRIEF_SECONDS)

    @call("pickUp", "POST me/pick-up", repeat="by_caller", on_device=False)
    async def pick_up(self, device: str, switches: Switches | None, chosen: PickUp) -> Key:
        """Gives a key with which to arrive as someone who has played at this computer."""
        if not switches:
            raise Refusal("computer_only")
        if not (person := (await self._at_computer(device)).get(chosen.id)):
            raise Refusal("not_found")
        return Key(await self._passes.issue(person, "ticket"))

    async def _at_computer(self, device: str) -> dict[str, str]:
        """The others who have something to pick up, by an id that gives nothing away."""
        others = await self._computer.players() - {device}
        return {tokens.id_from(each): each for each in others if await has_played(self._ports, each)}

    @call("signOut", "POST me/sign-out", repeat="never", on_device=False)
    async def sign_out(self, browser: str, which: SignOut) -> None:
        """Signs out this browser, or else the person's other browsers, links, codes and newcomers."""
        await self._joining.finish_all()  # Otherwise a join that was cut short could bring a browser back.
        async with self._joining.lock():
            device = await self._people.device_of(browser)
            others = await self._people.browsers_of(device) - {browser}
            if which.others:
                await self._end_ways_in(device, passkeys=which.passkeys)
                await self._people.forget(device, others | await self._people.lent_by(device))
                return
            # A link made in a group would not do as the only way back, since a keeper can end it.
            if not (which.anyway or others or await self._arriving.has_way_back(device)):
                raise Refusal("no_way_back")
            if browser in await self._computer.browsers():
                await self._computer.forget(device)
            await self._people.forget(device, {browser})

    async def _end_ways_in(self, device: str, *, passkeys: bool) -> None:
        if passkeys:
            await self._passkeys.remove_all(device)
        await self._passes.end(device)
        for id, group in (await self._groups.documents.find(device)).items():
            await self._groups.stop_playing(id, devices.later_than(group, device))
            await self._groups.documents.edit(id, partial(commands.forget_others, device=device))
