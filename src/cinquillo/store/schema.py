"""The database's tables. A change here needs a migration, and a higher REVISION."""

from importlib import import_module
from typing import Any

from sqlalchemy import BigInteger, Boolean, Column, Connection, Integer, MetaData, String, Table, Text

REVISION = 3

metadata = MetaData()

devices = Table(
    "devices",
    metadata,
    Column("id", String(64), primary_key=True),
    Column("settings", Text, nullable=False),
)

tables = Table(
    "tables",
    metadata,
    Column("id", String(16), primary_key=True),
    Column("code", String(6), unique=True),
    Column("seating", Text, nullable=False),
    Column("resumable", Boolean, nullable=False),
    Column("touched_ms", BigInteger, nullable=False, index=True),
    Column("version", Integer, nullable=False, server_default="1"),
    Column("code_until_ms", BigInteger, nullable=False, server_default="0"),
)

# Which devices sit at which tables, for "Continue".
sittings = Table(
    "sittings",
    metadata,
    Column("table_id", String(16), primary_key=True),
    Column("device", String(64), primary_key=True, index=True),
)

history = Table(
    "history",
    metadata,
    Column("device", String(64), primary_key=True),
    Column("id", String(16), primary_key=True),
    Column("played_ms", BigInteger, nullable=False),
    Column("game", String(24), nullable=False),
    Column("level", String(12)),
    Column("won", Boolean, nullable=False),
    Column("choices", Integer),  # null until it has been reviewed
    Column("mistakes", Integer),
    Column("entry", Text, nullable=False),
    Column("losses", Text),
)

# What a player has done outside matches, such as each day's deal. Values are JSON.
progress = Table(
    "progress",
    metadata,
    Column("device", String(64), primary_key=True),
    Column("kind", String(12), primary_key=True),
    Column("key", String(32), primary_key=True),
    Column("value", Text, nullable=False),
)

challenges = Table(
    "challenges",
    metadata,
    Column("id", String(16), primary_key=True),
    Column("challenge", Text, nullable=False),
    Column("made_ms", BigInteger, nullable=False),
)

steps = Table(
    "steps",
    metadata,
    Column("table_id", String(16), primary_key=True),
    Column("number", Integer, primary_key=True),
    Column("kind", String(12), nullable=False),
    Column("text", Text, nullable=False),
    sqlite_with_rowid=False,
)


def insert_into(connection: Connection, table: Table) -> Any:
    """One that knows ON CONFLICT, which both databases spell alike."""
    return import_module(f"sqlalchemy.dialects.{connection.dialect.name}").insert(table)
