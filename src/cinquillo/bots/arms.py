"""The arms of a row, as masks of one suit: bit 0 is its lowest rank."""

from functools import cache

from cinquillo.game.cards import SUIT_BITS, SUIT_MASKS, Deck


def row_of(cards: int, suit: int) -> int:
    return cards >> SUIT_BITS * suit & SUIT_MASKS[0]


def arms_from(place: int, length: int) -> tuple[int, int]:
    """The places below and the places above one place, in a row of `length` ranks."""
    return place - 1, (1 << length) - 2 * place


def way_to(cards: int, arm: int, place: int) -> int:
    """The mask of an arm's places from `place` out to the farthest of `cards`, or 0 if none is on the arm."""
    cards &= arm
    return arm & ((1 << cards.bit_length()) - 1 if arm > place else -(cards & -cards))


def gaps_around(place: int, hand: int, length: int) -> int:
    """How many cards others must lay before a hand can play out this row from `place`."""
    below, above = arms_from(place, length)
    return ((way_to(hand, below, place) | way_to(hand, above, place)) & ~hand).bit_count()


@cache
def face_values(deck: Deck) -> tuple[int, ...]:
    """For every set of cards in one row, the sum of their face values."""
    sums = [0]
    for card in deck.rows[0]:
        sums += [total + card.rank for total in sums]
    return tuple(sums)
