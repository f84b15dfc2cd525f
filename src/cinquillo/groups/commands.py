"""Carrying out a member's command: who may give it, and what it changes."""

from dataclasses import replace
from random import Random

from cinquillo import Rules
from cinquillo.groups import day_passes, devices, members, merges
from cinquillo.groups.group import Group, Member
from cinquillo.protocol import groups as asks
from cinquillo.protocol.errors import Refusal
from cinquillo.protocol.fields import MAX_TITLE, clean_name
from cinquillo.protocol.zones import checked_zone
from cinquillo.table import tokens


def found(device: str, wanted: asks.NewGroup, random: Random) -> Group:
    id = tokens.new_id(random)
    group = Group(id, id, checked_name(wanted.name), tokens.new_token(random), zone=checked_zone(wanted.zone))
    group, founder = members.enrol(
        with_rules(group, wanted), wanted.founder.name, wanted.founder.avatar, random
    )
    return group.with_member(founder, keeper=True, devices=(device,))


def checked_name(typed: str) -> str:
    if not (name := clean_name(typed, MAX_TITLE)):
        raise Refusal("group_name_needed")
    return name


def with_rules(group: Group, chosen: asks.GroupNamed | asks.SetGroup) -> Group:
    return group.with_settings(game=Rules.preset(chosen.game or "", **chosen.house).game, house=chosen.house)


def check_keeper(member: Member) -> None:
    if not member.keeper:
        raise Refusal("keeper_only")


def apply(
    group: Group, device: str, me: Member, command: asks.MemberCommand, key: str, now_ms: int, random: Random
) -> Group:
    """Carry out the command of the member `me`. `key` is a fresh secret, for a command that makes a link."""
    match command:
        case asks.AddMember():
            members.check_name_free(group, command.name)
            if (removed := members.removed_namesake(group, command.name)) and not me.keeper:
                raise Refusal("member_was_removed", name=removed.name)
            return members.enrol(group, command.name, command.avatar, random)[0]
        case asks.Stay():
            return devices.as_staying(group, device)
        case asks.EditMember():
            if (member := group.member(command.member)) != me:
                check_keeper(me)
            members.check_name_free(group, command.name, member)
            if removed := members.removed_namesake(group, command.name):
                raise Refusal("member_name_taken", name=removed.name)
            return group.with_member(member, name=command.name, avatar=command.avatar)
        case asks.AboutMember(type="personal_link"):
            member = group.member(command.member)
            if member != me and member.devices:
                raise Refusal("link_is_theirs", name=member.name)
            if member.keeper:
                check_keeper(me)
            return devices.with_link(group, member, tokens.hashed(key), device if member == me else None)
    check_keeper(me)
    if isinstance(command, asks.AboutMember | asks.MergeMembers) and group.find(command.member) == me:
        # A keeper who was merged into someone else came after that member's devices, and may go back.
        goes_back = command.type == "undo_merge" and any(
            each.id == command.member and each.brought[:1] == (device,) for each in group.absorbed
        )
        if not goes_back:
            _check_first_device(me, device)
    return members.check_has_keeper(_by_a_keeper(group, me, command, key, now_ms))


def _check_first_device(me: Member, device: str) -> None:
    """Refuse all but the member's oldest device. A newcomer could otherwise give away a keeper's place."""
    if device != me.devices[0]:
        raise Refusal("first_device_only")


def _by_a_keeper(
    group: Group,
    me: Member,
    command: asks.SetGroup | asks.NewInvitation | asks.NewDayPass | asks.AboutMember | asks.MergeMembers,
    key: str,
    now_ms: int,
) -> Group:
    match command:
        case asks.NewInvitation():
            return replace(group, invitation=key, knocks=(), day_passes=())
        case asks.NewDayPass():
            return day_passes.add(group, me, key, now_ms)
        case asks.MergeMembers():
            return merges.merge(group, group.member(command.member), group.member(command.into), me, now_ms)
        case asks.AboutMember(type="undo_merge"):
            return merges.part(group, command.member, me, now_ms)
        case asks.AboutMember(type="remove_member"):
            member = group.find(command.member)
            # Whoever is removed may hold a day pass, and must not walk back in under another name.
            return replace(members.remove(group, member), day_passes=()) if member else group
        case asks.AboutMember(type="shut_out"):
            # Takes every device from a member who has lost a phone. The day passes end too, since whoever
            # finds the phone could use one to come in under a new name.
            return replace(devices.with_devices(group, group.member(command.member), ()), day_passes=())
        case asks.AboutMember():
            member = group.member(command.member)
            # Any member may have made the link of a member with no device, and must not become a keeper by
            # opening it.
            links = member.links if member.devices else ()
            return group.with_member(member, keeper=command.type == "make_keeper", links=links)
    return (with_rules(group, command) if command.game else group).with_settings(
        name=group.name if command.name is None else checked_name(command.name),
        season_month=command.season_month or group.season_month,
        zone=checked_zone(command.zone) or group.zone,
    )


def leave(group: Group, device: str) -> Group:
    """Remove a device and those that came after it. The member stays in the standings."""
    return members.check_has_keeper(devices.leave(group, device)) if group.on_device(device) else group


def forget_others(group: Group, device: str) -> Group:
    """Drops the devices that came to the member's place after this one, and this one's personal link."""
    for later in devices.later_than(group, device):
        group = devices.remove(group, later)
    return devices.without_links(group, device)
