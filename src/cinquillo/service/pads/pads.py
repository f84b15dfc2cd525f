"""Score pads: who may write on which, and their results in their groups."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from cinquillo import Rules
from cinquillo.groups import pad_views
from cinquillo.groups.group import Group, Member
from cinquillo.groups.pad import Pad, check_seats, new_pad, shared
from cinquillo.groups.pad_changes import changed, deleted, handed_to, logged
from cinquillo.groups.pad_seats import playing_on, seat_of, under_present_names
from cinquillo.groups.pad_tally import tally
from cinquillo.protocol.errors import Refusal
from cinquillo.protocol.kept import Mirror
from cinquillo.protocol.pads import (
    MAX_PADS,
    NewPad,
    PadChange,
    PadId,
    PadSeat,
    PadState,
    Reseat,
)
from cinquillo.service.calls import call
from cinquillo.service.feeds import Feed, RereadFeed, stamped
from cinquillo.service.groups.groups import Groups
from cinquillo.service.groups.mirrors import group_in
from cinquillo.service.groups.results import GroupResults
from cinquillo.service.pads.documents import deleted_key, own_key, pad_id, topic_of, writer_key
from cinquillo.service.pads.store import PadStore
from cinquillo.service.ports import Ports
from cinquillo.service.stored import source_key
from cinquillo.table import tokens


class PadProgress(NamedTuple):
    rounds: int
    result: str
    """The id that the pad's result has in its group."""


class _Writer(NamedTuple):
    """A device that wants to use a pad, with the pad's group and the member whom the device is there."""

    device: str
    group: Group | None = None
    member: Member | None = None
    mirror: Mirror | None = None
    """Set if the group is an app's mirror of one on its server."""

    def may_write(self, pad: Pad) -> bool:
        if not pad.back:
            return bool(self.member) if pad.group else self.device in pad.devices
        if self.group and self.member:
            seated = (self.group.find(seat.member) for seat in pad.seats)
            if self.member.keeper or self.member in seated:
                return True
        return self.device in pad.devices

    def may_delete(self, pad: Pad) -> bool:
        return not pad.back and (self.device in pad.devices or bool(self.member and self.member.keeper))


class Pads:
    def __init__(self, ports: Ports, groups: Groups, results: GroupResults, store: PadStore) -> None:
        self._ports, self._groups, self._results = ports, groups, results
        self._store, self._pads = store, store.documents

    @call("openPad", "POST pads", "tables", repeat="always")
    async def open(self, device: str, wanted: NewPad) -> PadState:
        writer = await self._writer(device, wanted.group)
        group, seats = writer.group, wanted.seats
        if wanted.group and not (group and writer.member):
            raise Refusal("no_such_group")
        # An app that gets no answer from its server repeats the request itself, and must open the same pad.
        opener = (group.id, writer.member.id) if group and writer.member else (device,)
        if not await self._pads.peek(id := pad_id(*opener, wanted.once)):
            rules = Rules.preset(wanted.game, **wanted.house | {"players": len(seats)})
            check_seats(rules, seats := _seated(seats, group))
            if group and not writer.mirror:
                await self._groups.get(group.id)  # This upgrades an older group's pads, so that they count.
            await self._check_room(device, wanted.group)
            if group and wanted.enrol and not writer.mirror:
                seats = [await self._enrolled(group, seat) for seat in seats]
            await self._begin(id, rules, seats, writer)
        return await self.state(device, id)

    async def watch(self, device: str, id: str) -> Feed:
        topic = topic_of(await self._pads.get(id))
        return await RereadFeed.open(self._ports, topic, device, partial(self.state, device, id))

    @call("pad", "GET pads/{id}", repeat="always", feed=watch)
    async def state(self, device: str, id: PadId) -> PadState:
        return await self._state(*await self._load_for(device, id))

    @call("changePad", "POST pads/{id}/changes", "stored", repeat="always")
    async def change(self, device: str, id: PadId, asked: PadChange) -> PadState:
        pad, writer = await self._load_for(device, id)
        if isinstance(asked.change, Reseat):
            seats = _seated(asked.change.seats, writer.group, under_present_names(pad, writer.group).seats)
            asked = replace(asked, change=replace(asked.change, seats=seats))

        def edit(before: Pad) -> Pad:
            if before.deleted:
                raise Refusal("no_such_pad")
            # A refusal names players as they are called now. Those names are not stored, since after a merge
            # two seats would have the same one.
            named = under_present_names(before, writer.group)
            after = changed(named, asked, self._ports.now_ms())
            return replace(after, seats=before.seats) if after.seats == named.seats else after

        return await self._state(await self._store.edit(pad, edit), writer)

    @call("rematchPad", "POST pads/{id}/rematch", "tables", repeat="always")
    async def rematch(self, device: str, id: PadId) -> PadState:
        """Opens the next pad for the same players. Everyone who asks gets the same one until it is over."""
        pad, writer = await self._load_for(device, id)
        if pad.back:
            raise Refusal("pad_handed_out")
        if pad.ended_ms is None and not (await self._state(pad, writer)).winners:
            raise Refusal("pad_not_over")
        while following := await self._pads.peek(id := pad_id(id, "rematch")):
            # An imported pad of another group or person may have the id that a rematch would get.
            if following.ended_ms is None and not following.deleted and following.has_owner_of(pad):
                break
        else:
            await self._check_room(device, pad.group)
            await self._begin(id, pad.rules, playing_on(pad.seats, writer.group), writer)
        return await self.state(device, id)

    @call("deletePad", "DELETE pads/{id}", repeat="always")
    async def delete(self, device: str, id: PadId) -> None:
        """Deletes a pad. A result that it has written stays in its group."""
        if (pad := await self._pads.peek(id)) and not pad.deleted:
            pad, writer = await self._load_for(device, id)
            if not writer.may_delete(pad):
                raise Refusal("pad_handed_out" if pad.back else "pad_not_yours")
            await self.withdraw(id)

    async def hand_over(self, device: str, heir: str) -> None:
        def inherited(pad: Pad) -> Pad:
            return replace(pad, devices=sorted({heir if each == device else each for each in pad.devices}))

        for key in (own_key(device), deleted_key(device), writer_key(device)):
            for id in await self._pads.ids(key):
                await self._pads.edit(id, inherited)

    # The next three are for tournaments, which check for themselves who may ask.

    async def hand_out(
        self,
        id: str,
        rules: Rules,
        seats: Sequence[PadSeat],
        *,
        devices: Iterable[str],
        back: str,
        group: str | None = None,
        friendly: bool = False,
    ) -> None:
        """Creates a pad on which these devices may write, and in a group also its keepers and seated members.

        Called again, it updates the devices, whether the match is a friendly and, until the match is over,
        who sits where. The number of seats changes only while the pad is blank.
        """
        writers = sorted(set(devices))
        new = replace(
            self._new(id, rules, [*seats]), group=group, devices=writers, back=back, friendly=friendly
        )
        if not (pad := await self._pads.add(id, new)).back:
            # A phone or a file chooses the id of a pad that it brings, and must not take a tournament's.
            await self._pads.put(id, pad := new)

        def updated(pad: Pad) -> Pad:
            wanted = pad if pad.deleted else replace(handed_to(pad, rules, seats), friendly=friendly)
            return replace(pad if wanted == pad else logged(wanted, self._once()), devices=writers)

        if updated(pad) != pad:
            await self._store.edit(pad, updated)

    async def progress(self, id: str) -> PadProgress | None:
        pad = await self._pads.peek(id)
        return PadProgress(tally(pad).counted, pad.result) if pad and not pad.deleted else None

    async def withdraw(self, id: str) -> None:
        pad = await self._pads.peek(id)
        if pad and pad.back and not pad.group:
            await self._pads.put(id, None)
        elif pad and not pad.deleted:
            await self._store.edit(pad, partial(deleted, once=self._once()))

    def _once(self) -> str:
        return tokens.new_id(self._ports.random)

    def _new(self, id: str, rules: Rules, seats: list[PadSeat], scope: str = "") -> Pad:
        return new_pad(
            id, rules, seats, self._ports.random.randrange(rules.players), self._ports.now_ms(), scope
        )

    async def _begin(self, id: str, rules: Rules, seats: list[PadSeat], writer: _Writer) -> None:
        group = writer.group.id if writer.group else None
        pad = replace(self._new(id, rules, seats, group or ""), group=group, devices=[writer.device])
        if writer.mirror:
            pad = replace(pad, mirrored=True, since_ms=writer.mirror.sent_ms)
        await self._pads.add(id, pad)

    async def _writer(self, device: str, id: str | None) -> _Writer:
        if not id:
            return _Writer(device)
        if group := await self._groups.documents.peek(id):
            return _Writer(device, group, group.on_device(device))
        if mirror := await self._groups.mirrors.peek(id):
            return _Writer(device, group := group_in(mirror, id, device), group.on_device(device), mirror)
        return _Writer(device)

    async def _load_for(self, device: str, id: str) -> tuple[Pad, _Writer]:
        pad = await self._pads.get(id)
        writer = await self._writer(device, pad.group)
        if pad.deleted or not writer.may_write(pad):
            raise Refusal("no_such_pad")
        return pad, writer

    async def _state(self, pad: Pad, writer: _Writer) -> PadState:
        result = (await self._results.by_id(pad.group, [pad.result])).get(pad.result) if pad.group else None
        if pad.group and pad.back:  # the tournament has another id in each copy of the group
            for id in await self._ports.store.documents.ids("tournament", source_key(pad.group, pad.result)):
                pad = replace(pad, back=f"#/tournament/{id}")
        state = pad_views.state(pad, writer.group, writer.member, result, writer.may_delete(pad))
        if pad.group and not (pad.back or pad.mirrored):
            state = replace(state, shared=shared(pad, writer.device))
        return stamped(state)

    async def _check_room(self, device: str, group: str | None) -> None:
        if group:
            await self._store.check_room(group)
        elif sum(not pad.group for pad in (await self._pads.find(own_key(device))).values()) >= MAX_PADS:
            raise Refusal("too_many_pads", limit=MAX_PADS)

    async def _enrolled(self, group: Group, seat: PadSeat) -> PadSeat:
        member = None if seat.member else await self._groups.enrol(group.id, seat.name, seat.avatar)
        return seat_of(member) if member else seat


def _seated(seats: list[PadSeat], group: Group | None, already: Sequence[PadSeat] = ()) -> list[PadSeat]:
    """Match seats to the group's members. A guest with a member's name counts as that member."""
    if not group:
        return [replace(seat, member=None) for seat in seats]
    members = (
        None if seat in already else group.member(seat.member) if seat.member else group.named(seat.name)
        for seat in seats
    )
    return [seat_of(member) if member else seat for seat, member in zip(seats, members, strict=True)]
