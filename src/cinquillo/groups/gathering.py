"""Gathering a group's members at a table: who is invited, and calling them to play."""

from dataclasses import replace
from math import ceil

from cinquillo.game.presets import PRESETS
from cinquillo.groups.group import Group, Member
from cinquillo.protocol.errors import Refusal
from cinquillo.table.events import Change
from cinquillo.table.player import Player, same_name
from cinquillo.table.seating import own_seats
from cinquillo.table.table import CallToPlay, Table

MINUTE_MS = 60_000
BETWEEN_CALLS_MS = 5 * MINUTE_MS
LIVE_MS = 60 * MINUTE_MS
LEISURE_MS = 14 * 24 * 60 * MINUTE_MS


def is_open(table: Table) -> bool:
    """Whether a group's members can sit down here from their own devices, while no match is in play."""
    is_theirs = bool(table.group and table.code and not (table.one_device or table.tournament))
    return is_theirs and 0 < len(table.people) < max(PRESETS[table.rules.game].players)


def lasts_ms(table: Table) -> int:
    """How long an untouched table, or a call to it, is still news."""
    return LEISURE_MS if table.leisure else LIVE_MS


def invited(table: Table, group: Group) -> list[Member]:
    """The members with a device who are not at the table, and whom its host has not removed."""
    there = {*table.removed, *(device for person in table.people for device in person.devices)}
    return [
        member
        for member in group.members
        if member.devices
        and there.isdisjoint(member.devices)
        and not any(group.find(p.member) == member or same_name(p.name, member.name) for p in table.people)
    ]


def call_at(table: Table, now_ms: int) -> CallToPlay | None:
    """The table's call to play, unless it is old, a match has been dealt since, or the caller has left."""
    if not (call := table.call) or call.first_step != table.first_step:
        return None
    holds = now_ms < call.at_ms + lasts_ms(table) and any(p.id == call.player for p in table.people)
    return call if holds else None


def inviter(table: Table, now_ms: int) -> Player:
    call = call_at(table, now_ms)
    return table.player(call.player) if call else min(table.people, key=lambda person: person.id)


def call_to_play(table: Table, group: Group, device: str, now_ms: int) -> Change:
    caller = own_seats(table, device)[0]
    if table.is_playing:
        raise Refusal("match_in_play")
    if not (is_open(table) and invited(table, group)):
        raise Refusal("nobody_to_call")
    if table.call and (left_ms := table.call.at_ms + BETWEEN_CALLS_MS - now_ms) > 0:
        raise Refusal("called_lately", count=ceil(left_ms / MINUTE_MS))
    return Change(replace(table, call=CallToPlay(caller.id, now_ms, table.first_step)))
