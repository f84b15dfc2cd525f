from fractions import Fraction
from math import inf, sqrt
from random import Random
from statistics import fmean, stdev

import pytest

from cinquillo import Rules
from cinquillo.arena.contest import Contest, seated
from cinquillo.arena.results import standings
from cinquillo.arena.tally import Tally, tally_games


def result_of(game, names, deals):
    """Each deal is a list, by rotation, of the entrants' scores and the entrants who won."""
    rules = Rules.preset(game, players=len(names))
    scores = [[seated(points, turn) for turn, (points, _) in enumerate(deal)] for deal in deals]
    winners = [
        [sum(1 << (who + turn) % len(names) for who in won) for turn, (_, won) in enumerate(deal)]
        for deal in deals
    ]
    return standings(Contest(rules, names, "rounds", 0), len(deals), tally_games(rules, scores, winners))


@pytest.mark.parametrize(("deals", "student"), [(2, 12.706), (10, 2.262), (31, 2.042), (1001, 1.962)])
def test_an_interval_is_students_over_deals(deals, student):
    random = Random(1)
    rows = [(value := random.randrange(50), value + random.randrange(9)) for _ in range(deals)]
    gaps = [a - b for a, b in rows]
    estimate = (Tally.of(rows[:1]) + Tally.of(rows[1:])).estimate([Fraction(1), Fraction(-1)])
    assert estimate == pytest.approx((fmean(gaps), student * stdev(gaps) / sqrt(deals)), rel=1e-3)


@pytest.mark.parametrize(
    ("deals", "risk", "student"), [(11, 0.002, 4.144), (31, 0.001, 3.646), (5, 0.01, inf)]
)
def test_an_interval_widens_for_a_smaller_risk(deals, risk, student):
    estimate = Tally.of([[value] for value in range(deals)]).estimate([Fraction(1)], risk)
    assert estimate.half_width == pytest.approx(student * stdev(range(deals)) / sqrt(deals), rel=2e-3)


def test_one_deal_has_no_interval():
    assert Tally.of([[3]]).estimate([Fraction(1)]) == (3, inf)


def test_luck_that_everyone_shares_cancels():
    deals = [[((prize, 0), [0]), ((0, prize), [1])] for prize in (6, 9, 14)]
    row = result_of("classic", ("hard", "easy"), deals).bot("hard")
    assert (row.win_share, row.lead) == ((0.5, 0), (0, 0))
    assert row.mean_score.half_width > 0


def test_a_lower_penalty_is_a_lead():
    result = result_of("penalty", ("hard", "easy", "easy"), [[((0, 4, 10), [0])] * 3] * 2)
    assert [(row.name, row.positions, row.mean_score.mean, row.lead.mean) for row in result.bots] == [
        ("hard", (0,), 0, 7),
        ("easy", (1, 2), 7, -7),
    ]


def test_a_partner_shares_the_win_and_is_no_rival():
    result = result_of("parejas", ("hard", "easy", "easy", "easy"), [[((8, 0, 8, 0), [0, 2])] * 4] * 2)
    assert [row.win_share.mean for row in result.entrants] == [1, 0, 1, 0]
    assert (result.bot("hard").lead.mean, result.contest.par) == (8, 0.5)


def test_tied_winners_divide_the_win_and_equals_have_no_lead():
    result = result_of("cabron", ("easy",) * 3, [[((2, 2, 0), [0, 1])] * 3] * 2)
    assert [row.win_share.mean for row in result.entrants] == [0.5, 0.5, 0]
    assert result.bot("easy").lead is None
