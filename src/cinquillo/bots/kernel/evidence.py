"""A view as the kernel's arrays: the position, what is proved about the hidden cards, and what rivals chose.

Hidden cards lie in piles of known size: each hand as dealt, each card that a rival drew, and the stock.
"""

from __future__ import annotations

from array import array
from collections.abc import Sequence
from itertools import accumulate, chain
from typing import NamedTuple

from cinquillo.bots.inference import Turn, shown, turns, undealt
from cinquillo.bots.kernel import fields as f
from cinquillo.bots.kernel.encoding import integers
from cinquillo.game.cards import SUIT_BITS, mask_of, rank_mask
from cinquillo.game.deal import next_seats
from cinquillo.game.errors import InvalidDeal
from cinquillo.game.view import View


class Evidence(NamedTuple):
    state: array[int]
    """The position, with only the viewer's hand filled in."""
    piles: array[int]
    """A row for each pile. The seats' hands come first and the stock last."""
    loose: array[int]
    """A row for each card whose pile is not known: its bit, and a pile that it could be in."""
    choices: array[int]
    """A row for each card that a rival laid or drew, in order, by seat."""
    first_choice: array[int]
    """Where each seat's rows start in `choices`, and where the last one's end."""


def gather(view: View, lacks: Sequence[int] = ()) -> Evidence:
    """Encodes a view. `lacks` has, for each seat, any cards ruled out by passes that its history omits."""
    players, table, played = view.rules.players, mask_of(view.table), list(turns(view))
    owners, sizes = list(range(players)), list(view.hand_sizes)
    allowed = [~(undealt(view) | lacked) for lacked in lacks or [0] * players]
    known = shown(view, table)
    for sale in view.sales:
        known[sale.seat] |= sale.card.bit  # a bought card was never drawn from the stock
    choices: list[list[tuple[int, int, int, int]]] = [[] for _ in range(players)]
    gone = [0] * players
    for turn in (turn for turn in played if turn.seat != view.seat):
        seat = turn.seat
        its_piles = [pile for pile, owner in enumerate(owners) if owner == seat]
        if turn.card:
            sizes[seat] += 1
            gone[seat] |= turn.card
            # A card laid after a draw may have been dealt or drawn, so it stays loose.
            known[seat] |= turn.card * (len(its_piles) == 1)
            choices[seat].append(
                (turn.card, turn.table, turn.open or turn.card, -1)
            )  # a lead counts as forced
            continue
        for pile in its_piles:
            allowed[pile] &= ~turn.open
        if turn.drew:
            choices[seat].append((0, 0, 0, len(owners)))
            sizes[seat] -= 1
            owners.append(seat)
            sizes.append(1)
            allowed.append(~turn.table)
    owners.append(-1)
    sizes.append(view.stock_size)
    allowed.append(~table)
    known += [0] * (len(owners) - players)
    known[view.seat] &= ~table
    for pile, owner in enumerate(owners):
        allowed[pile] &= ~table | (gone[owner] if owner >= 0 else 0)
    unplaced = (view.rules.pack.mask & ~table | sum(gone)) & ~sum(known)
    if view.auction:
        unplaced &= ~undealt(view)
    cards = [card.bit for card in view.rules.pack.cards_in(unplaced)]
    room = [size - held.bit_count() for size, held in zip(sizes, known, strict=True)]
    places = _any_arrangement(cards, room, allowed)
    for card, pile in places.items():
        known[pile] |= card
    return Evidence(
        _position(view, played),
        array("q", chain(*zip(known, allowed, owners, strict=True))),
        array("q", chain(*places.items())),
        array("q", chain(*chain(*choices))),
        array("q", accumulate(map(len, choices), initial=0)),
    )


def _any_arrangement(cards: list[int], room: list[int], allowed: list[int]) -> dict[int, int]:
    """A pile for each card, found by augmenting paths."""
    places: dict[int, int] = {}

    def place(card: int, tried: set[int]) -> bool:
        fitting = [pile for pile in range(len(room)) if card & allowed[pile] and pile not in tried]
        for pile in sorted(fitting, key=lambda pile: -room[pile]):
            tried.add(pile)
            if room[pile] > 0:
                room[pile] -= 1
            elif not any(place(other, tried) for other in [c for c, at in places.items() if at == pile]):
                continue
            places[card] = pile
            return True
        return False

    if not all(place(card, set()) for card in cards):
        raise InvalidDeal("no_deal_fits")
    return places


def _position(view: View, played: list[Turn]) -> array[int]:
    state = integers(f.STATE_SIZE)
    state[view.seat], state[f.TABLE] = mask_of(view.hand), mask_of(view.table)
    state[f.OPEN], state[f.TURN], state[f.STOCK_END] = mask_of(view.open_places), view.turn, view.stock_size
    if view.anchor is not None:
        state[f.ANCHORS] = rank_mask(view.rules.pack.ranks.index(view.anchor))
    for turn in reversed(played):
        if turn.card:
            state[f.OPENERS + (turn.card.bit_length() - 1) // SUIT_BITS] = turn.seat
    for seat in range(view.rules.players):
        state[f.PAID + seat] = view.paid(seat)
        state[f.OWED + seat] = view.totals[seat]
    if auction := view.auction:
        state[f.OPEN], state[f.UNSOLD], state[f.BID] = view.rules.anchors, undealt(view), auction.bid
        state[f.AUCTION_OPENER], state[f.BIDDERS] = auction.opener, sum(1 << seat for seat in auction.bidders)
        state[f.BUYER] = auction.top_bidder if auction.top_bidder is not None else auction.opener
        state[f.LEADER] = next_seats(view.rules.players, view.eliminated)[view.dealer]
    for place, seat in enumerate(view.finished, 1):
        state[f.PAID + seat] = view.rules.players - place
    return state
