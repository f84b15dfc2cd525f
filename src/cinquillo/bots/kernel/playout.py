"""Playing a round to its end, and scoring it."""

from cinquillo.bots.kernel import fields as f
from cinquillo.bots.kernel.choosing import choose
from cinquillo.bots.kernel.jit import (
    Array,
    any_of,
    compiled,
    count,
    inlined,
    lowest_index,
    random_bits,
    up_to_highest,
)
from cinquillo.game.cards import rank_mask

_LOWEST_RANK = rank_mask(0)


@inlined
def _neighbours(game: Array, table: int, anchors: int) -> int:
    return int((table << 1 | table >> 1 | anchors) & game[f.DECK] & ~table)


@inlined
def _places_with_skips(game: Array, table: int, anchors: int) -> int:
    places = 0
    for shift in range(0, 64, 16):
        row = table >> shift & 0xFFFF
        outside = ~(up_to_highest(row) & -(row & -row)) if row else anchors
        places |= (outside & 0x1FFF) << shift
    return int(places & game[f.DECK])


@inlined
def _plays_on(game: Array, state: Array, seat: int) -> bool:
    """A seat has gone out. Under PLACES it scores 1 for each that has not, and two of them play on."""
    if game[f.SCORING] != f.PLACES:
        return False
    for other in range(game[f.PLAYERS]):
        state[f.PAID + seat] += state[other] != 0
    return bool(state[f.PAID + seat] > 1)


@inlined
def advance(game: Array, state: Array, card: int) -> None:
    """The seat to move lays a card, or passes if it is 0."""
    seat = state[f.TURN]
    if not game[f.PLAIN]:
        if not card:
            state[f.PAID + seat] += game[f.PASS_FEE]
            if state[f.DRAWN] < state[f.STOCK_END]:
                state[seat] |= state[f.STOCK + state[f.DRAWN]]
                state[f.DRAWN] += 1
        elif not state[f.TABLE] >> (lowest_index(card) & 48) & 0xFFFF:
            state[f.OPENERS + (lowest_index(card) >> 4)] = seat
            state[f.ANCHORS] = _LOWEST_RANK << (lowest_index(card) & 15)
    hand, table = state[seat] ^ card, state[f.TABLE] | card
    state[seat], state[f.TABLE] = hand, table
    if game[f.SKIPS]:
        state[f.OPEN] = _places_with_skips(game, table, state[f.ANCHORS])
    elif hand or _plays_on(game, state, seat):
        state[f.OPEN] = _neighbours(game, table, state[f.ANCHORS])
    else:
        state[f.OPEN] = 0
        return
    seat = game[f.NEXT + seat]
    while game[f.SCORING] == f.PLACES and not state[seat]:
        seat = game[f.NEXT + seat]
    state[f.TURN] = seat


@compiled
def play_out(game: Array, scores: Array, state: Array, seed: int) -> int:
    """Each seat plays on in its style. Gives the number of moves."""
    moves = 0
    while state[f.OPEN]:
        advance(game, state, choose(game, scores, state, random_bits(seed, moves)))
        moves += 1
    return moves


@inlined
def race_at_random(game: Array, state: Array, seed: int) -> int:
    """`play_out` for a plain game among EASY seats, with the position kept in registers."""
    seat, table, places, anchors, moves = state[f.TURN], state[f.TABLE], state[f.OPEN], state[f.ANCHORS], 0
    while True:
        hand = state[seat]
        card = any_of(hand & places, random_bits(seed, moves))
        state[seat] = hand ^ card
        table |= card
        moves += 1
        if hand == card:
            state[f.TURN], state[f.TABLE], state[f.OPEN] = seat, table, 0
            return moves
        places, seat = _neighbours(game, table, anchors), game[f.NEXT + seat]


@compiled
def settle(game: Array, state: Array, points: Array) -> int:
    """Writes each seat's score for a finished round. Gives the winners, a bit a seat."""
    players, scoring = game[f.PLAYERS], game[f.SCORING]
    winners = 1 << state[f.TURN]
    if game[f.TEAMS]:
        winners = 0x55 << (state[f.TURN] & 1) & (1 << players) - 1
    if scoring == f.STRANDED:
        fewest = 99
        for seat in range(players):
            size = count(state[seat])
            winners = winners * (size >= fewest) | (size <= fewest) << seat
            fewest = min(fewest, size)
    if scoring == f.PLACES:
        for seat in range(players):
            winners = 1 << seat if state[f.PAID + seat] == players - 1 else winners
    left = 0
    for seat in range(players):
        left += (count(state[seat]) + state[f.PAID + seat]) * (~winners >> seat & 1)
    for seat in range(players):
        hand, won = state[seat], winners >> seat & 1
        if scoring == f.POINTS:
            owed = left if game[f.TEAMS] else count(hand)
            points[seat] = game[f.BONUS] + left if won else -owed * game[f.LOSERS_PAY] - state[f.PAID + seat]
        elif scoring == f.WINS:
            points[seat] = won
        elif scoring == f.CHIPS:
            points[seat] = left if won else -count(hand) - state[f.PAID + seat]
        elif scoring == f.PLACES:
            points[seat] = state[f.PAID + seat]
        elif scoring == f.STRANDED:
            points[seat] = won * (left // count(winners))
        else:
            points[seat] = state[f.PAID + seat]
            while hand:
                points[seat] += game[f.VALUES + (lowest_index(hand) & 15)]
                hand &= hand - 1
    return int(winners)
