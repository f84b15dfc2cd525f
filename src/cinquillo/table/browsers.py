"""One seat in several browsers. A browser can shut out only those that come after it in `Player.devices`."""

from dataclasses import replace

from cinquillo.table import departures
from cinquillo.table.player import Departure, Player
from cinquillo.table.table import Table

MAX_OWN = 8
MAX_GUESTS = 4


def add_own(table: Table, person: Player, device: str, approver: str | None = None) -> Table:
    """Add a browser that has the personal link, or that `approver`, one of the owner's, has let in."""
    first, *later = person.own_devices
    guests = tuple(guest for guest in person.guests if guest != device)
    ahead = person.own_devices[: person.devices.index(approver) if approver else None]
    # Coming in above the guests, this browser must be warned of them.
    warned = (*ahead, device) if guests else ahead
    return _with_browsers(table, person, (first, *later[2 - MAX_OWN :], device), guests, warned)


def add_guest(table: Table, person: Player, device: str) -> Table:
    """Add a browser on somebody else's word."""
    guests = (*person.guests, device)[-MAX_GUESTS:]
    return _with_browsers(table, person, person.own_devices, guests, person.devices)


def _with_browsers(
    table: Table, person: Player, own: tuple[str, ...], guests: tuple[str, ...], warn: tuple[str, ...]
) -> Table:
    devices = (*own, *guests)
    warned = tuple(device for device in devices if device in warn or device in person.warned)
    return table.with_player(person, devices=devices, guests=guests, warned=warned, covered=False)


def accept_later(table: Table, person: Player, device: str) -> Table:
    """`device` says that the later browsers are the same person's. Only the owner can vouch for a guest."""
    ahead = person.devices[: person.devices.index(device)]
    return table.with_player(
        person,
        guests=person.guests if device in person.guests else (),
        warned=tuple(each for each in person.warned if each in ahead),
    )


def shut_out_later(table: Table, person: Player, device: str) -> Table:
    """The personal link stops working too, since it may be how they came in."""
    if later := person.devices_after(device):
        shut_out = person.without(*(each for each in person.devices if each not in later))
        table = departures.record(table, Departure(shut_out, "shut_out", untold=later))
    rest = replace(
        person.without(*later), warned=tuple(d for d in person.warned if d not in (device, *later))
    )
    return set_link(table.with_seat(table.seat_of(person), rest), person, device, None)


def detach(table: Table, person: Player, device: str) -> Table:
    """The seat stays in its other browsers. If only guests remain, the first of them now owns it."""
    rest = person.without(device)
    return table.with_seat(
        table.seat_of(person), rest if rest.own_devices else replace(rest, guests=rest.guests[1:])
    )


def set_link(table: Table, person: Player, device: str, link: str | None) -> Table:
    """The owner's new link replaces every earlier one. A guest's leaves the owner's as it was."""
    if device in person.guests:
        return table.with_player(person, guest_link=link)
    return table.with_player(person, link=link, guest_link=None)
