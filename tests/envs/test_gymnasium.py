import copy
import pickle

import gymnasium
import numpy as np
import pytest
from gymnasium.error import ResetNeeded
from gymnasium.utils.env_checker import check_env
from hypothesis import given
from hypothesis import strategies as st

from cinquillo import IllegalMove, InvalidRules
from cinquillo.bots import make_bot
from cinquillo.envs.gymnasium import observe
from cinquillo.envs.pettingzoo import env as pettingzoo_env
from cinquillo.game.presets import PRESETS
from tests.games import any_rules


def make(**options):
    return gymnasium.make("Cinquillo-v0", **options)


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize(
    "options",
    [{"game": game} for game in PRESETS]
    + [{"players": 2, "rivals": "easy"}, {"game": "sevens", "players": 8, "anchor": "leader"}],
    ids=str,
)
def test_it_passes_gymnasiums_checker(options):
    check_env(make(**options))


@pytest.mark.parametrize(
    ("options", "sign"),
    [({}, 1), ({"game": "pujas"}, -1), ({"game": "parejas"}, 1), ({"scoring": "places"}, 1)],
    ids=str,
)
def test_the_learner_sees_its_view_and_earns_its_score(options, sign):
    env, bot = make(**options), make_bot("hard", 1)
    for seed in range(4):
        (seen, info), over, earned = env.reset(seed=seed), False, 0
        while not over:
            view = env.view()
            assert np.array_equal(seen, observe(view))
            assert np.array_equal(info["action_mask"], env.action_masks())
            assert tuple(np.array(env.moves)[env.action_masks()]) == view.legal_moves
            assert (earned, info["won"]) == (0, False)
            seen, earned, over, _, info = env.step(env.moves.index(bot.choose(view)))
            assert not info["illegal_action"]
        assert (earned, info["won"]) == (sign * env._round.scores[0], 0 in env._round.winners)
        assert list(np.array(env.moves)[env.action_masks()]) == ["pass"]


def test_the_observation_is_pettingzoos():
    table = pettingzoo_env("pujas")
    table.reset(seed=1)
    assert np.array_equal(observe(table.view("player_2")), table.observe("player_2")["observation"])


@pytest.mark.parametrize(("rivals", "level"), [({}, "hard"), ({"rivals": " Experto"}, "expert")])
def test_the_rivals_are_of_the_level_asked_for(rivals, level):
    env = make(**rivals)
    env.reset(seed=1)
    env.step(env.action_masks().argmax())
    assert [repr(bot) for bot in env._bots.values()] == [f"<Bot: {level}>"] * 3
    assert {seat for seat, _ in env.view().history} == {0, 1, 2, 3}


def test_a_forbidden_move_ends_the_episode_and_is_not_played():
    env = make()
    before, info = env.reset(seed=1)
    seen, reward, over, truncated, info = env.step(info["action_mask"].argmin())
    assert (reward, over, truncated, info["illegal_action"], info["won"]) == (-46, True, False, True, False)
    assert np.array_equal(seen, before)
    assert list(np.array(env.moves)[env.action_masks()]) == ["pass"]
    with pytest.raises(ResetNeeded, match="is over"):
        env.step(env.moves.index("pass"))
    info = env.reset()[1]
    assert not info["illegal_action"]
    assert not env.step(info["action_mask"].argmax())[4]["illegal_action"]


@given(any_rules(), st.integers(0, 2**32))
def test_no_play_is_as_bad_as_a_forbidden_move(rules, seed):
    env = make(game=rules.game, rivals="easy", **rules.house_rules)
    info = env.reset(seed=seed)[1]
    forfeit = env.step(info["action_mask"].argmin())[1]
    # At worst a seat keeps the whole deck, buys every anchor at the top price, and passes on every lap.
    cards = sum(card.rank for card in rules.cards) if rules.scoring == "penalty" else len(rules.cards)
    passes = rules.pass_fee * 2 * len(rules.cards)
    worst = 0 if rules.scoring in ("wins", "places") else cards + passes + rules.ante + 80 * rules.auctions
    assert forfeit == env.illegal_reward < -worst
    env.reset(seed=seed)
    over = False
    while not over:  # the last legal action is the highest bid
        _, earned, over, _, _ = env.step(np.flatnonzero(env.action_masks())[-1])
    assert earned >= -worst


def test_what_is_no_action_is_refused_and_changes_nothing():
    env = make()
    env.reset(seed=1)
    before = env.view()
    for action in (-1, 41, None, "5o", 4.0, np.array([4, 4])):
        with pytest.raises(IllegalMove, match="the actions are 0 to 40"):
            env.step(action)
    assert env.view() == before


def test_mistakes_name_their_cause():
    with pytest.raises(InvalidRules, match="no level called 'best'"):
        make(rivals="best")
    with pytest.raises(InvalidRules, match="players cannot be 5"):
        make(game="parejas", players=5)
    with pytest.raises(TypeError, match="expected a view"):
        observe(make())
    env = make()
    with pytest.raises(ResetNeeded, match="call it first"):
        env.step(0)
    env.reset(seed=1)
    with pytest.raises(ResetNeeded, match="the round is over"):
        for _ in range(100):
            env.step(0)


def test_it_renders_what_the_learner_sees(capsys):
    shown, printed = make(render_mode="ansi"), make(render_mode="human")
    for env in (shown, printed):
        env.reset(seed=3)
    assert " ".join(shown.view().hand) in shown.render()
    assert capsys.readouterr().out.strip() == shown.render()


@pytest.mark.parametrize("copied", [copy.deepcopy, lambda env: pickle.loads(pickle.dumps(env))])
def test_a_copy_plays_on_alike(copied):
    env = make()
    env.reset(seed=1)
    other = copied(env)
    for _ in range(5):
        action = env.action_masks().argmax()
        assert np.array_equal(env.step(action)[0], other.step(action)[0])
