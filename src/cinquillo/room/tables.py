"""Seating the room's players at a table."""

from dataclasses import replace
from itertools import combinations
from random import Random

from cinquillo import Rules
from cinquillo.protocol.fields import unused_name
from cinquillo.room.matching import SEATS, ticket_of
from cinquillo.room.player import Rematch, RoomPlayer
from cinquillo.table import play, seating, tokens
from cinquillo.table.events import Announced, Change
from cinquillo.table.kinds import ROOM
from cinquillo.table.table import RatedSeat, Table

HOUSE = {"players": SEATS}
TURN_SECONDS = 20
SEATS_BY_RATING = (0, 1, 3, 2)
"""Partners face each other, so this has two people oppose each other, and the best of four help the worst."""


def new_table(people: list[RoomPlayer], random: Random) -> Change:
    """Deals a match to these people. It is rated if some oppose each other, and none may know another."""
    rules = Rules.preset(ticket_of(people[0]).game, **HOUSE)
    table = Table(tokens.new_id(random), rules, (None,) * SEATS, kind=ROOM, hints=False)
    table = replace(table, turn_seconds=TURN_SECONDS, auto_play="passes")
    seats = {rematch.seat: each for each in people if (rematch := ticket_of(each).rematch)}
    rest = sorted((each for each in people if each not in seats.values()), key=lambda each: -each.skill.mu)
    seats |= zip([seat for seat in SEATS_BY_RATING if seat not in seats], rest, strict=False)
    rated = []
    for seat, player in seats.items():
        table = _seat(table, seat, player)
        rated.append(RatedSeat(table.arrivals, seat, player.skill.mu, player.skill.sigma))
    are_rivals = len({rules.side_of(seat) for seat in seats}) > 1
    if are_rivals and not any(one.may_know(other) for one, other in combinations(people, 2)):
        table = replace(table, rated=tuple(rated))
    return play.start_match(table, random)


def free_seat(table: Table) -> int | None:
    """The computer's seat that a newcomer may take now: between rounds, the one with the best total."""
    if not table.is_playing or table.to_move():
        return None
    totals = table.current_match().totals
    bots = [seat for seat, player in enumerate(table.players) if not player.is_person]
    return max(bots, key=lambda seat: table.rules.sign * totals[seat], default=None)


def seat_latecomer(table: Table, player: RoomPlayer) -> Change:
    """Changes nothing if the next round has been dealt meanwhile, or everyone else has left."""
    if (seat := free_seat(table)) is None or not table.people or table.held_by(player.device):
        return Change(table)
    table = _seat(table, seat, player)
    return Change(table, (Announced("joined", table.players[seat]),))


def rematch_of(table: Table, device: str, game: str) -> Rematch | None:
    """None unless the device has finished that game at this table, with others who may want another."""
    mine = table.held_by(device)
    if table.kind != ROOM or table.is_playing or table.rules.game != game or not mine:
        return None
    people = sum(person in mine or not person.covered for person in table.people)
    return Rematch(table.id, table.seat_of(mine[0]), people) if people > 1 else None


def show_wish(table: Table, device: str, *, wants_another: bool) -> Change:
    """Lets the others at a finished table see who is waiting to play again."""
    mine = [person for person in table.held_by(device) if person.ready != wants_another]
    is_news = mine and table.kind == ROOM and not table.is_playing
    return Change(table.with_everyone(mine, ready=wants_another) if is_news else table)


def _seat(table: Table, seat: int, player: RoomPlayer) -> Table:
    name = unused_name(player.nickname.name, lambda name: seating.namesake(table, name))
    return seating.seat_person(table, seat, player.device, name, player.nickname.avatar)
