"""Telling a group's members who is at its door."""

from cinquillo.groups import door
from cinquillo.groups.group import Group, Knock
from cinquillo.service.ports import Ports
from cinquillo.service.ports.notifier import Notification
from cinquillo.service.stored import person_key

BETWEEN_KNOCKS_MS = 10 * 60_000
"""Knocks within one such stretch make one notification, unless someone has been let in meanwhile."""


def tell_of_group(ports: Ports, before: Group | None, after: Group | None) -> None:
    """Call it once a group is stored. Only the server that wrote it does, so each thing is said once."""
    now_ms = ports.now_ms()
    had, has = _callers(before, now_ms), _callers(after, now_ms)
    for device in has.keys() - had.keys():  # A new member's home screen does not follow the group yet.
        ports.changes.tell(person_key(device))
    if not (group := after or before):
        return
    if answered := [device for device, knocks in had.items() if knocks and not has.get(device)]:
        ports.notifier.withdraw(answered, _subject(group))
    known = {knock.id for knock in before.knocks} if before else set()
    for knock in (knock for knock in group.knocks if knock.id not in known):
        devices = [device for device, knocks in has.items() if knock in knocks]
        ports.notifier.notify(devices, _notification(group, knock))


def repeat_knocks(ports: Ports, group: Group) -> None:
    """Notifies each member again of the latest knock at the door that they can answer."""
    for device, knocks in _callers(group, ports.now_ms()).items():
        if knocks:
            ports.notifier.notify([device], _notification(group, knocks[-1]))


def _subject(group: Group) -> str:
    return f"door:{group.id}"


def _notification(group: Group, knock: Knock) -> Notification:
    devices_inside = sum(len(member.devices) for member in group.members)
    occasion = f"{knock.knocked_ms // BETWEEN_KNOCKS_MS}/{devices_inside}"
    name, until = (group.claimed(knock.name) or knock).name, (knock.knocked_ms + door.WEEK_MS) / 1000
    return Notification("door", _subject(group), occasion, f"#/g/{group.id}", until, name, group.name)


def _callers(group: Group | None, now_ms: int) -> dict[str, list[Knock]]:
    """For each of the members' devices, the knocks that wait for its answer."""
    if not group:
        return {}
    each = ((member, door.awaiting(group, member, now_ms)) for member in group.members)
    return {device: knocks for member, knocks in each for device in member.devices}
