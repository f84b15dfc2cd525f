"""A family or club as an immutable value."""

import unicodedata
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from functools import lru_cache
from typing import Any

from cinquillo.groups.entries import UNCOUNTED, counted
from cinquillo.protocol.errors import Refusal
from cinquillo.table.player import name_key, same_name

FORMAT = 3
MEMBER_SETTINGS = {name: (name,) for name in ("name", "avatar", "removed", "merged_into")}
GROUP_SETTINGS = {"rules": ("game", "house")} | {name: (name,) for name in ("name", "season_month", "zone")}
"""What is the same in every copy of a group, with the fields that change together. Devices, links and keepers
are each copy's own."""


@dataclass(frozen=True)
class PersonalLink:
    key_hash: str
    device: str | None
    """The device that made the link. Whoever opens the link becomes the same person as that device.

    None if someone else made the link for a member with no device. Such a link works once.
    """


@dataclass(frozen=True)
class Member:
    id: str
    name: str
    avatar: str
    keeper: bool = False
    """Whether the member is one of the group's administrators."""
    devices: tuple[str, ...] = ()
    """The devices that act as this member, oldest first. They share this group, and nothing else."""
    links: tuple[PersonalLink, ...] = ()
    removed: bool = False
    merged_into: str | None = None
    """The id of the member that a keeper said this one is. `Group.merged` has where a chain of them ends."""
    brought: tuple[str, ...] = ()
    """The devices that a merge moved from this member, which undoing it gives back."""
    brought_keeper: bool = False
    """Whether that merge made the other member a keeper."""
    changes: Mapping[str, int] = field(default_factory=dict)
    """How often each of `MEMBER_SETTINGS` has been changed, by which copies of the group agree on the
    latest."""

    def has_link(self, device: str) -> bool:
        return any(link.device == device for link in self.links)


@dataclass(frozen=True)
class Knock:
    """A request to be let into the group, from someone who has given a name."""

    id: str
    device: str
    name: str
    avatar: str
    knocked_ms: int
    agreed: tuple[str, ...] = ()
    """The ids of the members who vouch that the caller is the group's sole keeper."""
    refused: bool = False
    opens_ms: int | None = None
    """When the caller gets in because those members vouched for them."""
    joins: str | None = None
    """The id of the member whom the caller claims to be, and with whose device they want to be joined."""
    code: str | None = None
    """What that member must type to be joined, which proves that they can see the caller's screen."""


@dataclass(frozen=True)
class Newcomer:
    """A device that was let into a member's place, until the devices already there have accepted it."""

    id: str
    """The id that the device's knock had, so that the member's late answer to the knock still counts."""
    device: str
    let_in_by: str
    """The id of the member who let the device in."""
    let_in_ms: int
    joins: str | None = None
    """The id of the member with whose device this one asked to be joined, copied from its knock."""
    accepted_by: tuple[str, ...] = ()
    """The member's earlier devices that have accepted this one."""


@dataclass(frozen=True)
class DayPass:
    """A keeper's yes, given in advance, to anyone new who brings this key."""

    key_hash: str
    keeper: str
    until_ms: int


@dataclass(frozen=True)
class Group:
    id: str
    origin: str
    """The id that the group had where it was founded. An import recognises a copy of the group by it."""
    name: str
    invitation: str
    """The key in the group's link. It lets someone knock, and does not let them in."""
    game: str = "classic"
    house: Mapping[str, Any] = field(default_factory=dict)
    season_month: int = 9
    """The month in which a season starts. September keeps a whole Christmas in one season."""
    zone: str | None = None
    """The IANA name of the time zone by whose calendar a season turns. None means UTC."""
    everyone: tuple[Member, ...] = ()
    """The members, including those who were removed, but not those who were merged into another."""
    absorbed: tuple[Member, ...] = ()
    """The members who were merged into another. Only merges.py changes these, and `merged`."""
    merged: Mapping[str, str] = field(default_factory=dict)
    """Maps each merged member's id, which results still hold, to the id of the member who replaced them."""
    knocks: tuple[Knock, ...] = ()
    newcomers: tuple[Newcomer, ...] = ()
    day_passes: tuple[DayPass, ...] = ()
    unasked: Mapping[str, str] = field(default_factory=dict)
    """The devices that were brought in from a table and have not said that they stay, each with the id of the
    member who brought it. The league takes nothing from them, and no other device can answer for them."""
    changes: Mapping[str, int] = field(default_factory=dict)
    """How often each of `GROUP_SETTINGS` has been changed."""
    format: int = FORMAT
    """An older one means that the group's pads and tournaments have yet to be given their keys."""

    @property
    def all_members(self) -> tuple[Member, ...]:
        return self.everyone + self.absorbed

    @property
    def members(self) -> list[Member]:
        return [member for member in self.everyone if not member.removed]

    def find(self, id: str | None) -> Member | None:
        """The member with this id, following merges and including removed members."""
        id = self.merged.get(id or "", id)
        return next((member for member in self.everyone if member.id == id), None)

    def member(self, id: str) -> Member:
        if not (member := self.find(id)) or member.removed:
            raise Refusal("no_such_member")
        return member

    def named(self, name: str) -> Member | None:
        return next((member for member in self.members if same_name(member.name, name)), None)

    def claimed(self, name: str) -> Member | None:
        """The member, even a removed one, whom a stranger who gives this name probably means.

        Ramon means Ramón, unless there is a Ramon too. Whoever is asked to agree is shown which member it is.
        """
        wanted = _unaccented(name)
        every = [member for member in self.everyone if _unaccented(member.name) == wanted]
        for alike in ([member for member in every if not member.removed], every):
            exact = [member for member in alike if same_name(member.name, name)]
            if exact or len(alike) == 1:
                return (exact or alike)[0]
        return None

    def on_device(self, device: str) -> Member | None:
        return next((member for member in self.everyone if device in member.devices), None)

    def with_member(self, member: Member, /, **changes: Any) -> "Group":
        everyone = (
            counted(each, changes, MEMBER_SETTINGS) if each.id == member.id else each
            for each in self.everyone
        )
        return replace(self, everyone=tuple(everyone))

    def with_settings(self, **changes: Any) -> "Group":
        group: Group = counted(self, changes, GROUP_SETTINGS)
        return group


def nameless(id: str, heir: str) -> Member:
    """A member whom release 1.1 merged into another. It kept only their id."""
    return Member(id, "", "fox", merged_into=heir, changes={"name": UNCOUNTED, "avatar": UNCOUNTED})


@lru_cache(maxsize=4096)
def _unaccented(name: str) -> str:
    return "".join(c for c in unicodedata.normalize("NFD", name_key(name)) if not unicodedata.combining(c))


def read_group(stored: Any) -> Group:
    """Build a group from its stored JSON. The field names are the stored keys, so they must not
    be renamed."""
    knocks = (Knock(**each | {"agreed": tuple(each["agreed"])}) for each in stored["knocks"])
    newcomers = (
        Newcomer(**n | {"accepted_by": tuple(n["accepted_by"])}) for n in stored.get("newcomers", ())
    )
    everyone = (_read_member(**each) for each in stored["everyone"])
    absorbed = [_read_member(**each) for each in stored.get("absorbed", ())]
    absorbed = absorbed or [nameless(id, heir) for id, heir in stored["merged"].items()]
    lists: dict[str, Any] = {
        "everyone": everyone,
        "absorbed": absorbed,
        "knocks": knocks,
        "newcomers": newcomers,
        "day_passes": (DayPass(**each) for each in stored.get("day_passes", ())),
    }
    return Group(**{"format": 1} | stored | {name: tuple(some) for name, some in lists.items()})


def _read_member(
    devices: list[str],
    links: Iterable[Any] = (),
    link: str | None = None,
    brought: Iterable[str] = (),
    **rest: Any,
) -> Member:
    """Build a member from stored JSON. Format 1 had a single `link`, which led to the member's
    first device."""
    old = [PersonalLink(link, next(iter(devices), None))] if link else []
    return Member(
        **rest,
        devices=tuple(devices),
        brought=tuple(brought),
        links=(*old, *(PersonalLink(**each) for each in links)),
    )
