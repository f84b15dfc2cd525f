"""Telling a group that one of its tables is waiting for players."""

from contextlib import suppress
from functools import partial

from cinquillo.groups import gathering
from cinquillo.protocol.errors import Refusal
from cinquillo.service.groups.documents import group_documents
from cinquillo.service.ports import Ports
from cinquillo.service.ports.notifier import Notification
from cinquillo.service.stored import UNREADABLE, table_key
from cinquillo.service.tables import rows
from cinquillo.table.table import Table

OPENING_SECONDS = 5
"""How long a new table must last before the group is notified, so that a slip of the finger wakes nobody."""


def tell_of_lobby(ports: Ports, before: Table | None, table: Table) -> None:
    """Call it once a table's row is stored. Only the server that wrote it does, so each thing is said
    once."""
    was_open = before is not None and gathering.is_open(before)
    is_open = gathering.is_open(table) and not table.is_playing
    if before and was_open and not before.is_playing:
        if seated := _devices(table) - _devices(before):
            ports.notifier.withdraw(seated, table_key(table.id))
        if not (is_open and table.group == before.group):
            ports.clock.call_later(0, partial(_withdraw, ports, before, _devices(table)))
    if not is_open:
        return
    if before and table.call != before.call:
        ports.clock.call_later(0, partial(_notify, ports, table.id))
    elif not (table.first_step or (before and was_open and _is_same_offer(before, table))):
        ports.clock.call_later(OPENING_SECONDS, partial(_notify, ports, table.id))


async def repeat_lobby(ports: Ports, table: Table) -> None:
    """Notifies the group again of a table that is newly opened, or whose players have called the others."""
    is_new = not (table.first_step or table.call)
    if gathering.is_open(table) and (is_new or gathering.call_at(table, ports.now_ms())):
        await _notify(ports, table.id)


def _is_same_offer(before: Table, table: Table) -> bool:
    """A table that is changed to leisure is news again, since it will still be there in the morning."""
    return table.group == before.group and (before.leisure or not table.leisure)


def _devices(table: Table) -> set[str]:
    return {device for person in table.people for device in person.devices}


async def _notify(ports: Ports, id: str) -> None:
    """Goes by the table as it is stored now, which another server may have changed since."""
    with suppress(Refusal, *UNREADABLE):  # The table still shows on the members' home screens.
        if not (found := await ports.store.tables.load(id)):
            return
        table = rows.seated_table(found[0])
        if rows.is_playing(found[0]) or not (table.group and gathering.is_open(table)):
            return
        group, call = await group_documents(ports).get(table.group), gathering.call_at(table, ports.now_ms())
        notification = Notification(
            "call" if call else "table",
            table_key(id),
            str(call.at_ms) if call else "leisure" if table.leisure else "live",
            f"#/t/{id}",
            ports.clock.now() + gathering.lasts_ms(table) / 1000,
            gathering.inviter(table, ports.now_ms()).name,
            group.name,
        )
        invited = gathering.invited(table, group)
        ports.notifier.notify([device for member in invited for device in member.devices], notification)


async def _withdraw(ports: Ports, table: Table, seated: set[str]) -> None:
    """Spares those who are `seated`, whose notification about this table is by now of their turn."""
    with suppress(Refusal):  # The notification lapses by itself.
        group = await group_documents(ports).get(table.group or "")
        devices = {device for member in group.everyone for device in member.devices}
        ports.notifier.withdraw(devices - seated, table_key(table.id))
