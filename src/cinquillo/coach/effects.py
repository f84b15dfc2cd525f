"""What playing a card does to the cards not yet laid, read from one seat's view."""

from cinquillo.coach.findings import Effect
from cinquillo.game.cards import Card, mask_of
from cinquillo.game.layout import spanned
from cinquillo.game.view import View


def effect_of(view: View, card: Card) -> Effect:
    hand, cards_in = mask_of(view.hand), view.rules.pack.cards_in
    waits, kept = waiting(view, card), hand & ~card.bit
    others = [other for other in waits if not other.bit & hand]
    return Effect(
        frees=tuple(other for other in others if waits[other] & hand == card.bit),
        locked=tuple(other for other in others if waits[other] & kept),
        clears=tuple(mine for mine in waits if mine.bit & hand and waits[mine] & card.bit),
        kills=cards_in(_covered(view, card) & ~_covered(view) & ~card.bit),
    )


def waiting(view: View, card: Card) -> dict[Card, int]:
    """Maps each card that can still be laid to the mask of the cards that must be laid before it.

    If the anchor has not been chosen yet, `card` is taken to be the lead.
    """
    deck, covered, found = view.rules.pack, _covered(view), {}
    leads = view.anchor is None
    anchor = card.position if view.anchor is None else deck.ranks.index(view.anchor)
    for other in deck.cards_in(deck.mask & ~covered):
        first = deck.rows[other.suit][anchor].bit
        before = first if view.rules.skips else spanned(first | other.bit)
        found[other] = (before | card.bit * leads) & ~other.bit & ~covered
    return found


def arms_beyond(view: View, card: Card) -> list[tuple[Card, ...]]:
    """The runs of cards beyond this one, going outward.

    An anchor has up to two, and other cards up to one.
    """
    row, anchor = view.rules.pack.rows[card.suit], view.rules.pack.ranks.index(view.anchor or "")
    arms = [row[card.position + 1 :]] * (card.position >= anchor)
    arms += [row[: card.position][::-1]] * (card.position <= anchor)
    return [arm for arm in arms if arm]


def _covered(view: View, *more: Card) -> int:
    return spanned(mask_of([*view.table, *more]))
