"""What the coach worked out about each match, and a player's progress outside matches."""

import sqlalchemy as sa
from alembic import op

revision = "3"
down_revision = "2"


def upgrade() -> None:
    op.add_column("history", sa.Column("losses", sa.Text))
    op.create_table(
        "progress",
        sa.Column("device", sa.String(64), primary_key=True),
        sa.Column("kind", sa.String(12), primary_key=True),
        sa.Column("key", sa.String(32), primary_key=True),
        sa.Column("value", sa.Text, nullable=False),
    )
