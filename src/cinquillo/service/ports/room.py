"""Storing the room's players, and with them its queue."""

from collections.abc import Callable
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
    async def get(self, device: str) -> RoomRow | None: ...

    async def edit(self, edit: RoomEdit) -> RoomRow | None:
        """Edits one row, with no other write in between. Gives the row as it now is."""

    async def in_places(self, *places: str) -> list[RoomRow]: ...

    async def head_count(self, waiting_since_ms: int, seated_since_ms: int) -> list[tuple[str, bool, int]]:
        """By game and by whether they are waiting, how many people have been active since then."""

    async def best(self, month: str, limit: int) -> list[RoomRow]:
        """The rows whose `best_of` is this month, the highest rating first."""
