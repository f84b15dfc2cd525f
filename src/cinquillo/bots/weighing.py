"""Scoring the legal cards in a style. `hand` and `laid` are masks of one row, and `place` is a bit of it."""

from random import Random

from cinquillo.bots.arms import arms_from, face_values, row_of, way_to
from cinquillo.bots.styles import Style
from cinquillo.game.cards import Card, mask_of
from cinquillo.game.layout import spanned
from cinquillo.game.view import View


def best_card(view: View, style: Style, random: Random) -> Card:
    """The legal card that scores highest, ties going by lot."""
    scores = weigh(view, style)
    best = max(scores.values())
    return random.choice([card for card, score in scores.items() if score == best])


def weigh(view: View, style: Style) -> dict[Card, int]:
    """The score of each legal card."""
    deck = view.rules.pack
    length, values = len(deck.ranks), face_values(deck)
    held, table = mask_of(view.hand), mask_of(view.table)
    sides = _opening_sides(view) if style.partner else {}
    scores = {}
    for card in view.legal_moves:
        if isinstance(card, Card):
            place, hand, laid = 1 << card.position, row_of(held, card.suit), row_of(table, card.suit)
            score = arm_score(style, place, hand, laid, length, values, sides.get(card.suit, 0))
            if view.rules.skips:
                score += _skip_score(style, place, hand, laid, length)
            if view.anchor is None:
                score += sum(_lead_score(style, place, row_of(held, suit), length) for suit in range(4))
            scores[card] = score
    return scores


def _opening_sides(view: View) -> dict[int, int]:
    """For each opened suit, 1 if a partner opened it, -1 if a rival did, and 0 if the viewer did.

    Players tend to open the suits in which they hold cards.
    """
    side = view.rules.side_of(view.seat)
    sides: dict[int, int] = {}
    for seat, move in view.history:
        if isinstance(move, Card) and move.suit not in sides:
            sides[move.suit] = 0 if seat == view.seat else 1 if seat in side else -1
    return sides


def arm_score(
    style: Style, place: int, hand: int, laid: int, length: int, values: tuple[int, ...], side: int
) -> int:
    beyond = way = 0
    for arm in arms_from(place, length):
        if not arm & laid:
            beyond |= arm
            way |= way_to(hand, arm, place)
    own, freed = beyond & hand, beyond & ~way
    return (
        style.gap * (way & ~hand).bit_count()
        + (style.freed + style.partner * side) * freed.bit_count()
        + style.own * own.bit_count()
        + style.opens * ((place << 1 | place >> 1) & beyond & ~hand).bit_count()
        + style.value * values[place]
        + style.own_value * values[own]
        + style.freed_value * values[freed]
    )


def _skip_score(style: Style, place: int, hand: int, laid: int, length: int) -> int:
    if not laid:
        return style.new_row
    below, above = arms_from(place, length)
    beyond = above if place > laid else below
    killed = spanned(laid | place) & ~spanned(laid) & ~place
    return (
        style.kills_own * (killed & hand).bit_count()
        + style.kills_rival * (killed & ~hand).bit_count()
        + style.threat * (beyond & ~hand).bit_count()
        + style.exposed * (way_to(~hand, beyond, place) & hand).bit_count()
    )


def _lead_score(style: Style, place: int, hand: int, length: int) -> int:
    """How well one row suits the hand, were it to start from `place`."""
    score = style.lead_anchor if hand & place else 0
    for arm in arms_from(place, length):
        way = way_to(hand, arm, place)
        score += (
            style.lead_gap * (way & ~hand).bit_count()
            + style.lead_freed * (arm & ~way).bit_count()
            + style.lead_exposed * (way_to(~hand, arm, place) & hand).bit_count()
        )
    return score
