"""The database's tables. A change here needs a migration, and a higher REVISION."""

from hashlib import sha256
from importlib import import_module
from typing import Any

from sqlalchemy import (
    BigInteger,
    Boolean,
    Column,
    Connection,
    Index,
    Integer,
    MetaData,
    String,
    Table,
    Text,
    false,
    func,
    literal,
    select,
)

REVISION = 7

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
    Column("shared_state", Text),  # only where servers share the database
    Column("kind", String(16)),  # null if the seating was already damaged when this column was added
    Column("group_id", String(16)),
    Column("on_group_page", Boolean, nullable=False, server_default=false()),
    Column("moves_alone", Boolean, nullable=False, server_default=false(), index=True),
    Index("ix_tables_group", "group_id", "touched_ms"),
)

# Which servers have a visitor at which tables, so that another server's clean-up spares them.
table_servers = Table(
    "table_servers",
    metadata,
    Column("table_id", String(16), primary_key=True),
    Column("server", String(32), primary_key=True),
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

# Groups, score pads and the like, as JSON. The clean-up never deletes these, or results.
documents = Table(
    "documents",
    metadata,
    Column("kind", String(12), primary_key=True),
    Column("id", String(64), primary_key=True),
    Column("version", Integer, nullable=False),
    Column("text", Text, nullable=False),
    Column("listed_ms", BigInteger),
    Column("listing", Text),
)

# What a document is found by, such as the devices of a group's members.
document_keys = Table(
    "document_keys",
    metadata,
    Column("kind", String(12), primary_key=True),
    Column("id", String(64), primary_key=True),
    Column("key", String(80), primary_key=True),
    Index("ix_document_keys_key", "kind", "key"),
)

results = Table(
    "results",
    metadata,
    Column("group_id", String(16), primary_key=True),
    Column("number", Integer, primary_key=True, autoincrement=False),
    Column("id", String(32), nullable=False),
    Column("correction", Integer, nullable=False),  # its latest correction's number, or 0
    Column("text", Text, nullable=False),
    Column("played_ms", BigInteger, nullable=False, server_default="0"),
    Index("ix_results_played", "group_id", "played_ms", "number"),
    Index("ix_results_id", "group_id", "id", unique=True),
    Index("ix_results_correction", "group_id", "correction"),
)

# Everyone who has been in the room. Those whose place is "waiting" are its queue.
room_players = Table(
    "room_players",
    metadata,
    Column("device", String(64), primary_key=True),
    Column("text", Text, nullable=False),
    Column("place", String(12), index=True),
    Column("game", String(24)),
    Column("active_ms", BigInteger, nullable=False),
    Column("best_of", String(7)),
    Column("rating", Integer, nullable=False),
    Index("ix_room_players_best", "best_of", "rating"),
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


def lock_key(name: str) -> Any:
    """The number of the PostgreSQL advisory lock that stands for a name."""
    return literal(int.from_bytes(sha256(name.encode()).digest()[:8], signed=True), BigInteger)


def in_turn(connection: Connection, name: str) -> None:
    """Takes a lock by name, which other servers wait for until this transaction ends."""
    if connection.dialect.name == "postgresql":
        connection.execute(select(func.pg_advisory_xact_lock(lock_key(name))))


def insert_into(connection: Connection, table: Table) -> Any:
    """An INSERT in the connection's own dialect, which is needed for ON CONFLICT."""
    return import_module(f"sqlalchemy.dialects.{connection.dialect.name}").insert(table)
