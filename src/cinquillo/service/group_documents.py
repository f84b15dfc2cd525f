"""Groups as a store keeps them."""

from cinquillo.groups.group import Group, read_group
from cinquillo.service.documents import Documents
from cinquillo.service.ports import GROUP, Store


def group_documents(store: Store) -> Documents[Group]:
    """Each is found by its members' devices."""
    return Documents(store, GROUP, read_group, _devices, missing="no_such_group")


def _devices(group: Group) -> list[str]:
    return [device for member in group.everyone for device in member.devices]
