"""Making a group of the people who have just finished a match together."""

from collections.abc import Collection
from dataclasses import replace
from random import Random

from cinquillo.groups import commands, members, seats
from cinquillo.groups.group import Group
from cinquillo.protocol.errors import Refusal
from cinquillo.protocol.groups import GroupFromTable, NewGroup
from cinquillo.protocol.requests import Guest
from cinquillo.protocol.results import GroupResult
from cinquillo.table import tokens
from cinquillo.table.events import Change
from cinquillo.table.seating import namesake, own_seats
from cinquillo.table.table import Table
from cinquillo.table.views import rules_state


def group_id(table: str) -> str:
    """A table can give only one group, however often and by however many people it is asked for."""
    return tokens.id_from(f"{table}/group")


def as_finished(table: Table) -> Table:
    """The table as its match ended: whoever has got up since then is back in their seat."""
    for seat, bot in enumerate(table.players):
        gone = table.departure_behind(bot)
        if gone and not bot.stood_in and not namesake(table, gone.person.name):
            # Someone whom the host removed is in the result, but their devices get no place.
            table = table.with_seat(
                seat, replace(gone.person, devices=()) if gone.reason != "left" else gone.person
            )
    return table


def found(
    table: Table, device: str, asked: GroupFromTable, no_room: Collection[str], now_ms: int, random: Random
) -> tuple[Group, GroupResult]:
    """The group, kept by the person on `device`, and its first result.

    The devices in `no_room` are in too many groups. Their people become members with no device.
    """
    mine = [person for person in own_seats(table, device) if device in person.own_devices]
    if not mine:
        raise Refusal("not_seated")
    if table.group or not (table.has_lobby and table.match and table.match.is_over):
        raise Refusal("stale")
    # A device that is passed round is that of the first person who sat down on it.
    me, table = min(mine, key=lambda person: person.id), as_finished(table)
    wanted = NewGroup(
        name=asked.name,
        zone=asked.zone,
        game=table.rules.game,
        house=rules_state(table.rules).house,
        founder=Guest(name=me.name, avatar=me.avatar),
    )
    id = group_id(table.id)
    group = replace(commands.found(device, wanted, random), id=id, origin=id)
    (keeper,) = group.members
    for person in sorted(table.people, key=lambda person: (person.id != me.id, person.id)):
        group, member = members.enrol(group, person.name, person.avatar, random)
        devices = tuple(
            each
            for each in person.own_devices
            if each not in no_room and group.on_device(each) in (None, member)
        )
        group = group.with_member(member, devices=devices)
        table = table.with_player(person, member=member.id)
    unasked = {each: keeper.id for member in group.members for each in member.devices if each != device}
    return replace(group, unasked=unasked), seats.result_of(table, now_ms)


def given_to(table: Table, group: Group) -> Change:
    """Has the table's next matches count for the group.

    A table on one device is left as it is. It is a person's own, so their other devices may hold copies.
    """
    if table.group or table.is_own:
        return Change(table)
    return seats.for_group(Change(table), group)
