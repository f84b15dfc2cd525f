"""What a view proves about the hidden cards. Nothing here is a guess. Sets of cards are masks."""

from typing import NamedTuple

from cinquillo.game.auction import Auction, Sale, open_auction
from cinquillo.game.cards import Card, mask_of, rank_mask
from cinquillo.game.deal import order_after
from cinquillo.game.layout import open_places
from cinquillo.game.scoring import History
from cinquillo.game.view import View


class Knowledge(NamedTuple):
    """By seat. A card in neither mask may or may not be in that hand."""

    holds: tuple[int, ...]
    lacks: tuple[int, ...]


def infer(view: View) -> Knowledge:
    """The cards that each seat must hold, and those it cannot."""
    deck, table = view.rules.pack.mask, mask_of(view.table)
    holds = _shown(view, table)
    possible = [deck & ~table & ~lacked for lacked in _proved_by_play(view)]
    while _narrow(view, holds, possible):
        pass
    return Knowledge(tuple(holds), tuple(deck & ~cards for cards in possible))


def _shown(view: View, table: int) -> list[int]:
    """One's own hand, dead cards, bought anchors, and the opening card of the seat about to lay it."""
    holds = [mask_of(dead) for dead in view.dead]
    holds[view.seat] = mask_of(view.hand)
    for sale in view.sales:
        holds[sale.seat] |= sale.card.bit & ~table
    if not view.history and len(view.open_places) == 1:
        holds[view.turn] |= view.open_places[0].bit
    return holds


def _proved_by_play(view: View) -> list[int]:
    """By seat, the cards ruled out by its passes or by the way the round began."""
    rules, history = view.rules, _after_auctions(view)
    anchors, table, stock = rules.anchors, 0, 0
    if isinstance(rules.hand_size, int):
        stock = len(rules.cards) - 4 * rules.auctions - 2 * rules.hand_size
    undealt = 0
    if opening := rules.opening_card:
        first_places = (history[0][1],) if history else view.open_places
        undealt = 0 if first_places == (opening,) else opening.bit
    if view.auction:
        undealt = anchors & -view.auction.card.bit
    lacks = [undealt] * rules.players
    for seat, move in history:
        if isinstance(move, Card):
            table |= move.bit
            anchors = anchors or rank_mask(move.position)
        elif stock:
            # The card drawn may be any of those that this pass, or an earlier one, ruled out.
            stock -= 1
            lacks[seat] = 0
        else:
            lacks[seat] |= open_places(rules, table, anchors)
    return lacks


def _after_auctions(view: View) -> History:
    """The history without the bidding, where a pass proves nothing and draws nothing."""
    if view.auction:
        return ()
    order = order_after(view.dealer, view.rules.players, view.eliminated)
    moves = iter(view.history)
    for sale in view.sales:
        state: Auction | Sale = open_auction(sale.card, order)
        while isinstance(state, Auction):
            state = state.after(next(moves)[1])
    return tuple(moves)


def _narrow(view: View, holds: list[int], possible: list[int]) -> bool:
    """One sweep of deduction by counting, in place. Says whether it learnt anything."""
    before = holds + possible
    for seat, size in enumerate(view.hand_sizes):
        elsewhere = 0
        for other in range(len(holds)):
            if other != seat:
                possible[seat] &= ~holds[other]
                elsewhere |= possible[other]
        if not view.stock_size:
            holds[seat] |= possible[seat] & ~elsewhere
        if holds[seat].bit_count() == size:
            possible[seat] = holds[seat]
        elif possible[seat].bit_count() == size:
            holds[seat] = possible[seat]
    return holds + possible != before
