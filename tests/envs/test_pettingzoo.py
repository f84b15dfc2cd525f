import copy
import pickle

import numpy as np
import pytest
from pettingzoo.test import api_test, render_test, seed_test

from cinquillo import IllegalMove, InvalidRules
from cinquillo.bots import make_bot
from cinquillo.envs.pettingzoo import env
from cinquillo.game.presets import PRESETS

GAMES = [(game, 4, {}) for game in PRESETS] + [
    ("classic", 2, {}),
    ("pujas", 2, {}),
    ("sevens", 8, {"anchor": "leader", "scoring": "chips"}),
]


# PettingZoo warns of dictionaries with masks, which it recommends, in any game that is not one of its own.
@pytest.mark.filterwarnings("ignore:Observation (is not a NumPy array|space for each agent probably)")
@pytest.mark.parametrize(("game", "players", "house"), GAMES, ids=str)
def test_it_passes_pettingzoos_own_tests(game, players, house, capsys):
    api_test(env(game, players, **house), num_cycles=100)
    seed_test(lambda: env(game, players, **house), num_cycles=100)
    assert "Passed API test" in capsys.readouterr().out


def test_it_renders_what_the_seat_to_move_sees(capsys):
    render_test(env)
    capsys.readouterr()
    shown, printed = env(render_mode="ansi"), env(render_mode="human")
    for table in (shown, printed):
        table.reset(seed=3)
    assert " ".join(shown.view(shown.agent_selection).hand) in shown.render()
    assert capsys.readouterr().out.strip() == shown.render()


@pytest.mark.parametrize(("game", "sign"), [("classic", 1), ("penalty", -1), ("parejas", 1)])
def test_each_agent_is_rewarded_with_its_score(game, sign):
    table, bot, earned, won = env(game), make_bot("hard", 1), {}, []
    table.reset(seed=5)
    for agent in table.agent_iter():
        seen, reward, over, _, info = table.last()
        earned[agent] = earned.get(agent, 0) + reward
        won += [agent] * info.get("won", False)
        allowed = tuple(table.moves[action] for action in np.flatnonzero(seen["action_mask"]))
        assert (seen["action_mask"].dtype, allowed) == (np.int8, table.view(agent).legal_moves)
        table.step(None if over else table.moves.index(bot.choose(table.view(agent))))
    round = table.unwrapped._round
    assert [earned[agent] for agent in table.possible_agents] == [sign * score for score in round.scores]
    assert sorted(won) == [f"player_{seat}" for seat in round.winners]
    assert all(earned[agent] == max(earned.values()) for agent in won)


def test_a_refused_action_changes_nothing():
    table = env()
    table.reset(seed=1)
    before = table.view(table.agent_selection)
    for action in (table.moves.index("pass"), -1, 41, None, "5o", 4.0, np.array([4, 4])):
        with pytest.raises(IllegalMove):
            table.step(action)
    assert table.view(table.agent_selection) == before
    table.step(np.array(table.moves.index("5o")))
    assert table.view("player_0").table == ("5o",)


def test_bad_options_name_their_cause():
    with pytest.raises(InvalidRules, match="players cannot be 5"):
        env("parejas", 5)
    with pytest.raises(ValueError, match="render_mode"):
        env(render_mode="rgb_array")


@pytest.mark.parametrize("copied", [copy.deepcopy, lambda table: pickle.loads(pickle.dumps(table))])
def test_a_copy_observes_and_plays_on_by_itself(copied):
    table = env()
    table.reset(seed=1)
    other = copied(table)
    for each in (table, other):
        each.step(each.moves.index("5o"))
    assert np.array_equal(table.last()[0]["observation"], other.last()[0]["observation"])
    assert other.last()[0]["observation"].any()
