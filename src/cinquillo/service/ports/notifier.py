"""Telling people who are not looking at the game that something needs them."""

from collections.abc import Collection
from dataclasses import dataclass
from typing import Literal, Protocol

Kind = Literal["table", "call", "turn", "door"]
"""A table was opened, someone calls the others to play, it is your turn, or someone is at a group's door."""


@dataclass(frozen=True)
class Notification:
    """The notifier finds the words. There is no free text, so a notification cannot hold a card."""

    kind: Kind
    subject: str
    """What it is about, such as "table:ID". A later one with the same subject replaces it."""
    occasion: str
    """Tells this notification from the subject's others, as the number of the move does for a turn. Repeating
    a subject's latest kind and occasion does nothing, even from another server or after a restart."""
    address: str
    """The screen that it leads to, such as "#/t/ID"."""
    until: float
    """When it stops being true, in seconds since 1970. One that comes in a person's night is sent in their
    morning, if that is before this time."""
    name: str = ""
    """Who opened the table, calls, or is at the door. For a turn, the rivals' names, if any."""
    group: str = ""
    """The group's name, if it is about one."""
    is_over: bool = False
    """For a turn: the match has ended, and all that is left is to see how."""
    to_deal: bool = False
    """For a turn: there is no match yet, and whoever is told may deal."""


class Notifier(Protocol):
    """Neither method waits or raises. Calls take effect in the order made."""

    def notify(self, devices: Collection[str], notification: Notification) -> None: ...

    def withdraw(self, devices: Collection[str], subject: str) -> None:
        """Drops what has not been sent yet about the subject. It reads the store, so do not call it at every
        move of a table that has notified nobody."""


class NoNotifier:
    """For the app and the terminal, which have nobody to tell."""

    def notify(self, devices: Collection[str], notification: Notification) -> None:
        pass

    def withdraw(self, devices: Collection[str], subject: str) -> None:
        pass
