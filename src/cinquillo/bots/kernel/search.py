"""Trying moves on sampled deals."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from cinquillo.bots.kernel import fields as f
from cinquillo.bots.kernel.choosing import leaning
from cinquillo.bots.kernel.encoding import game_array, score_tables
from cinquillo.bots.kernel.evidence import gather
from cinquillo.bots.kernel.jit import Array, compiled, random_bits
from cinquillo.bots.kernel.playout import advance, play_out, settle
from cinquillo.bots.kernel.priors import ALIKE, FOR_ADVICE, Priors
from cinquillo.bots.kernel.prospects import match_chance, standing
from cinquillo.bots.kernel.sampling import lay_out, wander, weigh_styles
from cinquillo.game.view import View

NO_MOVE = -1
WARM_UP = 600
STRIDE = 5
"""Steps of the chain before the first deal, and between deals."""


class Trials(NamedTuple):
    values: Array
    """By deal and move: the chance of winning the match afterwards."""
    wins: Array
    """By deal and move: 1 if the viewer's side won the round."""
    hands: Array
    """By deal and seat."""
    at_random: Array
    """By deal: the share of rivals taken to play at random."""


class Search:
    """One chain of deals for one view, which must be past any auction. The same seed gives the same deals."""

    def __init__(self, view: View, seed: int, priors: Priors = FOR_ADVICE, lacks: Sequence[int] = ()) -> None:
        self._seat, self._seed, self._done = view.seat, seed % 2**63, 0
        self._match = standing(view)
        game, scores = game_array(view.rules, view.eliminated), score_tables(view.rules)
        state, piles, loose, choices, first_choice = gather(view, lacks)
        odds, weights = np.array([*priors, ALIKE]), np.zeros((2, f.SEATS, f.RIVAL_STYLES + 1))
        for seat, row in enumerate(weights[0, : view.rules.players]):
            row[-1] = weigh_styles(game, scores, state, piles, choices, first_choice, odds, seat, row)
        self._chain = (game, scores, state, piles, loose, choices, first_choice, odds, weights)
        wander(*self._chain, WARM_UP, self._seed)
        lay_out(game, piles, odds, weights, view.seat, state, self._seed)

    def leanings(self, cards: list[int]) -> Array:
        """Each card's log odds in the table learned against random rivals; zeros in a game without one."""
        game, scores, state = self._chain[:3]
        if not game[f.HAS_POLICY]:
            return np.zeros(len(cards))
        return np.array([leaning(game, scores, state, card) for card in cards]) / f.POLICY_SCALE

    def try_moves(self, cards: list[int], deals: int) -> Trials:
        """Play each card (0 for a pass) for the seat to move, on the same deals with the same luck."""
        values, wins = np.empty((2, deals, len(cards)))
        trials = Trials(values, wins, np.empty((deals, f.SEATS), np.int64), np.empty(deals))
        scratch = np.empty((2, f.STATE_SIZE), np.int64)
        moves = np.array(cards, np.int64)
        _try(*self._chain, self._match, self._seat, moves, STRIDE, self._seed, self._done, scratch, *trials)
        self._done += deals
        return trials


def any_deal(view: View, seed: int) -> list[int]:
    """The piles of evidence.py, with every arrangement that the view allows as likely as any other."""
    state, piles, loose, choices, first_choice = gather(view)
    no_choices, weights = np.zeros_like(first_choice), np.ones((2, f.SEATS, f.APART + 1))
    chain = (state, piles, loose, choices, no_choices, np.array([*FOR_ADVICE, ALIKE]), weights)
    wander(game_array(view.rules, view.eliminated), score_tables(view.rules), *chain, 2 * WARM_UP, seed)
    return [int(cards) for cards in piles[:, f.CARDS]]


@compiled
def _try(
    game: Array,
    scores: Array,
    state: Array,
    piles: Array,
    loose: Array,
    choices: Array,
    first_choice: Array,
    priors: Array,
    weights: Array,
    match: Array,
    viewer: int,
    cards: Array,
    stride: int,
    seed: int,
    first: int,
    scratch: Array,
    values: Array,
    wins: Array,
    hands: Array,
    at_random: Array,
) -> None:
    trial, points, stream = scratch[0], scratch[1], random_bits(seed, -2)
    for row in range(len(hands)):
        luck = random_bits(stream, first + row)
        wander(
            game,
            scores,
            state,
            piles,
            loose,
            choices,
            first_choice,
            priors,
            weights,
            stride,
            random_bits(luck, 0),
        )
        at_random[row] = lay_out(game, piles, priors, weights, viewer, state, random_bits(luck, 1))
        for seat in range(f.SEATS):
            hands[row, seat] = state[seat]
        for column in range(len(cards)):
            for field in range(f.STOCK + state[f.STOCK_END]):
                trial[field] = state[field]
            if cards[column] != NO_MOVE:
                advance(game, trial, cards[column])
            play_out(game, scores, trial, random_bits(luck, 2))
            wins[row, column] = settle(game, trial, points) >> viewer & 1
            values[row, column] = match_chance(game, match, points, viewer)
