"""Reading and writing tables and settings. Every method is one transaction, and blocks."""

import json
import time
from contextlib import suppress
from dataclasses import replace
from typing import Any

from sqlalchemy import Connection, bindparam, func, select

from cinquillo.protocol.errors import Refusal, StoreError
from cinquillo.store import seating_json
from cinquillo.store.database import Database, Location
from cinquillo.store.past import Past
from cinquillo.store.schema import devices, history, sittings, steps, tables
from cinquillo.table.history import rows_for
from cinquillo.table.play import replay
from cinquillo.table.table import Step, Table

Change = tuple[Table | None, Table]
"""A table as it was stored (None if new) and as it is now."""

MOST_RESUMED = 10_000

_UPDATE = tables.update().where(tables.c.id == bindparam("which"))
_UNREADABLE = (ValueError, LookupError, TypeError)


class Store:
    def __init__(self, location: Location) -> None:
        self.database = Database(location)
        self.past = Past(self.database)
        self._transaction = self.database.transaction
        self._resumed: set[str] = set()
        """Loaded and not saved since. Their next move makes them the latest again."""

    def close(self) -> None:
        self.database.close()

    def save(self, *changes: Change) -> None:
        logged = [{"table_id": after.id, **step._asdict()} for _, after in changes for step in after.unsaved]
        reseated = [
            change for change in changes if change[1].id in self._resumed or _touches_seating(*change)
        ]
        self._resumed -= {after.id for _, after in reseated}
        rows = [(before, _row(after)) for before, after in reseated]
        writes = (
            (steps.insert(), logged),
            (tables.insert(), [row for before, row in rows if not before]),
            (_UPDATE, [{**row, "which": row["id"]} for before, row in rows if before]),
            (
                history.insert(),
                [row for _, after in reseated if _has_just_ended(after) for row in rows_for(after)],
            ),
        )
        with self._transaction() as connection:
            for statement, values in writes:
                if values:
                    connection.execute(statement, values)
            for before, after in reseated:
                _save_sittings(connection, before, after)

    def load(self, id: str) -> Table:
        with self._transaction() as connection:
            seating = connection.scalar(select(tables.c.seating).where(tables.c.id == id))
            if seating is None:
                raise Refusal("no_such_table")
            if len(self._resumed) > MOST_RESUMED:  # opened, and never played
                self._resumed.clear()
            self._resumed.add(id)
            try:
                return _with_match(connection, *seating_json.load(id, seating))
            except _UNREADABLE as error:
                raise StoreError("match_damaged") from error

    def find_code(self, code: str) -> str | None:
        with self._transaction() as connection:
            id: str | None = connection.scalar(select(tables.c.id).where(tables.c.code == code))
            return id

    def resumable(self, device: str, limit: int) -> list[tuple[Table, int]]:
        """A device's unfinished tables, without their matches, and when each was touched. Latest first."""
        query = (
            select(tables.c.id, tables.c.seating, tables.c.touched_ms)
            .join(sittings, sittings.c.table_id == tables.c.id)
            .where(sittings.c.device == device, tables.c.resumable)
            .order_by(tables.c.touched_ms.desc())
            .limit(limit)
        )
        found = []
        with self._transaction() as connection:
            for id, seating, touched_ms in connection.execute(query):
                with suppress(*_UNREADABLE):  # one damaged table must not hide the others
                    found.append((seating_json.load(id, seating)[0], touched_ms))
        return found

    def settings(self, device: str) -> dict[str, Any]:
        with self._transaction() as connection:
            text = connection.scalar(select(devices.c.settings).where(devices.c.id == device))
        try:
            return dict(json.loads(text or "{}"))
        except _UNREADABLE:
            return {}

    def change_settings(self, device: str, changes: dict[str, Any]) -> None:
        text = json.dumps(self.settings(device) | changes)
        with self._transaction() as connection:
            if not connection.execute(
                devices.update().where(devices.c.id == device), {"settings": text}
            ).rowcount:
                connection.execute(devices.insert(), {"id": device, "settings": text})


def _with_match(connection: Connection, table: Table, has_match: bool) -> Table:
    its_steps = steps.c.table_id == table.id
    if not has_match:
        return replace(table, step=connection.scalar(select(func.max(steps.c.number)).where(its_steps)) or 0)
    query = select(steps.c.number, steps.c.kind, steps.c.text).where(
        its_steps, steps.c.number >= table.first_step
    )
    log = [Step(*row) for row in connection.execute(query.order_by(steps.c.number))]
    return replace(table, match=replay(table.rules, log, table.seed), step=log[-1].number)


def _seated_devices(table: Table | None) -> set[str]:
    return {device for player in table.people for device in player.devices} if table else set()


def _touches_seating(before: Table | None, after: Table) -> bool:
    """Most moves touch only the log."""
    return (
        before is None
        or any(step.kind == "deal" for step in after.unsaved)
        or seating_json.differs(before, after)
    )


def _has_just_ended(table: Table) -> bool:
    return bool(table.match and table.match.is_over and table.unsaved and table.kind == "match")


def _row(table: Table) -> dict[str, Any]:
    return {
        "id": table.id,
        "code": table.code,
        "seating": seating_json.dump(table),
        "resumable": table.is_shared or table.is_playing,
        "touched_ms": time.time_ns() // 1_000_000,
    }


def _save_sittings(connection: Connection, before: Table | None, after: Table) -> None:
    if (seated := _seated_devices(after)) != _seated_devices(before):
        connection.execute(sittings.delete().where(sittings.c.table_id == after.id))
        if seated:
            connection.execute(sittings.insert(), [{"table_id": after.id, "device": d} for d in seated])
