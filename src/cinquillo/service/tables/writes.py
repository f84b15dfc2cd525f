"""The one write that stores a change to a table, with all that follows from it."""

from dataclasses import replace

from cinquillo.groups.seats import result_of
from cinquillo.service.ports.tables import TableColumns, TableRow, Write
from cinquillo.service.room.players import edits_for
from cinquillo.service.stored import result_row
from cinquillo.service.tables import endings, rows
from cinquillo.table import departures, timers
from cinquillo.table.events import Change, Copied, MatchEnded, Step
from cinquillo.table.table import Table


def write_for(before: Table | None, change: Change, version: int, now_ms: int) -> Write:
    """The write that stores a change, with the table's whole row. `before` is None for a new table."""
    table, events = change
    steps = [event for event in events if isinstance(event, Step)]
    devices, columns = _devices(table), _columns(table)
    resumable = table.tournament is not None or (
        (table.has_lobby or table.is_playing) and bool(devices or columns.on_group_page)
    )
    ended = MatchEnded() in events
    copied = next((event for event in events if isinstance(event, Copied)), None)
    touched_ms = min(copied.at_ms, now_ms) if copied else _touched_ms(before, table, now_ms)
    # A match whose cards were sealed goes into the history only once they no longer are.
    unsealed = before is not None and before.is_sealed and not table.is_playing
    return Write(
        table.id,
        version,
        steps,
        TableRow(table.id, version, rows.seating_of(table), resumable, touched_ms, table.code_until_ms),
        history=endings.history_of(table, now_ms) if (ended or unsealed) and not table.is_sealed else (),
        code=None if before and before.code == table.code else table.code,
        devices=None if before and _devices(before) == devices else devices,
        columns=None if before and _columns(before) == columns else columns,
        progress=endings.progress_of(before, table, now_ms) if before and not copied else (),
        results=[result_row(table.group, result_of(table, now_ms))] if ended and table.group else (),
        room=edits_for(before, table, now_ms),
    )


def plain_move(before: Table, change: Change, version: int) -> Write | None:
    """A write to the log alone, if the change is one move that alters nothing else and ends no round."""
    table, step = change.table, next(iter(change.events), None)
    if not (isinstance(step, Step) and step.kind == "move" and table.step == before.step + 1):
        return None
    same = table.seats is before.seats and table.passed_around is before.passed_around
    same = same and (table.choices, table.edits) == (before.choices, before.edits)
    same = same and not table.leisure  # there any move may change the columns
    return Write(table.id, version, [step]) if same and table.to_move() else None


def without_device(row: TableRow, device: str) -> Write:
    """The write that takes a device off a table whose match is damaged, where no command can be given."""
    table = departures.forget(rows.seated_table(row), device)
    table = replace(table, seats=tuple(player and player.without(device) for player in table.seats))
    row = row._replace(version=row.version + 1, seating=rows.with_people_of(table, row.seating))
    return Write(row.id, row.version, (), row, devices=_devices(table))


def _touched_ms(before: Table | None, table: Table, now_ms: int) -> int:
    """At leisure only a move or a new player counts, so that the time says how long the match has waited."""
    still_waits = before and before.match and (before.step, before.arrivals) == (table.step, table.arrivals)
    return table.touched_ms if table.leisure and table.match and still_waits else now_ms


def _devices(table: Table) -> set[str]:
    """The devices that list the table: those seated, those with a seat kept, and those that lost one."""
    if table.tournament:  # the tournament's own page leads to it
        return set()
    away = [each.untold if each.reason == "left" else each.person.devices for each in table.departures]
    kept = [each.person.own_devices for each in table.departures if each.stand_in and table.is_playing]
    return set().union(*(person.devices for person in table.people), *away, *kept)


def _columns(table: Table) -> TableColumns:
    # A tournament's tables are reached from the tournament's own page.
    on_group_page = bool(table.group and table.people and not table.tournament)
    return TableColumns(table.kind.name, table.group, on_group_page, timers.moves_alone(table))
