"""Sitting down and changing places. Each function gives a new table or refuses."""

from collections.abc import Collection, Sequence
from dataclasses import replace

from cinquillo import Rules
from cinquillo.bots import CAST
from cinquillo.game.picking import resized
from cinquillo.game.presets import PRESETS
from cinquillo.protocol.errors import Refusal
from cinquillo.protocol.fields import AVATARS, unused_name
from cinquillo.table import departures
from cinquillo.table.events import Change
from cinquillo.table.player import FIRST_BOT, Player, same_name
from cinquillo.table.table import Table


def own_seats(table: Table, device: str, id: int | None = None) -> list[Player]:
    """The people seated on a device, or only the one with `id`. Refuses if there are none."""
    mine = [player for player in table.held_by(device) if id in (None, player.id)]
    if not mine:
        raise Refusal("not_seated")
    return mine


def sit(table: Table, device: str, name: str, avatar: str) -> Table:
    """Seat a person in an empty seat, or else in a bot's, or else in an added seat if the game has room."""
    check_name_free(table, name)
    table = between_matches(table)
    if len(table.people) == len(table.seats):
        if not (size := _smallest_size(table.rules, len(table.seats) + 1)):
            raise Refusal("table_full", limit=len(table.seats))
        table = resize(table, size)
    free = [seat for seat, player in enumerate(table.seats) if not player]
    bots = sorted((p for p in table.players if not p.is_person), key=lambda bot: bool(table.kept_for(bot)))
    return seat_person(table, free[0] if free else table.seat_of(bots[0]), device, name, avatar)


def namesake(table: Table, name: str) -> Player | None:
    return next((person for person in table.people if same_name(person.name, name)), None)


def check_name_free(table: Table, name: str) -> None:
    if table.is_shared and not name:
        raise Refusal("name_needed")
    if person := namesake(table, name):
        raise Refusal("name_taken", name=person.name, player=person.id)


def seat_person(table: Table, seat: int, device: str, name: str, avatar: str) -> Table:
    """Put a person in `seat`. Anyone who sat here before by this name gets back their wins and
    child's help."""
    earlier = [each.person for each in departures.by_name(table, name)]
    wins = max((person.wins for person in earlier), default=0)
    child_help = earlier[-1].child_help if earlier else None
    table = departures.clear_for_new_seat(table, device, name)
    if bot := table.seats[seat]:
        table = departures.give_away(table, bot)
    return arrive(table, seat, Player(0, name, avatar, devices=(device,), wins=wins, child_help=child_help))


def arrive(table: Table, seat: int, person: Player) -> Table:
    """Seat a person under a new id.

    If their face is taken, they get another. If a computer player has their name, it takes another name.
    """
    faces = _free_faces(table.with_seat(seat, None), person.name)
    spare = faces[len(faces) // 2]  # The first few belong to the usual computer players.
    person = replace(
        person,
        id=table.arrivals + 1,
        avatar=person.avatar if person.avatar in faces else spare,
        covered=False,
        ready=False,
        member=None,
        stood_in=table.is_playing,
        seen=table.step,
    )
    table = rename_bots(_place(table, seat, person), [person.name])
    return replace(table, removed=tuple(device for device in table.removed if device not in person.devices))


def rename_bots(table: Table, avoiding: Collection[str]) -> Table:
    """Rename each bot whose name is in `avoiding`, as long as there are other names to give."""
    for bot in table.players:
        if bot.character and _among(bot.name, avoiding):
            table = table.with_player(bot, name=_name_for(table, bot.character, avoiding))
        elif bot.level and _among(bot.name, avoiding):
            name, face = _free_bot(table, avoiding)
            if not _among(name, avoiding):
                table = table.with_player(bot, name=name, avatar=face)
    return table


def _among(name: str, names: Collection[str]) -> bool:
    return any(same_name(name, other) for other in names)


def seat_bot(table: Table, seat: int, avoiding: Collection[str] = ()) -> Table:
    name, face = _free_bot(table, avoiding)
    return _place(table, seat, Player(table.arrivals + 1, name, face, table.level, stood_in=table.is_playing))


def seat_rivals(table: Table, rivals: Sequence[str]) -> Table:
    """Put each of `rivals` in the next empty seat."""
    empty = [seat for seat, player in enumerate(table.seats) if not player]
    if len(rivals) > len(empty):
        raise Refusal("table_full", limit=len(table.seats))
    for seat, rival in zip(empty, rivals, strict=False):
        table = seat_rival(table, seat, rival)
    return table


def seat_rival(table: Table, seat: int, rival: str) -> Table:
    """Seat one of the cast by their id, or else a computer player of the level that `rival` names."""
    if rival not in CAST:
        return replace(seat_bot(replace(table, level=rival), seat), level=table.level)
    if seated := next((player for player in table.players if player.character == rival), None):
        raise Refusal("name_taken", name=seated.name, player=seated.id)
    return _place(table, seat, Player(table.arrivals + 1, _name_for(table, rival), rival, CAST[rival].level))


def _name_for(table: Table, character: str, avoiding: Collection[str] = ()) -> str:
    """A character's first name, or their surname if that is taken."""
    taken = [*avoiding, *(player.name for player in table.players if player.character != character)]
    name, surname = CAST[character].name, CAST[character].surname
    return unused_name(surname, lambda each: _among(each, taken)) if _among(name, taken) else name


def _free_bot(table: Table, avoiding: Collection[str] = ()) -> tuple[str, str]:
    """An unused bot's name with its usual face, or with another face if no such pair is free."""
    faces, bots = _free_faces(table), dict(table.kind.bots)
    first = FIRST_BOT.get(table.level, 0) if table.kind.traits.whole_match and not table.tournament else 0
    names = [*bots][first:] + [*bots][:first]
    names = [name for name in names if not any(same_name(name, p.name) for p in table.players)]
    names = [name for name in names if not _among(name, avoiding)] or names
    return next(((name, bots[name]) for name in names if bots[name] in faces), (names[0], faces[0]))


def _free_faces(table: Table, name: str = "") -> list[str]:
    """The faces that a newcomer called `name` may take.

    The face of anyone else who left during this match is held back for them, unless no other is free.
    """
    free = [face for face in AVATARS if all(face != p.avatar for p in table.players)]
    away = [each.person for each in table.departures if each.stand_in and table.is_playing]
    kept = [person.avatar for person in away if not same_name(person.name, name)]
    return [face for face in free if face not in kept] or free


def _place(table: Table, seat: int, player: Player) -> Table:
    return replace(table.with_seat(seat, player), arrivals=player.id)


def fill_with_bots(table: Table, avoiding: Collection[str] = ()) -> Table:
    """Put a bot in every empty seat. They take no name in `avoiding`, as long as there are other names."""
    for seat, player in enumerate(table.seats):
        if not player:
            table = seat_bot(table, seat, avoiding=avoiding)
    return table


def track_shared_devices(before: Table, after: Table) -> Table:
    """Update `passed_around` after the seats have changed.

    A shared device that is down to one seat goes on hiding the hand, since anyone may be holding it.
    """
    if after.seats is before.seats:
        return after
    devices = dict.fromkeys(device for person in after.people for device in person.devices)
    shared = [d for d in devices if after.match and (d in after.passed_around or len(before.held_by(d)) > 1)]
    return replace(after, passed_around=tuple(d for d in shared if len(after.held_by(d)) == 1))


def swap(table: Table, first: int, second: int) -> Table:
    table = between_matches(table)
    if max(first, second) >= len(table.seats):
        raise Refusal("no_such_player")
    return table.with_seat(first, table.seats[second]).with_seat(second, table.seats[first])


def set_rules(table: Table, rules: Rules) -> Table:
    """Change the rules. If they were chosen for fewer people than are seated, the table grows to fit them
    all."""
    table = replace(between_matches(table), chosen_rules=rules)
    if not (size := _smallest_size(rules, max(rules.players, len(table.people)))):
        raise Refusal("too_many_people", count=len(table.people), limit=max(PRESETS[rules.game].players))
    return resize(table, size)


def _smallest_size(rules: Rules, at_least: int) -> int | None:
    return next((size for size in PRESETS[rules.game].players if size >= at_least), None)


def resize(table: Table, size: int) -> Table:
    """Change the number of seats. A smaller table loses its empty seats first, then its bots.

    A house rule that does not fit the size is set aside, and returns at a size that it fits.
    """
    table, chosen = between_matches(table), table.chosen_rules or table.rules
    rules = resized(chosen, size)
    if len(table.people) > size:
        raise Refusal("too_many_people", count=len(table.people), limit=size)
    seats = [*table.seats, *[None] * (rules.players - len(table.seats))]
    while len(seats) > rules.players:
        spare = [seat for seat, player in enumerate(seats) if not player]
        bots = [seat for seat, player in enumerate(seats) if player and player.level]
        del seats[(spare or bots)[-1]]
    return replace(table, rules=rules, seats=tuple(seats), chosen_rules=None if rules == chosen else chosen)


def between_matches(table: Table) -> Table:
    """Clear a finished match so that seats or rules can change. Refuses during one: totals belong
    to seats."""
    if table.is_playing:
        raise Refusal("match_in_play")
    return replace(table, match=None)


def handed_over(table: Table, device: str, heir: str) -> Change:
    """Move the seats of `device` to `heir`, unless `heir` has a seat here already and would see two hands."""
    if table.held_by(heir) or table.vacated_by(heir):
        return Change(table)

    def theirs(devices: tuple[str, ...]) -> tuple[str, ...]:
        return tuple(dict.fromkeys(heir if each == device else each for each in devices))

    def inherited(person: Player) -> Player:
        guests = tuple(each for each in theirs(person.guests) if each not in theirs(person.own_devices))
        return replace(person, devices=theirs(person.devices), guests=guests, warned=theirs(person.warned))

    departed = (replace(d, person=inherited(d.person), untold=theirs(d.untold)) for d in table.departures)
    return Change(
        replace(
            table,
            seats=tuple(player and inherited(player) for player in table.seats),
            departures=tuple(departed),
            removed=theirs(table.removed),
            passed_around=theirs(table.passed_around),
        )
    )
