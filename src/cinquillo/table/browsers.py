"""Opening one person's seat in several browsers.

`Player.devices` ranks the browsers. Each can shut out only those that come after it, so a newcomer can never
lock the owner out.
"""

from dataclasses import replace

from cinquillo.table import departures
from cinquillo.table.player import Departure, Player
from cinquillo.table.table import Table

MAX_OWN = 8
MAX_GUESTS = 4


def add_own(table: Table, person: Player, device: str, approver: str | None = None) -> Table:
    """Add a browser as the seat's owner: it has the personal link, or the owner's `approver` let it in.

    The browsers ahead of `approver` are warned of the new one. If there is no approver, all the owner's are.
    """
    first, *later = person.own_devices
    guests = tuple(guest for guest in person.guests if guest != device)
    ahead = person.own_devices[: person.devices.index(approver) if approver else None]
    # The new browser outranks the guests, so it is warned that they have the seat open.
    warned = (*ahead, device) if guests else ahead
    return _with_browsers(table, person, (first, *later[2 - MAX_OWN :], device), guests, warned)


def add_guest(table: Table, person: Player, device: str) -> Table:
    """Add a browser that someone other than the seat's owner let in, and warn the seat's other browsers."""
    guests = (*person.guests, device)[-MAX_GUESTS:]
    return _with_browsers(table, person, person.own_devices, guests, person.devices)


def _with_browsers(
    table: Table, person: Player, own: tuple[str, ...], guests: tuple[str, ...], warn: tuple[str, ...]
) -> Table:
    devices = (*own, *guests)
    warned = tuple(device for device in devices if device in warn or device in person.warned)
    return table.with_player(person, devices=devices, guests=guests, warned=warned, covered=False)


def accept_later(table: Table, person: Player, device: str) -> Table:
    """Record that `device` accepts the browsers after it as the same person's, which ends their warnings.

    Guests become owners only if `device` is itself one of the owner's browsers.
    """
    ahead = person.devices[: person.devices.index(device)]
    return table.with_player(
        person,
        guests=person.guests if device in person.guests else (),
        warned=tuple(each for each in person.warned if each in ahead),
    )


def shut_out_later(table: Table, person: Player, device: str) -> Table:
    """Take the seat away from every browser that comes after `device`.

    The personal link stops working too, since those browsers may have come in by it.
    """
    if later := person.devices_after(device):
        shut_out = person.without(*(each for each in person.devices if each not in later))
        table = departures.record(table, Departure(shut_out, "shut_out", untold=later))
    rest = replace(
        person.without(*later), warned=tuple(d for d in person.warned if d not in (device, *later))
    )
    return set_link(table.with_seat(table.seat_of(person), rest), person, device, None)


def detach(table: Table, person: Player, device: str) -> Table:
    """Take one browser off a seat, which stays open in the others. If only guests remain, the
    first owns it."""
    rest = person.without(device)
    return table.with_seat(
        table.seat_of(person), rest if rest.own_devices else replace(rest, guests=rest.guests[1:])
    )


def set_link(table: Table, person: Player, device: str, link: str | None) -> Table:
    """Store the hash of a seat's personal link, or revoke the link with None.

    An owner's link replaces every earlier link. A guest's link replaces only the guests' one.
    """
    if device in person.guests:
        return table.with_player(person, guest_link=link)
    return table.with_player(person, link=link, guest_link=None)
