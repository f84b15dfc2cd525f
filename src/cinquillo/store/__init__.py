"""Where tables, their logs and each device's settings are kept."""

from cinquillo.store.queries import Change, Store

__all__ = ["Change", "Store"]
