"""Keepers' corrections to a result.

A result keeps what was played and every correction beside it. Its seats, and whether it is void, are worked
out from those, so a correction can be undone, and a change to its pad cannot overwrite one.
"""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from cinquillo import Rules
from cinquillo.groups.entries import Kind, text_of
from cinquillo.protocol.errors import Refusal
from cinquillo.protocol.results import MAX_CORRECTIONS, AsPlayed, Correction, Finisher, GroupResult
from cinquillo.table import tokens


def in_force(result: GroupResult) -> Correction | None:
    """The correction that counts now. If it set no seats, it carries those that an earlier one set."""
    standing = [each for each in reversed(result.corrections) if not each.undone]
    seats = next((each.seats for each in standing if each.seats), None)
    return replace(standing[0], seats=seats) if standing else None


def as_played(result: GroupResult) -> GroupResult:
    """The result as its table or pad gave it."""
    if not result.corrections:
        return result
    played = result.as_played or AsPlayed(result.seats)
    return replace(
        result, seats=played.seats, void=played.void, corrected=False, as_played=None, corrections=[]
    )


def corrected(
    played: GroupResult, corrections: Iterable[Correction], *, is_guess: bool = False
) -> GroupResult:
    """`is_guess` is for a result that release 1.1 corrected, which kept nothing of how it was played."""
    if not (log := sorted(corrections, key=lambda each: (each.number, each.id))):
        return played
    result = replace(
        played, corrections=log, as_played=None if is_guess else AsPlayed(played.seats, played.void)
    )
    if not (last := in_force(result)):
        return result
    void = last.void or (played.void and not last.seats)
    return replace(result, seats=last.seats or played.seats, void=void, corrected=True)


def with_log(result: GroupResult) -> GroupResult:
    """Release 1.1 only marked a result as corrected. This makes that its first correction."""
    if result.corrections or not result.corrected:
        return result
    id = tokens.id_from(text_of([result.seats, result.void]))
    only = Correction(id, 0, None, result.played_ms, result.seats, result.void)
    return corrected(replace(result, void=False, corrected=False), [only], is_guess=True)


def correct(result: GroupResult, asked: Correction, *, placed: bool = False) -> GroupResult:
    """Adds a correction to the result and numbers it. One without seats leaves the seats as they stand.

    `placed` says that its places are meant as they are, even if only the points have changed.
    """
    seats = _placed(result, asked.seats) if asked.seats and not placed else asked.seats or result.seats
    if (seats, asked.void) == (result.seats, result.void):
        return result
    if len(result.corrections) >= MAX_CORRECTIONS:
        raise Refusal("too_many_corrections", limit=MAX_CORRECTIONS)
    number = 1 + max((each.number for each in result.corrections), default=0)
    # An unfinished pad's result is void by itself, and counts only with seats that a keeper has given.
    gives_seats = seats != result.seats or (
        as_played(result).void and not asked.void and not _has_seats(result)
    )
    new = replace(asked, number=number, seats=seats if gives_seats else None)
    return _with(result, [*result.corrections, new])


def _has_seats(result: GroupResult) -> bool:
    return bool((last := in_force(result)) and last.seats)


def undo(result: GroupResult, id: str, keeper: str) -> GroupResult:
    if not any(each.id == id for each in result.corrections):
        raise Refusal("not_found")
    log = (
        replace(c, undone=True, undone_by=keeper) if c.id == id and not c.undone else c
        for c in result.corrections
    )
    return _with(result, log)


def _with(result: GroupResult, log: Iterable[Correction]) -> GroupResult:
    return corrected(as_played(result), log, is_guess=_is_guess(result))


def _is_guess(result: GroupResult) -> bool:
    return bool(result.corrections) and result.as_played is None


def _placed(result: GroupResult, seats: list[Finisher]) -> list[Finisher]:
    """If the keeper changed the points and left the places alone, the places follow the points."""
    same_places = [seat.place for seat in seats] == [seat.place for seat in result.seats]
    same_totals = [seat.total for seat in seats] == [seat.total for seat in result.seats]
    if same_totals or not same_places:
        return seats
    sign = sign_of(result)
    merits = {seat.side: sign * sum(s.total for s in seats if s.side == seat.side) for seat in seats}
    return [replace(s, place=1 + sum(merit > merits[s.side] for merit in merits.values())) for s in seats]


def sign_of(result: GroupResult) -> int:
    """1 if more points are better, and -1 if fewer are. House rules may have changed that, so the
    result's own winner is the best guide."""
    played = as_played(result)
    winner = min(played.seats, key=lambda seat: seat.place)
    last = max(played.seats, key=lambda seat: seat.place)
    if winner.total == last.total or winner.place == last.place:
        return Rules.preset(played.game).sign
    return 1 if winner.total > last.total else -1


def _combine(versions: Sequence[GroupResult]) -> list[GroupResult]:
    best = max(versions, key=lambda each: (not _is_guess(each), each.revision, text_of(as_played(each))))
    every = sorted((c for each in versions for c in each.corrections), key=lambda c: (c.undone, text_of(c)))
    return [corrected(as_played(best), {each.id: each for each in every}.values(), is_guess=_is_guess(best))]


RESULTS: Kind[GroupResult] = Kind(lambda result: result.id, _combine)
"""How two copies of a result merge: every correction is kept, and one undone in either stays undone."""
