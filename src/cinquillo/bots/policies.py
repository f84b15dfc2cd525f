"""How each level picks among two or more legal moves."""

from random import Random

from cinquillo.game.cards import SUIT_MASKS, Card, mask_of
from cinquillo.game.moves import PASS, Move
from cinquillo.game.view import View


def easy(view: View, random: Random) -> Move:
    if view.auction:
        return random.choice(view.legal_moves[:2]) if view.auction.bid < 4 else PASS
    return random.choice(view.legal_moves)


def normal(view: View, random: Random) -> Move:
    return hard(view, random) if random.random() < 0.55 else easy(view, random)


def hard(view: View, random: Random) -> Move:
    if view.auction:
        return view.legal_moves[view.auction.bid < 2]
    hand, table = mask_of(view.hand), mask_of(view.table)

    def score(card: Card) -> int:
        suit = SUIT_MASKS[card.suit] & view.rules.pack.mask
        total = 0
        if not table & suit & -card.bit:
            arm = suit & -(card.bit << 1)
            way = arm & (1 << (arm & hand).bit_length()) - 1
            total += 3 * (way & ~hand).bit_count() - (arm ^ way).bit_count()
        if not table & suit & card.bit - 1:
            arm = suit & card.bit - 1
            way = arm & -(arm & hand & -(arm & hand))
            total += 3 * (way & ~hand).bit_count() - (arm ^ way).bit_count()
        return total

    scores = {card: score(card) for card in view.legal_moves if isinstance(card, Card)}
    best = max(scores.values())
    return random.choice([card for card in scores if scores[card] == best])
