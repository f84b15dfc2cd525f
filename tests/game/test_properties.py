import pickle
from dataclasses import replace
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from cinquillo import IllegalMove, Match, Round, Rules, read_record, write_record
from cinquillo.game.cards import mask_of
from cinquillo.game.moves import BIDS, PASS
from cinquillo.locales.catalogue import texts
from cinquillo.table.views import match_state
from tests.games import any_rules, finish_round, positions

seeds = st.integers(0, 2**32)


@settings(max_examples=200)
@given(any_rules(), seeds)
def test_a_match_conserves_cards_and_ends(rules, seed):
    for match in positions(Match.new(rules, seed), Random(seed)):
        round = match.round
        view = match.view(round.turn)
        unsold = rules.pack.cards_in(rules.anchors)[len(view.sales) :] if rules.auctions else ()
        everywhere = [*round.table, *round.stock, *unsold, *(card for hand in round.hands for card in hand)]
        assert sorted(everywhere) == sorted(rules.cards)
        assert bool(round.legal_moves()) != round.is_over
        assert round.turn not in view.eliminated
        if rules.scoring == "chips":
            assert sum(match.totals) == 0
    assert match.winners
    assert not set(match.winners) & set(match.eliminated)
    played = (*match.past_rounds, match.round)
    assert match.totals == tuple(map(sum, zip(*(round.scores for round in played), strict=True)))


@given(any_rules(), seeds)
def test_named_terms_add_up_to_the_score(rules, seed):
    round = finish_round(Match.new(rules, seed), Random(seed)).round
    outcome = round.outcome
    for seat, score in enumerate(round.scores):
        named = dict(outcome.named_terms(seat))
        assert len(named) == len(outcome.named_terms(seat))
        assert all(named.values())
        assert all(f"term.{name}" in texts("en") for name in named)
        assert sum(named.values()) == sum(term.amount for term in outcome.terms(seat))
        assert sum(named.values()) // outcome.shared_by == score
    state = match_state(Match.from_round(round), 0)
    assert state.pot == (round.view(0).pot + sum(map(len, round.hands)) if rules.has_pot else 0)


@given(any_rules(), seeds)
def test_exactly_the_legal_moves_are_accepted(rules, seed):
    random = Random(seed)
    round = random.choice(list(positions(Match.new(rules, seed), random))).round
    for move in (*rules.cards, PASS, *BIDS):
        if move in round.legal_moves():
            assert round.play(str(move)).history[-1] == (round.turn, move)
        else:
            with pytest.raises(IllegalMove) as refusal:
                round.play(move)
            assert str(refusal.value)


def with_hidden_cards_swapped(round, seat, random):
    """The same moves on a deal in which two cards that `seat` never saw change places, if that is legal."""
    deal, view = round.deal, round.view(seat)
    seen = {*view.hand, *view.table, *(sale.card for sale in view.sales), *sum(view.dead, ())}
    unseen = [card for cards in (*round.hands, round.stock) for card in cards if card not in seen]
    if not round.table:
        unseen = [card for card in unseen if card != round.rules.opening_card]  # it decides who starts
    if len(unseen) < 2:
        return None
    a, b = random.sample(unseen, 2)
    swap = {a: b, b: a}
    hands = tuple(mask_of(swap.get(c, c) for c in round.rules.pack.cards_in(hand)) for hand in deal.hands)
    other = Round(replace(deal, hands=hands, stock=tuple(swap.get(c, c) for c in deal.stock)))
    for mover, move in round.history:
        if other.turn != mover or move not in other.legal_moves():
            return None
        other = other.play(move)
    return other if other.view(seat).open_places == view.open_places or round.table else None


def test_a_view_is_the_same_however_the_hidden_cards_lie():
    compared = []

    @given(any_rules(), seeds)
    def check(rules, seed):
        random = Random(seed)
        for match in random.choices(list(positions(Match.new(rules, seed), random)), k=10):
            seat = random.randrange(rules.players)
            other = with_hidden_cards_swapped(match.round, seat, random)
            if other and other != match.round:
                assert other.view(seat) == match.round.view(seat)
                compared.append(other)

    check()
    assert len(compared) > 100


@given(any_rules(), seeds)
def test_records_and_pickles_give_back_the_same_match(rules, seed):
    random = Random(seed)
    match = random.choice(list(positions(Match.new(rules, seed), random)))
    assert read_record(write_record(match)) == replace(match, _seed=None)
    copy = pickle.loads(pickle.dumps(match))
    assert copy == match
    if not match.round.is_over:
        move = copy.round.legal_moves()[0]
        assert copy.play(move) == match.play(move)


@given(any_rules())
def test_rules_are_rebuilt_from_their_house_rules_and_their_repr(rules):
    assert Rules.preset(rules.game, **rules.house_rules) == rules
    assert eval(repr(rules)) == rules
