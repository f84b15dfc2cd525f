"""The coach's study of each match, a player's progress outside matches, groups, and several servers."""

import sqlalchemy as sa
from alembic import op

revision = "3"
down_revision = "2"


def upgrade() -> None:
    op.add_column("tables", sa.Column("company", sa.Text))
    op.add_column("history", sa.Column("losses", sa.Text))
    op.create_table(
        "progress",
        sa.Column("device", sa.String(64), primary_key=True),
        sa.Column("kind", sa.String(12), primary_key=True),
        sa.Column("key", sa.String(32), primary_key=True),
        sa.Column("value", sa.Text, nullable=False),
    )
    op.create_table(
        "documents",
        sa.Column("kind", sa.String(12), primary_key=True),
        sa.Column("id", sa.String(64), primary_key=True),
        sa.Column("version", sa.Integer, nullable=False),
        sa.Column("text", sa.Text, nullable=False),
    )
    op.create_table(
        "document_keys",
        sa.Column("kind", sa.String(12), primary_key=True),
        sa.Column("id", sa.String(64), primary_key=True),
        sa.Column("key", sa.String(80), primary_key=True),
        sa.Index("ix_document_keys_key", "kind", "key"),
    )
    op.create_table(
        "results",
        sa.Column("group_id", sa.String(16), primary_key=True),
        sa.Column("number", sa.Integer, primary_key=True, autoincrement=False),
        sa.Column("id", sa.String(32), nullable=False),
        sa.Column("correction", sa.Integer, nullable=False),
        sa.Column("text", sa.Text, nullable=False),
        sa.Index("ix_results_id", "group_id", "id", unique=True),
        sa.Index("ix_results_correction", "group_id", "correction"),
    )
