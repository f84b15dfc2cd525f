"""Exporting a group, and creating or extending a group from an export."""

from dataclasses import replace
from random import Random

from cinquillo import Rules
from cinquillo.groups import commands, merges
from cinquillo.groups.entries import UNCOUNTED, Kind, latest_changes, merge
from cinquillo.groups.group import GROUP_SETTINGS, MEMBER_SETTINGS, Group, Member, nameless
from cinquillo.protocol.errors import Refusal
from cinquillo.protocol.groups import MAX_MEMBERS, KeptGroup, KeptMember
from cinquillo.protocol.zones import checked_zone
from cinquillo.table import tokens

MEMBERS: Kind[KeptMember] = Kind(
    lambda member: member.id, lambda some: [latest_changes(some, MEMBER_SETTINGS)]
)
SETTINGS: Kind[KeptGroup] = Kind(
    lambda group: group.origin, lambda some: [latest_changes(some, GROUP_SETTINGS)]
)


def exported(group: Group) -> KeptGroup:
    """The group as it is exported, without any device, link or key."""
    return KeptGroup(
        origin=group.origin,
        name=group.name,
        game=group.game,
        house=dict(group.house),
        season_month=group.season_month,
        zone=group.zone,
        members=[*map(_exported_member, group.everyone)],
        merged=dict(group.merged),
        absorbed=[*map(_exported_member, group.absorbed)],
        changes=dict(group.changes),
    )


def from_export(copy: KeptGroup, device: str, me: str | None, random: Random, now_ms: int) -> Group:
    """A new group from an export, with a new link. The importer, `me`, is a keeper; the rest must knock."""
    guesses = dict.fromkeys(GROUP_SETTINGS, UNCOUNTED - 1)
    empty = Group(tokens.new_id(random), copy.origin, "", tokens.new_token(random), changes=guesses)
    group = _merged(empty, copy, Member("", "", ""), now_ms)
    if not me:
        raise Refusal("who_imports")
    for kept in copy.members:
        if kept.keeper and (member := group.find(kept.id)) and not member.removed:
            group = group.with_member(member, keeper=True)
    return group.with_member(group.member(me), keeper=True, devices=(device,))


def with_export(group: Group, copy: KeptGroup, device: str, now_ms: int) -> Group:
    """The group with another copy's settings and members merged in, by a keeper's device."""
    keeper = group.on_device(device)
    assert keeper
    return _merged(group, copy, keeper, now_ms)


def _merged(group: Group, copy: KeptGroup, keeper: Member, now_ms: int) -> Group:
    ours = exported(group)
    (settings,) = merge(SETTINGS, [ours], [_checked_settings(copy)])
    entries = merge(MEMBERS, ours.members, ours.absorbed, _members_of(copy))
    if len(entries) > MAX_MEMBERS:
        raise Refusal("group_full", limit=MAX_MEMBERS)
    shared = {name: getattr(settings, name) for names in GROUP_SETTINGS.values() for name in names}
    had = {member.id: member for member in group.all_members}
    members = [
        replace(
            had.get(each.id) or Member(each.id, "", ""),
            **{name: getattr(each, name) for name in MEMBER_SETTINGS},
            changes=each.changes or {},
        )
        for each in entries
    ]
    group = replace(group, **shared, changes=settings.changes or {})
    return merges.merge_namesakes(merges.with_members(group, members, keeper, now_ms), keeper, now_ms)


def _checked_settings(copy: KeptGroup) -> KeptGroup:
    """Format 1 does not say when a setting changed, so its values count only where there is no other."""
    return replace(
        copy,
        name=commands.checked_name(copy.name),
        game=Rules.preset(copy.game, **copy.house).game,
        zone=checked_zone(copy.zone),
        changes=dict.fromkeys(GROUP_SETTINGS, UNCOUNTED) if copy.changes is None else copy.changes,
    )


def _members_of(copy: KeptGroup) -> list[KeptMember]:
    guesses = {"name": UNCOUNTED, "avatar": UNCOUNTED}
    absorbed = copy.absorbed or [_exported_member(nameless(id, heir)) for id, heir in copy.merged.items()]
    every = [
        replace(each, changes=guesses) if each.changes is None else each
        for each in (*copy.members, *absorbed)
    ]
    ids = {each.id for each in every}
    if len(ids) < len(every) or not all(each.name or each.merged_into for each in every):
        raise Refusal("malformed", field="'members'")
    if any(each.merged_into not in (None, *ids) for each in every if each.merged_into):
        raise Refusal("malformed", field="'merged'")
    return every


def _exported_member(member: Member) -> KeptMember:
    return KeptMember(
        member.id,
        member.keeper,
        member.removed,
        member.merged_into,
        dict(member.changes),
        name=member.name,
        avatar=member.avatar,
    )
