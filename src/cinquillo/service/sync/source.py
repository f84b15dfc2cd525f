"""What each kind of entry provides, so that it can be compared, sent and merged."""

from abc import ABC, abstractmethod
from collections.abc import Awaitable, Collection, Mapping
from typing import Generic, Literal, TypeVar

from cinquillo.game.errors import GameError
from cinquillo.groups.entries import text_of
from cinquillo.protocol.errors import Refusal, StoreError
from cinquillo.table import tokens

T = TypeVar("T")

Outcome = Literal["added", "updated", "known"] | Refusal | GameError


class Source(ABC, Generic[T]):
    """One kind of entry, read from and merged into the ordinary store.

    Nothing records what has been synchronised. Each side works out its stamps from what it holds, so a server
    that was restored, or a phone that was emptied, simply has less, and is sent the rest.
    """

    name: str
    """The part of an entry's key before the slash. The rest is its id."""
    value_type: type[T]

    @abstractmethod
    async def stamps(self, device: str) -> dict[str, str]:
        """A short text for each entry, by id, that differs between two sides if they must merge it.

        An entry that only records a deletion is left out. `read` gives it when the other side has the thing.
        """

    @abstractmethod
    async def read(self, device: str, ids: Collection[str]) -> dict[str, T]: ...

    def check(self, id: str, value: T) -> None:
        """Refuses a value that the game could not have made. It may be slow, and an app skips it."""

    # A kind overrides one of the next two: `merge_all` if it can store several entries in one write.

    async def merge(self, device: str, id: str, value: T) -> Outcome:
        """Combines the value with the one here. The result must not depend on order or repetition."""
        return (await self.merge_all(device, {id: value}))[id]

    async def merge_all(self, device: str, values: Mapping[str, T]) -> dict[str, Outcome]:
        return {id: await attempt(self.merge(device, id, value)) for id, value in values.items()}

    async def doubled(self, device: str) -> list[str]:
        """The ids of the entries that are stored more than once, as after two people have become one."""
        return []

    async def restore(self, device: str, id: str, value: T) -> Outcome:
        """Like `merge`, for a file that the person chose to import, which brings back what was deleted."""
        return await self.merge(device, id, value)


class Deletable(Source[T]):
    """A kind whose values do not record their own deletion. lives.py does that for them."""

    @abstractmethod
    async def drop(self, device: str, id: str) -> None: ...


async def attempt(merging: Awaitable[Outcome]) -> Outcome:
    """Gives a merge's refusal as its outcome, so that other entries go on. A failing store still raises."""
    try:
        return await merging
    except StoreError as error:
        if error.is_damaged_entry:
            return error
        raise
    except (Refusal, GameError) as error:
        return error


def stamp_of(value: object) -> str:
    return tokens.id_from(text_of(value))[:8]


def outcome_of(before: object, after: object) -> Outcome:
    return "added" if before is None else "known" if before == after else "updated"
