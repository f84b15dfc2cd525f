"""Adding, renaming and removing members. Each function gives a new group or refuses."""

from dataclasses import replace
from random import Random

from cinquillo.groups import devices
from cinquillo.groups.group import Group, Member
from cinquillo.protocol.errors import Refusal
from cinquillo.protocol.groups import MAX_MEMBERS
from cinquillo.table.player import same_name


def enrol(group: Group, name: str, avatar: str, random: Random) -> tuple[Group, Member]:
    """The group and its member with this name, who is added if there is none.

    A removed member of that name is brought back. Only a keeper may do that, so callers check
    `removed_namesake` first.
    """
    if not name:
        raise Refusal("name_needed")
    if member := group.named(name):
        return group, member
    if member := removed_namesake(group, name):
        group = group.with_member(member, removed=False)
        return group, group.member(member.id)
    while group.find(id := random.randbytes(4).hex()):
        continue
    member = Member(id, name, avatar)
    return add(group, member), member


def removed_namesake(group: Group, name: str) -> Member | None:
    return next((each for each in group.everyone if each.removed and same_name(each.name, name)), None)


def add(group: Group, member: Member) -> Group:
    check_room(group)
    return replace(group, everyone=(*group.everyone, member))


def has_room(group: Group) -> bool:
    return len(group.all_members) < MAX_MEMBERS


def check_room(group: Group) -> None:
    if not has_room(group):
        raise Refusal("group_full", limit=MAX_MEMBERS)


def check_name_free(group: Group, name: str, member: Member | None = None) -> None:
    if not name:
        raise Refusal("name_needed")
    if (namesake := group.named(name)) and namesake != member:
        raise Refusal("member_name_taken", name=namesake.name)


def remove(group: Group, member: Member) -> Group:
    """Mark a member as removed. Their results stay, since their rivals' standings depend on them."""
    return devices.with_devices(group, member, ()).with_member(member, removed=True, keeper=False)


def check_has_keeper(group: Group) -> Group:
    if not any(member.keeper and member.devices for member in group.everyone):
        raise Refusal("last_keeper")
    return group
