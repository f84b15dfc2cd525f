"""Columns for a table's kind, its group and its servers, so that no query searches JSON."""

import json

import sqlalchemy as sa
from alembic import op

revision = "4"
down_revision = "3"

ROWS_AT_ONCE = 2000
# In version 3, a table was put on its group's page by a row of `sittings` that named the group as a device.
GROUP_SITTINGS = "sittings WHERE device LIKE 'group:%'"


def upgrade() -> None:
    op.add_column("tables", sa.Column("kind", sa.String(16)))
    op.add_column("tables", sa.Column("group_id", sa.String(16)))
    op.add_column("tables", sa.Column("on_group_page", sa.Boolean, nullable=False, server_default=sa.false()))
    _fill_from_seatings(op.get_bind())
    op.execute(f"UPDATE tables SET on_group_page = TRUE WHERE id IN (SELECT table_id FROM {GROUP_SITTINGS})")
    op.execute(f"DELETE FROM {GROUP_SITTINGS}")
    op.create_index("ix_tables_group", "tables", ["group_id", "touched_ms"])

    # This column says who is connected to which server, and no server runs during a migration.
    op.alter_column("tables", "company", new_column_name="shared_state")
    op.execute("UPDATE tables SET shared_state = NULL WHERE shared_state IS NOT NULL")
    op.create_table(
        "table_servers",
        sa.Column("table_id", sa.String(16), primary_key=True),
        sa.Column("server", sa.String(32), primary_key=True),
    )


def _fill_from_seatings(connection: sa.Connection) -> None:
    fill = sa.text("UPDATE tables SET kind = :kind, group_id = :group WHERE id = :id")
    every = sa.text("SELECT id, seating FROM tables").execution_options(yield_per=ROWS_AT_ONCE)
    # All are read before any is written, since SQLite may show a row again if it changes during a read.
    values = [{"id": id, **_kind_and_group(seating)} for id, seating in connection.execute(every)]
    if values:
        connection.execute(fill, values)


def _kind_and_group(text: str) -> dict[str, str | None]:
    """A damaged seating gives None for both. Its table could not be listed or opened before either."""
    try:
        seating = dict(json.loads(text))
    except (ValueError, TypeError, RecursionError):
        seating = {}
    return {name: _if_it_fits(seating.get(name)) for name in ("kind", "group")}


def _if_it_fits(value: object) -> str | None:
    return value if isinstance(value, str) and len(value) <= 16 and value.isprintable() else None
