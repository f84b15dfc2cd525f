"""The puzzles that ship."""

from collections import Counter
from typing import get_args

from cinquillo.coach.assessment import rank_moves
from cinquillo.coach.findings import Theme
from cinquillo.coach.puzzles import GRADES, least_lead, shipped
from cinquillo.coach.themes import theme_of
from cinquillo.coach.verdicts import verdict
from scripts.make_puzzles import UNEXPLAINED


def test_there_are_500_with_plenty_of_each_grade_and_theme():
    grades, themes = (Counter(getattr(each, by) for each in shipped().values()) for by in ("grade", "theme"))
    assert len(shipped()) >= 500
    assert min(grades[grade] for grade in range(1, GRADES + 1)) >= 20
    assert min(themes[theme] for theme in get_args(Theme)) >= 100


def test_each_has_one_right_card_among_three_or_more_and_says_why():
    for puzzle in shipped().values():
        view, options = puzzle.view(), puzzle.options()
        assert least_lead(view, options) >= 1
        assert [verdict(view, each, options[0]) for each in options[1:]] == ["mistake"] * (len(options) - 1)
        assert not any(each.difference.code in UNEXPLAINED for each in options[1:])
        assert len(options) >= 3
        assert theme_of(view, options) == puzzle.theme


def test_a_search_on_other_deals_finds_the_same_card():
    for puzzle in list(shipped().values())[::25]:
        assert rank_moves(puzzle.view(), salt=2)[0].move == puzzle.figures[0][0]
