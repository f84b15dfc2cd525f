"""Sitting down, standing up and changing places. Each function gives a new table or refuses."""

from dataclasses import replace
from typing import Any

from cinquillo import Rules
from cinquillo.game.notation import fold
from cinquillo.game.presets import PRESETS
from cinquillo.game.rules import departures, fitted
from cinquillo.protocol.errors import Refusal
from cinquillo.table import tokens
from cinquillo.table.player import AVATARS, BOT_NAMES, Player
from cinquillo.table.table import Table

MAX_DEVICES = 8
MAX_REMOVED = 50


def new_table(rules: Rules, device: str, name: str, avatar: str, *, shared: bool, **options: Any) -> Table:
    code = tokens.new_code() if shared else None
    return sit(
        Table(tokens.new_table_id(), rules, (None,) * rules.players, code, hints=not shared, **options),
        device,
        name,
        avatar,
    )


def sit(table: Table, device: str, name: str, avatar: str) -> Table:
    """Take an empty seat, or else a bot's, or else one more if the game has room."""
    check_name_free(table, name)
    table = between_matches(table)
    if len(table.people) == len(table.seats):
        sizes = [size for size in PRESETS[table.rules.game].players if size > len(table.seats)]
        if not sizes:
            raise Refusal("table_full", limit=len(table.seats))
        table = set_rules(table, fitted(table.rules.game, departures(table.rules) | {"players": sizes[0]}))
    free = [seat for seat, player in enumerate(table.seats) if not player]
    bots = [seat for seat, player in enumerate(table.seats) if player and not player.is_person]
    return seat_person(table, (free or bots)[0], device, name, avatar)


def check_name_free(table: Table, name: str) -> None:
    if table.is_shared and not name:
        raise Refusal("name_needed")
    for person in table.people:
        if fold(person.name) == fold(name):
            raise Refusal("name_taken", name=person.name, player=person.id)


def seat_person(table: Table, seat: int, device: str, name: str, avatar: str) -> Table:
    table = _arrive(table, seat, Player(table.arrivals + 1, name, avatar, devices=(device,)))
    for bot in table.players:
        # A computer player gives up its name or face to a person who wants it.
        if bot.level and (bot.avatar == avatar or fold(bot.name) == fold(name)):
            table = seat_bot(table, table.seat_of(bot))
    return replace(table, removed=tuple(other for other in table.removed if other != device))


def seat_bot(table: Table, seat: int) -> Table:
    name = next(name for name in BOT_NAMES if all(fold(name) != fold(p.name) for p in table.players))
    avatar = next(avatar for avatar in AVATARS if all(avatar != p.avatar for p in table.players))
    return _arrive(table, seat, Player(table.arrivals + 1, name, avatar, table.level))


def _arrive(table: Table, seat: int, player: Player) -> Table:
    return replace(table.with_seat(seat, player), arrivals=player.id)


def fill_with_bots(table: Table) -> Table:
    for seat, player in enumerate(table.seats):
        if not player:
            table = seat_bot(table, seat)
    return table


def stand_up(table: Table, player: Player) -> Table:
    """During a match a bot takes over the cards, so that the others can finish."""
    seat = table.seat_of(player)
    return seat_bot(table, seat) if table.match else table.with_seat(seat, None)


def remove(table: Table, player: Player, host_device: str) -> Table:
    barred = tuple(device for device in player.devices if device != host_device)
    return replace(stand_up(table, player), removed=(table.removed + barred)[-MAX_REMOVED:])


def swap(table: Table, first: int, second: int) -> Table:
    table = between_matches(table)
    if max(first, second) >= len(table.seats):
        raise Refusal("no_such_player")
    return table.with_seat(first, table.seats[second]).with_seat(second, table.seats[first])


def set_rules(table: Table, rules: Rules) -> Table:
    """A smaller table loses its empty seats first, then its bots."""
    table = between_matches(table)
    if len(table.people) > rules.players:
        raise Refusal("too_many_people", count=len(table.people), limit=rules.players)
    seats = [*table.seats, *[None] * (rules.players - len(table.seats))]
    while len(seats) > rules.players:
        spare = [seat for seat, player in enumerate(seats) if not player]
        bots = [seat for seat, player in enumerate(seats) if player and player.level]
        del seats[(spare or bots)[-1]]
    return replace(table, rules=rules, seats=tuple(seats))


def set_level(table: Table, level: str) -> Table:
    for player in table.players:
        if player.level:
            table = table.with_player(player, level=level)
    return replace(table, level=level)


def between_matches(table: Table) -> Table:
    """Totals belong to seats, so seats and rules change only when no match is going on."""
    if table.is_playing:
        raise Refusal("match_in_play")
    return replace(table, match=None)


def add_device(table: Table, player: Player, device: str) -> Table:
    """Give a person their seat on another browser. The first one keeps it too, so nobody is displaced."""
    if device in player.devices:
        return table
    if table.held_by(device):
        raise Refusal("already_seated")
    devices = (player.devices[0], *player.devices[1:][2 - MAX_DEVICES :], device)
    return table.with_player(player, devices=devices, covered=False)


def keep_seat(table: Table, device: str) -> Table:
    """Shut out the browsers that came to this seat later. A newcomer cannot do it to an older one."""
    for player in table.held_by(device):
        table = table.with_player(
            player, devices=player.devices[: player.devices.index(device) + 1], link=None
        )
    return table
