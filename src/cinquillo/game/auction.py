"""The auctions of the four anchors, before a round of `pujas`."""

from dataclasses import dataclass, replace
from typing import NamedTuple

from cinquillo.game.cards import Card
from cinquillo.game.moves import BIDS, PASS, Bid, Move


class Sale(NamedTuple):
    card: Card
    seat: int
    price: int


@dataclass(frozen=True, slots=True)
class Auction:
    """The auction of one anchor. Every player can see all of these fields."""

    card: Card
    opener: int
    bidders: tuple[int, ...]
    """The seats that have not passed, in order of play from the one whose turn it is."""
    bid: int = 0
    top_bidder: int | None = None

    def legal_moves(self) -> tuple[Move, ...]:
        return (PASS, *BIDS[self.bid :])

    def after(self, move: Move) -> "Auction | Sale":
        speaker, others = self.bidders[0], self.bidders[1:]
        if isinstance(move, Bid):
            auction = replace(self, bidders=(*others, speaker), bid=move.amount, top_bidder=speaker)
        else:
            auction = replace(self, bidders=others)
        if not auction.bidders:
            return Sale(self.card, self.opener, 0)
        if auction.bidders == (auction.top_bidder,):
            return Sale(self.card, auction.bidders[0], auction.bid)
        return auction


def open_auction(card: Card, order: tuple[int, ...]) -> Auction:
    """Starts the auction of a card.

    `order` has the seats in order of play, from the one after the dealer. Each suit's auction opens one seat
    further on.
    """
    first = card.suit % len(order)
    return Auction(card, order[first], order[first:] + order[:first])
