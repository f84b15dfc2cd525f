from random import Random

import pytest

from cinquillo import Rules
from cinquillo.coach.findings import Option, Reason
from cinquillo.coach.position import typed_view
from cinquillo.coach.skill import (
    CURRENT,
    FEWEST,
    LEVEL_SCORES,
    NEAR,
    LevelRange,
    Score,
    score_of,
    skill_of,
    standing_of,
)
from cinquillo.coach.themes import theme_of
from cinquillo.game.card_lists import read_cards


def losses(count, lost, theme="blocking"):
    return [(theme, lost, 100)] * count


def test_the_coachs_cards_score_100_and_cards_by_lot_0():
    assert [score_of(losses(50, lost)).score for lost in (0, 25, 100, 200)] == [100, 75, 0, -100]


def test_there_is_no_score_from_a_few_choices_or_from_ones_that_did_not_matter():
    assert score_of(losses(FEWEST - 1, 0)) is score_of([("opening", 0, 0)] * 50) is None


def test_a_short_run_with_no_slip_is_not_called_certain():
    margins = [score_of(losses(count, 0)).margin for count in (10, 40, 400)]
    assert margins[0] > 30 > margins[1] > margins[2] > 0


def test_the_interval_holds_a_players_true_score():
    random, held = Random(0), 0
    for _ in range(400):
        stakes = [1 + int(random.expovariate(1 / 500)) for _ in range(60)]
        # Two cards each time, and the wrong one a time in five: 60.
        found = score_of([("blocking", 2 * stake * (random.random() < 0.2), stake) for stake in stakes])
        held += abs(found.score - 60) <= found.margin
    assert 0.92 < held / 400 < 0.99


def test_todays_skill_forgets_old_matches_and_the_trend_runs_from_them():
    skill = skill_of([(day, losses(50, 10 if day > 6 else 90)) for day in range(12, 0, -1)])
    assert (skill.now.score, skill.now.choices) == (90, CURRENT)
    assert [(each.from_ms, each.score.score) for each in skill.trend[::5]] == [(1, 10), (11, 90)]


def test_the_theme_to_work_on_is_where_most_is_lost_among_those_with_a_score():
    skill = skill_of([(1, losses(40, 30, "opening") + losses(10, 60) + losses(3, 900, "clearing"))])
    assert skill.work_on == "opening"
    assert [each.score and each.score.score for each in skill.themes] == [70, 40, None, None]
    assert skill_of([(1, losses(40, 0))]).work_on is None


@pytest.mark.parametrize(
    ("score", "margin", "standing"),
    [
        (70, 4, LevelRange("hard", "hard")),
        (60, 10, LevelRange("normal", "hard")),
        (70, 20, LevelRange("normal", "expert")),
        (100, 12, LevelRange("hard", "expert")),
        (-5, 30, LevelRange(None, "normal")),
        (-60, 10, LevelRange(None, "easy")),
        (63, 30, None),
        (13, 61, None),
    ],
)
def test_a_standing_names_the_levels_around_a_score_unless_it_is_too_early(score, margin, standing):
    assert standing_of(Score(score, margin, 50)) == standing


def test_a_standing_leaves_out_no_score_that_is_likely():
    for score in range(-50, 101, 3):
        for margin in range(1, 70, 3):
            if told := standing_of(Score(score, margin, 50)):
                assert min(score + margin, 100) <= LEVEL_SCORES[told.at_most] + NEAR
                assert not told.at_least or score - margin >= LEVEL_SCORES[told.at_least] - NEAR


def test_a_theme_is_strong_or_weak_only_when_there_are_choices_enough_to_tell():
    def told(count, lost):
        skill = skill_of([(1, losses(count, 30, "opening") + losses(count, lost))])
        return [each.against_rest for each in skill.themes]

    assert told(100, 70) == ["better", "worse", "unsure", "unsure"]
    assert told(100, 33)[:2] == ["alike"] * 2
    assert told(10, 70) == ["unsure"] * 4


def test_a_player_is_told_of_a_change_only_when_it_is_clear():
    def told(first, latest):
        return skill_of([(2, losses(50, latest)), (1, losses(50, first))]).against_first

    assert [told(80, 20), told(20, 80), told(50, 45)] == ["better", "worse", "alike"]
    assert skill_of([(1, losses(50, 0))]).against_first == "unsure"


def test_a_choices_theme_is_what_sets_its_best_card_apart_from_its_worst():
    def theme(best, worst, game="classic"):
        rules = Rules.preset(game)
        hand, table = read_cards(rules.pack, "4o 1o 6c 5e 7o"), read_cards(rules.pack, "5o 6o 5c")
        options = [Option(move, 0, Reason("", {})) for move in (best, worst)]
        return theme_of(typed_view(rules, hand, table, None), options)

    assert [theme("5e", "6c"), theme("6c", "5e")] == ["opening"] * 2
    assert [theme("4o", "6c"), theme("6c", "7o")] == ["clearing", "blocking"]
    assert theme("7o", "4o", "penalty") == "shedding"
