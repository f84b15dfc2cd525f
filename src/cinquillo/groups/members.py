"""Adding, renaming, merging and removing members. Each function gives a new group or refuses."""

from dataclasses import replace
from random import Random

from cinquillo.groups import devices
from cinquillo.groups.group import Group, Member, Newcomer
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
    return len(group.everyone) + len(group.merged) < MAX_MEMBERS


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


def merge(group: Group, gone: Member, kept: Member, keeper: Member, now_ms: int) -> Group:
    """Merge the member `gone` into `kept`.

    The devices of `gone` count as newcomers, which those of `kept` may shut out, since only a keeper said
    that the two are one person.
    """
    if gone == kept:
        return group
    newcomers = (Newcomer(f"{gone.id}-{n}", each, keeper.id, now_ms) for n, each in enumerate(gone.devices))
    group = replace(
        group,
        everyone=tuple(member for member in group.everyone if member.id != gone.id),
        merged={id: kept.id if to == gone.id else to for id, to in group.merged.items()} | {gone.id: kept.id},
        newcomers=(*(each for each in group.newcomers if each.device not in gone.devices), *newcomers),
    ).with_member(kept, keeper=kept.keeper or gone.keeper)
    both = (kept.devices + gone.devices)[: devices.MAX_DEVICES]
    return devices.with_devices(group, replace(kept, links=kept.links + gone.links), both)


def check_has_keeper(group: Group) -> Group:
    if not any(member.keeper and member.devices for member in group.everyone):
        raise Refusal("last_keeper")
    return group
