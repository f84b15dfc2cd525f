"""Playing a round to its end, and scoring it."""

from cinquillo.bots.kernel import fields as f
from cinquillo.bots.kernel.choosing import choose_among, manner_of
from cinquillo.bots.kernel.grades import grade_hands, top_graded
from cinquillo.bots.kernel.jit import (
    Array,
    any_of,
    compiled,
    count,
    inlined,
    lowest_index,
    random_bits,
    unchecked,
    up_to_highest,
)
from cinquillo.game.cards import rank_mask

_LOWEST_RANK = rank_mask(0)
_NO_STOP = (0, 0)  # as a tuple, so that Numba does not compile `play_until` again for these constants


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
    """Returns whether play goes on after a seat has gone out, which happens only under PLACES.

    There the seat scores 1 for each player who still has cards, and play goes on while two do.
    """
    if game[f.SCORING] != f.PLACES:
        return False
    for other in range(game[f.PLAYERS]):
        state[f.PAID + seat] += state[other] != 0
    return bool(state[f.PAID + seat] > 1)


@inlined
def advance(game: Array, state: Array, card: int) -> None:
    """The seat to move lays a card, or passes if it is 0."""
    _move(game, state, state[f.TURN], state[f.TABLE], card)


@inlined
def _move(game: Array, state: Array, seat: int, table: int, card: int) -> tuple[int, int, int]:
    """Makes a move.

    Returns the new turn, table and open places, so that a playout keeps them in registers.
    """
    if not game[f.PLAIN]:
        if not card:
            state[f.PAID + seat] += game[f.PASS_FEE]
            if state[f.DRAWN] < state[f.STOCK_END]:
                state[seat] |= state[f.STOCK + state[f.DRAWN]]
                state[f.DRAWN] += 1
        elif not table >> (lowest_index(card) & 48) & 0xFFFF:
            state[f.OPENERS + (lowest_index(card) >> 4)] = seat
            state[f.ANCHORS] = _LOWEST_RANK << (lowest_index(card) & 15)
    hand, table = state[seat] ^ card, table | card
    state[seat], state[f.TABLE] = hand, table
    if game[f.SKIPS]:
        places = _places_with_skips(game, table, state[f.ANCHORS])
    elif hand or _plays_on(game, state, seat):
        places = _neighbours(game, table, state[f.ANCHORS])
    else:
        state[f.OPEN] = 0
        return seat, table, 0
    seat = game[f.NEXT + seat]
    while game[f.SCORING] == f.PLACES and not state[seat]:
        seat = game[f.NEXT + seat]
    state[f.TURN], state[f.OPEN] = seat, places
    return seat, table, places


@compiled
def play_until(game: Array, scores: Array, state: Array, seed: int, viewer: int, held: int) -> int:
    """Each seat plays on in its style, to the end or to a choice among the viewer's last `held` cards.

    The hands must have been graded. Gives the number of moves.
    """
    game, scores, state = unchecked(game), unchecked(scores), unchecked(state)
    seat, table, places, moves = state[f.TURN], state[f.TABLE], state[f.OPEN], 0
    while places:
        cards, style = state[seat] & places, state[f.STYLE + seat]
        if held and seat == viewer and count(state[seat]) <= held and cards & cards - 1:
            break
        if style == f.EASY:
            cards = any_of(cards, random_bits(seed, moves))
        else:
            if style == f.HARD and game[f.STEADY]:
                cards = top_graded(state, f.CAREFUL, cards)
            elif style < f.LEARNED and game[f.STEADY]:
                manner = manner_of(game, style, random_bits(seed, moves))
                cards = cards if manner == f.BY_LOT else top_graded(state, manner, cards)
            if cards & cards - 1:
                cards = choose_among(game, scores, state, cards, random_bits(seed, moves))
        seat, table, places = _move(game, state, seat, table, cards)
        moves += 1
    return moves


@inlined
def play_out(game: Array, scores: Array, state: Array, seed: int) -> int:
    """Plays the round to its end, and returns the number of moves."""
    grade_hands(game, state)
    return play_until(game, scores, state, seed, *_NO_STOP)


@compiled
def settle(game: Array, state: Array, points: Array) -> int:
    """Writes each seat's score for a finished round.

    Returns the winners, as a mask with a bit for each seat.
    """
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
