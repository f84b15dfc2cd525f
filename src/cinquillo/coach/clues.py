"""What the passes reveal: certain facts about each rival's hand, and who probably holds a needed card."""

from array import array
from math import fsum

from cinquillo.bots.kernel.search import holders
from cinquillo.coach.assessment import searches
from cinquillo.coach.effects import arms_beyond
from cinquillo.coach.findings import Awaited, Clues
from cinquillo.coach.passes import certainties
from cinquillo.game.cards import Card
from cinquillo.game.view import View

DEALS = 300


def clues(view: View, rivals: str | None = None) -> Clues:
    certain = certainties(view)
    if view.anchor is None or view.auction or view.is_over:
        return Clues(certain, [])
    hands = array("q")
    for search in searches(view, rivals):
        hands += search.try_moves([], DEALS).hands
    awaited = []
    for card in filter(lambda card: _is_awaited(view, card), view.open_places):
        shares = holders(hands, card.bit)
        chances: dict[int | None, float] = {rival.seat: shares[rival.seat] for rival in certain}
        chances[None] = 1 - fsum(chances.values())
        likeliest = max(chances, key=chances.__getitem__)
        awaited.append(Awaited(card, likeliest, chances[likeliest]))
    return Clues(certain, awaited)


def _is_awaited(view: View, card: Card) -> bool:
    if card in view.hand or (view.rules.skips and any(laid.suit == card.suit for laid in view.table)):
        return False
    return any(other in view.hand for arm in arms_beyond(view, card) for other in arm)
