"""The expert: it tries each move on many deals that fit what it has seen, and plays the best."""

from collections import defaultdict
from itertools import product
from math import sqrt
from random import Random

from cinquillo.bots.kernel.encoding import Aims
from cinquillo.bots.kernel.priors import FOR_PLAY
from cinquillo.bots.kernel.search import Search, number_of, worth_trying
from cinquillo.bots.rivals import reputations
from cinquillo.game.moves import Move
from cinquillo.game.rules import Rules
from cinquillo.game.view import View

BATCH = 300
# A move is dropped when it trails by this many standard errors. Neighbouring deals are alike, so the true
# error is larger than the one computed, and the margin is wide to match.
MARGIN = 3.5
# Against random rivals the playouts are mostly noise, and the learned table is nearly always right. So each
# card gets a head start: this much chance of winning the match per unit of its log odds in the table, scaled
# by how random the rivals seem.
TRUST = 0.002
# Once the rivals are SURE to be random, a card that is UNPROMISING log odds behind the favourite is dropped.
SURE, UNPROMISING = 0.8, 4
AIMS = Aims(round_worth=0.5, foresight=0.4, held=5)
"""What the expert values besides the match. docs/programmers/bots.md explains each aim."""


def aims_in(rules: Rules) -> Aims:
    """The aims for these rules. Winning the round counts only in a race, and foresight only with no stock."""
    return Aims(AIMS.round_worth * rules.method.is_race, AIMS.foresight * (not rules.has_stock), AIMS.held)


def expert(view: View, random: Random, samples: int) -> Move:
    """Chooses a move. `samples` is the budget of playouts, shared among the moves still in contention."""
    moves = list(worth_trying(view))
    search = Search(view, random.getrandbits(63), FOR_PLAY, (), reputations(view), aims_in(view.rules))
    leanings = dict(zip(moves, search.leanings([number_of(move) for move in moves]), strict=True))
    sums, products, deals = dict.fromkeys(moves, 0.0), defaultdict[tuple[Move, Move], float](float), 0
    best = moves[0]
    while len(moves) > 1 and (samples > 0 or not deals):
        batch = max(1, min(BATCH, samples // len(moves)))
        trials = search.try_moves([number_of(move) for move in moves], batch)
        deals += batch
        samples -= batch * len(moves)
        at_random = trials.at_random / batch
        # The sums and products as they would be if each playout's value included its move's head start.
        start = {move: TRUST * at_random * at_random * leanings[move] for move in moves}
        values = dict(zip(moves, trials.values, strict=True))
        for move in moves:
            sums[move] += values[move] + batch * start[move]
        for (a, b), both in zip(product(moves, moves), trials.products, strict=True):
            products[a, b] += both + start[a] * values[b] + start[b] * (values[a] + batch * start[a])
        best, favourite = max(moves, key=sums.__getitem__), max(leanings[move] for move in moves)
        kept = []
        for move in moves:
            behind = sums[best] - sums[move]
            spread = products[best, best] - 2 * products[best, move] + products[move, move]
            spread -= behind * behind / deals
            trails = behind > MARGIN * sqrt(max(spread, 0))
            makes_no_difference = deals >= 2 * BATCH and spread <= 1e-9
            unpromising = at_random > SURE and leanings[move] <= favourite - UNPROMISING
            if move == best or not (trails or makes_no_difference or unpromising):
                kept.append(move)
        moves = kept
    return best
