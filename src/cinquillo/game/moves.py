"""Moves. Each is a `str` ("5o", "pass", "bid 3"), and prints, compares and serialises as one."""

from typing import Any

MAX_BID = 20


class Move(str):
    """A card, a pass or a bid."""

    def __setattr__(self, name: str, value: Any) -> None:
        # Every round shares the same move objects.
        raise AttributeError("moves are immutable")


class Bid(Move):
    """An offer of penalty points for the anchor on auction."""

    @property
    def amount(self) -> int:
        return int(self[4:])


PASS = Move("pass")
BIDS = tuple(Bid(f"bid {amount}") for amount in range(1, MAX_BID + 1))
