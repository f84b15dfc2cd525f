"""Habits that a player can notice and use.

A habit ranks the cards by public facts alone, and its owner always lays one of the best that they hold. So
each card that they lay shows everyone that they hold none of the open places that they would have preferred.
"""

from collections.abc import Callable, Iterable
from typing import NamedTuple

from cinquillo.game.cards import Card, Deck, Rank
from cinquillo.game.view import View


class Scene(NamedTuple):
    """All that a habit looks at, besides the card."""

    deck: Deck
    anchor: Rank | None
    last: Card | None
    """The latest card that anyone laid."""

    @classmethod
    def of(cls, view: View) -> "Scene":
        last = next((move for _, move in reversed(view.history) if isinstance(move, Card)), None)
        return cls(view.rules.pack, view.anchor, last)


Habit = Callable[[Scene, Card], int]
"""How keen its owner is to lay a card."""


def opens_rows(scene: Scene, card: Card) -> int:
    return card.rank == scene.anchor


def hoards_anchors(scene: Scene, card: Card) -> int:
    return -opens_rows(scene, card)


def sheds_high(scene: Scene, card: Card) -> int:
    return card.position


def sheds_low(scene: Scene, card: Card) -> int:
    return -card.position


def follows_suit(scene: Scene, card: Card) -> int:
    return scene.last is not None and card.suit == scene.last.suit


def changes_suit(scene: Scene, card: Card) -> int:
    return -follows_suit(scene, card)


def hoards_coins(scene: Scene, card: Card) -> int:
    """Keeps the deck's first suit, which is oros or diamonds."""
    return -(card.suit == 0)


def sheds_kings(scene: Scene, card: Card) -> int:
    """Lays the top card of a row."""
    return card.position == len(scene.deck.ranks) - 1


def hoards_courts(scene: Scene, card: Card) -> int:
    """Keeps the three top cards of each row."""
    return -(card.position >= len(scene.deck.ranks) - 3)


def sheds_aces(scene: Scene, card: Card) -> int:
    """Lays the bottom card of a row."""
    return card.position == 0


HOARDING = (hoards_anchors, hoards_coins, hoards_courts)
"""The habits that show when their owner is forced to lay a card, and not when they choose to."""


def favourites(habit: Habit, scene: Scene, cards: Iterable[Card]) -> tuple[Card, ...]:
    """The cards among which the habit leaves a choice."""
    keenness = {card: habit(scene, card) for card in cards}
    most = max(keenness.values())
    return tuple(card for card in keenness if keenness[card] == most)
