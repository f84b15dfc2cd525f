"""Leaving a seat, and being removed from one."""

from dataclasses import replace

from cinquillo.protocol.errors import Refusal
from cinquillo.protocol.state import WhyUnseated
from cinquillo.table import browsers, departures, seating
from cinquillo.table.events import Announced, Change
from cinquillo.table.player import Departure, Player
from cinquillo.table.presence import Presence
from cinquillo.table.table import Table

MAX_REMOVED = 50


def leave(table: Table, presence: Presence, device: str, people: list[Player]) -> Change:
    """Give up the seats of `people`, who are on `device`.

    Only the device leaves, and the person stays seated, if the device is a guest in that seat, or if it is
    shared and the person also has the seat open elsewhere.
    """
    events, passed_around = [], table.is_passed_around(device)
    for person in people:
        if device in person.guests or (passed_around and len(person.devices) > 1):
            table = browsers.detach(table, person, device)
            # The guest is often the owner with a new phone, and then nobody else will come to play.
            unattended = device in person.guests and not presence.has(table.player(person.id))
            if unattended and table.is_playing and not (person.covered or table.leisure):
                table = table.with_player(person, covered=True)
                events.append(Announced("covered", person))
        else:
            table = _stand_up(table, person, "left", device)
            events.append(Announced("left", person))
    return Change(table, tuple(events))


def remove(table: Table, person: Player, host_device: str) -> Change:
    """Remove a person. Their devices need the host's permission to sit again, unless they hold
    another seat."""
    if host_device in person.devices[1:]:
        raise Refusal("owner_only", name=person.name)
    table = _stand_up(table, person.without(host_device), "removed", host_device)
    barred = tuple(device for device in person.devices if device != host_device and not table.held_by(device))
    for device in barred:
        table = _give_up_kept_seats(table, device)
    removed = tuple(dict.fromkeys(table.removed + barred))[-MAX_REMOVED:]
    return Change(replace(table, removed=removed), (Announced("removed", person),))


def _give_up_kept_seats(table: Table, device: str) -> Table:
    rest = (each.without(device) if each.reason == "left" else each for each in table.departures)
    return replace(table, departures=tuple(rest))


def _stand_up(table: Table, person: Player, reason: WhyUnseated, by_device: str) -> Table:
    """Free a person's seat. During a match a bot takes over the cards, so that the others can finish."""
    seat = table.seat_of(person)
    table = seating.seat_bot(table, seat) if table.match else table.with_seat(seat, None)
    if not table.has_lobby:
        return table
    untold = tuple(device for device in person.devices if device != by_device)
    return departures.record(
        table, Departure(person, reason, table.arrivals if table.match else None, untold)
    )
