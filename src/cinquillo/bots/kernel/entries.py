"""The compiled functions that a search calls. Each one here is also an export of the app's kernel.wasm.

An entry takes ints and arrays, by position, and writes its results in arrays. An array's annotation gives
the type of its items and the shape of a row.
"""

from typing import Annotated

from cinquillo.bots.kernel import fields as f
from cinquillo.bots.kernel.auctions import hold_auctions, speak
from cinquillo.bots.kernel.choosing import leaning
from cinquillo.bots.kernel.endgames import copy_state, play_endings
from cinquillo.bots.kernel.grades import grade_hands
from cinquillo.bots.kernel.jit import Array, entry, random_bits
from cinquillo.bots.kernel.playout import advance
from cinquillo.bots.kernel.sampling import lay_out, wander, weigh_styles

Integers = Annotated[Array, "int64", ()]
Floats = Annotated[Array, "float64", ()]
Scores = Annotated[Array, "int32", ()]
Piles = Annotated[Array, "int64", (f.PILE_SIZE,)]
Loose = Annotated[Array, "int64", (f.LOOSE_SIZE,)]
Choices = Annotated[Array, "int64", (f.CHOICE_SIZE,)]
Weights = Annotated[Array, "float64", (f.SEATS, f.APART + 1)]
States = Annotated[Array, "int64", (f.STATE_SIZE,)]
BySeat = Annotated[Array, "int64", (f.SEATS,)]


@entry
def start_chain(
    game: Integers,
    scores: Scores,
    state: Integers,
    piles: Piles,
    loose: Loose,
    choices: Choices,
    first_choice: Integers,
    priors: Floats,
    weights: Weights,
    viewer: int,
    steps: int,
    seed: int,
) -> None:
    for seat in range(game[f.PLAYERS]):
        row = weights[0, seat]
        row[f.APART] = weigh_styles(game, scores, state, piles, choices, first_choice, priors, seat, row)
    wander(game, scores, state, piles, loose, choices, first_choice, priors, weights, steps, seed)
    lay_out(game, piles, priors, weights, viewer, state, seed)


@entry
def find_styles(
    game: Integers,
    scores: Scores,
    state: Integers,
    piles: Piles,
    loose: Loose,
    choices: Choices,
    first_choice: Integers,
    priors: Floats,
    weights: Weights,
    deals: int,
    stride: int,
    seed: int,
    out: Floats,
) -> None:
    """Adds to `out`, by seat and style, how well the style fits that seat's play on each sampled deal.

    `priors[ALIKE]` must be 0, so that each seat's style is independent of the others'.
    """
    for deal in range(deals):
        lot = random_bits(seed, deal)
        wander(game, scores, state, piles, loose, choices, first_choice, priors, weights, stride, lot)
        for seat in range(game[f.PLAYERS]):
            for style in range(f.RIVAL_STYLES):
                out[seat * f.RIVAL_STYLES + style] += weights[0, seat, style] / weights[0, seat, f.APART]


@entry
def find_leanings(game: Integers, scores: Scores, state: Integers, cards: Integers, out: Floats) -> None:
    for column in range(len(cards)):
        out[column] = leaning(game, scores, state, cards[column]) / f.POLICY_SCALE


@entry
def try_moves(
    game: Integers,
    scores: Scores,
    state: Integers,
    piles: Piles,
    loose: Loose,
    choices: Choices,
    first_choice: Integers,
    priors: Floats,
    weights: Weights,
    match: Floats,
    viewer: int,
    moves: Integers,
    stride: int,
    seed: int,
    first: int,
    lines: States,
    points: Integers,
    latest: Floats,
    values: Floats,
    products: Floats,
    wins: Integers,
    scored: Integers,
    hands: BySeat,
    at_random: Floats,
) -> None:
    """Adds each deal's results to the arrays from `values` on, which are those of `search.Trials`."""
    stream = random_bits(seed, -2)
    for row in range(len(hands)):
        luck = random_bits(stream, first + row)
        lot = random_bits(luck, 0)
        wander(game, scores, state, piles, loose, choices, first_choice, priors, weights, stride, lot)
        at_random[0] += lay_out(game, piles, priors, weights, viewer, state, random_bits(luck, 1))
        for seat in range(f.SEATS):
            hands[row, seat] = state[seat]
        grade_hands(game, state)
        for column in range(len(moves)):
            copy_state(state, lines[0])
            if state[f.UNSOLD]:
                if moves[column] != f.NO_MOVE:
                    speak(game, lines[0], moves[column])
                hold_auctions(game, lines[0], random_bits(luck, 3))
                grade_hands(game, lines[0])
            elif moves[column] != f.NO_MOVE:
                advance(game, lines[0], moves[column])
            lot = random_bits(luck, 2)
            latest[column], won, score = play_endings(game, scores, match, lines, points, viewer, lot)
            wins[column] += won
            scored[column] += score
        for column in range(len(moves)):
            values[column] += latest[column]
            for other in range(len(moves)):
                products[column * len(moves) + other] += latest[column] * latest[other]


@entry
def count_holders(hands: BySeat, card: int, out: Integers) -> None:
    for row in range(len(hands)):
        for seat in range(f.SEATS):
            out[seat] += hands[row, seat] & card != 0
