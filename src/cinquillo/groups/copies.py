"""Exporting a group, and creating or extending a group from an export."""

from dataclasses import replace
from random import Random

from cinquillo.groups import commands, members
from cinquillo.groups.group import Group, Member
from cinquillo.protocol.errors import Refusal
from cinquillo.protocol.groups import KeptGroup, KeptMember
from cinquillo.protocol.zones import checked_zone
from cinquillo.table import tokens


def exported(group: Group) -> KeptGroup:
    """The group as it is exported, without any device, link or key."""
    return KeptGroup(
        origin=group.origin,
        name=group.name,
        game=group.game,
        house=dict(group.house),
        season_month=group.season_month,
        zone=group.zone,
        members=[KeptMember(m.id, m.keeper, m.removed, name=m.name, avatar=m.avatar) for m in group.everyone],
        merged=dict(group.merged),
    )


def from_export(copy: KeptGroup, device: str, me: str | None, random: Random) -> Group:
    """A new group made from an export, with a new link. The importer, `me`, is a keeper; the rest
    must knock."""
    name, invitation = commands.checked_name(copy.name), tokens.new_token(random)
    group = Group(tokens.new_id(random), copy.origin, name, invitation, season_month=copy.season_month)
    group = replace(group, zone=checked_zone(copy.zone))
    group = with_members_from(commands.with_rules(group, copy), copy, keepers=True)
    if not me:
        raise Refusal("who_imports")
    return group.with_member(group.member(me), keeper=True, devices=(device,))


def with_members_from(group: Group, copy: KeptGroup, *, keepers: bool = False) -> Group:
    """Add the export's members that the group lacks. A name that is in both counts as one member."""
    if len({each.id for each in copy.members}) < len(copy.members) or not all(m.name for m in copy.members):
        raise Refusal("malformed", field="'members'")
    for each in copy.members:
        if group.find(each.id):
            continue
        if not each.removed and (namesake := group.named(each.name)):
            group = _also_known_as(group, each.id, namesake)
        else:
            keeper = keepers and each.keeper and not each.removed
            group = members.add(group, Member(each.id, each.name, each.avatar, keeper, removed=each.removed))
    for id, heir_id in copy.merged.items():
        if not (heir := group.find(heir_id)):
            raise Refusal("malformed", field="'merged'")
        group = group if group.find(id) else _also_known_as(group, id, heir)
    return group


def _also_known_as(group: Group, id: str, member: Member) -> Group:
    members.check_room(group)
    return replace(group, merged={**group.merged, id: member.id})
