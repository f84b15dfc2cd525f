"""The deal of the day: a device's first tries, its streak, and the expert on the same cards."""

import json
from contextlib import suppress
from dataclasses import replace
from datetime import date
from functools import partial

from cinquillo import Round
from cinquillo.game.errors import GameError
from cinquillo.protocol.daily import Calendar, Comparison, DayResult, FirstTry, Streak
from cinquillo.protocol.errors import Refusal
from cinquillo.protocol.fields import Day
from cinquillo.service.calls import call
from cinquillo.service.learning.first_tries import first_tries
from cinquillo.service.ports import Ports
from cinquillo.service.ports.jobs import ChooseMove, Priority
from cinquillo.service.ports.store import Store
from cinquillo.service.stored import UNREADABLE
from cinquillo.service.tables import unfinished
from cinquillo.service.tables.open_table import OpenTable
from cinquillo.table import days
from cinquillo.table.daily_deal import (
    HAND_SIZE,
    RULES,
    SEAT,
    after_replies,
    cards_played,
    day_of,
    deal_of,
    line_of,
)
from cinquillo.table.daily_picks import FIRST_DAY
from cinquillo.table.events import Change
from cinquillo.table.kinds import DAILY
from cinquillo.table.log import read_deal
from cinquillo.table.table import Table

EXPERT_DAYS_KEPT = 64
RECENT_DAYS = 4
"""How many days a streak lists. Up to three dates are today somewhere, and a streak lives one day longer."""


def streak(tries: dict[date, FirstTry], now: float) -> Streak:
    latest = days.latest_today(now)
    runs = [(str(day), run) for day, run in days.runs(tries).items() if day <= latest]
    last, length = runs[-1] if runs else (None, 0)
    return Streak(last, length, dict(runs[-RECENT_DAYS:]))


async def settle(store: Store, opened: OpenTable, device: str) -> None:
    """Turn an unfinished first try into practice if its day already has a result, as after an import."""
    table = opened.table
    if table.first_try and table.is_playing and table.day in await first_tries(store, device):
        await opened.arrange(_as_practice)


def _as_practice(table: Table) -> Change:
    return Change(replace(table, first_try=False, hints=True).edited() if table.is_playing else table)


def current_day_of(round: Round, now: float) -> date | None:
    """The day whose deal `round` is, if that day is still today somewhere, so that a first try could be
    spoilt."""
    return day_of(round, days.todays(now))


def day_challenged(challenge: str, now: float) -> date | None:
    """Like `current_day_of`, for a challenge's text. An older app or a wrong clock may send such
    a challenge."""
    with suppress(GameError, *UNREADABLE):
        return current_day_of(read_deal(RULES, json.loads(challenge)["deal"]), now)
    return None


class Daily:
    def __init__(self, ports: Ports) -> None:
        self._store, self._analyst, self._now = ports.store, ports.analyst, ports.clock.now
        self._experts: dict[date, list[str]] = {}

    @call("calendar", "GET daily", repeat="always")
    async def calendar(self, device: str) -> Calendar:
        """Returns this device's first tries at the deal of the day, and its streak."""
        tables = await unfinished.of_kind(self._store, device, DAILY)
        tries = await first_tries(self._store, device)
        return Calendar(
            results=[_result(tries[day]) for day in sorted(tries)],
            unfinished=sorted(
                {str(table.day) for table in tables if table.first_try and table.day not in tries}
            ),
            streak=streak(tries, self._now()),
            longest=max(days.runs(tries).values(), default=0),
            first_day=str(FIRST_DAY),
        )

    @call("compareDay", "GET daily/{day}/expert", "analyses", repeat="by_caller", slow=True)
    async def compare(self, device: str, day: Day) -> Comparison:
        """Compares the player's first try with the expert's play. Refused until the try is over, as it is a
        spoiler."""
        when = days.read_day(day)
        if not (tried := (await first_tries(self._store, device)).get(when)):
            raise Refusal("play_first")
        dealt = await self._analyst.aside(partial(deal_of, when))
        if when not in self._experts:
            self._experts[when] = await self._experts_cards(when, dealt)
            if len(self._experts) > EXPERT_DAYS_KEPT:
                del self._experts[next(iter(self._experts))]
        return Comparison(line_of(dealt, tried.played), line_of(dealt, self._experts[when]))

    async def _experts_cards(self, day: date, round: Round) -> list[str]:
        while not (round := after_replies(day, round)).is_over:
            job = ChooseMove(Priority.REVIEW, round.view(SEAT), "expert", day.toordinal(), exact=True)
            round = round.play(await self._analyst.analyse(job))
        return cards_played(round)


def _result(tried: FirstTry) -> DayResult:
    left = HAND_SIZE - len(tried.played)
    return DayResult(tried.day, not left, len(tried.played), left, tried.gave_up)
