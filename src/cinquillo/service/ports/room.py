"""Storing the room's players, and with them its queue."""

from collections.abc import Callable, Sequence
from typing import NamedTuple, Protocol


class RoomRow(NamedTuple):
    device: str
    text: str
    """All of the player, as JSON. The other fields are copies, for queries."""
    place: str | None
    game: str | None
    active_ms: int
    best_of: str | None
    rating: int


class RoomEdit(NamedTuple):
    device: str
    edit: Callable[[RoomRow | None], RoomRow | None]
    """None stands for no row. If it raises, nothing in its transaction is stored."""


class RoomStore(Protocol):
    async def of_devices(self, devices: Sequence[str]) -> list[RoomRow]: ...

    async def edit(self, edits: Sequence[RoomEdit]) -> list[RoomRow]:
        """Edits rows, with no other write in between. Gives those that there now are."""

    async def groups_of(self, devices: Sequence[str]) -> dict[str, list[str]]:
        """The ids of the groups of each device that has any."""

    async def in_places(self, *places: str) -> list[RoomRow]: ...

    async def head_count(self, waiting_since_ms: int, seated_since_ms: int) -> list[tuple[str, bool, int]]:
        """By game and by whether they are waiting, how many people have been active since then."""

    async def best(self, month: str, limit: int) -> list[RoomRow]:
        """The rows whose `best_of` is this month, the highest rating first."""
