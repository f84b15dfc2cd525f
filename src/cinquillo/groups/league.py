"""The league's rule: what a first try scores, which try counts, and what a month adds up to.

A month is written as 2027-01. A try belongs to the month of its deal, wherever and whenever it was played.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from datetime import date, timedelta
from typing import Any

from cinquillo.groups.group import Group, Member
from cinquillo.protocol.daily import FirstTry
from cinquillo.protocol.league import Contender, DayScore, LeagueRule, LeagueTry, MonthScore
from cinquillo.table import days
from cinquillo.table.daily_deal import HAND_SIZE

RULE = LeagueRule(win_bonus=5, best_days=20)
LAST_CALL = 7
"""Until this day of the next month has ended everywhere, a month takes tries from phones that were
offline."""


@dataclass(frozen=True)
class LeagueMonth:
    """The tries that a group's league has recorded for one month. The field names are the stored keys."""

    group: str
    month: str
    tries: tuple[LeagueTry, ...] = ()
    """Each keeps the id that its member had, so that a merge of two members can be undone."""

    @classmethod
    def read(cls, stored: Any) -> "LeagueMonth":
        return cls(**stored | {"tries": tuple(LeagueTry(**each) for each in stored["tries"])})


def points(tried: FirstTry) -> int:
    return len(tried.played) + RULE.win_bonus * is_won(tried)


def is_won(tried: FirstTry) -> bool:
    return len(tried.played) == HAND_SIZE


def month_points(each_day: Iterable[int]) -> int:
    return sum(sorted(each_day, reverse=True)[: RULE.best_days])


# The calendar.


def month_of(day: date | str) -> str:
    return str(day)[:7]


def last_call(month: str) -> date:
    return (date.fromisoformat(f"{month}-01") + timedelta(31)).replace(day=LAST_CALL)


def is_closed(month: str, now: float) -> bool:
    return days.todays(now)[0] > last_call(month)


def open_months(now: float) -> list[str]:
    """The one or two months that still take tries."""
    return sorted({month_of(days.todays(now)[0] - timedelta(LAST_CALL)), month_of(days.latest_today(now))})


# Which try counts.


def owner_of(group: Group, device: str) -> Member | None:
    """The member under whom a device's tries are recorded: the one that it was before any merge."""
    member = group.on_device(device)
    former = [each for each in group.absorbed if device in each.brought and group.find(each.id) == member]
    return min(former, key=lambda each: len(each.brought), default=member)


def counting(group: Group, tries: Iterable[LeagueTry]) -> dict[str, dict[str, LeagueTry]]:
    """The try that counts, by day and then by member. Of two members who were merged, it is the earlier."""
    by_day: dict[str, dict[str, LeagueTry]] = {}
    known = {member.id for member in group.everyone}
    for tried in sorted(tries, key=_order):
        if (member := group.merged.get(tried.member, tried.member)) in known:
            by_day.setdefault(tried.day, {}).setdefault(member, tried)
    return by_day


def with_tries(group: Group, month: LeagueMonth, arrivals: Iterable[LeagueTry]) -> LeagueMonth:
    """Records each try that is a member's first for its day. Offering a try again changes nothing."""
    by_day: dict[str, list[LeagueTry]] = {}
    for tried in month.tries:
        by_day.setdefault(tried.day, []).append(tried)
    for new in arrivals:
        same_day = by_day.get(new.day, [])
        mine = [each for each in same_day if _are_one(group, each.member, new.member)]
        # A tablet that passes from one member to another must not score the same try for both.
        if any(new.tried_ms and _order(each) == _order(new) for each in same_day):
            continue
        has_compared = new.has_compared or any(each.has_compared for each in mine)
        if not mine or _replaces(new, min(mine, key=_order), has_compared=has_compared):
            others = (each for each in same_day if each.member != new.member)
            by_day[new.day] = [*others, replace(new, has_compared=has_compared)]
    return replace(month, tries=tuple(tried for day in sorted(by_day) for tried in by_day[day]))


def _replaces(new: LeagueTry, recorded: LeagueTry, *, has_compared: bool) -> bool:
    """The earlier try stands. But only a phone's clock says that it was earlier, so a member who has seen
    another's cards cannot gain by it."""
    is_earlier = (new.tried_ms or 0) < (recorded.tried_ms or 0)
    return is_earlier and not (has_compared and points(new) > points(recorded))


def _order(tried: LeagueTry) -> tuple[int, list[str]]:
    return tried.tried_ms or 0, tried.played


def _are_one(group: Group, member: str, other: str) -> bool:
    return group.merged.get(member, member) == group.merged.get(other, other)


def with_compared(group: Group, month: LeagueMonth, member: str, on: Sequence[str]) -> LeagueMonth:
    """Notes that a member has been shown others' cards for these days."""
    tries = (
        replace(each, has_compared=True) if each.day in on and _are_one(group, each.member, member) else each
        for each in month.tries
    )
    return replace(month, tries=tuple(tries))


def without_removed(group: Group, month: LeagueMonth) -> LeagueMonth:
    removed = {member.id for member in group.everyone if member.removed}
    tries = (each for each in month.tries if group.merged.get(each.member, each.member) not in removed)
    return replace(month, tries=tuple(tries))


# The tables.


def contender(member: Member) -> Contender:
    return Contender(member.id, member.name, member.avatar)


def parted(mine: FirstTry, theirs: FirstTry) -> int | None:
    """The number, from 1, of the first card in which two tries differ."""
    pairs = enumerate(zip(mine.played, theirs.played, strict=False), 1)
    return next((number for number, (one, other) in pairs if one != other), None)


def day_table(group: Group, tries: dict[str, LeagueTry], mine: FirstTry | None) -> list[DayScore]:
    return [
        DayScore(
            **vars(contender(member)),
            place=place,
            points=score,
            played=len((tried := tries[member.id]).played),
            left=HAND_SIZE - len(tried.played),
            gave_up=tried.gave_up,
            parted=parted(mine, tried) if mine else None,
        )
        for member, place, score in _ranked(group, {id: points(tried) for id, tried in tries.items()})
    ]


def standings(group: Group, month: LeagueMonth) -> list[MonthScore]:
    tries: dict[str, list[LeagueTry]] = {}
    for day in counting(group, month.tries).values():
        for id, tried in day.items():
            tries.setdefault(id, []).append(tried)
    totals = {id: month_points(map(points, some)) for id, some in tries.items()}
    return [
        MonthScore(
            **vars(contender(member)),
            place=place,
            points=total,
            days=len(tries[member.id]),
            wins=sum(map(is_won, tries[member.id])),
        )
        for member, place, total in _ranked(group, totals)
    ]


def _ranked(group: Group, scores: dict[str, int]) -> list[tuple[Member, int, int]]:
    """Each member with their place and score, the best first. Equal scores share a place."""
    best = sorted(scores.values(), reverse=True)
    members = [member for member in group.everyone if member.id in scores]
    members.sort(key=lambda member: (-scores[member.id], member.name.casefold()))
    return [(member, 1 + best.index(scores[member.id]), scores[member.id]) for member in members]
