"""The service's store, in SQLite or PostgreSQL."""

from cinquillo.store.sql_store import SqlStore

__all__ = ["SqlStore"]
