"""What members are told of their group. No device and no personal link is named here."""

from collections.abc import Collection

from cinquillo.groups import devices, door
from cinquillo.groups.group import Group, Member
from cinquillo.protocol.groups import GroupTable, KnockState, MemberState, MergeState, NewcomerState
from cinquillo.protocol.replies import GroupSummary
from cinquillo.table.table import Table


def summary(group: Group, me: Member) -> GroupSummary:
    return GroupSummary(group.id, group.name, me.name, me.avatar)


def member_states(group: Group) -> list[MemberState]:
    return [MemberState(m.id, m.name, m.avatar, m.keeper, bool(m.devices), m.removed) for m in group.everyone]


def merges(group: Group) -> list[MergeState]:
    return [
        MergeState(each.id, each.name, each.avatar, group.merged[each.id])
        for each in group.absorbed
        if each.name
    ]


def knocks(group: Group, me: Member, now_ms: int, joinable: Collection[str] = ()) -> list[KnockState]:
    """The open knocks as `me` sees them. `joinable` holds the devices that a yes would join to
    the viewer's."""
    waiting = [(knock, group.claimed(knock.name)) for knock in door.waiting(group, now_ms)]
    return [
        KnockState(
            id=knock.id,
            name=(member or knock).name,
            avatar=(member or knock).avatar,
            member=member.id if member else None,
            agreed=me.id in knock.agreed and knock.opens_ms is not None,
            say=door.say_of(group, me, knock),
            joins=knock.device in joinable,
            needs_code=knock.code is not None,
            opens_ms=knock.opens_ms,
        )
        for knock, member in waiting
        if not knock.refused
    ]


def newcomers(group: Group, device: str, joinable: Collection[str] = ()) -> list[NewcomerState]:
    return [
        NewcomerState(each.id, each.let_in_by, each.let_in_ms, each.device in joinable)
        for each in devices.newcomers_for(group, device)
    ]


def table_state(table: Table, playing: bool, device: str) -> GroupTable:
    names, avatars = [p.name for p in table.people], [p.avatar for p in table.people]
    return GroupTable(table.id, table.rules.game, names, avatars, playing, bool(table.held_by(device)))
