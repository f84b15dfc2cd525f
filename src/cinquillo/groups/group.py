"""A family or club as an immutable value."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Any

from cinquillo.protocol.errors import Refusal
from cinquillo.table.player import same_name


@dataclass(frozen=True)
class Member:
    id: str
    name: str
    avatar: str
    keeper: bool = False
    devices: tuple[str, ...] = ()
    """The first is the one whose history and settings a new browser comes into."""
    link: str | None = None
    """The hashed key of the personal link."""
    removed: bool = False


@dataclass(frozen=True)
class Knock:
    """Someone at the door, who has said who they are."""

    id: str
    device: str
    name: str
    avatar: str
    knocked_ms: int
    agreed: tuple[str, ...] = ()
    refused: bool = False


@dataclass(frozen=True)
class Group:
    id: str
    origin: str
    """Its id where it was founded, by which an import knows a copy of it."""
    name: str
    invitation: str
    """The key in its link, which only leads to the door."""
    game: str = "classic"
    house: Mapping[str, Any] = field(default_factory=dict)
    season_month: int = 9
    """September, so that one Christmas is one season."""
    everyone: tuple[Member, ...] = ()
    merged: Mapping[str, str] = field(default_factory=dict)
    """From an id that results still hold to the member who has them now."""
    knocks: tuple[Knock, ...] = ()

    @property
    def members(self) -> list[Member]:
        return [member for member in self.everyone if not member.removed]

    def find(self, id: str | None) -> Member | None:
        """It follows merges, and finds those who were removed too."""
        id = self.merged.get(id or "", id)
        return next((member for member in self.everyone if member.id == id), None)

    def member(self, id: str) -> Member:
        if not (member := self.find(id)) or member.removed:
            raise Refusal("no_such_member")
        return member

    def named(self, name: str) -> Member | None:
        return next((member for member in self.members if same_name(member.name, name)), None)

    def on_device(self, device: str) -> Member | None:
        return next((member for member in self.everyone if device in member.devices), None)

    def with_member(self, member: Member, /, **changes: Any) -> "Group":
        everyone = (replace(each, **changes) if each.id == member.id else each for each in self.everyone)
        return replace(self, everyone=tuple(everyone))


def read_group(stored: Any) -> Group:
    """The keys are part of the stored format."""
    everyone = (Member(**each | {"devices": tuple(each["devices"])}) for each in stored["everyone"])
    knocks = (Knock(**each | {"agreed": tuple(each["agreed"])}) for each in stored["knocks"])
    return Group(**stored | {"everyone": tuple(everyone), "knocks": tuple(knocks)})
