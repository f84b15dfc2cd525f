"""Cards and decks.

A set of cards is an int, with sixteen bits a suit and the lowest rank first. The spare bits between
suits keep a shifted row from wrapping into the next one.
"""

from collections.abc import Iterable
from functools import lru_cache
from typing import Any

from cinquillo.game.moves import Move

SUIT_BITS = 16
SUIT_MASKS = tuple(0xFFFF << SUIT_BITS * suit for suit in range(4))

Rank = int | str
"""A rank as it is printed on the card: 5, 12, "J"."""


class Card(Move):
    """A card, equal to its code."""

    rank: int
    """The face value: as 1, sota 10, J 11, a high ace 14."""
    suit: int
    """0 to 3, in the deck's order."""
    position: int
    """The card's place in its row, from 0. Neighbours differ by one, even the 7 and the sota."""
    bit: int
    deck: str

    def __new__(cls, *_: object) -> "Card":
        raise TypeError(
            'a card belongs to a deck: take it from a view or rules.cards, or play its text, "5o"'
        )

    def __reduce__(self) -> tuple[Any, ...]:
        return _unpickle_card, (self.deck, str(self))


class Deck:
    """The cards of one deck, in order of suit and rank."""

    def __init__(self, name: str, suits: str, ranks: Iterable[Rank], values: Iterable[int]) -> None:
        self.name = name
        self.family = name.rstrip("0123456789")
        self.suits = suits
        self.ranks = tuple(ranks)
        self._values = tuple(values)
        self.rows = tuple(
            tuple(self._card(suit, position) for position in range(len(self.ranks))) for suit in range(4)
        )
        self.cards = tuple(card for row in self.rows for card in row)
        self.by_code: dict[str, Card] = {card: card for card in self.cards}
        self._by_bit = {card.bit: card for card in self.cards}
        self.mask = mask_of(self.cards)
        # Cached because the same masks recur: every seat's view has the same table.
        self.cards_in = lru_cache(maxsize=8192)(self._cards_in)

    def _card(self, suit: int, position: int) -> Card:
        card = str.__new__(Card, f"{self.ranks[position]}{self.suits[suit]}")
        bit = 1 << SUIT_BITS * suit + position
        vars(card).update(rank=self._values[position], suit=suit, position=position, bit=bit, deck=self.name)
        return card

    def _cards_in(self, mask: int) -> tuple[Card, ...]:
        cards = []
        while mask:
            lowest = mask & -mask
            cards.append(self._by_bit[lowest])
            mask ^= lowest
        return tuple(cards)

    def __reduce__(self) -> tuple[Any, ...]:
        return _unpickle_deck, (self.name,)


def mask_of(cards: Iterable[Card]) -> int:
    mask = 0
    for card in cards:
        mask |= card.bit
    return mask


def rank_mask(position: int) -> int:
    """The mask of the four cards, one of each suit, at this position in the rows."""
    return 0x0001_0001_0001_0001 << position


def _unpickle_deck(name: str) -> Deck:
    return DECKS[name]


def _unpickle_card(deck: str, code: str) -> Card:
    return DECKS[deck].by_code[code]


_FORTY = (1, 2, 3, 4, 5, 6, 7, 10, 11, 12)
DECKS = {
    deck.name: deck
    for deck in (
        Deck("spanish40", "oceb", _FORTY, _FORTY),
        Deck("spanish48", "oceb", range(1, 13), range(1, 13)),
        Deck("numbers40", "oceb", range(1, 11), range(1, 11)),
        Deck("french52", "dhsc", ("A", *range(2, 11), "J", "Q", "K"), range(1, 14)),
        Deck("french32", "dhsc", (7, 8, 9, 10, "J", "Q", "K", "A"), range(7, 15)),
    )
}
