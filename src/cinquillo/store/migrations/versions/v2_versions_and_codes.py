"""A version for each table, and a time at which its short code lapses."""

import time

import sqlalchemy as sa
from alembic import op

revision = "2"
down_revision = "1"

TWO_DAYS = 48 * 3600


def upgrade() -> None:
    op.add_column("tables", sa.Column("version", sa.Integer, nullable=False, server_default="1"))
    op.add_column("tables", sa.Column("code_until_ms", sa.BigInteger, nullable=False, server_default="0"))
    lapse = sa.text("UPDATE tables SET code_until_ms = :ms WHERE code IS NOT NULL")
    op.get_bind().execute(lapse, {"ms": int(1000 * (time.time() + TWO_DAYS))})
