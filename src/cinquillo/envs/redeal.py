"""Reordering the pack so that one seat could not tell it from the true one, for OpenSpiel's resampling."""

from collections.abc import Sequence
from random import Random

from cinquillo.bots.inference import turns
from cinquillo.game.cards import Card
from cinquillo.game.deal import cards_to_deal, in_hands
from cinquillo.game.rules import Rules
from cinquillo.game.view import View


def receivers(rules: Rules, view: View | None) -> list[int]:
    """For each card from the top of the pack, the seat that was dealt it or has drawn it."""
    dealt = [place % rules.players for place in range(in_hands(rules))]
    return dealt + [turn.seat for turn in (turns(view) if view else ()) if turn.drew]


def redeal(rules: Rules, seat: int, view: View | None, pack: Sequence[Card], seed: int) -> list[Card]:
    """A new order for `pack` that keeps the seat's own cards in place. `view` is None during the deal."""
    random, seats = Random(seed), receivers(rules, view)
    own = {place: card for place, card in enumerate(pack) if seats[place : place + 1] == [seat]}
    if view is None:
        others = [card for card in cards_to_deal(rules) if card not in own.values()]
        random.shuffle(others)
        return [own.get(place) or others.pop() for place in range(len(pack))]
    # Imported here so that only those who resample pay for loading Numba.
    from cinquillo.bots.kernel.search import any_deal

    piles = [
        [card for card in rules.pack.cards_in(pile) if card in cards_to_deal(rules)]
        for pile in any_deal(view, seed)
    ]
    for pile in piles:
        random.shuffle(pile)
    later = iter([card for pile in piles[rules.players :] for card in pile])  # rivals' draws, then the stock
    return [
        own.get(place) or (piles[seats[place]].pop() if place < in_hands(rules) else next(later))
        for place in range(len(pack))
    ]
