"""The ways to a seat: sitting down, a personal link, and asking the table."""

from dataclasses import replace
from hmac import compare_digest

from cinquillo.protocol import commands
from cinquillo.protocol.errors import Refusal
from cinquillo.table import browsers, departures, seating, tokens
from cinquillo.table.events import Announced, Asked, AskEnded, Change
from cinquillo.table.hosting import check_host, is_host
from cinquillo.table.player import Departure, Player, same_name
from cinquillo.table.presence import Presence
from cinquillo.table.table import Table

MAX_ASKS = 8


def sit(table: Table, presence: Presence, device: str, command: commands.Sit) -> Change:
    if not table.is_shared or (table.held_by(device) and not command.same_device):
        raise Refusal("already_seated")
    if _needs_permission(table, presence, device, command.name):
        raise Refusal("removed")
    return Change(seating.sit(table, device, command.name, command.avatar))


def _needs_permission(table: Table, presence: Presence, device: str, name: str) -> bool:
    """Whether the host removed this person, who is known by their device, or by name on a shared device."""
    if not table.held_by(device):
        return device in table.removed
    seating.check_name_free(table, name)
    earlier = departures.by_name(table, name)
    return bool(earlier) and earlier[-1].reason == "removed" and not is_host(table, presence, device)


def use_link(table: Table, device: str, key: str) -> Change:
    hashed = tokens.hashed(key)
    for person in table.people:
        owners = compare_digest(person.link or "", hashed)
        if not (owners or compare_digest(person.guest_link or "", hashed)):
            continue
        if device in (person.own_devices if owners else person.devices):
            return Change(table)
        if device not in person.guests:
            table = _before_joining(table, device)
        add = browsers.add_own if owners else browsers.add_guest
        return Change(add(table, person, device), (Announced("rejoined", person),))
    raise Refusal("bad_link")


def ask(table: Table, presence: Presence, device: str, command: commands.Ask) -> Change:
    player = None if command.player is None else table.player(command.player)
    kept = table.kept_for(player) if player else None
    if player and kept and device in kept.person.own_devices:
        renamed = command.name and seating.namesake(table, kept.person.name)
        table = _bring_back(table, player, kept, command.name if renamed else kept.person.name)
        return _joined(table)
    seated = bool(table.held_by(device))
    if not table.is_shared or (seated and not command.same_device):
        raise Refusal("already_seated")
    asked = Asked(presence.asks_made + 1, device, command.player, command.name, command.avatar, seated)
    granted = _grant(table, asked, device)  # This refuses a request that nobody could grant.
    if table.leisure and player and player.is_person and not presence.has(player):
        raise Refusal("seat_at_leisure", name=player.name)
    if not table.people:  # There is nobody to ask.
        if table.vacated_by(device):  # The device must take its own seat back, or it would see a second hand.
            raise Refusal("already_seated")
        if kept and table.is_playing and not same_name(kept.person.name, command.name):
            raise Refusal("seat_kept", name=kept.person.name)
        return granted
    if is_host(table, presence, device):
        return granted
    if device not in presence.asks and len(presence.asks) >= MAX_ASKS:
        raise Refusal("too_fast")
    return Change(table, (asked,))


def answer(table: Table, presence: Presence, device: str, command: commands.Answer) -> Change:
    asked, holder = _find_ask(table, presence, device, command)
    if not holder:
        check_host(table, presence, device)
    if not command.allow:
        return Change(table, (AskEnded(asked.device, refused=True),))
    if table.leisure and holder and device not in holder.devices:
        raise Refusal("seat_at_leisure", name=holder.name)
    return _grant(table, asked, device).with_events(AskEnded(asked.device))


def must_be_away(table: Table, presence: Presence, device: str, command: commands.Command) -> Player | None:
    """The connected person whose seat this command would give to another browser without their consent.

    The caller must check that this person is really away before it applies the command.
    """
    if not (isinstance(command, commands.Answer) and command.allow):
        return None
    _, holder = _find_ask(table, presence, device, command)
    return holder if holder and presence.has(holder) and device not in holder.devices else None


def _find_ask(
    table: Table, presence: Presence, device: str, command: commands.Answer
) -> tuple[Asked, Player | None]:
    """The request being answered, and the person who holds the seat that it asks for, if a person does."""
    seating.own_seats(table, device)
    for asked in presence.asks.values():
        if asked.id == command.ask:
            return asked, next((person for person in table.people if person.id == asked.player), None)
    raise Refusal("stale")


def _grant(table: Table, asked: Asked, approver: str) -> Change:
    device, name = asked.device, asked.name
    if asked.player is None and not table.is_playing:
        return _joined(seating.sit(table, device, name, asked.avatar))
    player = _spare_bot(table, name) if asked.player is None else table.player(asked.player)
    if player.is_person:
        table = _before_joining(table, device)
        if approver in player.own_devices:
            table = browsers.add_own(table, player, device, approver)
        else:
            table = browsers.add_guest(table, player, device)
        return Change(table, (Announced("rejoined", player),))
    kept = table.kept_for(player)
    if kept and same_name(kept.person.name, name):  # The browser says that it is the person who left.
        table = departures.clear_for_new_seat(
            _bring_back(table, player, kept, kept.person.name), device, name
        )
        if device not in kept.person.own_devices:
            table = browsers.add_guest(table, table.player(table.arrivals), device)
        return _joined(table)
    seating.check_name_free(table, name)
    return _joined(seating.seat_person(table, table.seat_of(player), device, name, asked.avatar))


def _spare_bot(table: Table, name: str) -> Player:
    """The bot that took over this person's cards, or else one whose seat is kept for nobody."""
    bots = [player for player in table.players if not player.is_person]
    theirs = [bot for bot in bots if table.departure_behind(bot) in departures.by_name(table, name)]
    if spare := theirs or [bot for bot in bots if not table.kept_for(bot)]:
        return spare[0]
    raise Refusal("no_free_seat")


def _before_joining(table: Table, device: str) -> Table:
    if table.held_by(device):
        raise Refusal("already_seated")
    return departures.forget(table, device)


def _bring_back(table: Table, bot: Player, departure: Departure, name: str) -> Table:
    """Return a kept seat to all of its owner's browsers, so that none can shut out another by leaving."""
    seating.check_name_free(table, name)
    table = replace(table, departures=tuple(each for each in table.departures if each is not departure))
    person = departure.person.without(*departure.person.guests)
    return seating.arrive(table, table.seat_of(bot), replace(person, name=name, guest_link=None))


def _joined(table: Table) -> Change:
    return Change(table, (Announced("joined", table.player(table.arrivals)),))
