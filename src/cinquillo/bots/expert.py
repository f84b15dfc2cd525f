"""The expert: it tries each card on many deals that fit what it has seen, and plays the best."""

from random import Random

import numpy as np

from cinquillo.bots import policies
from cinquillo.bots.kernel.priors import FOR_PLAY
from cinquillo.bots.kernel.search import Search
from cinquillo.game.cards import Card
from cinquillo.game.moves import Move
from cinquillo.game.view import View

BATCH = 300
# A card is dropped when it trails by this many standard errors. Neighbouring deals are alike, so the true
# error is larger than the one computed, and the margin is wide to match.
MARGIN = 3.5
# Against random rivals the playouts are mostly noise, and the learned table is nearly always right. So a
# card starts with this much match chance for each unit of its log odds, as far as the rivals seem random.
TRUST = 0.002
# Once they are this likely to be random, a card this far behind in log odds is not worth any playouts.
SURE, UNPROMISING = 0.8, 4


def expert(view: View, random: Random, samples: int) -> Move:
    """`samples` is a budget of playouts, which the cards still in contention share."""
    if view.auction:
        return policies.hard(view, random)
    cards = [move for move in view.legal_moves if isinstance(move, Card)]
    search = Search(view, random.getrandbits(63), FOR_PLAY)
    sums, products, deals = np.zeros(len(cards)), np.zeros((len(cards),) * 2), 0
    leanings = search.leanings([card.bit for card in cards])
    while len(cards) > 1 and (samples > 0 or not deals):
        batch = max(1, min(BATCH, samples // len(cards)))
        trials = search.try_moves([card.bit for card in cards], batch)
        at_random = trials.at_random.mean()
        values = trials.values + TRUST * at_random**2 * leanings
        sums += values.sum(axis=0)
        products += np.einsum("di,dj->ij", values, values)
        deals += batch
        samples -= values.size
        best = int(sums.argmax())
        behind = sums[best] - sums
        spread = products[best, best] - 2 * products[best] + products.diagonal() - behind**2 / deals
        kept = behind <= MARGIN * np.sqrt(spread.clip(0))
        if deals >= 2 * BATCH:
            kept &= spread > 1e-9  # it has made no difference on any deal
        if at_random > SURE:
            kept &= leanings > leanings.max() - UNPROMISING
        kept[best] = True
        cards = [card for card, keep in zip(cards, kept, strict=True) if keep]
        sums, products, leanings = sums[kept], products[kept][:, kept], leanings[kept]
    return cards[int(sums.argmax())]
