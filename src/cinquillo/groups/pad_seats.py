"""A group's members in a score pad's seats."""

from collections.abc import Collection
from dataclasses import replace

from cinquillo.groups.group import Group, Member
from cinquillo.groups.pad import Pad
from cinquillo.protocol.fields import unused_name
from cinquillo.protocol.pads import (
    PadSeat,
)
from cinquillo.table.player import same_name


def seat_of(member: Member) -> PadSeat:
    return PadSeat(name=member.name, avatar=member.avatar, member=member.id)


def playing_on(
    seats: list[PadSeat], group: Group | None, seated: Collection[str | None] = ()
) -> list[PadSeat]:
    """The seats as the group now stands. Someone who has been merged with a rival plays on as a guest, and so
    does someone who has been removed, unless their id is among those already `seated`."""
    playing: list[PadSeat] = []
    for seat in seats:
        member = group.find(seat.member) if group else None
        is_taken = member and any(each.member == member.id for each in playing)
        if member and not is_taken and (seat.member in seated or not member.removed):
            seat = seat_of(member)
        else:
            seat = replace(seat, member=None)
        name = unused_name(seat.name, lambda name: any(same_name(name, each.name) for each in playing))
        playing.append(replace(seat, name=name))
    return playing


def under_present_names(pad: Pad, group: Group | None) -> Pad:
    return replace(pad, seats=[seat_as_now(seat, group) for seat in pad.seats])


def seat_as_now(seat: PadSeat, group: Group | None) -> PadSeat:
    """A member's name and face live on the member. The seat's own are shown only if there is none."""
    member = group.find(seat.member) if group and seat.member else None
    return replace(seat, name=member.name, avatar=member.avatar) if member else seat
