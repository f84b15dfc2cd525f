"""Everything that a client learns about a score pad."""

from dataclasses import replace

from cinquillo.groups import corrections, pad_versions
from cinquillo.groups.group import Group, Member
from cinquillo.groups.pad import Pad
from cinquillo.groups.pad_rounds import asks
from cinquillo.groups.pad_seats import seat_as_now, under_present_names
from cinquillo.groups.pad_tally import Tally, standing, tally
from cinquillo.protocol.pads import PadSeat, PadState, PadSummary
from cinquillo.protocol.results import Finisher, GroupResult
from cinquillo.protocol.state import Term
from cinquillo.table.views import rules_state


def state(
    pad: Pad, group: Group | None, me: Member | None, result: GroupResult | None, can_delete: bool
) -> PadState:
    """`result` is the pad's in its group. The pad shows what counts there, so a correction overrules it."""
    so_far, correction = tally(pad), corrections.in_force(result) if result else None
    last, count = so_far.last, len(pad.seats)
    corrected = correction.seats if correction and len(correction.seats or ()) == count else None
    finishers = corrected or standing(pad, so_far)
    others = {pad_versions.digest(each): Pad(**vars(each)) for each in pad.others if not each.deleted}
    keeper = group.find(correction.by) if group and correction else None
    return PadState(
        id=pad.id,
        revision=pad.revision,
        rules=rules_state(so_far.rules),
        seats=_seats_of(corrected, pad.seats, group) if corrected else under_present_names(pad, group).seats,
        asks=asks(so_far.rules),
        lines=so_far.lines,
        terms=[[Term(*term) for term in last.named_terms(seat)] if last else [] for seat in range(count)],
        totals=tuple(seat.total for seat in finishers),
        places=tuple(seat.place for seat in finishers),
        eliminated=so_far.eliminated,
        winners=_winners(corrected) if corrected else so_far.winners,
        dealer=so_far.dealer,
        incomplete=so_far.incomplete,
        started_ms=pad.started_ms,
        group=pad.group,
        group_name=group.name if group and me else None,
        back=pad.back,
        can_delete=can_delete,
        result=pad.result,
        correction=correction,
        corrected_by=keeper.name if keeper else None,
        as_written=_summary(under_present_names(pad, group), so_far),
        can_correct=bool(me and me.keeper),
        others={id: summary(under_present_names(other, group)) for id, other in others.items()},
        unsaved=pad.is_unsaved if pad.mirrored else None,
        left_group=pad.left_group,
    )


def summary(pad: Pad) -> PadSummary:
    return _summary(pad, tally(pad))


def _summary(pad: Pad, so_far: Tally) -> PadSummary:
    return PadSummary(
        id=pad.id,
        game=pad.game,
        names=pad.names,
        touched_ms=pad.touched_ms,
        avatars=[seat.avatar for seat in pad.seats],
        rounds=so_far.counted,
        totals=so_far.totals,
        winners=so_far.winners,
        members=[seat.member for seat in pad.seats],
        group=pad.group,
        result=pad.result,
    )


def summary_in(group: Group, pad: PadSummary, result: GroupResult | None) -> PadSummary:
    """A stored summary, with its members' present names and any keeper's correction."""
    parts = zip(pad.names, pad.avatars, pad.members, strict=True)
    seats = [seat_as_now(PadSeat(name=name, avatar=face, member=id), group) for name, face, id in parts]
    if result and result.corrected and len(result.seats) == len(seats):
        seats = _seats_of(result.seats, seats, group)
        pad = replace(pad, totals=tuple(seat.total for seat in result.seats), winners=_winners(result.seats))
    if result and result.void:
        correction = corrections.in_force(result)
        pad = replace(pad, winners=(), void=bool(correction and correction.void))
    return replace(pad, names=[seat.name for seat in seats], avatars=[seat.avatar for seat in seats])


def _seats_of(finishers: list[Finisher], seats: list[PadSeat], group: Group | None) -> list[PadSeat]:
    pairs = zip(finishers, seats, strict=True)
    return [seat_as_now(replace(seat, name=each.name, member=each.member), group) for each, seat in pairs]


def _winners(finishers: list[Finisher]) -> tuple[int, ...]:
    return tuple(seat for seat, each in enumerate(finishers) if each.place == 1)
