"""Which devices are in a member's place (that is, act as that member), and their personal links.

A place may hold several people's devices, since a keeper can add one without asking the member. So the
devices are kept oldest first, and each can remove only itself and those that came later: a newcomer can never
shut out whoever was there before.
"""

from dataclasses import replace

from cinquillo.groups.group import Group, Member, Newcomer, PersonalLink

MAX_DEVICES = 8


def add(group: Group, member: Member, device: str) -> Group:
    """Add a device to a member. At the limit, the second-oldest device is dropped, and never the oldest."""
    if group.on_device(device):
        return group
    knocks = tuple(knock for knock in group.knocks if knock.device != device)
    devices = (*member.devices[:1], *member.devices[1:][2 - MAX_DEVICES :], device)
    return with_devices(replace(group, knocks=knocks), member, devices)


def with_devices(group: Group, member: Member, devices: tuple[str, ...]) -> Group:
    """Set a member's devices, and drop the personal links and newcomers of devices that are gone.

    A link that someone else made for the member is dropped too, so that its maker keeps no way in.
    """
    links = tuple(link for link in member.links if link.device in devices)
    return without_settled_questions(group.with_member(member, devices=devices, links=links))


def without_settled_questions(group: Group) -> Group:
    """Drops the newcomers that nobody has yet to answer, and the unasked devices that have gone."""
    return replace(
        group,
        newcomers=tuple(each for each in group.newcomers if yet_to_answer(group, each)),
        unasked={device: by for device, by in group.unasked.items() if group.on_device(device)},
    )


def as_staying(group: Group, device: str) -> Group:
    return replace(group, unasked={each: by for each, by in group.unasked.items() if each != device})


def remove(group: Group, device: str) -> Group:
    if not (member := group.on_device(device)):
        return group
    return with_devices(group, member, tuple(each for each in member.devices if each != device))


def leave(group: Group, device: str) -> Group:
    """Remove a device and those that came after it. A member with no device left is no longer a keeper."""
    if not (me := group.on_device(device)):
        return group
    staying = me.devices[: me.devices.index(device)]
    return with_devices(group, me, staying).with_member(me, keeper=me.keeper and bool(staying))


def later_than(group: Group, device: str) -> tuple[str, ...]:
    """The devices that came to the same member's place after this one."""
    member = group.on_device(device)
    return member.devices[member.devices.index(device) + 1 :] if member else ()


def yet_to_answer(group: Group, newcomer: Newcomer) -> list[str]:
    """The earlier devices in the newcomer's place that have not accepted it."""
    member = group.on_device(newcomer.device)
    earlier = member.devices[: member.devices.index(newcomer.device)] if member else ()
    return [device for device in earlier if device not in newcomer.accepted_by]


def newcomers_for(group: Group, device: str) -> list[Newcomer]:
    """The newcomers that this device has yet to answer."""
    return [each for each in group.newcomers if device in yet_to_answer(group, each)]


def with_link(group: Group, member: Member, key_hash: str, device: str | None) -> Group:
    """Give a member a personal link. It replaces only the link that the same device made before."""
    others = (link for link in member.links if link.device != device)
    return group.with_member(member, links=(*others, PersonalLink(key_hash, device)))


def without_links(group: Group, device: str) -> Group:
    if not (member := group.on_device(device)):
        return group
    return group.with_member(member, links=tuple(link for link in member.links if link.device != device))


def handed_over(group: Group, device: str, heir: str) -> Group:
    """Replace `device` with `heir`, now that the two are one person.

    If both act as the same member, `heir` gets the earlier rank and the links of both. If `heir` is another
    member, `device` just leaves the group. If `heir` is not in the group, it takes over the place or the
    knock of `device`.
    """

    def renamed(devices: tuple[str, ...]) -> tuple[str, ...]:
        return tuple(dict.fromkeys(heir if each == device else each for each in devices))

    member = group.on_device(heir) or group.on_device(device)
    if not member or device not in member.devices:
        group = remove(group, device)
        needless = member or any(knock.device == heir for knock in group.knocks)
        knocks = (each for each in group.knocks if not (needless and each.device == device))
        return replace(group, knocks=tuple(replace(k, device=renamed((k.device,))[0]) for k in knocks))
    later = max(device, heir, key=member.devices.index) if heir in member.devices else None
    newcomers = tuple(
        replace(each, device=renamed((each.device,))[0], accepted_by=renamed(each.accepted_by))
        for each in group.newcomers
        if each.device != later
    )
    links = tuple(replace(link, device=heir) if link.device == device else link for link in member.links)
    # The person has agreed to be in the group if either of their devices has.
    if later and device not in group.unasked:
        group = as_staying(group, heir)
    elif not later and device in group.unasked:
        group = replace(group, unasked={**group.unasked, heir: group.unasked[device]})
    group = replace(
        group,
        newcomers=newcomers,
        knocks=tuple(knock for knock in group.knocks if knock.device != heir),
        absorbed=tuple(replace(each, brought=renamed(each.brought)) for each in group.absorbed),
    )
    return with_devices(group, replace(member, links=links), renamed(member.devices))
