import subprocess
import sys
from dataclasses import replace
from random import Random

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from cinquillo import Match, Rules
from cinquillo.bots import make_bot
from cinquillo.bots.kernel.encoding import game_array, standing
from cinquillo.bots.kernel.prospects import match_chance
from tests.games import any_rules, positions


@settings(max_examples=40)
@given(any_rules(), st.integers(0, 2**32))
def test_it_moves_legally_in_any_game_and_alike_for_the_same_seed(rules, seed):
    random = Random(seed)
    views = [match.view(match.round.turn) for match in positions(Match.new(rules, seed), random)]
    views = random.choices([view for view in views if view.legal_moves], k=8)
    first, second = (
        [bot.choose(view) for view in views] for bot in [make_bot("expert", seed, samples=300) for _ in "12"]
    )
    assert first == second
    assert all(move in view.legal_moves for move, view in zip(first, views, strict=True))


def chance(game, totals, points, round_number=1, **house):
    rules = Rules.preset(game, **house)
    view = replace(Match.new(rules, 1).view(0), totals=totals, round_number=round_number)
    return match_chance(game_array(rules), standing(view), np.array(points), 0)


def test_a_finished_match_is_valued_exactly():
    assert chance("classic", (22, 29, 0, 0), (8, 0, 0, 0)) == pytest.approx(1)
    assert chance("classic", (29, 22, 0, 0), (0, 8, 0, 0)) == pytest.approx(0)
    assert chance("parejas", (22, 29, 22, 29), (8, 0, 8, 0)) == pytest.approx(1)
    assert chance("penalty", (95, 99, 99, 99), (9, 5, 9, 9)) == pytest.approx(0.5)
    assert chance("penalty", (95, 0, 0, 0), (6, 0, 9, 9)) == 0
    assert chance("fantan", (9, -9, 0, 0), (-2, 6, -2, -2), round_number=4) == pytest.approx(1)


def test_it_would_rather_lose_to_the_player_who_is_behind():
    assert chance("classic", (15, 21, 0, 0), (0, 0, 8, 0)) > chance("classic", (15, 21, 0, 0), (0, 8, 0, 0))
    assert chance("penalty", (0, 0, 0, 0), (3, 0, 9, 9)) > chance("penalty", (0, 0, 0, 0), (12, 0, 9, 9))


def test_the_other_levels_never_load_numba():
    code = "import sys, cinquillo.cli, cinquillo.web.server; sys.exit('numpy' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code]).returncode == 0
