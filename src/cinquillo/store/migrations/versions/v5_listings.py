"""Short listings beside documents, and the time at which each result was played.

The service fills in a group's listings the first time that the group is opened.
"""

import json

import sqlalchemy as sa
from alembic import op

revision = "5"
down_revision = "4"

ROWS_AT_ONCE = 2000


def upgrade() -> None:
    op.add_column("documents", sa.Column("listed_ms", sa.BigInteger))
    op.add_column("documents", sa.Column("listing", sa.Text))
    op.add_column("results", sa.Column("played_ms", sa.BigInteger, nullable=False, server_default="0"))
    connection = op.get_bind()
    every = sa.text("SELECT group_id, number, text FROM results").execution_options(yield_per=ROWS_AT_ONCE)
    values = [{"group": id, "number": n, "ms": _played_ms(text)} for id, n, text in connection.execute(every)]
    if values:
        fill = "UPDATE results SET played_ms = :ms WHERE group_id = :group AND number = :number"
        connection.execute(sa.text(fill), values)
    op.create_index("ix_results_played", "results", ["group_id", "played_ms", "number"])


def _played_ms(text: str) -> int:
    """0 for a damaged result, which is never listed."""
    try:
        return min(max(int(json.loads(text)["played_ms"]), 0), 2**43)
    except (ValueError, TypeError, LookupError, OverflowError, RecursionError):
        return 0
