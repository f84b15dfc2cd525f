"""The auctions of the anchors inside the kernel, and what the built-in levels bid."""

from cinquillo.bots.bidding import SAFE_ROOM
from cinquillo.bots.kernel import fields as f
from cinquillo.bots.kernel.jit import (
    Array,
    below,
    compiled,
    count,
    inlined,
    lowest_index,
    random_bits,
    up_to_highest,
)
from cinquillo.game.moves import MAX_BID


@inlined
def open_auction(game: Array, state: Array, opener: int) -> None:
    """Starts the next auction. The opener gets the anchor for nothing unless somebody bids."""
    state[f.TURN] = state[f.AUCTION_OPENER] = state[f.BUYER] = opener
    for seat in range(game[f.PLAYERS]):
        state[f.BIDDERS] |= game[f.IS_IN + seat] << seat


@inlined
def speak(game: Array, state: Array, amount: int) -> None:
    """The seat to move bids, or passes if the amount is 0."""
    seat = state[f.TURN]
    if amount:
        state[f.BUYER], state[f.BID] = seat, amount
    else:
        state[f.BIDDERS] ^= 1 << seat
    if count(state[f.BIDDERS]) > (state[f.BID] > 0):
        seat = game[f.NEXT + seat]
        while not state[f.BIDDERS] >> seat & 1:
            seat = game[f.NEXT + seat]
        state[f.TURN] = seat
        return
    buyer, anchor = state[f.BUYER], state[f.UNSOLD] & -state[f.UNSOLD]
    state[buyer] |= anchor
    state[f.PAID + buyer] += state[f.BID]
    state[f.UNSOLD] ^= anchor
    state[f.TURN], state[f.BID], state[f.BIDDERS] = state[f.LEADER], 0, 0
    if state[f.UNSOLD]:
        open_auction(game, state, game[f.NEXT + state[f.AUCTION_OPENER]])


@inlined
def bid(game: Array, state: Array, bits: int) -> int:
    """What the seat to move says in its style: an amount, or 0 to pass."""
    seat, standing = state[f.TURN], state[f.BID]
    style = state[f.STYLE + seat]
    if style == f.EASY:
        raised = max(0, below(bits, 4) - 1)
        return int((standing + raised) * (raised > 0 and standing + raised <= game[f.EASY_BID]))
    anchors, row = game[f.FIXED_ANCHORS], state[seat] >> (lowest_index(state[f.UNSOLD]) & 48) & 0xFFFF
    row |= anchors & -anchors
    gaps = count(up_to_highest(row) & -(row & -row) & ~row)
    sixteenths = (game[f.LENGTH] - 1 - gaps) * game[f.BID_PER_CARD]
    sixteenths += count(state[seat] & anchors) * game[f.BID_PER_ANCHOR]
    worth = sixteenths // 16 + (below(bits, 3) - 1) * (style == f.NORMAL)
    return int((standing + 1) * (standing < min(worth, MAX_BID) and standing < _affordable(game, state)))


@inlined
def _room(game: Array, state: Array, seat: int) -> int:
    return int(game[f.LIMIT] - state[f.OWED + seat] - state[f.PAID + seat])


@inlined
def _affordable(game: Array, state: Array) -> int:
    """The kernel's version of `bidding.affordable`."""
    safe = min(SAFE_ROOM, game[f.LIMIT] // 3)
    for seat in range(game[f.PLAYERS] * (game[f.LIMIT] > 0)):
        if seat != state[f.TURN] and game[f.IS_IN + seat] and _room(game, state, seat) >= safe:
            return _room(game, state, state[f.TURN])
    return MAX_BID


@compiled
def hold_auctions(game: Array, state: Array, seed: int) -> int:
    """Plays the auctions to their end, each seat in its own style. Returns the number of moves."""
    moves = 0
    while state[f.UNSOLD]:
        speak(game, state, bid(game, state, random_bits(seed, moves)))
        moves += 1
    return moves
