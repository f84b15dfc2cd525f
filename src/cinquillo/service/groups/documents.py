"""Groups as a store keeps them."""

from functools import partial

from cinquillo.groups.group import Group, read_group
from cinquillo.service.documents import Documents
from cinquillo.service.news.door import tell_of_group
from cinquillo.service.ports import Ports
from cinquillo.service.ports.documents import GROUP
from cinquillo.service.stored import group_key

KNOCKED = "knocked"
"""The key of every group that has someone at its door."""


def group_documents(ports: Ports) -> Documents[Group]:
    return Documents(
        ports,
        GROUP,
        read_group,
        _keys,
        "no_such_group",
        lambda group: group_key(group.id),
        changed=partial(tell_of_group, ports),
    )


def knock_key(device: str) -> str:
    return f"knock:{device}"


def _keys(group: Group) -> list[str]:
    """A group is found by its members' devices, and by the `knock_key` of those at its door."""
    inside = [device for member in group.everyone for device in member.devices]
    return inside + [key for knock in group.knocks for key in (knock_key(knock.device), KNOCKED)]
