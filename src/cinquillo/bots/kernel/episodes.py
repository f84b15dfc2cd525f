"""Many rounds that each wait for a learner in seat 0, while built-in levels play the other seats.

A round is a row of `states`: a `state` as in `fields`, followed by the fields below. A move is an action,
numbered as in `envs.actions`.
"""

from cinquillo.bots.kernel import fields as f
from cinquillo.bots.kernel.auctions import bid, speak
from cinquillo.bots.kernel.choosing import choose
from cinquillo.bots.kernel.dealing import deal
from cinquillo.bots.kernel.jit import Array, below, compiled, inlined, lowest_index, random_bits
from cinquillo.bots.kernel.playout import advance, settle
from cinquillo.game.moves import MAX_BID

LEARNER = 0
(
    SEED,  # the seed of this row's random stream, which continues from round to round
    LOTS,
    DEALER,
    MOVES,  # how many moves are in this round's row of `logs`
    WINNERS,
    DEALT,  # by seat, as are the fields that follow
) = range(f.STATE_SIZE, f.STATE_SIZE + 6)
LAID, BOUGHT, RULED_OUT, POINTS, EPISODE_SIZE = range(DEALT + f.SEATS, DEALT + 6 * f.SEATS, f.SEATS)
# Four auctions; a pass for each card of a stock; and then someone lays a card on every lap of the table.
MOST_MOVES = 4 * (MAX_BID + f.SEATS) + 52 * (f.SEATS + 1)

NEW_ROUND, WAIT = -1, -2  # in place of an action


@compiled
def play_turns(
    game: Array, scores: Array, states: Array, logs: Array, actions: Array, illegal: Array
) -> None:
    """Takes each action, and plays on until the learner's next turn.

    A forbidden action leaves its round as it was, and sets that row of `illegal` until the next deal.
    """
    for row in range(len(states)):
        state, action = states[row], actions[row]
        if action == WAIT:
            continue
        illegal[row] = action != NEW_ROUND and not allows(game, state, action)
        if illegal[row]:
            continue
        if action == NEW_ROUND:
            _start(game, state)
        else:
            _move(game, state, logs[row], action)
        while state[f.OPEN] and state[f.TURN] != LEARNER:
            _move(game, state, logs[row], _rivals_action(game, scores, state))
        if not state[f.OPEN]:
            state[WINNERS] = settle(game, state, state[POINTS : POINTS + game[f.PLAYERS]])


@inlined
def allows(game: Array, state: Array, action: int) -> bool:
    """Whether the learner may take an action. After the round a pass is allowed, so that no mask is empty."""
    amount = action - 4 * game[f.LENGTH]
    if state[f.UNSOLD]:
        return bool(amount == 0 or amount > state[f.BID])
    playable = state[LEARNER] & state[f.OPEN]
    return bool(playable & _card(game, action) != 0 if playable else amount == 0)


@inlined
def _card(game: Array, action: int) -> int:
    """The mask of an action's card, or 0 for a pass or a bid."""
    suit = action // game[f.LENGTH]
    return int(1 << 16 * suit + action - suit * game[f.LENGTH] if suit < 4 else 0)


@inlined
def _lot(state: Array) -> int:
    state[LOTS] += 1
    return random_bits(state[SEED], state[LOTS])


@inlined
def _start(game: Array, state: Array) -> None:
    for field in range(DEALER, EPISODE_SIZE):
        state[field] = 0
    state[DEALER] = below(_lot(state), game[f.PLAYERS])
    deal(game, state, state[DEALER], _lot(state))
    for seat in range(game[f.PLAYERS]):
        state[DEALT + seat] = state[seat]
        # An opening card that does not open the round is in the stock.
        state[RULED_OUT + seat] = game[f.OPENING] * (state[f.OPEN] != game[f.OPENING])


@inlined
def _rivals_action(game: Array, scores: Array, state: Array) -> int:
    length, bits = game[f.LENGTH], _lot(state)
    if state[f.UNSOLD]:
        return int(4 * length + bid(game, state, bits))
    card = choose(game, scores, state, bits)
    return int((lowest_index(card) >> 4) * length + (lowest_index(card) & 15) if card else 4 * length)


@compiled
def _move(game: Array, state: Array, log: Array, action: int) -> None:
    log[state[MOVES]] = action
    state[MOVES] += 1
    if state[f.UNSOLD]:
        speak(game, state, action - 4 * game[f.LENGTH])
        for seat in range(game[f.PLAYERS]):
            state[BOUGHT + seat] = state[seat] & game[f.FIXED_ANCHORS]
        return
    seat, card = state[f.TURN], _card(game, action)
    state[LAID + seat] |= card
    if not card:
        draws = state[f.DRAWN] < state[f.STOCK_END]
        state[RULED_OUT + seat] = 0 if draws else state[RULED_OUT + seat] | state[f.OPEN]
    advance(game, state, card)
