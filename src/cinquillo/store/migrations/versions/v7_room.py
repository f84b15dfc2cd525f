"""The room's players, who are also its queue."""

import sqlalchemy as sa
from alembic import op

revision = "7"
down_revision = "6"


def upgrade() -> None:
    op.create_table(
        "room_players",
        sa.Column("device", sa.String(64), primary_key=True),
        sa.Column("text", sa.Text, nullable=False),
        sa.Column("place", sa.String(12), index=True),
        sa.Column("game", sa.String(24)),
        sa.Column("active_ms", sa.BigInteger, nullable=False),
        sa.Column("best_of", sa.String(7)),
        sa.Column("rating", sa.Integer, nullable=False),
        sa.Index("ix_room_players_best", "best_of", "rating"),
    )
