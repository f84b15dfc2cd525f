"""Score pads: who may write on which, and their results in their groups."""

import json
from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from cinquillo import Rules
from cinquillo.groups import pad_views
from cinquillo.groups.group import Group, Member
from cinquillo.groups.pad import Pad, changed, check_consistent, check_seats, new_pad, result, tally
from cinquillo.protocol.errors import Refusal, StoreError
from cinquillo.protocol.pads import (
    MAX_PADS,
    MAX_UNFINISHED,
    KeptPad,
    NewPad,
    PadChange,
    PadId,
    PadList,
    PadSeat,
    PadState,
    PadSummary,
    Reseat,
)
from cinquillo.service.calls import call
from cinquillo.service.documents import Documents
from cinquillo.service.feeds import Feed, RereadFeed
from cinquillo.service.groups.groups import Groups
from cinquillo.service.ports import Ports
from cinquillo.service.ports.documents import ResultRow
from cinquillo.service.stored import group_key, result_row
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


def _keys(pad: Pad) -> Iterable[str]:
    yield from (f"device:{device}" for device in pad.devices)
    if pad.group:
        yield group_key(pad.group)
    if pad.group and not pad.back and pad.ended_ms is None:
        yield f"unfinished:{pad.group}"


def _topic(pad: Pad) -> str:
    return group_key(pad.group) if pad.group else f"pad:{pad.id}"


def _id(*parts: str) -> str:
    return tokens.id_from("/".join(("pad", *parts)))


def _summaries(pads: Iterable[Pad]) -> list[PadSummary]:
    return [pad_views.summary(pad) for pad in sorted(pads, key=lambda pad: -pad.touched_ms)]


class Pads:
    def __init__(self, ports: Ports, groups: Groups) -> None:
        self._ports, self._groups = ports, groups
        self._pads = Documents(ports, "pad", Pad.read, _keys, "no_such_pad", _topic)

    @call("openPad", "POST pads", "tables", repeat="always")
    async def open(self, device: str, wanted: NewPad) -> PadState:
        id, seats = _id(device, wanted.once), wanted.seats
        if not await self._pads.peek(id):
            rules = Rules.preset(wanted.game, **wanted.house | {"players": len(seats)})
            group = (await self._groups.belonging(wanted.group, device))[0] if wanted.group else None
            check_seats(rules, seats := _seated(seats, group))
            await self._check_room(device, wanted.group)
            if group and wanted.enrol:
                seats = [await self._enrolled(group, seat) for seat in seats]
            await self._add(id, rules, seats, group=wanted.group, devices=[device])
        return await self.state(device, id)

    async def watch(self, device: str, id: str) -> Feed:
        topic = _topic(await self._pads.get(id))
        return await RereadFeed.open(self._ports, topic, device, partial(self.state, device, id))

    @call("pad", "GET pads/{id}", repeat="always", feed=watch)
    async def state(self, device: str, id: PadId) -> PadState:
        return _state(*await self._load_for(device, id))

    @call("changePad", "POST pads/{id}/changes", "stored", repeat="always")
    async def change(self, device: str, id: PadId, asked: PadChange) -> PadState:
        pad, writer = await self._load_for(device, id)
        if isinstance(asked.change, Reseat):
            seats = _seated(asked.change.seats, writer.group, pad.seats)
            asked = replace(asked, change=replace(asked.change, seats=seats))
        corrected = await self._is_corrected(pad)

        def edit(before: Pad) -> tuple[Pad, list[ResultRow]]:
            after = changed(before, asked, self._ports.now_ms())
            return after, [] if corrected else _result_rows(before, after)

        return _state(await self._pads.edit_with_results(id, edit), writer)

    @call("rematchPad", "POST pads/{id}/rematch", "tables", repeat="always")
    async def rematch(self, device: str, id: PadId) -> PadState:
        """Starts a pad with the same players and rules. Everyone who asks gets the same pad, until it is over
        too."""
        pad, writer = await self._load_for(device, id)
        if pad.back:
            raise Refusal("pad_handed_out")
        if pad.ended_ms is None:
            raise Refusal("pad_not_over")
        following: Pad | None = pad
        while following and following.ended_ms is not None:
            following = await self._pads.peek(id := _id(id, "rematch"))
        if not following:
            await self._check_room(device, pad.group)
            seats = [_current_seat(seat, writer.group) for seat in pad.seats]
            await self._add(id, pad.rules, seats, group=pad.group, devices=[device])
        return await self.state(device, id)

    @call("deletePad", "DELETE pads/{id}", repeat="always")
    async def delete(self, device: str, id: PadId) -> None:
        """Deletes a pad. A result that the pad has already written stays in its group."""
        if pad := await self._pads.peek(id):
            pad, writer = await self._load_for(device, id)
            if not writer.may_delete(pad):
                raise Refusal("pad_handed_out" if pad.back else "pad_not_yours")
            await self._pads.put(id, None)

    @call("pads", "GET pads", repeat="always")
    async def of_device(self, device: str) -> PadList:
        """Lists this device's pads outside any group, and the latest that it started for its groups."""
        pads = sorted(await self._started_by(device), key=lambda pad: -pad.touched_ms)
        for_groups = [pad for pad in pads if pad.group][:MAX_UNFINISHED]
        return PadList(_summaries([pad for pad in pads if not pad.group] + for_groups))

    async def hand_over(self, device: str, heir: str) -> None:
        def inherited(pad: Pad) -> Pad:
            return replace(pad, devices=sorted({heir if each == device else each for each in pad.devices}))

        for id in await self._pads.find(f"device:{device}"):
            await self._pads.edit(id, inherited)

    # Tournaments call the methods below, and check permissions themselves.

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
        """Create the pad for one table of a tournament. `id` must be a `PadId`.

        `devices` may write on the pad, and so may the group's keepers and the members who are seated. Calling
        this again updates the devices and, until the match is over, who sits where.
        """
        writers = sorted(set(devices))
        pad = await self._add(id, rules, [*seats], group=group, devices=writers, back=back, friendly=friendly)

        def updated(pad: Pad) -> Pad:
            if pad.ended_ms is None and pad.seats != [*seats]:
                pad = replace(pad, seats=[*seats], revision=pad.revision + 1)
            return replace(pad, devices=writers)

        if updated(pad) != pad:
            await self._pads.edit(id, updated)

    async def progress(self, id: str) -> PadProgress | None:
        pad = await self._pads.peek(id)
        return PadProgress(tally(pad).counted, pad.result) if pad else None

    async def withdraw(self, id: str) -> None:
        await self._pads.put(id, None)

    # Groups call the methods below, and check permissions themselves.

    async def of_group(self, group: str) -> list[PadSummary]:
        """The group's unfinished pads that any member may write on, latest first."""
        return _summaries((await self._pads.find(f"unfinished:{group}")).values())

    async def export(self, group: str) -> list[KeptPad]:
        pads = (await self._pads.find(group_key(group))).values()
        return [pad_views.exported(pad) for pad in sorted(pads, key=lambda pad: (pad.started_ms, pad.id))]

    async def adopt(self, group: str, kept: KeptPad) -> str:
        """Import a pad into a group, unless the group has it already. No result is written.

        Returns the pad's id here, which differs from its own if a pad outside the group has that one.
        """
        check_consistent(pad := Pad(**vars(pad_views.exported(kept)), group=group))
        id = pad.id
        while (await self._pads.add(id, replace(pad, id=id))).group != group:
            id = _id(group, id)
        return id

    async def delete_of_group(self, group: str) -> None:
        for found in await self._ports.store.documents.find("pad", group_key(group)):
            await self._pads.put(found.id, None)

    async def _add(
        self,
        id: str,
        rules: Rules,
        seats: list[PadSeat],
        *,
        group: str | None,
        devices: list[str],
        back: str | None = None,
        friendly: bool = False,
    ) -> Pad:
        pad = new_pad(id, rules, seats, self._ports.random.randrange(rules.players), self._ports.now_ms())
        return await self._pads.add(
            id, replace(pad, group=group, devices=devices, back=back, friendly=friendly)
        )

    async def _load_for(self, device: str, id: str) -> tuple[Pad, _Writer]:
        pad = await self._pads.get(id)
        if not (writer := await self._writer(device, pad.group)).may_write(pad):
            raise Refusal("no_such_pad")
        return pad, writer

    async def _writer(self, device: str, group_id: str | None) -> _Writer:
        group = await self._groups.documents.peek(group_id) if group_id else None
        return _Writer(device, group, group.on_device(device) if group else None)

    async def _started_by(self, device: str) -> list[Pad]:
        pads = [pad for pad in (await self._pads.find(f"device:{device}")).values() if not pad.back]
        writers = {}
        for group in {pad.group for pad in pads}:
            with suppress(StoreError):  # a damaged group must not hide the other pads
                writers[group] = await self._writer(device, group)
        return [pad for pad in pads if pad.group in writers and writers[pad.group].may_write(pad)]

    async def _check_room(self, device: str, group: str | None) -> None:
        if not group and sum(not pad.group for pad in await self._started_by(device)) >= MAX_PADS:
            raise Refusal("too_many_pads", limit=MAX_PADS)
        if group and len(await self._pads.find(f"unfinished:{group}")) >= MAX_UNFINISHED:
            raise Refusal("too_many_unfinished_pads", limit=MAX_UNFINISHED)

    async def _enrolled(self, group: Group, seat: PadSeat) -> PadSeat:
        member = None if seat.member else await self._groups.enrol(group.id, seat.name, seat.avatar)
        return _seat_of(member) if member else seat

    async def _is_corrected(self, pad: Pad) -> bool:
        """Whether a keeper has corrected the pad's result, after which the pad no longer changes
        that result."""
        found = await self._ports.store.results.by_id(pad.group, [pad.result]) if pad.group else {}
        return any(json.loads(text).get("corrected") for text in found.values())


def _state(pad: Pad, writer: _Writer) -> PadState:
    group_name = writer.group.name if writer.group and writer.member else None
    return pad_views.state(pad, group_name, writer.may_delete(pad))


def _result_rows(before: Pad, after: Pad) -> list[ResultRow]:
    if not after.group or (was := result(before)) == (now := result(after)):
        return []
    written = now or (was and replace(was, void=True))
    return [result_row(after.group, written)] if written else []


def _seat_of(member: Member) -> PadSeat:
    return PadSeat(name=member.name, avatar=member.avatar, member=member.id)


def _seated(seats: list[PadSeat], group: Group | None, already: Sequence[PadSeat] = ()) -> list[PadSeat]:
    """Match seats to the group's members. A guest with a member's name counts as that member."""
    if not group:
        return [replace(seat, member=None) for seat in seats]
    members = (
        None if seat in already else group.member(seat.member) if seat.member else group.named(seat.name)
        for seat in seats
    )
    return [_seat_of(member) if member else seat for seat, member in zip(seats, members, strict=True)]


def _current_seat(seat: PadSeat, group: Group | None) -> PadSeat:
    """A seat with its member's current name and face. Someone removed from the group plays on as a guest."""
    member = group.find(seat.member) if group else None
    return _seat_of(member) if member and not member.removed else replace(seat, member=None)
