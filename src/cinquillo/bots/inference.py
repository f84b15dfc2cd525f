"""What a view proves about the hidden cards. Nothing here is a guess. Sets of cards are masks."""

from collections.abc import Iterator
from typing import NamedTuple

from cinquillo.game.auction import Auction, Sale, open_auction
from cinquillo.game.cards import Card, mask_of, rank_mask
from cinquillo.game.deal import order_after, stock_size
from cinquillo.game.layout import open_places
from cinquillo.game.opening import forced_lead, must_open
from cinquillo.game.scoring import History
from cinquillo.game.view import View


class Knowledge(NamedTuple):
    """The cards that each seat certainly holds and certainly lacks. Any other card is uncertain."""

    holds: tuple[int, ...]
    lacks: tuple[int, ...]


class Turn(NamedTuple):
    seat: int
    card: int
    """The mask of the card laid, or 0 for a pass."""
    table: int
    open: int
    """`table` and `open` are as the seat found them. `open` is 0 for a leader who sets the anchor."""
    drew: bool


def infer(view: View) -> Knowledge:
    """The cards that each seat must hold, and those it cannot."""
    deck, table = view.rules.pack.mask, mask_of(view.table)
    holds = shown(view, table)
    possible = [deck & ~table & ~lacked for lacked in _proved_by_play(view)]
    while _narrow(view, holds, possible):
        pass
    return Knowledge(tuple(holds), tuple(deck & ~cards for cards in possible))


def shown(view: View, table: int) -> list[int]:
    """For each seat, the cards that the viewer can see it holds.

    They are the viewer's own hand, dead cards, bought anchors, and an opening card that is about to be laid.
    """
    holds = [mask_of(dead) for dead in view.dead]
    holds[view.seat] = mask_of(view.hand)
    for sale in view.sales:
        holds[sale.seat] |= sale.card.bit & ~table
    if not (view.history or view.table):
        holds[view.turn] |= forced_lead(view)
    return holds


def turns(view: View) -> Iterator[Turn]:
    """The round's play so far, without the bidding."""
    rules = view.rules
    anchors, table, stock = rules.anchors, 0, stock_size(rules, view.eliminated)
    for seat, move in _after_auctions(view):
        card = move.bit if isinstance(move, Card) else 0
        places = (0 if table else forced_lead(view)) or open_places(rules, table, anchors)
        yield Turn(seat, card, table, places, bool(stock and not card))
        if isinstance(move, Card):
            table |= card
            anchors = anchors or rank_mask(move.position)
        elif stock:
            stock -= 1


def undealt(view: View) -> int:
    """The cards that everyone knows were in no hand: unsold anchors, or an opening card that did not open."""
    if view.auction:
        return view.rules.anchors & -view.auction.card.bit
    return must_open(view.rules, ~forced_lead(view))


def _proved_by_play(view: View) -> list[int]:
    """By seat, the cards ruled out by its passes or by the way the round began."""
    lacks = [undealt(view)] * view.rules.players
    for turn in turns(view):
        if turn.drew:
            # The card drawn may be any of those that this pass, or an earlier one, ruled out.
            lacks[turn.seat] = 0
        elif not turn.card:
            lacks[turn.seat] |= turn.open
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
    """Makes one pass of deductions from the hand sizes, in place. Returns whether anything changed."""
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
