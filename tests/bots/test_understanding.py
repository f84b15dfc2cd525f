"""A position for each thing that the levels know about their game."""

import pytest

from cinquillo.game.auction import Sale
from cinquillo.game.moves import MAX_BID
from tests.bots.positions import at_auction, choices, position

thinkers = pytest.mark.parametrize("level", ["normal", "hard"])


@thinkers
@pytest.mark.parametrize("house", [{}, {"players": 2}, {"deck": "spanish40", "anchor": 5, "game": "doble"}])
def test_high_cards_go_first_under_penalty_scoring(level, house):
    cards = "1o 12o", "5o 4o 3o 2o 6o 7o 10o 11o"
    assert choices(level, position(*cards, **house)) == {"1o", "12o"}
    assert choices(level, position(*cards, scoring="penalty", **house)) == {"12o"}


def test_hard_makes_way_for_its_costliest_card():
    cards = "4o 1o 6c 11c", "5o 5c"
    assert choices("hard", position(*cards)) == {"4o"}
    assert choices("hard", position(*cards, "penalty")) == {"6c"}


def test_for_chips_hard_starts_a_run_to_have_moves_in_hand():
    cards = "1o 4c 3c 2c 1c", "5o 4o 3o 2o 5c"
    assert choices("hard", position(*cards)) == {"1o", "4c"}
    assert choices("hard", position(*cards, scoring="chips")) == {"4c"}


@thinkers
def test_the_suit_that_a_partner_opened_is_freed_first(level):
    assert choices(level, position("6c 6e", "5o 1:5c 2:5e", "parejas")) == {"6e"}
    assert choices(level, position("6c 6e", "5o 4:5c 3:5e", "parejas", players=6)) == {"6c"}
    assert choices(level, position("6c 6e", "5o 1:5c 2:5e")) == {"6c", "6e"}


@thinkers
def test_a_skip_kills_rivals_cards(level):
    assert choices(level, position("12o 1c", "5o 5c 4c 3c 2c", "cabron")) == {"12o"}


@thinkers
def test_a_skip_spares_own_cards(level):
    assert choices(level, position("10o 11o 12o", "5o", "cabron")) == {"10o"}


def test_hard_saves_the_card_that_a_rival_could_skip():
    assert choices("hard", position("2o 6o", "5o 4o 3o", "cabron")) == {"6o"}


@thinkers
@pytest.mark.parametrize("game", ["classic", "penalty", "parejas", "fantan"])
def test_the_leader_picks_a_rank_that_suits_the_whole_hand(level, game):
    view = position("3o 4o 2c 3c 3e 3b 7b", game=game, deck="spanish40", anchor="leader")
    assert {card.rank for card in choices(level, view)} == {3}


def top_bid(level, hand, **fields):
    """The most that a level ever offers."""
    offers = (choices(level, at_auction(hand, bid, **fields), 30) - {"pass"} for bid in range(MAX_BID + 1))
    return max((move.amount for moves in offers for move in moves), default=0)


def test_easy_passes_or_raises_a_little():
    assert choices("easy", at_auction("1o", bid=1)) == {"pass", "bid 2", "bid 3"}
    assert top_bid("easy", "1o") == 5


def test_hard_raises_by_one():
    assert choices("hard", at_auction("1o", bid=1)) == {"bid 2"}


@thinkers
def test_a_five_is_worth_more_to_a_hand_that_can_keep_it_shut(level):
    assert top_bid(level, "1b 12b") < top_bid(level, "4b 6b") < top_bid(level, "4b 6b 5o 5c") < 10


@thinkers
def test_a_five_is_worth_more_among_fewer_players_unless_there_is_a_stock(level):
    among_four = top_bid(level, "4b")
    assert top_bid(level, "4b", players=2) < among_four < top_bid(level, "4b", eliminated=(2, 3))


@thinkers
def test_no_bid_takes_its_bidder_past_the_target(level):
    assert top_bid(level, "4b", totals=(98, 0, 0, 0)) == 2
    assert top_bid(level, "4b", totals=(100, 0, 0, 0)) == 0
    five = at_auction("5o").hand[0]
    assert top_bid(level, "4b 5o", totals=(96, 0, 0, 0), sales=(Sale(five, 0, 3),)) == 1


def test_the_target_is_no_bar_when_everyone_is_on_the_brink():
    assert top_bid("hard", "4b", totals=(99, 98, 100, 97)) == top_bid("hard", "4b")
