"""Writing on a score pad. Each function gives a new pad or refuses."""

from collections.abc import Sequence
from dataclasses import replace

from cinquillo import Rules
from cinquillo.game.rules import departures
from cinquillo.groups import pad_rounds, pad_versions
from cinquillo.groups.pad import Pad, check_seats, holding
from cinquillo.groups.pad_tally import tally
from cinquillo.protocol.errors import Refusal
from cinquillo.protocol.pads import (
    ChooseDealer,
    ChooseVersion,
    PadChange,
    PadRound,
    PadSeat,
    RemoveRound,
    Reseat,
    WriteRound,
)
from cinquillo.table import tokens


def changed(pad: Pad, asked: PadChange, now_ms: int) -> Pad:
    if _change_id(asked.once) in pad.changes:
        return pad
    if asked.revision != pad.revision:
        raise Refusal("pad_changed")
    match asked.change:
        case WriteRound(number=number, round=round):
            pad = _written(pad, number, round)
        case RemoveRound(number=number):
            pad = _without(pad, number)
        case ChooseDealer(seat=seat):
            if seat not in tally(pad).playing:
                raise Refusal("seat_was_out")
            pad = replace(pad, dealer=seat)
        case Reseat(seats=seats):
            if pad.back:
                raise Refusal("pad_handed_out")
            check_seats(pad.rules, seats)
            pad = replace(pad, seats=seats)
        case ChooseVersion(version=wanted):
            pad = _settled_on(pad, wanted)
    ended_ms = (pad.ended_ms or now_ms) if tally(pad).winners else None
    return logged(replace(pad, touched_ms=now_ms, ended_ms=ended_ms), asked.once)


def handed_to(pad: Pad, rules: Rules, seats: Sequence[PadSeat]) -> Pad:
    """A tournament's pad with these players. A member's new name is not a change to the pad."""
    if len(seats) != len(pad.seats):
        return pad if pad.rounds else replace(pad, house=departures(rules), seats=[*seats], dealer=0)
    is_same = [each.member or each.name for each in seats] == [each.member or each.name for each in pad.seats]
    return pad if is_same or pad.ended_ms is not None else replace(pad, seats=[*seats])


def logged(pad: Pad, once: str) -> Pad:
    """Records a change, by a text that no other change to the pad has, in this copy or another."""
    return replace(pad, revision=pad.revision + 1, changes=[*pad.changes, _change_id(once)])


def deleted(pad: Pad, once: str) -> Pad:
    """A group's finished pad keeps its rounds, since its result stays and is worked out from them."""
    pad = holding(pad, [pad_versions.extending(pad, pad.others)])
    if not pad.group:
        pad = replace(pad, seats=[PadSeat() for _ in pad.seats], ended_ms=None)
    return logged(
        replace(pad, deleted=True, rounds=[] if pad.ended_ms is None else pad.rounds, dealer=None), once
    )


def _change_id(once: str) -> str:
    return tokens.id_from(once)[:8]


def _settled_on(pad: Pad, wanted: str | None) -> Pad:
    """The pad with one of its versions in place of them all. With none `wanted`, the one that counts."""
    versions = {pad_versions.digest(each): each for each in pad.others}
    if not (chosen := versions.get(wanted) if wanted else pad):
        raise Refusal("pad_changed")
    return holding(pad, [pad_versions.extending(chosen, [pad, *pad.others])])


def _written(pad: Pad, number: int, round: PadRound) -> Pad:
    so_far = tally(pad)
    is_new = number == len(pad.rounds) + 1
    if is_new and so_far.winners:
        raise Refusal("pad_over")
    if is_new and so_far.incomplete:
        raise Refusal("pad_incomplete", number=so_far.incomplete)
    playing = so_far.playing if is_new else so_far.lines[_index(pad, number)].playing
    pad_rounds.check(so_far.rules, round, pad.names, playing)
    # A round that was played without someone who has since been brought back had larger hands.
    if number != so_far.incomplete:
        pad_rounds.check_hands(so_far.rules, round, pad.names, playing)
    rounds = [*pad.rounds[: number - 1], round, *pad.rounds[number:]]
    return replace(pad, rounds=rounds, dealer=None if is_new else pad.dealer)


def _without(pad: Pad, number: int) -> Pad:
    rounds = list(pad.rounds)
    removed = rounds.pop(_index(pad, number))
    # Taking back the last round gives its dealer the cards again.
    return replace(pad, rounds=rounds, dealer=removed.dealer if number > len(rounds) else pad.dealer)


def _index(pad: Pad, number: int) -> int:
    if not 1 <= number <= len(pad.rounds):
        raise Refusal("pad_no_such_round", number=number)
    return number - 1
