"""A score pad as a value. Only what was written down is stored, and all else is worked out from that."""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from typing import Any

from cinquillo import Rules
from cinquillo.game.rules import departures
from cinquillo.groups import pad_versions
from cinquillo.groups.entries import merge
from cinquillo.protocol.errors import Refusal
from cinquillo.protocol.pads import (
    KeptPad,
    PadRound,
    PadSeat,
    SharedPad,
)
from cinquillo.table import tokens
from cinquillo.table.player import same_name


@dataclass(kw_only=True)
class Pad(KeptPad):
    group: str | None = None
    devices: list[str] = field(default_factory=list)
    """The device that started the pad, or those that a tournament handed it out to."""
    revision: int = 0
    others: list[KeptPad] = field(default_factory=list)
    """The versions that other copies of the group wrote apart from this one. They do not count."""
    mirrored: bool = False
    """Whether this is an app's copy of the pad of a group that is on its server."""
    on_server: list[str] | None = None
    """For such a copy, the ids of the changes that the server has had. None until it has had the pad."""
    since_ms: int = 0
    """For such a copy, a time by the server's clock that was before any change that it has not had."""
    left_group: str | None = None
    """The name of the group that the pad was begun for, if that group could no longer take it."""

    @property
    def is_unsaved(self) -> bool:
        written = {change for each in (self, *self.others) for change in each.changes}
        return self.mirrored and (self.on_server is None or not written.issubset(self.on_server))

    @property
    def rules(self) -> Rules:
        return Rules.preset(self.game, **self.house)

    @property
    def names(self) -> list[str]:
        return [seat.name for seat in self.seats]

    def has_owner_of(self, other: "Pad") -> bool:
        """Whether both pads are one group's, or both one person's."""
        return self.group == other.group and (bool(self.group) or self.devices == other.devices)

    @classmethod
    def read(cls, stored: dict[str, Any]) -> "Pad":
        others = [KeptPad(**_read_version(each)) for each in stored.get("others", ())]
        return replace(cls(**_read_version(stored)), others=others)


def _read_version(stored: dict[str, Any]) -> dict[str, Any]:
    """Format 1 had `done`, the ids of its last twenty changes, which was only for telling a repeated one."""
    seats = [PadSeat(**each) for each in stored["seats"]]
    rounds = [PadRound(**each) for each in stored["rounds"]]
    kept = {name: value for name, value in stored.items() if name != "done"}
    return kept | {"seats": seats, "rounds": rounds}


def new_pad(id: str, rules: Rules, seats: list[PadSeat], dealer: int, now_ms: int, scope: str = "") -> Pad:
    """With a `scope`, the pad is the same one whenever and on whichever device it is begun with this id."""
    check_seats(rules, seats)
    return Pad(
        id=id,
        game=rules.game,
        house=departures(rules),
        seats=seats,
        dealer=dealer,
        started_ms=now_ms,
        touched_ms=now_ms,
        base_ms=0,
        # The time is part of the id, since a deleted pad's id can come up again while its result stays.
        result=tokens.id_from(f"pad/{id}/{scope or now_ms}"),
    )


def check_seats(rules: Rules, seats: list[PadSeat]) -> None:
    if len(seats) != rules.players:
        raise Refusal("malformed", field="'seats'")
    for number, seat in enumerate(seats):
        if not seat.name:
            raise Refusal("pad_name_needed")
        if seat.member and any(seat.member == other.member for other in seats[:number]):
            raise Refusal("member_twice")
        if any(same_name(seat.name, other.name) for other in seats[:number]):
            raise Refusal("name_taken", name=seat.name)


def with_versions(pad: Pad, versions: Iterable[KeptPad]) -> Pad:
    """The pad with versions from another copy of its group merged in."""
    had = [pad, *pad.others]
    kept = merge(pad_versions.PADS, had, versions)
    if [*map(pad_versions.digest, kept)] == [*map(pad_versions.digest, had)]:
        return pad
    return replace(holding(pad, kept), revision=pad.revision + 1)


def shared(pad: Pad, device: str) -> SharedPad:
    versions = [pad_versions.version_of(each) for each in (pad, *pad.others)]
    return SharedPad(versions, pad.revision, device in pad.devices, listed=True)


def with_servers_versions(pad: Pad, theirs: SharedPad) -> Pad:
    """An app's copy with the server's merged in. Of two versions with the same changes the server's stays,
    since the server may have put its dates or its seats right."""
    had = [pad, *pad.others]
    ours = pad_versions.beyond(had, theirs.versions)
    kept = merge(pad_versions.PADS, ours, theirs.versions)
    has_changed = pad_versions.stamp(kept) != pad_versions.stamp(had)
    return replace(
        holding(pad, kept),
        revision=max(pad.revision + has_changed, theirs.revision) if ours else theirs.revision,
        on_server=sorted({*(pad.on_server or ()), *(id for each in theirs.versions for id in each.changes)}),
    )


def holding(pad: Pad, versions: list[KeptPad]) -> Pad:
    """The pad with these versions in place of its own. The first is the one that counts."""
    first, *others = (replace(pad_versions.version_of(each), id=pad.id) for each in versions)
    return replace(pad, **vars(first), others=others)
