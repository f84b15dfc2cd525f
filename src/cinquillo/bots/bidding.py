"""What to offer for an anchor at auction."""

from cinquillo.bots.arms import gaps_around, row_of
from cinquillo.game.auction import Auction
from cinquillo.game.cards import mask_of
from cinquillo.game.moves import BIDS, MAX_BID, PASS, Move
from cinquillo.game.view import View

# In sixteenths of a penalty point, fitted to what owning the anchor saves in simulated rounds.
PER_CARD = {2: 12, 3: 8, 4: 6, 5: 3, 6: 2}
"""The worth of each card that an anchor locks, by the number of players. With fewer, a lock hurts more."""
PER_CARD_WITH_STOCK = 2
PER_ANCHOR_OWNED = 22

SAFE_ROOM = 30
"""A player this far from the target will very likely survive the round."""


def worth(view: View, auction: Auction) -> int:
    """The penalty points that the anchor on show is worth to this hand.

    An anchor is a lock. It is worth most when the hand waits for few cards of its suit, and so can keep
    it shut, and when the hand has other anchors to shut the rest.
    """
    rules, card, hand = view.rules, auction.card, mask_of(view.hand)
    players, length = rules.players - len(view.eliminated), len(rules.pack.ranks)
    not_awaited = length - 1 - gaps_around(1 << card.position, row_of(hand, card.suit), length)
    sixteenths = not_awaited * (PER_CARD_WITH_STOCK if view.stock_size else PER_CARD[players])
    if players > 2:
        sixteenths += PER_ANCHOR_OWNED * (hand & rules.anchors).bit_count()
    return sixteenths // 16


def affordable(view: View) -> int:
    """The highest bid that does not by itself lose the match."""
    target = view.rules.target
    if target is None:
        return MAX_BID
    room = {seat: target - total for seat, total in enumerate(view.totals) if seat not in view.eliminated}
    for sale in view.sales:
        room[sale.seat] -= sale.price
    mine = room.pop(view.seat)
    # If everyone goes over at once the lowest total wins, so among rivals on the brink the target is no bar.
    return mine if max(room.values()) >= min(SAFE_ROOM, target // 3) else MAX_BID


def bid_up_to(limit: int, auction: Auction) -> Move:
    """The smallest raise, or a pass once that would exceed `limit`."""
    return BIDS[auction.bid] if auction.bid < min(limit, MAX_BID) else PASS
