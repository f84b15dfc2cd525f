"""Deals that agree with a view, each as often as it makes the rivals' choices likely.

A Markov chain passes loose cards round between piles. Any two arrangements differ by such cycles, so it
reaches them all, and the Metropolis rule gives each its due weight. The rivals' styles are summed out:
either they all share one, or each has its own.
"""

from cinquillo.bots.kernel import fields as f
from cinquillo.bots.kernel.choosing import best_cards
from cinquillo.bots.kernel.jit import Array, below, compiled, count, inlined, random_bits, unchecked

# Even a strict style is allowed the odd stray card, so that one surprise does not wipe out what was learnt.
_STRAY = 0.01


@compiled
def weigh_styles(
    game: Array,
    scores: Array,
    state: Array,
    piles: Array,
    choices: Array,
    first_choice: Array,
    priors: Array,
    seat: int,
    out: Array,
) -> float:
    """Writes to `out` each style's likelihood of a seat's plays.

    Returns their mean, weighted by the priors.
    """
    game, scores, state, hand = unchecked(game), unchecked(scores), unchecked(state), piles[seat, f.CARDS]
    for style in range(f.RIVAL_STYLES):
        out[style] = priors[f.REPUTATIONS + seat * f.RIVAL_STYLES + style]
    for row in range(first_choice[seat], first_choice[seat + 1]):
        card, table = choices[row, f.LAID], choices[row, f.TABLE_THEN]
        if not card:
            hand |= piles[choices[row, f.DRAWN_TO], f.CARDS]
            continue
        hand &= ~table
        legal = hand & choices[row, f.OPEN_THEN]
        if legal == card:
            continue
        careful = best_cards(game, scores, state, f.CAREFUL, seat, hand, table, legal)
        casual = best_cards(game, scores, state, f.CASUAL, seat, hand, table, legal)
        by_lot = 1 / count(legal)
        if_careful = (((careful & card) != 0) / count(careful) - by_lot) * ((1 - _STRAY) / f.ODDS)
        if_casual = (((casual & card) != 0) / count(casual) - by_lot) * ((1 - _STRAY) / f.ODDS)
        for style in range(f.RIVAL_STYLES):
            out[style] *= (
                by_lot + game[f.MIXES + 2 * style] * if_careful + game[f.MIXES + 2 * style + 1] * if_casual
            )
    return float(priors[0] * out[0] + priors[1] * out[1] + priors[2] * out[2] + priors[3] * out[3])


@inlined
def _weight_if(game: Array, priors: Array, weights: Array, fresh: int, column: int) -> float:
    """The deal's weight if all rivals have the style `column`, or each has its own when that is APART.

    `fresh` is a mask of the seats whose weights are read from `weights[1]`.
    """
    weight = (1 - priors[f.ALIKE]) if column == f.APART else priors[f.ALIKE] * priors[column]
    for seat in range(game[f.PLAYERS]):
        weight *= weights[fresh >> seat & 1, seat, column]
    return float(weight)


@inlined
def _weight(game: Array, priors: Array, weights: Array, fresh: int) -> float:
    total = 0.0
    for column in range(f.APART + 1):
        total += _weight_if(game, priors, weights, fresh, column)
    return total


@inlined
def _swap(piles: Array, loose: Array, one: int, other: int) -> None:
    both = loose[one, f.BIT] ^ loose[other, f.BIT]
    first, second = loose[one, f.PILE], loose[other, f.PILE]
    piles[first, f.CARDS] ^= both
    piles[second, f.CARDS] ^= both
    loose[one, f.PILE], loose[other, f.PILE] = second, first


@inlined
def _fraction(bits: int) -> float:
    return (bits & 0xFFFFFFFF) / 2**32


@compiled
def wander(
    game: Array,
    scores: Array,
    state: Array,
    piles: Array,
    loose: Array,
    choices: Array,
    first_choice: Array,
    priors: Array,
    weights: Array,
    steps: int,
    seed: int,
) -> None:
    """Advances the chain.

    `weights[0]` has each seat's results from `weigh_styles`; `weights[1]` is scratch.
    """
    cards, weight = len(loose), _weight(game, priors, weights, 0)
    for step in range(steps * (cards > 1)):
        luck = random_bits(seed, step)
        pivot, lot = below(luck, cards), random_bits(luck, 0)
        # Most proposals swap two cards. Longer cycles reach arrangements that no valid swap can, and
        # sometimes doing nothing keeps the chain from being periodic.
        length = 1 - (lot >> 32 & 15 == 0)
        while length and length < len(piles) and random_bits(luck, -length) & 7 == 0:
            length += 1
        for link in range(1, length + 1):
            _swap(piles, loose, pivot, below(random_bits(luck, link), cards))
        fits, owners, moved = True, 0, 0
        for link in range(length + 1):
            card = below(random_bits(luck, link), cards) if link else pivot
            pile = loose[card, f.PILE]
            fits &= loose[card, f.BIT] & piles[pile, f.ALLOWED] != 0
            owners |= 1 << piles[pile, f.OWNER] + 1
            moved |= pile != loose[pivot, f.PILE]
        if not moved:
            continue
        for seat in range(game[f.PLAYERS] * fits):
            if owners >> seat + 1 & 1:
                fresh = weights[1, seat]
                fresh[f.APART] = weigh_styles(
                    game, scores, state, piles, choices, first_choice, priors, seat, fresh
                )
        proposed = _weight(game, priors, weights, owners >> 1) if fits else 0.0
        if _fraction(lot) * weight < proposed:
            weight = proposed
            for seat in range(game[f.PLAYERS]):
                if owners >> seat + 1 & 1:
                    for column in range(f.APART + 1):
                        weights[0, seat, column] = weights[1, seat, column]
        else:
            for link in range(length, 0, -1):
                _swap(piles, loose, pivot, below(random_bits(luck, link), cards))


@compiled
def lay_out(
    game: Array, piles: Array, priors: Array, weights: Array, viewer: int, state: Array, seed: int
) -> float:
    """Fill in the hidden cards and the styles of `state`. Gives the share of rivals who play at random."""
    for pile in range(len(piles) - 1):
        owner = piles[pile, f.OWNER]
        state[owner] = (state[owner] * (pile != owner) | piles[pile, f.CARDS]) & ~state[f.TABLE]
    lot, shared = _fraction(random_bits(seed, -1)) * _weight(game, priors, weights, 0), 0
    while shared < f.APART and (lot := lot - _weight_if(game, priors, weights, 0, shared)) >= 0:
        shared += 1
    at_random = 0.0
    for seat in range(game[f.PLAYERS]):
        style = shared
        if shared == f.APART:
            lot, style = _fraction(random_bits(seed, seat)) * weights[0, seat, f.APART], 0
            while style < f.APART - 1 and (lot := lot - priors[style] * weights[0, seat, style]) >= 0:
                style += 1
        state[f.STYLE + seat] = style
        at_random += (style == f.EASY and seat != viewer and game[f.IS_IN + seat]) / (game[f.LEFT] - 1)
    learned = f.LEARNED_FOR_EASY if at_random > 0.5 else f.LEARNED
    state[f.STYLE + viewer] = learned if game[f.HAS_POLICY] else f.HARD
    stock = piles[len(piles) - 1, f.CARDS]
    for size in range(state[f.STOCK_END]):
        other = f.STOCK + below(random_bits(seed, f.SEATS + size), size + 1)
        state[f.STOCK + size] = state[other]
        state[other] = stock & -stock
        stock &= stock - 1
    return at_random
