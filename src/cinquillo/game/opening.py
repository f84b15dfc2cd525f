"""The opening rule: whoever was dealt the opening card starts, and must lay it. Cards are masks."""

from cinquillo.game.rules import Rules
from cinquillo.game.view import View


def must_open(rules: Rules, cards: int) -> int:
    """The mask of the opening card, if the game has one and it is among `cards`; otherwise 0."""
    return rules.opening_card.bit & cards if rules.opening_card else 0


def forced_lead(view: View) -> int:
    """The mask of the card that must start this round.

    It is 0 if there is none, or if it lay in the stock.
    """
    first = (view.history[0][1],) if view.history else view.open_places
    return must_open(view.rules, view.rules.pack.mask) if first == (view.rules.opening_card,) else 0
