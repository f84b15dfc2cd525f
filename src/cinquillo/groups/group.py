"""A family or club as an immutable value."""

import unicodedata
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from typing import Any

from cinquillo.protocol.errors import Refusal
from cinquillo.table.player import same_name


@dataclass(frozen=True)
class PersonalLink:
    key_hash: str
    device: str | None
    """The device that made the link, which whoever opens it becomes. None if it was made for a member with
    no device: it then works once."""


@dataclass(frozen=True)
class Member:
    id: str
    name: str
    avatar: str
    keeper: bool = False
    devices: tuple[str, ...] = ()
    """Oldest first. Each has the member's place in this group, and nothing else of the others'."""
    links: tuple[PersonalLink, ...] = ()
    removed: bool = False

    def has_link(self, device: str) -> bool:
        return any(link.device == device for link in self.links)


@dataclass(frozen=True)
class Knock:
    """Someone at the door, who has said who they are."""

    id: str
    device: str
    name: str
    avatar: str
    knocked_ms: int
    agreed: tuple[str, ...] = ()
    """The members who vouch that this is the sole keeper."""
    refused: bool = False
    opens_ms: int | None = None
    """When the door opens on those members' word."""
    joins: str | None = None
    """The member whose other device the caller wants to be joined to."""


@dataclass(frozen=True)
class Newcomer:
    """A device that was let into a member's place, until the devices already there have accepted it."""

    id: str
    """The id that its knock had, so that the member's late answer to the knock still counts."""
    device: str
    let_in_by: str
    """A member's id."""
    let_in_ms: int
    joins: str | None = None
    """As in its knock."""
    accepted_by: tuple[str, ...] = ()
    """Devices."""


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
    newcomers: tuple[Newcomer, ...] = ()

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

    def claimed(self, name: str) -> Member | None:
        """Whom a stranger who gives this name may mean, removed members included. Ramon means Ramón, unless
        there is a Ramon too. Whoever is asked to agree is shown which."""
        for some in (self.members, self.everyone):
            alike = [member for member in some if same_name(_unaccented(member.name), _unaccented(name))]
            exact = [member for member in alike if same_name(member.name, name)]
            if exact or len(alike) == 1:
                return (exact or alike)[0]
        return None

    def on_device(self, device: str) -> Member | None:
        return next((member for member in self.everyone if device in member.devices), None)

    def with_member(self, member: Member, /, **changes: Any) -> "Group":
        everyone = (replace(each, **changes) if each.id == member.id else each for each in self.everyone)
        return replace(self, everyone=tuple(everyone))


def _unaccented(name: str) -> str:
    return "".join(c for c in unicodedata.normalize("NFD", name) if not unicodedata.combining(c))


def read_group(stored: Any) -> Group:
    """The keys are part of the stored format."""
    knocks = (Knock(**each | {"agreed": tuple(each["agreed"])}) for each in stored["knocks"])
    newcomers = (
        Newcomer(**n | {"accepted_by": tuple(n["accepted_by"])}) for n in stored.get("newcomers", ())
    )
    everyone = (_read_member(**each) for each in stored["everyone"])
    return Group(**stored | {"everyone": (*everyone,), "knocks": (*knocks,), "newcomers": (*newcomers,)})


def _read_member(
    devices: list[str], links: Iterable[Any] = (), link: str | None = None, **rest: Any
) -> Member:
    """Format 1 had one `link`, which led to the member's first device."""
    old = [PersonalLink(link, next(iter(devices), None))] if link else []
    return Member(**rest, devices=tuple(devices), links=(*old, *(PersonalLink(**each) for each in links)))
