"""The theme of a choice. A theme depends only on the position, never on what was played."""

from collections.abc import Sequence

from cinquillo.coach.effects import arms_beyond, effect_of
from cinquillo.coach.findings import Option, Theme
from cinquillo.game.cards import Card
from cinquillo.game.view import View


def theme_of(view: View, options: Sequence[Option]) -> Theme:
    """Picks the theme by what separates the best of the ranked cards from the worst."""
    cards = {str(card): card for card in view.hand}
    best, worst = cards[options[0].move], cards[options[-1].move]
    opened = {card.suit for card in view.table}
    if not {best.suit, worst.suit} <= opened:
        return "opening"
    if view.rules.method.counts_faces and best.rank > worst.rank:
        return "shedding"
    return "clearing" if _own_gain(view, best) > _own_gain(view, worst) else "blocking"


def _own_gain(view: View, card: Card) -> int:
    """How much a card helps its holder's other cards.

    That is the number of missing cards between it and each of them. Where cards can be skipped, it is minus
    the number of the holder's own that it kills.
    """
    if view.rules.skips:
        return -sum(other in view.hand for other in effect_of(view, card).kills)
    return sum(
        sum(between not in view.hand for between in arm[:index])
        for arm in arms_beyond(view, card)
        for index, mine in enumerate(arm)
        if mine in view.hand
    )
