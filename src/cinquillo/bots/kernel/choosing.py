"""How each style picks a card inside the kernel."""

from cinquillo.bots.kernel import fields as f
from cinquillo.bots.kernel.jit import Array, any_of, count, inlined, lowest_index, up_to_highest

WORST = -(1 << 60)


@inlined
def arms_of(game: Array, hand: int, anchors: int, index: int) -> tuple[int, int]:
    """The score-table indices of the arms above and below a card. An arm that leads inward gets 0."""
    position, anchor = index & 15, lowest_index(anchors)
    row = hand >> (index & 48) & 0xFFFF
    place = 1 << position
    up = (row | 1 << game[f.LENGTH]) >> position + 1
    down = row & place - 1 | place
    return up * (position >= anchor), down * (position <= anchor)


@inlined
def _skip_score(game: Array, manner: int, hand: int, table: int, index: int) -> int:
    weights, shift, place = f.SKIP_WEIGHTS + 5 * manner, index & 48, 1 << (index & 15)
    hand, laid = hand >> shift & 0xFFFF, table >> shift & 0xFFFF
    if not laid:
        return int(game[weights + 4])
    if place > laid:
        beyond = (1 << game[f.LENGTH]) - 2 * place
        killed = place - 1 & ~up_to_highest(laid)
        reach = up_to_highest(beyond & ~hand)
    else:
        beyond = place - 1
        killed = (laid & -laid) - 2 * place
        reach = -(beyond & ~hand & -(beyond & ~hand))
    return int(
        game[weights] * count(killed & hand)
        + game[weights + 1] * count(killed & ~hand)
        + game[weights + 2] * count(beyond & ~hand)
        + game[weights + 3] * count(beyond & reach & hand)
    )


@inlined
def best_cards(
    game: Array, scores: Array, state: Array, manner: int, seat: int, hand: int, table: int, legal: int
) -> int:
    """The mask of the legal cards that score highest in a manner. No hand is read from `state`."""
    best, top, base = 0, WORST, manner * f.MANNER_SIZE
    while legal:
        card, index = legal & -legal, lowest_index(legal)
        legal ^= card
        if game[f.SKIPS]:
            score = _skip_score(game, manner, hand, table, index)
        else:
            up, down = arms_of(game, hand, state[f.ANCHORS], index)
            score = (
                scores[base + f.UP + up] + scores[base + f.DOWN + down] + scores[base + f.OWN + (index & 15)]
            )
            if game[f.TEAMS] and table >> (index & 48) & 0xFFFF:
                opener, extra = state[f.OPENERS + (index >> 4)], base + f.PARTNER * f.MANNER_SIZE
                side = (opener != seat) * (1 - 2 * (opener - seat & 1))
                score += side * (scores[extra + f.UP + up] + scores[extra + f.DOWN + down])
        best = best * (score <= top) | card * (score >= top)
        top = max(top, score)
    return best


@inlined
def policy_contexts(game: Array, state: Array, legal: int) -> tuple[int, int, int, int]:
    """The offsets of the four rows of the learned table that apply to this position.

    They depend on the mover's own cards and on the sizes of the other hands, never on the cards in those.
    """
    seat = state[f.TURN]
    hand = state[seat]
    held, ahead, fewest = count(hand), 0, 99
    for other in range(game[f.PLAYERS]):
        size = count(state[other]) + 99 * (other == seat)
        ahead += size < held
        fewest = min(fewest, size)
    ahead = min(ahead, 3)
    free = legal  # what the mover can lay with nobody's help
    for _ in range(4):
        free |= (free << 1 | free >> 1) & hand
    stuck, outs = count(hand & ~free), count(state[f.OPEN] & ~hand)
    shut = count(state[f.OPEN] & state[f.ANCHORS] & ~hand)
    by_race = ahead * 10 + min(held, 10) - 1
    by_freedom = 40 + ((min(count(free), 9) - 2) * 8 + min(stuck, 7)) * 2 + (ahead > 0)
    by_outs = 168 + (max(-2, min(2, fewest - held)) + 2) * 8 + min(outs, 7)
    by_choice = 208 + (min(count(legal), 5) - 2) * 16 + min(shut, 3) * 4 + ahead
    return by_race * f.POLICY_ROW, by_freedom * f.POLICY_ROW, by_outs * f.POLICY_ROW, by_choice * f.POLICY_ROW


@inlined
def _learned_score(
    game: Array, scores: Array, state: Array, style: int, contexts: tuple[int, int, int, int], card: int
) -> int:
    up, down = arms_of(game, state[state[f.TURN]], state[f.ANCHORS], lowest_index(card))
    score, table = 0, f.POLICY + (style - f.LEARNED) * f.POLICY_SIZE
    for row in contexts:
        score += scores[table + row + f.POLICY_UP + up] + scores[table + row + f.POLICY_DOWN + down]
    return score


@inlined
def leaning(game: Array, scores: Array, state: Array, card: int) -> int:
    """A card's score in the table learned against random rivals.

    The mover must have two or more legal cards.
    """
    legal = state[state[f.TURN]] & state[f.OPEN]
    return _learned_score(game, scores, state, f.LEARNED_FOR_EASY, policy_contexts(game, state, legal), card)


@inlined
def _learned_card(game: Array, scores: Array, state: Array, style: int, legal: int) -> int:
    contexts = policy_contexts(game, state, legal)
    best, top = 0, WORST
    while legal:
        card = legal & -legal
        legal ^= card
        score = _learned_score(game, scores, state, style, contexts, card)
        best = card if score > top else best
        top = max(top, score)
    return best


@inlined
def manner_of(game: Array, style: int, bits: int) -> int:
    lot = (bits >> 32 & f.ODDS - 1) - game[f.MIXES + 2 * style + f.CAREFUL]
    return int((lot >= 0) + (lot >= game[f.MIXES + 2 * style + f.CASUAL]))


@inlined
def choose(game: Array, scores: Array, state: Array, bits: int) -> int:
    """The card that the seat to move lays in its style, or 0 to pass. A lead is always by lot."""
    return choose_among(game, scores, state, state[state[f.TURN]] & state[f.OPEN], bits)


@inlined
def choose_among(game: Array, scores: Array, state: Array, legal: int, bits: int) -> int:
    seat = state[f.TURN]
    style = state[f.STYLE + seat]
    if style != f.EASY and legal & legal - 1 and state[f.ANCHORS]:
        if style >= f.LEARNED:
            return _learned_card(game, scores, state, style, legal)
        manner = manner_of(game, style, bits)
        if manner != f.BY_LOT:
            legal = best_cards(game, scores, state, manner, seat, state[seat], state[f.TABLE], legal)
    return any_of(legal, bits)
