"""Why a move is worth playing. A card's reason is a fact about the position, as one seat sees it."""

from typing import Any

from cinquillo.coach.effects import arms_beyond, effect_of
from cinquillo.coach.findings import Reason
from cinquillo.game.auction import Auction
from cinquillo.game.cards import Card
from cinquillo.game.moves import Bid, Move
from cinquillo.game.view import View


def _reason(code: str, **params: Any) -> Reason:
    return Reason(code, params)


def reason_to_bid(auction: Auction, move: str, best: str) -> Reason:
    """The reason for a bid or a pass.

    It comes from the playouts, whereas a card's comes from the position.
    """
    if not isinstance(best, Bid):
        return _reason("too_dear", count=auction.bid)
    if isinstance(move, Bid) and move.amount > best.amount:
        return _reason("overbid")
    return _reason("worth_bidding", count=best.amount)


def reason_for(view: View, move: Move) -> Reason:
    if not isinstance(move, Card):
        return _reason("must_pass")
    if len(view.legal_moves) == 1:
        return _reason("only_card")
    if view.anchor is None:
        return _reason("lead", count=sum(card.position == move.position for card in view.hand))
    return _skipping(view, move) if view.rules.skips else _extending(view, move)


def _freed(view: View, card: Card) -> int:
    """How many cards that are not in the hand wait for this card, and for no other card in the hand."""
    return len(effect_of(view, card).frees)


def _extending(view: View, card: Card) -> Reason:
    arms = arms_beyond(view, card)
    kept = [other for other in view.legal_moves if isinstance(other, Card) and other != card]
    waiting = [
        mine
        for arm in arms
        for index, mine in enumerate(arm)
        if mine in view.hand and any(between not in view.hand for between in arm[:index])
    ]
    if waiting:
        return _reason("opens_way", card=max(waiting, key=lambda mine: abs(mine.position - card.position)))
    if view.rules.method.counts_faces and all(card.rank > other.rank for other in kept):
        return _reason("sheds", count=card.rank)
    freed = _freed(view, card)
    if arms and not freed:
        return _reason("safe")
    lock = max(kept, key=lambda other: _freed(view, other))
    if (locked := _freed(view, lock)) > max(1, freed):
        return _reason("keeps_locked", card=lock, count=locked)
    return _reason("frees", count=freed) if arms else _reason("dead_end")


def _skipping(view: View, card: Card) -> Reason:
    if all(laid.suit != card.suit for laid in view.table):
        return _reason("opens_row", count=sum(other.suit == card.suit for other in view.hand) - 1)
    skipped = effect_of(view, card).kills
    own = sum(other in view.hand for other in skipped)
    if own:
        return _reason("trades", count=own, rivals=len(skipped) - own)
    return _reason("kills", count=len(skipped)) if skipped else _reason("no_skip")
