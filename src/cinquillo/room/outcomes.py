"""What a change at a table means for the room's record of each person there.

It is worked out from the table before and after, and stored in the same transaction. So however a seat is
taken or lost, and whichever server dies, nobody has two seats and each result counts once.
"""

from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from cinquillo.groups.rating import Skill, rate
from cinquillo.groups.seats import result_of
from cinquillo.protocol.errors import StoreError
from cinquillo.protocol.room import LastMatch
from cinquillo.room.matching import SEATS
from cinquillo.room.player import Place, RoomPlayer
from cinquillo.room.tables import free_seat
from cinquillo.table.player import Player
from cinquillo.table.table import Table

LAST = SEATS + 1
"""The place of a side that has left, which is behind any that finished."""

Edit = Callable[[RoomPlayer | None], RoomPlayer | None]
"""None is a person whom the room does not know, or who has deleted themselves."""


class _Sitting(NamedTuple):
    device: str
    place: Place
    is_present: bool
    round: int
    """Each deal renews `active_ms`, so that a table which has stopped soon drops out of the head count."""


def edits(before: Table | None, after: Table, now_ms: int) -> Iterator[tuple[str, Edit]]:
    """The edit for each device whose record this change affects."""
    had, has = _sittings(before), _sittings(after)
    for id, sitting in has.items():
        if sitting != had.get(id):
            yield sitting.device, partial(_sit, after, sitting, id not in had, now_ms)
    for id in had.keys() - has.keys():
        assert before
        yield had[id].device, partial(_stand_up, _outcome(before.player(id), after), now_ms)


def _sittings(table: Table | None) -> dict[int, _Sitting]:
    if not (table and table.is_playing):
        return {}
    place: Place = "playing" if free_seat(table) is None else "between"
    round = table.current_match().round_number
    return {each.id: _Sitting(each.devices[0], place, not each.covered, round) for each in table.people}


def _sit(
    table: Table, sitting: _Sitting, is_new: bool, now_ms: int, player: RoomPlayer | None
) -> RoomPlayer | None:
    if is_new:
        wanted = player and player.place == "waiting" and player.ticket and player.ticket.game
        if wanted != table.rules.game:  # They have stopped waiting, or another server has seated them.
            raise StoreError("conflict")
    elif not (player and player.table == table.id):
        return player
    assert player
    return replace(player, place=sitting.place, table=table.id, active_ms=now_ms * sitting.is_present)


class _Outcome(NamedTuple):
    table: str
    has_left: bool
    had_company: bool
    rating: tuple[float, float] | None
    """The gain in `mu`, and the new `sigma`."""


def _stand_up(outcome: _Outcome, now_ms: int, before: RoomPlayer | None) -> RoomPlayer | None:
    if not before:
        return None
    player, change = before.away_from(outcome.table), None
    if outcome.has_left and outcome.had_company:
        player = player.with_leave(now_ms)
    if outcome.rating:
        player = player.with_rated_match(*outcome.rating, now_ms)
        change = player.skill.shown - before.skill.shown
    return replace(player, last=LastMatch(outcome.table, change, outcome.has_left))


def _outcome(person: Player, table: Table) -> _Outcome:
    """For someone who has just left, or whose match has just ended."""
    staying = {each.id for each in table.people if table.is_playing or not _missed_last_round(table, each)}
    had_company = any(each.id != person.id and not each.covered for each in table.people)
    return _Outcome(table.id, person.id not in staying, had_company, _rating(person, table, staying))


def _missed_last_round(table: Table, person: Player) -> bool:
    """Closing the page is leaving too, once the computer has played the whole of the last round."""
    return person.covered and person.seen <= table.step - len(table.current_match().round.history)


def _rating(person: Player, table: Table, staying: set[int]) -> tuple[float, float] | None:
    """Only sides that began with a person are compared. A side whose people have all left comes last, and so
    does a leaver's own, though not for a partner who stays."""
    mine = next((each for each in table.rated if each.player == person.id), None)
    if not mine:
        return None
    finishers = None if table.is_playing else result_of(table, 0).seats
    places: dict[tuple[int, ...], int] = {}
    for each in table.rated:
        side = table.rules.side_of(each.seat)
        judged_by = [mine] if mine.seat in side else [other for other in table.rated if other.seat in side]
        has_stayed = any(other.player in staying for other in judged_by)
        places[side] = LAST if not has_stayed else finishers[each.seat].place if finishers else 1
    skills = {str(each.seat): Skill(each.mu, each.sigma) for each in table.rated}
    rate(skills, [[*map(str, side)] for side in places], [*places.values()])
    new = skills[str(mine.seat)]
    return (new.mu - mine.mu if person.id in staying else min(0, new.mu - mine.mu)), new.sigma
