"""The deals that people have played must never change."""

from datetime import date, timedelta
from random import Random

import pytest

from benchmarks.daily import check
from cinquillo.bots import make_bot
from cinquillo.table import daily_deal, days
from cinquillo.table.daily_deal import SEAT, deal_of, pick, reply
from cinquillo.table.daily_picks import FIRST_DAY, PICKS

# The last two are before and after the picks. With each hand, the round that `hard` plays from it.
PINNED = {
    "2026-12-01": (
        "4o 3c 6c 7c 12c 1e 3e 6e 1b 11b",
        "5o5c5b6c6b4c6o7c4b7b7o3c3b2c1c4o10b3o2b1b2o10o1o11b11o-12o-10c-12b-5e4e11c3e-2e-1e---12c---6e",
    ),
    "2027-01-15": (
        "3o 4o 6o 2c 3c 1e 5e 7e 11e 2b",
        "5o5e6e5c4e7e4c6c3e3c-10e2e1e-7c-2c1c5b-11e6b12e7b4o4b-10b3o3b-2o2b1b--6o",
    ),
    "2028-02-29": (
        "1o 5o 6o 10o 2c 11c 5e 6e 3b 12b",
        "5o-4o5c6o7o5b4c10o6b4b3o3b7b2o10b1o11b3c-12b2b1b-2c11o12o1c5e-6c4e6e7c7e10c11c",
    ),
    "2020-02-29": (
        "2o 5o 11o 12c 5e 6e 11e 12e 2b 4b",
        "5o5b5c4c5e4e3c2c6e4o6c3o4b7c1c3e2o2e10c1o-1e11c3b12c6o7o7e2b1b10o10e11e-6b7b12e10b--11o",
    ),
    "2100-01-01": (
        "4o 4c 1e 3e 5e 6e 10e 11e 3b 12b",
        "5o5c5e6o-7o6e6c7e-10e5b10o11o11e12o12e-4c4e3c-3e2c1c2e1e6b7b10b4o-7c10c-11c4b12c3b--11b12b",
    ),
}


@pytest.mark.parametrize("day", PINNED)
def test_a_day_keeps_its_deal_and_its_replies(day):
    (hand, moves), day = PINNED[day], date.fromisoformat(day)
    round = deal_of(day)
    assert " ".join(round.hands[SEAT]) == hand
    while not round.is_over:
        round = round.play(reply(day, round.view(round.turn)))
    assert "".join(move for _, move in round.history).replace("pass", "-") == moves
    assert round.winners == (SEAT,)
    by_lot, choices = check(day)
    assert 0 < by_lot <= 1 / 3
    assert choices >= 3


@pytest.mark.parametrize("index", [1, len(PICKS) - 1])
def test_the_picks_are_what_the_test_chooses(index):
    assert pick(FIRST_DAY + timedelta(index)) == int(PICKS[index])


def test_a_rival_plays_a_card_that_hard_might():
    random = Random(0)
    for day in (FIRST_DAY + timedelta(n) for n in range(3)):
        round = daily_deal.candidate(day, 0)
        while not round.is_over:
            view = round.view(round.turn)
            assert any(make_bot("hard", seed).choose(view) == reply(day, view) for seed in range(60))
            round = round.play(random.choice(view.legal_moves))


def test_a_run_of_days_crosses_a_year_and_ends_at_a_gap():
    played = ["2027-01-01", "2026-12-30", "2026-12-31", "2027-01-03", "2027-01-04"]
    assert list(days.runs(map(date.fromisoformat, played)).values()) == [1, 2, 3, 1, 2]


@pytest.mark.parametrize("day", [date.fromisoformat(day) for day in PINNED])
def test_a_deal_is_known_for_its_days_whether_or_not_its_pick_is_shipped(day):
    others = [day - timedelta(1), day + timedelta(1)]
    assert daily_deal.day_of(deal_of(day), [*others, day]) == day
    assert daily_deal.day_of(deal_of(day), others) is None
