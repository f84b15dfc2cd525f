"""The expert's sampled deals, against every deal that `game` says is possible."""

from collections import Counter
from random import Random

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from cinquillo import Match, Rules
from cinquillo.bots.inference import infer
from cinquillo.bots.kernel.fields import SEATS
from cinquillo.bots.kernel.priors import ALIKE, FOR_ADVICE
from cinquillo.bots.kernel.search import Search
from cinquillo.bots.styles import careful_style, casual_style
from cinquillo.bots.weighing import weigh
from cinquillo.game.cards import mask_of
from tests.bots.deals import ending, every_deal, replayed
from tests.games import any_rules, positions

MIXES = [(0, 0), (0.25, 0.75), (1, 0), (0.65, 0.1)]


def sampled_hands(view, seed, deals):
    hands = Search(view, seed).try_moves([], deals).hands
    return np.reshape(hands, (deals, SEATS))[:, : view.rules.players].tolist()


def chance_by_style(view, move):
    def if_in(style):
        scores = weigh(view, style)
        best = [card for card, score in scores.items() if score == max(scores.values())]
        return (move in best) / len(best)

    by_lot = 1 / len(view.legal_moves)
    careful, casual = if_in(careful_style(view.rules)), if_in(casual_style(view.rules))
    return [by_lot + 0.99 * (a * (careful - by_lot) + b * (casual - by_lot)) for a, b in MIXES]


def weight_of(deal, view):
    """How likely this deal makes what was seen, and the hands that it leads to."""
    rounds, chances = replayed(deal, view), np.ones((len(deal.hands), len(FOR_ADVICE)))
    if not rounds:
        return 0, None
    for round, (seat, move) in zip(rounds, view.history, strict=False):
        theirs = round.view(seat)
        if seat != view.seat and len(theirs.legal_moves) > 1 and not theirs.auction:
            chances[seat] *= chance_by_style(theirs, move)
    weight = ALIKE * (chances.prod(axis=0) @ FOR_ADVICE) + (1 - ALIKE) * (chances @ FOR_ADVICE).prod()
    return weight, tuple(map(mask_of, rounds[-1].hands))


@pytest.mark.parametrize(
    "rules",
    [
        Rules.preset("classic"),
        Rules.preset("parejas"),
        Rules.preset("pujas", players=3),
        Rules.preset("domino", players=2, hand_size=15),
        Rules.preset("sevens", players=2, hand_size=15, deck="french32", anchor=10),
    ],
    ids=repr,
)
def test_deals_come_as_often_as_enumeration_says(rules):
    compared, seed = 0, 0
    while compared < 3:
        seed += 1
        if not (found := ending(rules, seed)):
            continue
        round, view = found
        exact = Counter()
        for deal in every_deal(round, view):
            weight, hands = weight_of(deal, view)
            exact[hands] += weight
        exact = +exact
        hands = sampled_hands(view, seed, 150_000)
        sampled = Counter(map(tuple, hands))
        assert set(sampled) <= set(exact)
        distance = sum(abs(sampled[key] / len(hands) - exact[key] / exact.total()) for key in exact) / 2
        assert distance < 0.04
        compared += len(exact) > 1


@given(any_rules(), st.integers(0, 2**32))
def test_every_sampled_deal_respects_what_is_public(rules, seed):
    random = Random(seed)
    views = [match.view(match.round.turn) for match in positions(Match.new(rules, seed), random)]
    views = [view for view in views if view.legal_moves and not view.auction]
    for view in random.choices(views, k=4):
        known = infer(view)
        for hands in sampled_hands(view, seed, 20):
            assert tuple(hand.bit_count() for hand in hands) == view.hand_sizes
            assert sum(hands).bit_count() == sum(view.hand_sizes)
            for hand, holds, lacks in zip(hands, known.holds, known.lacks, strict=True):
                assert (hand & holds, hand & lacks) == (holds, 0)
