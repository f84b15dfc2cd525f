"""Carrying out a command: who may give it, and what it changes."""

from dataclasses import replace
from random import Random

from cinquillo import IllegalMove
from cinquillo.protocol import commands
from cinquillo.protocol.errors import Refusal
from cinquillo.table import (
    browsers,
    child_help,
    departures,
    hosting,
    joining,
    leaving,
    leisure,
    play,
    seating,
    tokens,
    tournament_table,
)
from cinquillo.table.events import Acted, Announced, AskEnded, Change, LinkMade, SkipAsked
from cinquillo.table.player import Player
from cinquillo.table.presence import Presence
from cinquillo.table.table import Table
from cinquillo.table.timers import awaited


def apply(table: Table, presence: Presence, device: str, command: commands.Command, random: Random) -> Change:
    """Carry out a device's command and return the new table with its events, or raise a refusal."""
    if isinstance(command, commands.Play | commands.Advance):
        seating.own_seats(table, device)
        if command.step != table.step:
            raise Refusal("stale")
    if table.tournament:
        tournament_table.check_command(table, presence, device, command)
    if table.kind.traits.strangers:
        _check_among_strangers(command)
    after, events = _carry_out(table, presence, device, command, random)
    if table.leisure:
        leisure.check_result_kept(table, after, device)
        if isinstance(command, commands.Play | commands.Advance):  # Quoting the step shows that it was seen.
            after = leisure.mark_seen(after, device, after.step)
    if after.seats is not table.seats and len(after.held_by(device)) > len(table.held_by(device)):
        events = (*events, AskEnded(device))  # Any earlier request for a seat, and its answer, are now stale.
    if after is not table and after.step == table.step:
        # A match that everyone had left counts as ended on the other devices, so a return must go beyond it.
        after = after.edited() if table.people else after.with_choice(f"back {after.edits}")
    return Change(seating.track_shared_devices(table, after), (*events, Acted(device)))


def _check_among_strangers(command: commands.Command) -> None:
    """Refuse whatever carries typed text, changes the table for the others, or lets another device in."""
    match command:
        case commands.Play() | commands.Say() | commands.Advance(type="ready"):
            return
        case commands.MySeat(type="back" | "leave"):
            return
    raise Refusal("among_strangers")


def _carry_out(
    table: Table, presence: Presence, device: str, command: commands.Command, random: Random
) -> Change:
    match command:
        case commands.Play():
            return _play(table, device, command.move)
        case commands.TakeBack():
            seating.own_seats(table, device)
            return play.take_back(table, command.to)
        case commands.Advance(type="ready"):
            return _ready(table, presence, device, random)
        case commands.Advance(type="skip"):
            if not play.only_bots_left(table):
                raise Refusal("people_playing")
            return Change(table, (SkipAsked(),))
        case commands.MySeat(type="leave") if table.kind.traits.strangers and not table.is_playing:
            return Change(table)  # The others' result keeps everyone who finished the match.
        case commands.MySeat(type="leave") if table.departures_of(device) and not table.held_by(device):
            return Change(departures.forget(table, device))
        case commands.Noted():
            return Change(departures.mark_told(table, device))
        case commands.Seen():
            return Change(leisure.mark_seen(table, device, command.step))
        case commands.MySeat():
            return _about_my_seat(table, presence, device, command, random)
        case commands.Say():
            return _say(table, presence, seating.own_seats(table, device, command.player), command.phrase)
        case commands.SetChildHelp():
            if device not in (player := table.player(command.player)).devices:
                hosting.check_host(table, presence, device)
            return Change(child_help.set_step(table, player, command.child_help))
        case commands.Sit():
            return joining.sit(table, presence, device, command)
        case commands.UseLink():
            return joining.use_link(table, device, command.key)
        case commands.Ask():
            return joining.ask(table, presence, device, command)
        case commands.Withdraw():
            return Change(table, (AskEnded(device),))
        case commands.Answer():
            return joining.answer(table, presence, device, command)
    return hosting.manage(table, presence, device, command, random)


def _play(table: Table, device: str, move: str) -> Change:
    mover = table.to_move()
    if mover and device not in mover.devices:
        raise Refusal("not_your_turn")
    if mover and mover.covered:
        table = table.with_player(mover, covered=False)
    if device in table.passed_around:  # A move shows that the remaining player holds the device.
        table = replace(table, passed_around=tuple(d for d in table.passed_around if d != device))
    return play.play_choice(table, move)


def _ready(table: Table, presence: Presence, device: str, random: Random) -> Change:
    if not (table.current_match().round.is_over and table.is_playing):
        raise IllegalMove("round_not_over" if table.is_playing else "match_over")
    # On a shared device, one person's tap does not show that the others are back.
    back = {} if table.is_passed_around(device) else {"covered": False}
    table = table.with_everyone(table.held_by(device), ready=True, **back)
    return Change(table) if awaited(table, presence) else play.next_round(table, random)


def _say(table: Table, presence: Presence, mine: list[Player], phrase: str) -> Change:
    lately = 1000 * (presence.now - presence.timing.between_phrases)
    if any(n.phrase and n.id > lately and n.player in [p.id for p in mine] for n in presence.notices):
        raise Refusal("too_fast")
    speaker = next((player for player in mine if player == table.to_move()), mine[0])
    return Change(table, (Announced("said", speaker, phrase),))


def _about_my_seat(
    table: Table, presence: Presence, device: str, command: commands.MySeat, random: Random
) -> Change:
    mine = seating.own_seats(table, device, command.player)
    match command.type:
        case "back":
            return Change(table.with_everyone(mine, covered=False))
        case "keep_seat" | "its_me":
            settle = browsers.shut_out_later if command.type == "keep_seat" else browsers.accept_later
            for player in mine:
                table = settle(table, player, device)
            return Change(table)
        case "new_link":
            key, first = tokens.new_token(random), min(mine, key=lambda player: player.id)
            return Change(browsers.set_link(table, first, device, tokens.hashed(key)), (LinkMade(key),))
    return leaving.leave(table, presence, device, mine)
