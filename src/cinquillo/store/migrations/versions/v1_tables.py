"""Devices, tables and their steps, history and challenges."""

import sqlalchemy as sa
from alembic import op

revision = "1"
down_revision = None


def upgrade() -> None:
    op.create_table(
        "devices",
        sa.Column("id", sa.String(64), primary_key=True),
        sa.Column("settings", sa.Text, nullable=False),
    )
    op.create_table(
        "tables",
        sa.Column("id", sa.String(16), primary_key=True),
        sa.Column("code", sa.String(6), unique=True),
        sa.Column("seating", sa.Text, nullable=False),
        sa.Column("resumable", sa.Boolean, nullable=False),
        sa.Column("touched_ms", sa.BigInteger, nullable=False, index=True),
    )
    op.create_table(
        "sittings",
        sa.Column("table_id", sa.String(16), primary_key=True),
        sa.Column("device", sa.String(64), primary_key=True, index=True),
    )
    op.create_table(
        "history",
        sa.Column("device", sa.String(64), primary_key=True),
        sa.Column("id", sa.String(16), primary_key=True),
        sa.Column("played_ms", sa.BigInteger, nullable=False),
        sa.Column("game", sa.String(24), nullable=False),
        sa.Column("level", sa.String(12)),
        sa.Column("won", sa.Boolean, nullable=False),
        sa.Column("choices", sa.Integer),
        sa.Column("mistakes", sa.Integer),
        sa.Column("entry", sa.Text, nullable=False),
    )
    op.create_table(
        "challenges",
        sa.Column("id", sa.String(16), primary_key=True),
        sa.Column("challenge", sa.Text, nullable=False),
        sa.Column("made_ms", sa.BigInteger, nullable=False),
    )
    op.create_table(
        "steps",
        sa.Column("table_id", sa.String(16), primary_key=True),
        sa.Column("number", sa.Integer, primary_key=True),
        sa.Column("kind", sa.String(12), nullable=False),
        sa.Column("text", sa.Text, nullable=False),
        sqlite_with_rowid=False,
    )
