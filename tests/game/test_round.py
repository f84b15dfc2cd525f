from random import Random

import pytest

from cinquillo import IllegalMove, InvalidDeal, Match, Round, Rules, UnreadableMove
from tests.games import a_suit_each, finish_round, play

CLASSIC = Rules.preset("classic")
SUITS = [list(row) for row in CLASSIC.pack.rows]


@pytest.mark.parametrize(
    ("moves", "wrong", "code", "params"),
    [
        ("", "4o", "must_open", {"card": "5o"}),
        ("", "pass", "must_play", {}),
        ("", "5c", "not_in_hand", {"card": "5c"}),
        ("", "bid 3", "no_auction", {}),
        ("", "8o", "not_in_deck", {"deck": "spanish40", "text": "8o"}),
        ("5o", "7c", "needs_first", {"card": "5c"}),
        ("5o,5c,5e,5b", "10o", "needs_first", {"card": "6o"}),
        ("5o,5c,5e,5b", "1o", "needs_first", {"card": "4o"}),
        ("5o,5c,5e,5b,6o,6c,6e,6b", "10o", "needs_first", {"card": "7o"}),
    ],
)
def test_a_refusal_says_why(moves, wrong, code, params):
    round = play(a_suit_each(), moves) if moves else a_suit_each()
    with pytest.raises(IllegalMove) as refusal:
        round.play(wrong)
    assert (refusal.value.code, refusal.value.params) == (code, params)


def test_the_sota_follows_the_seven_only_with_forty_cards():
    moves = "5o,5c,5e,5b,6o,6c,6e,6b,7o,7c,7e,7b"
    assert play(a_suit_each(), moves).legal_moves() == ("4o", "10o")
    assert play(a_suit_each("doble"), moves).legal_moves() == ("4o", "8o")


def test_playing_leaves_the_round_as_it_was():
    round = a_suit_each()
    round.play("5o")
    assert round == a_suit_each()
    assert round.legal_moves() == ("5o",)
    with pytest.raises(AttributeError):
        round.turn = 2
    with pytest.raises(AttributeError):
        round.legal_moves()[0].rank = 2


@pytest.mark.parametrize("junk", [None, 5, b"5o", ["5o"], "", "5", "5x", "five", "bid -3", "5o " * 100])
def test_junk_is_unreadable(junk):
    with pytest.raises(UnreadableMove):
        a_suit_each().play(junk)


def test_the_leader_chooses_the_anchor():
    round = a_suit_each(anchor="leader")
    assert len(round.legal_moves()) == 10
    assert round.view(0).anchor is None
    assert round.play("11o").legal_moves() == ("11c",)
    assert round.play("11o").view(0).anchor == 11


def test_skipped_cards_are_dead_and_public():
    round = play(a_suit_each("cabron"), "5o,5c,5e,5b,10o,4c,4e,4b")
    assert round.view(2).dead == (("6o", "7o"), (), (), ())
    with pytest.raises(IllegalMove, match="was skipped over"):
        round.play("6o")


def test_an_auction_goes_on_after_the_highest_bid():
    round = a_suit_each("pujas").play("bid 20")
    assert round.legal_moves() == ("pass",)
    with pytest.raises(IllegalMove, match="more than 20"):
        round.play("bid 21")
    with pytest.raises(IllegalMove, match="auctions are over"):
        round.play("4c")
    assert play(round, "pass,pass,pass").view(3).sales == (("5o", 0, 20),)


def test_losers_pay_for_their_teams_cards():
    round = finish_round(a_suit_each("parejas", losers_pay=True), Random(1))
    assert (round.winners, round.scores) == ((0, 2), (7, -2, 7, -2))


def test_a_high_ace_costs_fourteen():
    round = a_suit_each("domino", scoring="penalty")
    for rank in ["J", "10", "9", "8", "7", "Q", "K"]:
        round = play(round, ",".join(rank + suit for suit in "dhsc"))
    assert round.play("Ad").scores == (0, 14, 14, 14)


def test_tied_winners_divide_what_is_stranded():
    round = play(a_suit_each("cabron"), "5o,5c,5e,5b,4o,4c,1e,1b,1o,1c,12e,6b,12o,12c,pass,12b")
    assert [len(hand) for hand in round.hands] == [6, 6, 7, 6]
    assert (round.winners, round.scores) == ((0, 1, 3), (2, 2, 0, 2))


@pytest.mark.parametrize(
    ("hands", "more", "reason"),
    [
        (SUITS[:3], {}, "4 hands, not 3"),
        ([SUITS[0], SUITS[0], *SUITS[2:]], {}, "1o is dealt twice"),
        ([SUITS[0][1:], *SUITS[1:]], {}, "lacks 1o"),
        ([SUITS[0][1:], [*SUITS[1], "1o"], *SUITS[2:]], {}, "10-10-10-10 cards, not 9-11-10-10"),
        ([SUITS[0][1:], *SUITS[1:]], {"stock": ["1o"]}, "not 9-10-10-10"),
        ([["8o"], *SUITS[1:]], {}, "has no 8o"),
        ([["joker"], *SUITS[1:]], {}, "cannot read 'joker'"),
        (SUITS, {"dealer": 4}, "no seat 4"),
        (SUITS, {"dealer": -1}, "no seat -1"),
        (SUITS, {"dealer": 1.0}, "no seat 1.0"),
        (SUITS, {"eliminated": [1]}, "only under penalty"),
    ],
)
def test_an_impossible_deal_is_refused(hands, more, reason):
    with pytest.raises(InvalidDeal, match=reason):
        Round.from_hands(CLASSIC, hands, **more)


def test_the_fives_are_not_dealt_in_pujas():
    with pytest.raises(InvalidDeal, match="set aside"):
        Round.from_hands(Rules.preset("pujas"), SUITS)


@pytest.mark.parametrize("seat", [-1, 4, None, True])
def test_there_is_no_view_from_outside_the_table(seat):
    with pytest.raises(ValueError, match="no seat"):
        Match.new(CLASSIC).view(seat)
