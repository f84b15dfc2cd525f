"""Many rounds among the built-in levels, without leaving compiled code."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from cinquillo.bots.kernel import fields as f
from cinquillo.bots.kernel.auctions import hold_auctions
from cinquillo.bots.kernel.dealing import deal
from cinquillo.bots.kernel.encoding import STYLES, game_array, score_tables
from cinquillo.bots.kernel.jit import Array, compiled, random_bits
from cinquillo.bots.kernel.playout import play_out, settle
from cinquillo.game.rules import Rules


class Played(NamedTuple):
    """The results of a batch of rounds. Each array is indexed by deal, then by seating."""

    scores: Array
    """The scores, with a third index for the seat."""
    winners: Array
    """The winners, as a mask with a bit for each seat."""
    openers: Array
    moves: Array


def can_play(rules: Rules, levels: Sequence[str]) -> bool:
    """Whether the kernel can play these levels. It has no expert, and can choose a lead only at random."""
    return all(level == "easy" or (level in STYLES and rules.anchors) for level in levels)


def play_deals(rules: Rules, seatings: Sequence[Sequence[str]], seed: int, deals: range) -> Played:
    """Each deal once for each seating of levels. A deal depends only on the seed and its own number."""
    styles = np.array([[STYLES[level] for level in seating] for seating in seatings], np.int64)
    return play_styles(rules, styles, np.asarray(score_tables(rules)), seed, deals)


def play_styles(rules: Rules, styles: Array, scores: Array, seed: int, deals: range) -> Played:
    shape = (len(deals), len(styles))
    played = Played(np.empty((*shape, rules.players), np.int64), *np.empty((3, *shape), np.int64))
    game, state = np.asarray(game_array(rules)), np.zeros(f.STATE_SIZE, np.int64)
    _play(game, scores, state, styles, seed % 2**63, deals.start, *played)
    return played


@compiled
def _play(
    game: Array,
    scores: Array,
    state: Array,
    styles: Array,
    seed: int,
    first: int,
    points: Array,
    winners: Array,
    openers: Array,
    moves: Array,
) -> None:
    players, stream = game[f.PLAYERS], random_bits(seed, 0)
    for seating in range(len(styles)):
        for seat in range(players):
            state[f.STYLE + seat] = styles[seating, seat]
        for row in range(len(points)):
            luck = random_bits(stream, first + row)
            deal(game, state, (first + row) % players, random_bits(luck, 0))
            spoken = hold_auctions(game, state, random_bits(luck, 1)) if game[f.AUCTIONS] else 0
            openers[row, seating], luck = state[f.TURN], random_bits(luck, 2 + seating)
            moves[row, seating] = spoken + play_out(game, scores, state, luck)
            winners[row, seating] = settle(game, state, points[row, seating])
