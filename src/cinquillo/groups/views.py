"""What members are told of their group. No device and no personal link is named here."""

from cinquillo.groups import door
from cinquillo.groups.group import Group, Member
from cinquillo.protocol.groups import GroupTable, KnockState, MemberState
from cinquillo.protocol.replies import GroupSummary
from cinquillo.table.table import Table


def summary(group: Group, me: Member, now_ms: int) -> GroupSummary:
    asking = sum(not knock.agreed for knock in knocks(group, me, now_ms))
    return GroupSummary(group.id, group.name, me.name, me.avatar, asking)


def member_states(group: Group) -> list[MemberState]:
    return [MemberState(m.id, m.name, m.avatar, m.keeper, bool(m.devices), m.removed) for m in group.everyone]


def knocks(group: Group, me: Member, now_ms: int) -> list[KnockState]:
    waiting = [(knock, door.claimed(group, knock.name)) for knock in door.waiting(group, now_ms)]
    return [
        KnockState(
            knock.id,
            (member or knock).name,
            (member or knock).avatar,
            member.id if member else None,
            me.id in knock.agreed,
        )
        for knock, member in waiting
        if not knock.refused
    ]


def table_state(table: Table, playing: bool, device: str) -> GroupTable:
    names, avatars = [p.name for p in table.people], [p.avatar for p in table.people]
    return GroupTable(table.id, table.rules.game, names, avatars, playing, bool(table.held_by(device)))
