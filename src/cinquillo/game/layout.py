"""The four rows: where a card may go, given the cards already laid. Sets of cards are masks."""

from cinquillo.game.cards import SUIT_MASKS, Card
from cinquillo.game.rules import Rules


def open_places(rules: Rules, table: int, anchors: int) -> int:
    """The cards that could be laid now, whoever holds them."""
    if not rules.skips:
        return (table << 1 | table >> 1 | anchors) & rules.pack.mask & ~table
    opened = sum(suit for suit in SUIT_MASKS if suit & table)
    return (opened | anchors) & rules.pack.mask & ~spanned(table)


def spanned(table: int) -> int:
    """Every place from each row's lowest card to its highest: the cards laid and those skipped over."""
    span = 0
    for suit in SUIT_MASKS:
        if row := table & suit:
            span |= (1 << row.bit_length()) - (row & -row)
    return span


def needed_before(rules: Rules, card: Card, table: int, anchors: int) -> Card:
    """The next card that the row needs on the way to `card`, which cannot be laid yet."""
    places = rules.pack.cards_in(open_places(rules, table, anchors) & SUIT_MASKS[card.suit])
    above_anchor = card.bit > anchors & SUIT_MASKS[card.suit]
    return places[-1] if above_anchor else places[0]
