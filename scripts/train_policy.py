"""Trains the expert's two playout tables for `classic`, and writes them to bots/kernel/policy.npy.

    python -m scripts.train_policy [--steps N]

A softmax over a table of weights plays one seat against rivals who think, or who do not. At each of its
choices every legal card is played out on the true deal, with shared luck, and the weights follow the policy
gradient.
"""

import argparse
from concurrent.futures import ProcessPoolExecutor
from math import exp

import numba
import numpy as np

from cinquillo import Rules
from cinquillo.bots.kernel import fields as f
from cinquillo.bots.kernel.batch import play_styles
from cinquillo.bots.kernel.choosing import arms_of, choose, policy_contexts
from cinquillo.bots.kernel.dealing import deal
from cinquillo.bots.kernel.encoding import POLICY_FILE, game_array, score_tables
from cinquillo.bots.kernel.jit import Array, below, lowest_index, random_bits
from cinquillo.bots.kernel.playout import advance, play_out

ROUNDS_A_STEP = 8000
# The benchmarks use other seeds, so they do not measure on the training deals.
SEED = 1000
# The rivals' styles for each of the two tables.
RIVALS = [(f.HARD, f.HARD, f.HARD, f.SOUND, f.NORMAL), (f.EASY,)]


@numba.njit
def add_gradient(game: Array, scores: Array, rivals: Array, seed: int, gradient: Array) -> None:
    state, trial = np.zeros(f.STATE_SIZE, np.int64), np.zeros(f.STATE_SIZE, np.int64)
    cards, cells, odds, wins = np.zeros(8, np.int64), np.zeros((8, 8), np.int64), np.zeros(8), np.zeros(8)
    for number in range(ROUNDS_A_STEP):
        luck = random_bits(seed, number)
        deal(game, state, number % game[f.PLAYERS], luck)
        state[f.STYLE : f.STYLE + f.SEATS] = rivals[below(luck, len(rivals))]
        state[f.STYLE] = f.LEARNED
        while state[f.OPEN]:
            luck = random_bits(luck, 99)
            legal = state[0] & state[f.OPEN]
            if state[f.TURN] or not legal & legal - 1:
                advance(game, state, choose(game, scores, state, luck))
                continue
            contexts, choices = policy_contexts(game, state, legal), 0
            while legal:
                card = cards[choices] = legal & -legal
                legal ^= card
                up, down = arms_of(game, state[0], state[f.ANCHORS], lowest_index(card))
                score = 0
                for index, row in enumerate(contexts):
                    cells[choices, 2 * index] = row + f.POLICY_UP + up
                    cells[choices, 2 * index + 1] = row + f.POLICY_DOWN + down
                for cell in cells[choices]:
                    score += scores[f.POLICY + cell]
                for field in range(f.STOCK):
                    trial[field] = state[field]
                advance(game, trial, card)
                play_out(game, scores, trial, luck)
                odds[choices], wins[choices] = exp(score / f.POLICY_SCALE), trial[0] == 0
                choices += 1
            total, expected = odds[:choices].sum(), 0.0
            for choice in range(choices):
                expected += odds[choice] / total * wins[choice]
            lot, chosen = (luck >> 8 & 0xFFFFFF) / 2**24 * total, cards[0]
            for choice in range(choices):
                for cell in cells[choice]:
                    gradient[cell] += odds[choice] / total * (wins[choice] - expected)
                chosen = cards[choice] if lot >= 0 else chosen
                lot -= odds[choice]
            advance(game, state, chosen)


def win_share(rules: Rules, scores: Array, rival: int) -> float:
    played = play_styles(rules, np.array([[f.LEARNED, rival, rival, rival]]), scores, SEED, range(2_000_000))
    return float(100 * (played.winners == 1).mean())


def train(rivals: tuple[int, ...], steps: int) -> Array:
    """Trains one table of weights against these rivals. Both tables are trained in the first table's slot."""
    rules = Rules.preset("classic")
    games = np.array([game_array(Rules.preset("classic", players=n)) for n in (4, 4, 4, 3, 4, 4, 4, 5)])
    scores = np.array(score_tables(rules))
    weights, mean, square = np.zeros((3, f.POLICY_CONTEXTS, f.POLICY_ROW))
    for step in range(1, steps + 1):
        scores[f.POLICY : f.POLICY + f.POLICY_SIZE] = (weights * f.POLICY_SCALE).round().ravel()
        gradient = np.zeros(weights.size)
        add_gradient(games[step % len(games)], scores, np.array(rivals), SEED * 10**6 + step, gradient)
        gradient = gradient.reshape(weights.shape)
        mean += 0.1 * (gradient - mean)
        square += 0.01 * (gradient**2 - square)
        # The update is Adam's, with a floor that slows rarely seen cells, and a pull toward each pattern's
        # mean weight.
        rate = 0.06 * (1 - 0.9 * step / steps)
        weights += rate * (
            mean / (np.sqrt(square / (1 - 0.99**step)) + 0.3) - 0.02 * (weights - weights.mean(axis=0))
        )
        if step % (steps // 5 or 1) == 0:
            share = win_share(rules, scores, rivals[0])
            print(f"step {step}: wins {share:.2f}% against style {rivals[0]}", flush=True)
    return (weights * f.POLICY_SCALE).round().astype(np.int16)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--steps", type=int, default=4000)
    steps = parser.parse_args().steps
    with ProcessPoolExecutor() as pool:
        np.save(POLICY_FILE, np.array(list(pool.map(train, RIVALS, [steps] * len(RIVALS)))))


if __name__ == "__main__":
    main()
