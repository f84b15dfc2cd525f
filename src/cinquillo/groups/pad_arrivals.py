"""What a server takes of a group's pad that a phone wrote on with no connection.

The phone is trusted no further than its member is online. What has merely been overtaken, such as a seat
whose member was removed meanwhile, is put right, since refusing it would lose the match.
"""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from cinquillo.groups import pad_rounds, pad_versions
from cinquillo.groups.group import Group
from cinquillo.groups.pad import Pad, check_seats
from cinquillo.groups.pad_seats import playing_on
from cinquillo.protocol.errors import Refusal
from cinquillo.protocol.pads import KeptPad, PadSeat

CLOCKS_AGREE_MS = 10 * 60_000
"""A smaller difference between two clocks may be only the time that the message took."""


class Dating(NamedTuple):
    """Turns a phone's times into the server's."""

    now_ms: int
    phone_ms: int
    """What the phone's clock said when it sent the pad."""
    since_ms: int
    """A time, by the server's clock, at which the phone had not yet written any of this."""

    def of(self, written_ms: int, not_before_ms: int = 0) -> int:
        """A time that cannot be true is from a clock that has since been set, and becomes the present."""
        behind = self.now_ms - self.phone_ms
        ms = written_ms + (behind if abs(behind) > CLOCKS_AGREE_MS else 0)
        earliest = max(self.since_ms, not_before_ms)
        return min(max(ms, earliest), self.now_ms) if ms >= earliest - CLOCKS_AGREE_MS else self.now_ms


def is_closed(pad: KeptPad) -> bool:
    """Whether the pad was deleted once finished. Its result stays, and only a keeper can change that."""
    return pad.deleted and pad.ended_ms is not None


def admitted(
    theirs: Sequence[KeptPad], here: Pad | None, group: Group, dating: Dating | None, *, may_delete: bool
) -> list[KeptPad]:
    """The versions to merge into the pad `here`. With no `dating`, their times are already a server's."""
    had = [here, *here.others] if here else []
    if here and is_closed(here):
        return []
    taken = []
    for version in pad_versions.beyond(theirs, had):
        _check(version, here)
        if here and version.deleted and not may_delete:
            taken.append(pad_versions.extending(here, [replace(version, base_ms=0)]))
            continue
        version = replace(
            version,
            seats=_seats(version.seats, had, group),
            friendly=bool(here and here.friendly),
            base_ms=min(version.base_ms or 0, max((each.base_ms or 0 for each in had), default=0)),
        )
        check_seats(Pad(**vars(version)).rules, version.seats)
        taken.append(_dated(version, here, dating) if dating else version)
    return taken


def _check(version: KeptPad, here: Pad | None) -> None:
    pad = Pad(**vars(version))
    if here and pad.rules != here.rules:
        raise Refusal("malformed", field="'house'")
    written = [round for each in (here, *here.others) for round in each.rounds] if here else []
    for round in pad.rounds:
        # Where faces count, a correction can bring a player back into a round that had larger hands.
        if not round.faces and round not in written:
            pad_rounds.check_hands(pad.rules, round, pad.names, range(len(pad.seats)))


def _seats(seats: list[PadSeat], had: Sequence[KeptPad], group: Group) -> list[PadSeat]:
    """As online, a guest with a member's name is that member, and a removed member cannot be newly seated."""
    if any(seats == each.seats for each in had):
        return seats
    sitting = [seat for each in had for seat in each.seats]

    def claimed(seat: PadSeat) -> PadSeat:
        member = None if seat.member or seat in sitting else group.named(seat.name)
        is_free = member and all(group.find(other.member) != member for other in seats)
        return replace(seat, member=member.id) if member and is_free else seat

    return playing_on([*map(claimed, seats)], group, {seat.member for seat in sitting})


def _dated(version: KeptPad, here: Pad | None, dating: Dating) -> KeptPad:
    started_ms = here.started_ms if here else dating.of(version.started_ms)
    ended_ms = version.ended_ms
    if ended_ms is not None:
        ended_ms = (here and here.ended_ms) or dating.of(ended_ms, started_ms)
    touched_ms = dating.of(version.touched_ms, ended_ms or started_ms)
    return replace(version, started_ms=started_ms, touched_ms=touched_ms, ended_ms=ended_ms)
