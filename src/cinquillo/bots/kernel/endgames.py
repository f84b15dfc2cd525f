"""What a playout is worth to the viewer, allowing for how well it could have played its last cards.

A playout's own cards follow a fixed table, which knows nothing of who holds what. The real player, by its
last few cards, has mostly worked that out. So a lost playout gets part of the credit for the best ending
that the sampled deal allowed.
"""

from cinquillo.bots.kernel import fields as f
from cinquillo.bots.kernel.choosing import choose
from cinquillo.bots.kernel.jit import Array, count, inlined, random_bits
from cinquillo.bots.kernel.playout import advance, play_until, settle
from cinquillo.bots.kernel.prospects import match_chance


@inlined
def copy_state(state: Array, copy: Array) -> None:
    for field in range(f.STOCK + state[f.STOCK_END]):
        copy[field] = state[field]


@inlined
def _foresight(game: Array, match: Array, state: Array, viewer: int) -> float:
    """The share of the best ending's value to credit.

    It grows with how careful, and so predictable, the rivals are.
    """
    care = 0
    for seat in range(game[f.PLAYERS]):
        if seat != viewer and game[f.IS_IN + seat]:
            care += game[f.MIXES + 2 * state[f.STYLE + seat] + f.CAREFUL]
    return float(match[f.FORESIGHT] * care / (f.ODDS * (game[f.LEFT] - 1)))


@inlined
def play_endings(
    game: Array,
    scores: Array,
    match: Array,
    lines: Array,
    points: Array,
    viewer: int,
    seed: int,
) -> tuple[float, int, int]:
    """Plays on from the state in `lines[0]`. The other rows are scratch space for endings not yet tried.

    Returns the playout's value, then whether the viewer won and what it scored when it played as usual.
    """
    foresight = _foresight(game, match, lines[0], viewer)
    held, top, luck = int(match[f.HELD]) if foresight else 0, 0, seed
    usual, best, won, scored = -1.0, -1.0, 0, 0
    while top >= 0:
        play_until(game, scores, lines[top], luck, viewer, held)
        if lines[top, f.OPEN]:
            card = choose(game, scores, lines[top], random_bits(luck, -1))
            others = lines[top, viewer] & lines[top, f.OPEN] ^ card
            while others:
                copy_state(lines[top], lines[top + 1])
                advance(game, lines[top], others & -others)
                others &= others - 1
                top += 1
            advance(game, lines[top], card)
        else:
            wins = settle(game, lines[top], points) >> viewer & 1
            value = match_chance(game, match, points, viewer) + match[f.ROUND_WORTH] * wins
            if usual < 0:
                usual, won, scored = value, wins, points[viewer]
            best, top = max(best, value), -1 if wins else top - 1
        luck = seed + count(lines[max(top, 0), viewer]) + 1
    return usual + foresight * (best - usual), won, scored
