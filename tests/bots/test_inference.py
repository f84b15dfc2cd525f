from itertools import islice
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from cinquillo import Match, Round, Rules
from cinquillo.bots.inference import infer
from cinquillo.game.cards import mask_of
from tests.games import a_suit_each, any_rules, play, positions


def known(round, seat, viewer=0):
    """What the viewer knows that a seat holds, and lacks."""
    knowledge = infer(round.view(viewer))
    return tuple(set(round.rules.pack.cards_in(masks[seat])) for masks in knowledge)


def check_against_the_hands(rules, seed):
    random = Random(seed)
    for match in islice(positions(Match.new(rules, seed), random), 150):
        viewer = random.randrange(rules.players)
        holds, lacks = infer(match.view(viewer))
        for seat, cards in enumerate(match.round.hands):
            hand = mask_of(cards)
            assert not holds[seat] & ~hand
            assert not lacks[seat] & hand
            if seat == viewer or not hand:
                assert (holds[seat], lacks[seat]) == (hand, rules.pack.mask & ~hand)


@given(any_rules(), st.integers(0, 999))
def test_inference_is_never_wrong(rules, seed):
    check_against_the_hands(rules, seed)


@pytest.mark.parametrize("game", ["classic", "pujas", "domino"])
@pytest.mark.parametrize("hand_size", [10, 15, "all"])
def test_inference_is_never_wrong_with_two_players(game, hand_size):
    for seed in range(4):
        check_against_the_hands(Rules.preset(game, players=2, hand_size=hand_size), seed)


def test_the_seat_that_starts_holds_the_opening_card():
    assert known(a_suit_each(), 0, viewer=2)[0] == {"5o"}


def test_a_pass_rules_out_the_places_open_at_the_time():
    rules = Rules.preset("classic")
    oros, copas, espadas, bastos = (list(row) for row in rules.pack.rows)
    copas[4], espadas[0] = espadas[0], copas[4]
    round = Round.from_hands(rules, [oros, copas, espadas, bastos])
    assert not {"5c", "5e", "5b"} & known(round.play("5o"), 1)[1]
    lacks = known(play(round, "5o,pass,5c"), 1)[1]
    assert {"5e", "5b"} <= lacks
    assert not {"4c", "6c"} & lacks


def test_a_card_that_the_others_lack_is_held_by_the_last_seat():
    rules = Rules.preset("classic")
    oros, copas, espadas, bastos = (list(row) for row in rules.pack.rows)
    copas[4], bastos[0] = bastos[0], copas[4]
    espadas[4], bastos[1] = bastos[1], espadas[4]
    round = play(Round.from_hands(rules, [oros, copas, espadas, bastos]), "5o,pass,pass")
    assert known(round, 3)[0] == {"5c", "5e", "5b"}


def test_a_draw_outdates_a_pass():
    rules = Rules.preset("classic", players=2)
    oros, copas, espadas, bastos = (list(row) for row in rules.pack.rows)
    copas[4], espadas[0] = espadas[0], copas[4]
    round = play(Round.from_hands(rules, [oros, copas], stock=espadas + bastos), "5o,pass")
    assert "5c" in round.hands[1]
    assert not {"5c", "5e", "5b"} & known(round, 1)[1]


def test_a_bought_five_is_known_and_a_pass_at_auction_proves_nothing():
    round = play(a_suit_each("pujas"), "pass,pass,bid 1,pass")
    assert known(round, 2)[0] == {"5o"}
    assert known(round, 1)[1] == {*round.rules.pack.rows[0], "5c", "5e", "5b"}


def test_dead_cards_are_known():
    assert known(play(a_suit_each("cabron"), "5o,5c,5e,5b,4o,10c"), 1)[0] == {"6c", "7c"}
