"""The host's commands."""

from dataclasses import replace
from random import Random

from cinquillo import IllegalMove, Rules
from cinquillo.protocol import commands
from cinquillo.protocol.errors import Refusal
from cinquillo.table import leaving, leisure, play, seating
from cinquillo.table.events import Announced, Change
from cinquillo.table.player import Player
from cinquillo.table.presence import Presence
from cinquillo.table.table import Table


def is_host(table: Table, presence: Presence, device: str) -> bool:
    host = presence.host(table)
    return host is not None and device in host.devices


def check_host(table: Table, presence: Presence, device: str) -> None:
    if not is_host(table, presence, device):
        raise Refusal("host_only")


def manage(
    table: Table, presence: Presence, device: str, command: commands.HostCommand, random: Random
) -> Change:
    host = presence.host(table)
    anyone_may = command.type == "deal" and host and (table.leisure or host.id == presence.slow_host)
    if not (anyone_may and table.held_by(device)):
        check_host(table, presence, device)
    if command.type == "deal":
        # Someone who came after the deal would have to ask for a seat, with nobody there to agree.
        if table.leisure and not table.match and len(table.people) < 2:
            raise Refusal("leisure_needs_company")
        return play.start_match(table, random)
    # The rules, seats and level of a lesson, a challenge or a stop of the journey are fixed.
    is_fixed = table.stop or not table.kind.traits.whole_match
    if is_fixed and (command.type != "set_options" or command.level):
        raise Refusal("match_in_play")
    # A turn timer would let the computer play part of a try that counts.
    if command.type == "set_options" and (command.hints or command.turn_seconds):
        if table.first_try:
            raise Refusal("first_try")
        if table.stop:
            raise Refusal("unaided")
    if command.type == "remove" and (person := table.player(command.player)).is_person:
        return leaving.remove(table, person, device)
    if command.type == "cover":
        return cover(table, table.player(command.player))
    return Change(_change_setup(table, command))


def cover(table: Table, player: Player) -> Change:
    """Have the computer play for a person until they return, and tell everyone."""
    table.current_match()
    if table.leisure:
        raise Refusal("at_leisure")
    if player.covered or not player.is_person:
        return Change(table)
    return Change(table.with_player(player, covered=True, seen=table.step), (Announced("covered", player),))


def _change_setup(table: Table, command: commands.HostCommand) -> Table:
    match command:
        case commands.Advance():
            if table.to_move():
                raise IllegalMove("round_not_over")
            return replace(table, match=None)
        case commands.AboutPlayer():
            return seating.between_matches(table).with_seat(table.seat_of(table.player(command.player)), None)
        case commands.AddBot():
            if command.seat >= len(table.seats) or table.seats[command.seat]:
                raise Refusal("stale")
            return seating.seat_rival(table, command.seat, command.rival or table.level)
        case commands.Swap():
            return seating.swap(table, *command.seats)
        case commands.SetSeats():
            return seating.resize(table, command.count)
        case commands.SetRules():
            return seating.set_rules(table, Rules.preset(command.game, **command.house))
    if command.leisure is not None:
        table = leisure.set_leisure(table, command.leisure)
    if table.leisure and (command.turn_seconds or command.auto_play not in (None, "cards")):
        raise Refusal("at_leisure")
    if command.level:  # The cast's strength is their own.
        plain = [player for player in table.players if player.level and not player.character]
        table = replace(table.with_everyone(plain, level=command.level), level=command.level)
    return replace(
        table,
        pace=command.pace or table.pace,
        auto_play=command.auto_play or table.auto_play,
        hints=table.hints if command.hints is None else command.hints,
        turn_seconds=table.turn_seconds if command.turn_seconds is None else command.turn_seconds or None,
    )
