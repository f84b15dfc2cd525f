"""Dealing a round inside the kernel."""

from cinquillo.bots.kernel import fields as f
from cinquillo.bots.kernel.auctions import open_auction
from cinquillo.bots.kernel.jit import Array, below, compiled, count, random_bits, unchecked


@compiled
def deal(game: Array, state: Array, dealer: int, seed: int) -> None:
    """Deals a round into `state`: the stock, and every field before `STYLE`."""
    game, state = unchecked(game), unchecked(state)
    for field in range(f.STYLE):
        state[field] = 0
    cards, size = game[f.DECK] & ~(game[f.FIXED_ANCHORS] * game[f.AUCTIONS]), 0
    while cards:  # Fisher-Yates from the inside out; every deck has an even number of cards
        bits = random_bits(seed, size)
        for half in (bits, bits >> 32):
            other = f.STOCK + below(half, size + 1)
            state[f.STOCK + size] = state[other]
            state[other] = cards & -cards
            cards &= cards - 1
            size += 1
    dealt, seat, longest = game[f.LEFT] * game[f.HAND_SIZE] or size, dealer, 0
    state[f.DRAWN], state[f.STOCK_END] = dealt, size
    state[f.TURN], state[f.ANCHORS] = game[f.NEXT + dealer], game[f.FIXED_ANCHORS]
    state[f.OPEN] = game[f.FIXED_ANCHORS] or game[f.DECK]
    for first in range(game[f.LEFT]):
        seat, hand, place = game[f.NEXT + seat], 0, first
        while place < dealt:
            hand |= state[f.STOCK + place]
            place += game[f.LEFT]
        state[seat] = hand
        if hand & game[f.OPENING]:
            state[f.TURN], state[f.OPEN] = seat, game[f.OPENING]
        if game[f.SCORING] == f.CHIPS:
            longest = max(longest, count(hand))
            state[f.PAID + seat] = game[f.ANTE] + (count(hand) < longest)
    if game[f.AUCTIONS]:
        state[f.UNSOLD], state[f.LEADER] = game[f.FIXED_ANCHORS], state[f.TURN]
        open_auction(game, state, state[f.TURN])
