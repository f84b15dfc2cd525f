"""A mark on each table that has a move of its own to make, so that a restarted server can find it."""

import sqlalchemy as sa
from alembic import op

revision = "6"
down_revision = "5"


def upgrade() -> None:
    op.add_column("tables", sa.Column("moves_alone", sa.Boolean, nullable=False, server_default=sa.false()))
    op.create_index("ix_tables_moves_alone", "tables", ["moves_alone"])
