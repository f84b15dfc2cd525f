"""Everything that a client learns about a score pad."""

from dataclasses import fields

from cinquillo.groups.pad import Pad, standing, tally
from cinquillo.groups.pad_rounds import asks
from cinquillo.protocol.pads import KeptPad, PadState, PadSummary
from cinquillo.protocol.state import Term
from cinquillo.table.views import rules_state


def state(pad: Pad, group_name: str | None, can_delete: bool) -> PadState:
    so_far = tally(pad)
    last, seats = so_far.last, range(len(pad.seats))
    return PadState(
        id=pad.id,
        revision=pad.revision,
        rules=rules_state(so_far.rules),
        seats=pad.seats,
        asks=asks(so_far.rules),
        lines=so_far.lines,
        terms=[[Term(*term) for term in last.named_terms(seat)] if last else [] for seat in seats],
        totals=so_far.totals,
        places=tuple(seat.place for seat in standing(pad, so_far)),
        eliminated=so_far.eliminated,
        winners=so_far.winners,
        dealer=so_far.dealer,
        incomplete=so_far.incomplete,
        started_ms=pad.started_ms,
        group=pad.group,
        group_name=group_name,
        back=pad.back,
        can_delete=can_delete,
    )


def summary(pad: Pad) -> PadSummary:
    so_far, avatars = tally(pad), [seat.avatar for seat in pad.seats]
    return PadSummary(
        pad.id, pad.game, pad.names, pad.touched_ms, avatars, so_far.counted, so_far.totals, so_far.winners
    )


def exported(pad: KeptPad) -> KeptPad:
    """The pad as it is exported, without its group, devices or revision."""
    return KeptPad(**{each.name: getattr(pad, each.name) for each in fields(KeptPad)})
