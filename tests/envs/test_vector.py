"""The kernel's vector environment, against `game` and against Gymnasium's own."""

from copy import deepcopy
from warnings import catch_warnings

import gymnasium
import numpy as np
import pytest
from gymnasium.error import ResetNeeded
from gymnasium.utils.env_checker import data_equivalence
from gymnasium.vector import AutoresetMode, SyncVectorEnv
from hypothesis import given, settings
from hypothesis import strategies as st

from cinquillo import IllegalMove, Round, Rules
from cinquillo.bots import make_bot
from cinquillo.bots.kernel.batch import play_deals
from cinquillo.bots.styles import careful_style, casual_style
from cinquillo.bots.weighing import weigh
from cinquillo.envs.gymnasium import CinquilloEnv, observe
from cinquillo.envs.observation import as_text
from cinquillo.envs.vector import KernelVectorEnv
from cinquillo.game.presets import PRESETS
from tests.games import any_rules

pytestmark = pytest.mark.filterwarnings("error")


def make(size=3, **options):
    return gymnasium.make_vec("Cinquillo-v0", num_envs=size, **options)


def by_lot(masks, random):
    return (random.random(masks.shape) + masks).argmax(axis=1)


def check_a_round(rules, rivals, seed):
    """All that the learner is given, at each of its turns, is what `game` gives after the same moves."""
    envs = make(1, game=rules.game, rivals=rivals, **rules.house_rules)
    assert (type(envs), envs.rules) == (KernelVectorEnv, rules)
    (seen, info), reward, over, random = envs.reset(seed=seed), [0], [False], np.random.default_rng(seed)
    assert not envs._replayed(0).is_over
    while True:
        round = envs._replayed(0)
        view = round.view(0)
        assert seen[0].tolist() == observe(view).tolist()
        assert tuple(np.array(envs.moves)[envs.action_masks()[0]]) == (view.legal_moves or ("pass",))
        assert np.array_equal(info["action_mask"], envs.action_masks())
        assert (reward[0], over[0]) == (rules.sign * round.scores[0], round.is_over)
        assert (info["won"][0], round.turn == 0 or round.is_over) == (0 in round.winners, True)
        if round.is_over:
            return check_the_rivals(round, rivals)
        forfeit = deepcopy(envs).step([random.choice(np.flatnonzero(~envs.action_masks()[0]))])
        assert (forfeit[1][0], forfeit[2][0], forfeit[4]["illegal_action"][0]) == (envs.illegal_reward, 1, 1)
        (action,) = by_lot(envs.action_masks(), random)
        seen, reward, over, _, info = envs.step([action])
        assert not info["illegal_action"][0]
        assert envs._replayed(0).history[len(view.history)][1] == envs.moves[action]


def check_the_rivals(finished, level):
    round, rules = Round(finished.deal), finished.rules
    styles = {"easy": [], "normal": [careful_style, casual_style], "hard": [careful_style]}[level]
    for seat, move in finished.history:
        view = round.view(seat)
        if seat and view.auction and level == "hard":
            assert move == make_bot("hard").choose(view)
        elif seat and styles and move in view.hand:
            weighed = [weigh(view, style(rules)) for style in styles]
            assert any(scores[move] == max(scores.values()) for scores in weighed)
        round = round.play(move)


@pytest.mark.parametrize(
    ("game", "house", "rivals"),
    [(game, {}, "hard") for game in PRESETS]
    + [
        ("classic", {"players": 2}, "normal"),
        ("classic", {"players": 3, "hand_size": 5, "pass_fee": 10}, "hard"),
        ("classic", {"scoring": "places"}, "hard"),
        ("pujas", {"players": 2, "target": 5}, "hard"),
        ("pujas", {"players": 6, "rounds": 1, "pass_fee": 1}, "easy"),
        ("cabron", {"players": 6, "anchor": 1}, "normal"),
        ("cabron", {"anchor": "leader"}, "easy"),
        ("fantan", {"players": 8, "anchor": "leader", "deck": "french32"}, "easy"),
    ],
    ids=str,
)
def test_each_game_is_played_and_observed_as_in_python(game, house, rivals):
    for seed in range(3):
        check_a_round(Rules.preset(game, **house), rivals, seed)


@settings(max_examples=40)
@given(any_rules(), st.sampled_from(["easy", "normal", "hard"]), st.integers(0, 2**70))
def test_so_are_any_rules(rules, rivals, seed):
    check_a_round(rules, rivals if rules.anchors else "easy", seed)


def test_a_rival_bids_past_the_target_once_the_learner_has():
    envs, spent = make(1, game="pujas", players=2, hand_size="all", target=1), []
    for seed in range(5):
        envs.reset(seed=seed)
        for move in ("bid 20", "pass", "pass", "pass"):
            envs.step([envs.moves.index(move)])
        check_the_rivals(round := envs._replayed(0), "hard")
        spent.append(round.view(0).paid(1))
    assert max(spent) > 1


@pytest.mark.parametrize("rivals", ["easy", "normal", "hard"])
def test_a_learner_that_plays_by_lot_wins_as_often_as_easy(rivals):
    envs = make(10_000, rivals=rivals)
    envs.reset(seed=1)
    playing, wins, random = np.ones(envs.num_envs, bool), 0, np.random.default_rng(1)
    while playing.any():
        _, _, over, _, info = envs.step(by_lot(envs.action_masks(), random))
        wins, playing = wins + (info["won"] & playing).sum(), playing & ~over
    played = play_deals(envs.rules, [["easy"] + [rivals] * 3], 1, range(50_000))
    assert wins / envs.num_envs == pytest.approx((played.winners == 1).mean(), abs=0.015)


class OneRound(CinquilloEnv):
    """A round of the kernel's, for Gymnasium to put in a vector in its own way."""

    def __init__(self):
        super().__init__()
        self.metadata, self.kernel = dict(self.metadata), make(1, autoreset_mode="Disabled")

    def reset(self, *, seed=None, options=None):
        return self.alone(*self.kernel.reset(seed=seed))

    def step(self, action):
        return self.alone(*self.kernel.step([action]))

    def alone(self, seen, *rest):
        *numbers, info = rest
        mask = {"action_mask": info["action_mask"][0]}
        flags = {key: bool(info[key][0]) for key in ("won", "illegal_action")}
        return seen[0], *[number[0] for number in numbers], mask | flags


@pytest.mark.parametrize("mode", AutoresetMode)
def test_it_answers_as_gymnasiums_own_vector_does(mode):
    ours, theirs = make(autoreset_mode=mode), SyncVectorEnv([OneRound] * 3, autoreset_mode=mode)
    for name in ("metadata", "observation_space", "action_space", "single_action_space", "render_mode"):
        assert getattr(ours, name) == getattr(theirs, name)

    def alike(call):
        answer = call(ours)
        assert data_equivalence(answer, call(theirs), exact=True)
        return answer

    for seed in (5, None, [9, None, 2**70]):
        alike(lambda envs, seed=seed: envs.reset(seed=seed))
        ended = 0
        for step in range(25):
            # The last of the three rounds is forfeited now and then.
            actions = np.append(ours.action_masks()[:2].argmax(axis=1), step)
            over = alike(lambda envs, actions=actions: envs.step(actions))[2]
            ended += over.sum()
            if over.any() and (mode == AutoresetMode.DISABLED or step % 2):
                alike(lambda envs, over=over: envs.reset(options={"reset_mask": over.copy()}))
        assert ended >= 3


@pytest.mark.parametrize("options", [{}, {"game": "pujas"}, {"anchor": "leader"}], ids=str)
def test_a_forbidden_move_ends_only_its_own_episode(options):
    with catch_warnings(action="ignore"):  # that the last is played outside the kernel
        envs, single = make(2, **options), gymnasium.make("Cinquillo-v0", **options)
    before, info = envs.reset(seed=1)
    masks = info["action_mask"]
    seen, rewards, over, _, info = envs.step([masks[0].argmax(), masks[1].argmin()])
    assert rewards.tolist() == [0, single.illegal_reward]
    assert over.tolist() == info["illegal_action"].tolist() == [False, True]
    assert np.array_equal(seen[1], before[1])
    assert list(np.array(envs.moves)[envs.action_masks()[1]]) == ["pass"]
    seen, rewards, over, _, info = envs.step(info["action_mask"].argmax(axis=1))
    assert (rewards.any(), over.any(), info["illegal_action"].any()) == (False, False, False)
    assert not np.array_equal(seen[1], before[1])


def test_seeds_repeat_and_unseeded_rounds_differ():
    envs = make()
    first = envs.reset(seed=1)[0]
    assert not np.array_equal(first, envs.reset()[0])
    assert np.array_equal(first, envs.reset(seed=np.int64(1))[0])
    assert len({row.tobytes() for _ in range(2) for row in make().reset()[0]}) == 6


def test_it_renders_each_round():
    envs = make(render_mode="ansi")
    envs.reset(seed=1)
    assert envs.render() == tuple(as_text(envs._replayed(row).view(0)) for row in range(3))


@pytest.mark.parametrize("options", [{"rivals": "expert"}, {"anchor": "leader"}], ids=str)
def test_what_the_kernel_cannot_play_is_played_one_by_one(options):
    with pytest.warns(UserWarning, match="The kernel cannot play"):
        envs, other = make(2, autoreset_mode="SameStep", **options), make(1, **options)
    single = gymnasium.make("Cinquillo-v0", **options)
    seen, info = envs.reset(seed=1)
    assert np.array_equal(seen[1], single.reset(seed=2)[0])
    assert np.array_equal(envs.action_masks(), info["action_mask"])
    assert (envs.moves, envs.rules, envs.rivals) == (single.moves, single.rules, single.rivals)
    assert [each.metadata["autoreset_mode"].value for each in (envs, other)] == ["SameStep", "NextStep"]
    kernels = make(2).reset(seed=1)[1]
    assert {key: (value.dtype, value.shape) for key, value in info.items()} == {
        key: (value.dtype, value.shape) for key, value in kernels.items()
    }


def test_mistakes_name_their_cause_and_change_nothing():
    for size in (0, -1, 2.0, "3"):
        with pytest.raises(ValueError, match="num_envs"):
            make(size)
    envs = make(autoreset_mode="Disabled")
    for early in (lambda: envs.step([0] * 3), envs.action_masks, envs.render):
        with pytest.raises(ResetNeeded, match="call it first"):
            early()
    envs.reset(seed=1)
    before = envs._states.copy()
    for actions in ([0, 0, 41], [0, -1, 0], [0, 0, 0.5], [0, 0, None], ["5o"] * 3, [True] * 3):
        with pytest.raises(IllegalMove, match="the actions are 0 to 40"):
            envs.step(actions)
    for actions in (0, [0, 0], [[0]] * 3):
        with pytest.raises(ValueError, match="expected 3 actions"):
            envs.step(actions)
    for seed in (-1, 1.5, "123", [1, 2], [1, 2, -3]):
        with pytest.raises(ValueError, match="seed must be"):
            envs.reset(seed=seed)
    for mask in ([True] * 3, np.ones(3, int), np.ones(2, bool)):
        with pytest.raises(ValueError, match="reset_mask"):
            envs.reset(seed=2, options={"reset_mask": mask})
    assert np.array_equal(envs._states, before)
    with pytest.raises(ResetNeeded, match="is over"):
        for _ in range(100):
            envs.step([0] * 3)
