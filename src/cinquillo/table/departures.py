"""What a shared table remembers of the people who no longer sit at it."""

from dataclasses import replace

from cinquillo.table.player import Departure, Player, same_name
from cinquillo.table.table import Table

MAX_DEPARTURES = 16


def record(table: Table, departure: Departure) -> Table:
    """Add a departure. A full list drops its oldest one, but never one whose seat is still kept."""
    departures = [*table.departures, departure]
    if len(departures) > MAX_DEPARTURES:
        kept = [table.kept_for(player) for player in table.players]
        departures.remove(next(each for each in departures if each not in kept))
    return replace(table, departures=tuple(departures))


def by_name(table: Table, name: str) -> list[Departure]:
    """The departures of people with this name, oldest first."""
    return [each for each in table.departures if same_name(each.person.name, name)]


def mark_told(table: Table, device: str) -> Table:
    if not table.news_for(device):
        return table
    return replace(table, departures=tuple(each.told(device) for each in table.departures))


def forget(table: Table, device: str) -> Table:
    """Remove a device from every departure, so that no seat is kept for it and it no longer lists
    the table."""
    return replace(table, departures=tuple(each.without(device) for each in table.departures))


def release_seats(table: Table) -> Table:
    """Stop keeping seats for people who left. A seat is kept only during the match that its owner left."""
    released = (replace(each, stand_in=None, given_away=None) for each in table.departures)
    return replace(table, departures=tuple(released))


def give_away(table: Table, bot: Player) -> Table:
    """Record that a person is taking this bot's seat. If it was kept for someone, that someone
    will be told."""
    if not (departure := table.departure_behind(bot)):
        return table
    walked_out = table.is_playing and departure.reason == "left"
    lost = replace(departure, stand_in=None, given_away=table.seat_of(bot) if walked_out else None)
    if table.is_playing and table.kept_for(bot):
        lost = replace(lost, reason="replaced", untold=departure.person.own_devices)
    return replace(table, departures=tuple(lost if each is departure else each for each in table.departures))


def clear_for_new_seat(table: Table, device: str, name: str) -> Table:
    """Clear the earlier departures of `device`. Call this before it takes a new seat as `name`.

    A shared device keeps the departures of its other people. Any other device gives up every seat kept for
    it, since it could otherwise see two hands.
    """
    namesakes = by_name(table, name)
    if not (table.held_by(device) or any(device in each.person.devices for each in namesakes)):
        return forget(table, device)
    settled = (each.without(device) if each in namesakes else each for each in table.departures)
    return replace(table, departures=tuple(settled))
