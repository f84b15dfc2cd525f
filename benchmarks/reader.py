"""A player of four-handed `classic` who can be told its rivals' habit, to measure what knowing it is worth.

It deals the unseen cards at random, plays each legal card out on those deals, and lays the one that wins
most.
Told the habit, it also rules out the cards that a rival would have preferred to lay, and expects the habit
in its playouts. Nothing else differs.
"""

from functools import cache
from random import Random
from typing import Any

import numpy as np
from numba import njit

from cinquillo import Card, Move, Rules, View
from cinquillo.bots.arms import face_values
from cinquillo.bots.habits import Habit, Scene
from cinquillo.bots.styles import PLAIN
from cinquillo.bots.weighing import arm_score
from cinquillo.game.cards import SUIT_BITS, mask_of

RULES = Rules.preset("classic")
DECK, ANCHORS, EVERY_CARD = RULES.pack, RULES.anchors, RULES.pack.mask
LENGTH, FIVE = len(DECK.ranks), ANCHORS & 0xFFFF
ROW = (1 << LENGTH) - 1
DEALS = 400
INDEX_OF = np.array([next((i for i in range(64) if 2**i % 67 == rest), 0) for rest in range(67)])
"""The index of a single bit, by its remainder modulo 67, which is different for each."""


def _index(card: Card) -> int:
    return card.bit.bit_length() - 1


@cache
def _scores() -> Any:
    """What `hard` thinks of each position in a row, for each holding in that row."""
    places, values = [1 << position for position in range(LENGTH)], face_values(DECK)
    return np.array(
        [
            [arm_score(PLAIN, at, row, FIVE & ~at, LENGTH, values, 0) for at in places]
            for row in range(ROW + 1)
        ]
    )


@cache
def _keenness(habit: Habit | None) -> Any:
    """The habit as a table, by the last card laid and the card to lay."""
    table = np.zeros((64, 64), np.int64)
    for last in DECK.cards:
        for card in DECK.cards:
            table[_index(last), _index(card)] = habit(Scene(DECK, RULES.anchor, last), card) if habit else 0
    return table


@njit(cache=True)
def _luck(seed: int, event: int) -> float:
    """A number from 0 to 1. An event has the same luck in every playout of a deal, so that luck cancels."""
    mixed = (seed + event) * 0x2545F4914F6CDD1D
    return ((mixed ^ mixed >> 29) * 0x1B03738712FAD5C9 >> 32 & 0xFFFF) / 0x10000


@njit(cache=True)
def _open_places(table: int) -> int:
    return (ANCHORS | table << 1 | table >> 1) & EVERY_CARD & ~table


@njit(cache=True)
def _deal(unseen: Any, sizes: Any, ruled_out: Any, hands: Any) -> bool:
    """Gives each unseen card to a seat that may hold it. Returns False if it comes to a dead end."""
    room = sizes.copy()
    for card in unseen:
        total, holder = 0, -1
        for seat in range(4):
            if room[seat] and not ruled_out[seat] >> card & 1:
                total += room[seat]
                if np.random.random() * total < room[seat]:
                    holder = seat
        if holder < 0:
            return False
        room[holder] -= 1
        hands[holder] |= 1 << card
    return True


@njit(cache=True)
def _wins(hands: Any, table: int, me: int, card: int, rivals: Any, seed: int) -> bool:
    seat, (keenness, scores, care) = me, rivals
    while True:
        hands[seat] ^= 1 << card
        table |= 1 << card
        if not hands[seat]:
            return seat == me
        seat, places = (seat + 1) % 4, _open_places(table)
        while not hands[seat] & places:
            seat = (seat + 1) % 4
        last, best, legal = card, -np.inf, hands[seat] & places
        if not legal & legal - 1:
            card = INDEX_OF[legal % 67]
            continue
        careful = seat == me or _luck(seed, hands[seat]) < care
        while legal:
            each = INDEX_OF[(legal & -legal) % 67]
            legal &= legal - 1
            position = each % SUIT_BITS
            score = (
                _luck(seed + each, hands[seat])
                + careful * scores[hands[seat] >> each - position & ROW, position]
            )
            score += 1000 * keenness[last, each] * (seat != me)
            if score > best:
                card, best = each, score


@njit(cache=True)
def _try_cards(cards: Any, known: Any, rivals: Any, me: int, seed: int) -> Any:
    hand, table, unseen, sizes, ruled_out = known
    wins, played = np.zeros(len(cards)), np.zeros(4, np.int64)
    np.random.seed(seed)
    for deal in range(DEALS):
        hands = np.zeros(4, np.int64)
        while not _deal(unseen, sizes, ruled_out, hands):
            hands[:] = 0
        hands[me] = hand
        for number, card in enumerate(cards):
            played[:] = hands
            wins[number] += _wins(played, table, me, card, rivals, seed + 64 * deal)
    return wins


def _ruled_out(view: View, keenness: Any) -> list[int]:
    """For each seat, the cards that its passes and its habit show it not to hold."""
    masks, table, last = [0] * 4, 0, None
    for seat, move in view.history:
        keen = keenness[_index(last or DECK.cards[0])]
        for place in DECK.cards_in(_open_places(table)) if last else ():
            if not isinstance(move, Card) or keen[_index(place)] > keen[_index(move)]:
                masks[seat] |= place.bit
        if isinstance(move, Card):
            table, last = table | move.bit, move
    return masks


def chances(care: float, habit: Habit | None, view: View, random: Random) -> dict[Move, float]:
    """The share of playouts that each legal card wins.

    `care` is how often the rivals are expected to choose as `hard` does, and not by lot.
    """
    keenness, cards = _keenness(habit), [move for move in view.legal_moves if isinstance(move, Card)]
    hand, table, ruled_out = mask_of(view.hand), mask_of(view.table), _ruled_out(view, keenness)
    sizes = [0 if seat == view.seat else size for seat, size in enumerate(view.hand_sizes)]
    # The cards with the fewest possible holders are dealt first, which avoids most dead ends.
    unseen = sorted(
        map(_index, DECK.cards_in(EVERY_CARD & ~hand & ~table)),
        key=lambda card: sum(
            not mask >> card & 1 for mask, size in zip(ruled_out, sizes, strict=True) if size
        ),
    )
    known = hand, table, np.array(unseen), np.array(sizes), np.array(ruled_out)
    rivals = keenness, _scores(), care
    wins = _try_cards(np.array([*map(_index, cards)]), known, rivals, view.seat, random.getrandbits(32))
    return dict(zip(cards, (wins / DEALS).tolist(), strict=True))


def reader(care: float, habit: Habit | None, view: View, random: Random) -> Move:
    found = chances(care, habit, view, random)
    return max(found, key=found.__getitem__)
