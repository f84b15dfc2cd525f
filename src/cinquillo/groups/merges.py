"""Merging members who are one person, and parting them again. A merge only points one member at another."""

from collections.abc import Iterable, Mapping
from dataclasses import replace

from cinquillo.groups import devices
from cinquillo.groups.entries import counted
from cinquillo.groups.group import MEMBER_SETTINGS, Group, Member, Newcomer
from cinquillo.protocol.errors import Refusal
from cinquillo.protocol.fields import unused_name
from cinquillo.table.player import name_key


def merge(group: Group, gone: Member, kept: Member, keeper: Member, now_ms: int) -> Group:
    if gone == kept:
        return group
    return with_members(group, group.with_member(gone, merged_into=kept.id).all_members, keeper, now_ms)


def part(group: Group, id: str, keeper: Member, now_ms: int) -> Group:
    """Undoes the merge of the member with this id. Doing it again changes nothing."""
    if not (gone := next((each for each in group.absorbed if each.id == id), None)):
        return group
    if not gone.name:
        raise Refusal("merge_too_old")
    name, heir = unused_name(gone.name, group.named), group.find(id)
    # Two copies may have merged the pair each into the other, so the heir's pointer goes too.
    changes = {gone.id: {"merged_into": None, "name": name}} | (
        {heir.id: {"merged_into": None}} if heir else {}
    )
    members = (counted(each, changes.get(each.id, {}), MEMBER_SETTINGS) for each in group.all_members)
    return with_members(group, members, keeper, now_ms)


def merge_namesakes(group: Group, keeper: Member, now_ms: int) -> Group:
    """Someone who was added in two copies is one member. Every copy keeps the same one of the two ids."""
    first: dict[str, str] = {}
    for member in sorted(group.members, key=lambda member: member.id):
        if (kept := first.setdefault(name_key(member.name), member.id)) != member.id:
            group = group.with_member(member, merged_into=kept)
    return with_members(group, group.all_members, keeper, now_ms)


def with_members(group: Group, members: Iterable[Member], keeper: Member, now_ms: int) -> Group:
    """The group with these members, and with each device moved to whoever its member now is.

    The devices that a merge brings count as newcomers, which those already there may shut out, since only
    `keeper` said that the two are one person.
    """
    by_id = {member.id: member for member in members}
    heirs = {id: _heir(id, by_id) for id in by_id}
    # Whoever makes the change stays in, or an import could leave this copy with no keeper.
    if keeper.id in heirs and by_id[me := heirs[keeper.id]].removed:
        by_id[me] = counted(by_id[me], {"removed": False}, MEMBER_SETTINGS)
    for id, former in group.merged.items():
        if heirs[id] == id:
            by_id[id], by_id[former] = _given_back(by_id[id], by_id[former])
    newcomers = list(group.newcomers)
    for id, heir in heirs.items():
        if heir != id and (id not in group.merged or by_id[id].devices):
            brought = by_id[id].devices
            by_id[id], by_id[heir] = _taken_over(by_id[id], by_id[heir])
            newcomers = [each for each in newcomers if each.device not in brought]
            newcomers += (Newcomer(f"{id}-{n}", each, keeper.id, now_ms) for n, each in enumerate(brought))
    group = replace(
        group,
        everyone=tuple(member for id, member in by_id.items() if heirs[id] == id),
        absorbed=tuple(member for id, member in by_id.items() if heirs[id] != id),
        merged={id: heir for id, heir in heirs.items() if heir != id},
        newcomers=tuple(newcomers),
    )
    for member in group.everyone:
        if member.removed and (member.devices or member.keeper):
            group = devices.with_devices(group, member, ()).with_member(member, keeper=False)
    return devices.without_settled_questions(group)


def _heir(id: str, members: Mapping[str, Member]) -> str:
    """Follows the merges to their end. If they run in a circle, its lowest id is the end."""
    path = [id]
    while (next_id := members[path[-1]].merged_into) in members and next_id:
        if next_id in path:
            return min(path[path.index(next_id) :])
        path.append(next_id)
    return path[-1]


def _taken_over(gone: Member, heir: Member) -> tuple[Member, Member]:
    both = (heir.devices + gone.devices)[: devices.MAX_DEVICES]
    links = tuple(link for link in heir.links + gone.links if link.device in both)
    return (
        replace(
            gone, devices=(), links=(), brought=gone.devices, brought_keeper=gone.keeper and not heir.keeper
        ),
        replace(heir, devices=both, links=links, keeper=heir.keeper or gone.keeper),
    )


def _given_back(parted: Member, heir: Member) -> tuple[Member, Member]:
    def share(member: Member, theirs: Iterable[str]) -> Member:
        kept = tuple(theirs)
        return replace(member, devices=kept, links=tuple(link for link in heir.links if link.device in kept))

    staying = share(heir, (each for each in heir.devices if each not in parted.brought))
    leaving = share(parted, (each for each in heir.devices if each in parted.brought))
    return (
        replace(leaving, keeper=parted.keeper and heir.keeper, brought=(), brought_keeper=False),
        replace(staying, keeper=heir.keeper and not parted.brought_keeper),
    )
