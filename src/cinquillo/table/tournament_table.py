"""A tournament's table. The tournament sets its seats and rules, and may keep its cards hidden (sealed)."""

from dataclasses import replace
from random import Random

from cinquillo.protocol import commands
from cinquillo.protocol.errors import Refusal
from cinquillo.table import play
from cinquillo.table.events import Change
from cinquillo.table.presence import Presence
from cinquillo.table.table import Table


def check_command(table: Table, presence: Presence, device: str, command: commands.Command) -> None:
    """Refuse every command but those that keep the match going, since the table's host is also a rival."""
    match command:
        case commands.Play() | commands.Say() | commands.Advance(type="ready") | commands.MySeat(type="back"):
            return
        case commands.SetOptions(hints=None, level=None, turn_seconds=None, auto_play=None, leisure=None):
            return
        case commands.SetChildHelp() if device in table.player(command.player).devices:
            return
        case commands.AboutPlayer(type="cover"):
            player = table.player(command.player)
            if device in player.devices or not presence.has(player) or presence.is_idle(player):
                return
            raise Refusal("seat_in_use", name=player.name)
    raise Refusal("tournament_table")


def check_unsealed(table: Table) -> Table:
    if table.is_sealed:
        raise Refusal("cards_sealed")
    return table


def finish(table: Table, random: Random) -> Change:
    """The computer plays all that is left of the match, for everyone."""
    if not table.is_playing:
        return Change(table)
    change = Change(table.with_everyone(table.people, stood_in=True))
    while change.table.is_playing:
        change = change.then(play.finish_round if change.table.to_move() else play.next_round, random)
    return change


def give_seat(table: Table, seat: int, device: str | None) -> Table:
    """Give a seat to one device. If `device` is None, the computer plays the seat."""
    person, devices = table.players[seat], (device,) if device else ()
    if person.devices == devices:
        return table
    return table.with_seat(seat, replace(person, devices=devices, covered=not device))
