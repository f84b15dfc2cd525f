"""The service's store, in SQLite or PostgreSQL."""

from cinquillo.store.cluster.shared_store import SharedStore
from cinquillo.store.sql_store import SqlStore

__all__ = ["SharedStore", "SqlStore"]
