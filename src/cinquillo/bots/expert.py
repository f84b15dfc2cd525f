"""The expert: it tries each card on many deals that fit what it has seen, and plays the best."""

from collections import defaultdict
from itertools import product
from math import sqrt
from random import Random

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
    leanings = dict(zip(cards, search.leanings([card.bit for card in cards]), strict=True))
    sums, products, deals = dict.fromkeys(cards, 0.0), defaultdict[tuple[Card, Card], float](float), 0
    best = cards[0]
    while len(cards) > 1 and (samples > 0 or not deals):
        batch = max(1, min(BATCH, samples // len(cards)))
        trials = search.try_moves([card.bit for card in cards], batch)
        deals += batch
        samples -= batch * len(cards)
        at_random = trials.at_random / batch
        # The sums and products as they would be if each playout's value included its card's head start.
        start = {card: TRUST * at_random * at_random * leanings[card] for card in cards}
        values = dict(zip(cards, trials.values, strict=True))
        for card in cards:
            sums[card] += values[card] + batch * start[card]
        for (a, b), both in zip(product(cards, cards), trials.products, strict=True):
            products[a, b] += both + start[a] * values[b] + start[b] * (values[a] + batch * start[a])
        best, favourite = max(cards, key=sums.__getitem__), max(leanings[card] for card in cards)
        kept = []
        for card in cards:
            behind = sums[best] - sums[card]
            spread = products[best, best] - 2 * products[best, card] + products[card, card]
            spread -= behind * behind / deals
            trails = behind > MARGIN * sqrt(max(spread, 0))
            makes_no_difference = deals >= 2 * BATCH and spread <= 1e-9
            unpromising = at_random > SURE and leanings[card] <= favourite - UNPROMISING
            if card == best or not (trails or makes_no_difference or unpromising):
                kept.append(card)
        cards = kept
    return best
