"""The learner's observation: a compiled version of `inference.infer` and `envs.observation`."""

from cinquillo.bots.kernel import episodes as e
from cinquillo.bots.kernel import fields as f
from cinquillo.bots.kernel.jit import Array, compiled, count, inlined, lowest_index, up_to_highest
from cinquillo.game.moves import MAX_BID


@compiled
def observe_all(
    game: Array, states: Array, holds: Array, possible: Array, tensors: Array, masks: Array
) -> None:
    """Fills `masks`, and `tensors`, which come as zeros. `holds` and `possible` are scratch, by seat."""
    for row in range(len(states)):
        state = states[row]
        _infer(game, state, holds, possible)
        _write_counts(game, state, tensors[row], _write_cards(game, state, holds, possible, tensors[row]))
        for action in range(masks.shape[1]):
            masks[row, action] = e.allows(game, state, action)


@inlined
def _infer(game: Array, state: Array, holds: Array, possible: Array) -> None:
    """Deduces what each seat holds and may hold.

    Of a rival's hand it reads only the size and the dead cards.
    """
    table, spanned = state[f.TABLE], 0
    for shift in range(0, 64 * game[f.SKIPS], 16):
        row = table >> shift & 0xFFFF
        spanned |= (up_to_highest(row) & -(row & -row)) << shift
    for seat in range(game[f.PLAYERS]):
        holds[seat] = state[seat] & spanned | state[e.BOUGHT + seat] & ~table
        possible[seat] = game[f.DECK] & ~(table | state[e.RULED_OUT + seat] | state[f.UNSOLD])
    holds[e.LEARNER] = state[e.LEARNER]
    while _narrow(game, state, holds, possible):
        pass


@inlined
def _narrow(game: Array, state: Array, holds: Array, possible: Array) -> bool:
    learnt = False
    for seat in range(game[f.PLAYERS]):
        sure, maybe, elsewhere = holds[seat], possible[seat], 0
        for other in range(game[f.PLAYERS]):
            if other != seat:
                maybe &= ~holds[other]
                elsewhere |= possible[other]
        if state[f.DRAWN] == state[f.STOCK_END]:
            sure |= maybe & ~elsewhere
        if count(sure) == count(state[seat]):
            maybe = sure
        elif count(maybe) == count(state[seat]):
            sure = maybe
        learnt |= sure != holds[seat] or maybe != possible[seat]
        holds[seat], possible[seat] = sure, maybe
    return learnt


@inlined
def _write_cards(game: Array, state: Array, holds: Array, possible: Array, tensor: Array) -> int:
    """Writes the parts from `hand` to `lacks`, and returns the index after them."""
    players = game[f.PLAYERS]
    _mark(game, tensor, 0, state[e.LEARNER])
    _mark(game, tensor, 1, state[f.TABLE])
    _mark(game, tensor, 2, 0 if state[f.UNSOLD] else state[f.OPEN])
    for seat in range(players):
        _mark(game, tensor, 3 + seat, state[e.LAID + seat])
        _mark(game, tensor, 3 + players + seat, holds[seat])
        _mark(game, tensor, 3 + 2 * players + seat, game[f.DECK] & ~possible[seat])
    return int((3 + 3 * players) * 4 * game[f.LENGTH])


@inlined
def _mark(game: Array, tensor: Array, deck: int, cards: int) -> None:
    """Marks cards in one of the tensor's first blocks, each of which has a number for every card."""
    while cards:
        index = lowest_index(cards)
        tensor[(4 * deck + (index >> 4)) * game[f.LENGTH] + (index & 15)] = 1
        cards &= cards - 1


@inlined
def _write_counts(game: Array, state: Array, tensor: Array, hand_sizes: int) -> None:
    players, cards = game[f.PLAYERS], 4 * game[f.LENGTH]
    stock_size = hand_sizes + players
    turn = stock_size + 1
    dealer, paid, on_auction = turn + players, turn + 2 * players, turn + 3 * players
    bid, bidders = on_auction + 4, on_auction + 4 + players
    for seat in range(players):
        tensor[hand_sizes + seat] = count(state[seat]) / cards
        if game[f.SCORING] != f.PLACES:
            tensor[paid + seat] = min(100, state[f.PAID + seat]) / 100
        tensor[bidders + seat] = state[f.BIDDERS] >> seat & 1
    tensor[stock_size] = (state[f.STOCK_END] - state[f.DRAWN]) / cards
    tensor[turn + e.LEARNER] = state[f.OPEN] != 0
    tensor[dealer + state[e.DEALER]] = 1
    if state[f.UNSOLD]:
        tensor[on_auction + (lowest_index(state[f.UNSOLD]) >> 4)] = 1
        tensor[bid + state[f.BUYER]] = state[f.BID] / MAX_BID
