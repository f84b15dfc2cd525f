"""Finding and deleting all that a server stores about one person."""

from collections.abc import Collection, Sequence
from typing import NamedTuple, Protocol


class Found(NamedTuple):
    texts: dict[str, str]
    """The texts that matched, by their ids."""
    last: str | None
    """The id after which to search next, or None if the search is over."""


class ErasureStore(Protocol):
    async def search(self, subject: str, wanted: Collection[str], after: str) -> Found:
        """Searches a slice of the stored texts for any of `wanted`. The slice is small enough to hold up no
        move. `subject` is "table" for tables' seatings, "challenge", or a kind of document.

        Nothing else searches text. No column lists the people who have left a table or a tournament, and a
        deletion is rare and must miss none.
        """

    async def delete_tables(self, ids: Sequence[str]) -> None: ...

    async def delete_challenges(self, ids: Sequence[str]) -> None: ...

    async def delete_person(self, device: str) -> None:
        """Deletes a device's settings, history, progress and rating, and leaves no mark of them."""
