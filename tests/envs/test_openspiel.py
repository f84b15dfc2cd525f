import subprocess
import sys
from collections import Counter
from random import Random

import numpy as np
import pyspiel
import pytest
from open_spiel.python.algorithms.ismcts import ISMCTSBot
from open_spiel.python.algorithms.mcts import RandomRolloutEvaluator

import cinquillo.envs.openspiel  # noqa: F401
from cinquillo import IllegalMove, InvalidRules
from cinquillo.game.cards import mask_of
from cinquillo.game.presets import PRESETS
from tests.bots.deals import ending, every_deal, replayed

GAMES = [f"game={game}" for game in PRESETS if game not in ("doble", "seises")] + [  # as setmeig
    "players=2",
    "game=pujas,players=2",
    "game=sevens,players=7,house=anchor:leader scoring:penalty",
    "players=5,house=scoring:places opening:5c deck:numbers40",
    "game=fantan,players=3,house=hand_size:5 ante:10 pass_fee:10",
]


def load(options=""):
    return pyspiel.load_game(f"python_cinquillo({options})")


def states(game, random):
    state = game.new_initial_state()
    while not state.is_terminal():
        yield state.clone()
        state.apply_action(random.choice(state.legal_actions()))
    yield state


def knowledge(state, player):
    return (
        state.information_state_string(player),
        state.observation_string(player),
        state.observation_tensor(player),
    )


@pytest.mark.parametrize("options", GAMES)
def test_it_passes_openspiels_own_test(options):
    game = load(options)
    pyspiel.random_sim_test(game, num_sims=1, serialize=True, verbose=False)
    *_, end = states(game, Random(1))
    _, again = pyspiel.deserialize_game_and_state(pyspiel.serialize_game_and_state(game, end))
    assert (str(again), again.returns()) == (str(end), end.returns())


@pytest.mark.parametrize("options", GAMES)
def test_a_player_cannot_tell_a_resampled_state_from_the_true_one(options):
    """Each move is played again on the new deal, so this also shows that no observation has a hidden card."""
    game, random, differed = load(options), Random(2), 0
    for _ in range(2):
        for state in random.sample(list(states(game, random)), 25):
            player = random.randrange(game.num_players())
            other = state.resample_from_infostate(player, random.random)
            assert knowledge(other, player) == knowledge(state, player)
            assert other.current_player() == state.current_player()
            differed += str(other) != str(state)
    assert differed > 20


def test_resampled_deals_are_all_those_that_fit_the_passes_and_equally_likely():
    game, random = load(), Random(3)
    round, view = ending(game.rules, 4, dealer=3)
    state = game.new_initial_state()
    dealt = zip(*(game.rules.pack.cards_in(hand) for hand in round.deal.hands), strict=True)
    for move in [card for lap in dealt for card in lap] + [move for _, move in round.history]:
        state.apply_action(game.moves.index(move))
    deals = list(every_deal(round, view))
    fitting = {deal.hands for deal in deals if replayed(deal, view)}
    assert (len(fitting), len(deals)) == (20, 140)
    packs = [state.resample_from_infostate(view.seat, random.random).history()[:40] for _ in range(1000)]
    seen = Counter(
        tuple(mask_of(game.moves[a] for a in pack[seat::4]) for seat in range(4)) for pack in packs
    )
    assert set(seen) == fitting
    assert sum(abs(count / 1000 - 1 / len(fitting)) for count in seen.values()) / 2 < 0.1


def test_ismcts_plays_it():
    game, random = load("players=3"), np.random.RandomState(1)
    bot = ISMCTSBot(game, RandomRolloutEvaluator(1, random), 8, 6, random_state=random)
    state = next(state for state in states(game, Random(1)) if not state.is_chance_node())
    while not state.is_terminal():
        state.apply_action(bot.step(state))
    assert max(state.returns()) > 5


def test_bad_input_names_its_cause():
    with pytest.raises(InvalidRules, match="no house rule called 'colour'"):
        load("house=colour:red")
    with pytest.raises(ValueError, match="parameter of its own"):
        load("house=players:3")
    state = load().new_initial_state()
    state.apply_action(0)
    with pytest.raises(IllegalMove, match="1o is not among the cards left"):
        state.apply_action(0)


@pytest.mark.parametrize(
    ("adapter", "package", "extra"),
    [("pettingzoo", "gymnasium", "rl"), ("openspiel", "pyspiel", "openspiel")],
)
def test_a_missing_extra_says_how_to_install_it(adapter, package, extra):
    code = f"import sys; sys.modules['{package}'] = None; import cinquillo.envs.{adapter}"
    said = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True).stderr
    assert said.strip().endswith(f'pip install ".[{extra}]"')


def test_an_illegal_move_is_refused_and_changes_nothing():
    state = pyspiel.load_game("python_cinquillo").new_initial_state()
    while state.is_chance_node():
        state.apply_action(state.legal_actions()[0])
    before = str(state), state.history()
    with pytest.raises(IllegalMove, match="cannot pass"):
        state.apply_action(state.get_game().moves.index("pass"))
    assert (str(state), state.history()) == before
