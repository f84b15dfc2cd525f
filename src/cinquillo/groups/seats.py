"""A group's members at its tables."""

from dataclasses import replace

from cinquillo.groups.group import Group
from cinquillo.groups.results import finishers
from cinquillo.protocol.results import GroupResult
from cinquillo.table.events import Change
from cinquillo.table.player import Departure, Player
from cinquillo.table.seating import rename_bots
from cinquillo.table.table import Table


def for_group(opened: Change, group: Group | None) -> Change:
    if not (group and opened.table.kind.traits.whole_match):
        return opened
    return Change(recognised(replace(opened.table, group=group.id), group, 0), opened.events)


def recognised(table: Table, group: Group, arrivals: int) -> Table:
    """Link the people who have just sat down to the members whom they are.

    A person counts as a member if their id is above `arrivals`, they have that member's name, and their
    device belongs to the group. A bot with a member's name is renamed, or the results would seem to be that
    member's.
    """
    for person in table.people:
        member = group.named(person.name)
        vouched = person.id > arrivals and not person.member and any(map(group.on_device, person.devices))
        if member and vouched and all(group.find(other.member) != member for other in table.people):
            table = table.with_player(person, member=member.id)
    return rename_bots(table, [member.name for member in group.members])


def as_guest(table: Table, device: str) -> Change:
    """Stop counting a device's seats for any member. The device keeps the seats."""
    playing_as_members = [person for person in table.held_by(device) if person.member]
    return Change(table.with_everyone(playing_as_members, member=None) if playing_as_members else table)


def result_id(table: Table) -> str:
    return f"{table.id}-{table.first_step:x}"


def result_of(table: Table, now_ms: int) -> GroupResult:
    """The result of the match that has just ended. It is a friendly unless people played on
    opposing sides."""
    match, rules = table.current_match(), table.rules
    rounds = (*match.past_rounds, match.round)
    lasted = [sum(seat not in each.deal.eliminated for each in rounds) for seat in range(rules.players)]
    leavers = {seat: left.person for seat, each in enumerate(table.players) if (left := _leaver(table, each))}
    sitters = [
        (leavers.get(seat, each).member, leavers.get(seat, each).name, each.stood_in or not each.is_person)
        for seat, each in enumerate(table.players)
    ]
    placed = finishers(rules, sitters, match.totals, match.winners, lasted)
    # Someone who withdraws from a tournament stays in their seat, with no device.
    withdrawn = {table.seat_of(each) for each in table.people if table.tournament and not each.devices}
    seats = [replace(each, left=seat in leavers or seat in withdrawn) for seat, each in enumerate(placed)]
    sides = {seats[seat].side for seat in (*leavers, *map(table.seat_of, table.people))}
    friendly = table.friendly or len(sides) < 2
    return GroupResult(result_id(table), now_ms, rules.game, "table", len(rounds), seats, friendly)


def _leaver(table: Table, player: Player) -> Departure | None:
    """The member who last walked out of this seat, unless they are back at the table.

    The seat's result is theirs, whoever finished the match in it. Someone whom the host removed has none.
    """
    behind, seated = table.departure_behind(player), {None, *(each.member for each in table.people)}
    walked_out = (
        each
        for each in reversed(table.departures)
        if (each is behind and each.reason == "left") or each.given_away == table.seat_of(player)
    )
    return next((each for each in walked_out if each.person.member not in seated), None)
