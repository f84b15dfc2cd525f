from collections import Counter
from dataclasses import replace
from random import Random

import pytest

from cinquillo import IllegalMove, InvalidDeal, Match, Round, Rules
from cinquillo.game.scoring import judge_match
from tests.games import a_suit_each, finish_round, play, positions


def ending(game, totals, **house):
    """Seat 0 goes out, leaving each of the others their rey."""
    match = replace(Match.from_round(a_suit_each(game, **house), seed=1), totals=totals)
    for rank in [5, 4, 3, 2, 1, 6, 7, 10, 11]:
        match = play(match, ",".join(f"{rank}{suit}" for suit in "oceb"))
    return match.play("12o")


def test_exactly_thirty_wins():
    assert ending("classic", (22, 0, 0, 0)).winners == (0,)
    assert ending("classic", (21, 0, 0, 0)).totals == (29, 0, 0, 0)
    assert not ending("classic", (21, 0, 0, 0)).is_over


def test_exactly_a_hundred_plays_on_and_one_more_is_out():
    match = ending("penalty", (0, 88, 89, 0))
    assert (match.totals, match.eliminated, match.is_over) == ((0, 100, 101, 12), (2,), False)
    after = match.next_round()
    assert [len(hand) for hand in after.round.hands] == [13, 14, 0, 13]
    assert 2 not in {seat for seat, _ in finish_round(after, Random(0)).round.history}


def test_several_go_out_at_once_and_the_last_one_in_wins():
    match = ending("penalty", (100, 95, 95, 95))
    assert (match.eliminated, match.winners) == ((1, 2, 3), (0,))


def test_two_left_are_dealt_every_card_and_the_deal_skips_the_eliminated():
    match = replace(ending("penalty", (0, 95, 0, 95)), totals=(0, 107, 0, 107)).next_round()
    assert ([len(hand) for hand in match.round.hands], match.round.stock) == ([20, 0, 20, 0], ())
    assert match.round.dealer == 0
    assert finish_round(match, Random(0)).next_round().round.dealer == 2


def won_after_bidding_twenty(totals):
    match = replace(Match.from_round(a_suit_each("pujas"), seed=1), totals=totals)
    match = play(match, "bid 20" + ",pass" * 15)
    for rank in [5, 4, 3, 2, 1, 6, 7, 10, 11]:
        match = play(match, ",".join(f"{rank}{suit}" for suit in "oceb"))
    return match.play("12o")


def test_a_winner_can_be_put_out_by_their_own_bids():
    match = won_after_bidding_twenty((81, 0, 0, 0))
    assert (match.round.winners, match.eliminated) == ((0,), (0,))
    assert match.next_round().round.dealer == 1
    assert match.next_round().round.turn == 2


def test_when_all_would_go_out_the_lowest_totals_share_the_win():
    match = won_after_bidding_twenty((90, 92, 92, 99))
    assert (match.totals, match.winners, match.eliminated) == ((110, 104, 104, 111), (1, 2), (0, 3))


def test_someone_already_out_cannot_win_on_the_lowest_total():
    assert judge_match(Rules.preset("penalty", players=3), (101, 120, 110), (0,), 5) == ((0, 1), (2,))


def test_players_level_at_the_top_share_the_win():
    assert judge_match(Rules.preset("cabron"), (31, 31, 30, 0), (), 3) == ((), (0, 1))
    assert judge_match(Rules.preset("fantan"), (2, -4, 2, 0), (), 4) == ((), (0, 2))
    assert judge_match(Rules.preset("fantan"), (2, -4, 2, 0), (), 3) == ((), ())


def test_no_match_outlasts_five_hundred_rounds():
    rules = Rules.preset("parejas", losers_pay=True, target=500)
    assert judge_match(rules, (9, 4, 9, 4), (), 499) == ((), ())
    assert judge_match(rules, (9, 4, 9, 4), (), 500) == ((), (0, 2))
    assert judge_match(Rules.preset("penalty"), (9, 4, 101, 8), (2,), 500) == ((2,), (1,))


def test_the_next_round_waits_for_this_one_and_never_follows_the_last():
    with pytest.raises(IllegalMove, match="still being played"):
        Match.new(Rules.preset("classic")).next_round()
    with pytest.raises(IllegalMove, match="match is over"):
        ending("single", (0, 0, 0, 0)).next_round()
    with pytest.raises(InvalidDeal, match="dealt by seat 0"):
        ending("classic", (0, 0, 0, 0)).next_round(a_suit_each())


def test_a_round_of_ones_own_that_has_the_right_dealer_is_told_what_else_must_fit():
    match = ending("classic", (0, 0, 0, 0))
    hands = match.next_round().round.hands
    other_rules = Round.from_hands(Rules.preset(target=50), hands, dealer=0)
    for wrong in (other_rules, Round.from_hands(match.rules, hands, dealer=0).play("5o")):
        with pytest.raises(InvalidDeal, match="unplayed, by the same rules and seats"):
            match.next_round(wrong)


def test_a_seed_fixes_every_deal_whatever_is_played():
    def deals(seed, style):
        *_, match = positions(Match.new(Rules.preset("classic"), seed), Random(style))
        return [round.deal for round in match.past_rounds[:2]]

    assert deals(7, 1) == deals(7, 2) != deals(8, 1)


def test_unseeded_deals_ignore_pythons_shared_generator():
    import random

    def deal():
        random.seed(1)
        return Match.new(Rules.preset("classic")).round

    assert deal() != deal()


def test_the_shuffle_is_uniform():
    rules, deals = Rules.preset("classic"), 4000
    rounds = [Match.new(rules, seed).round for seed in range(deals)]
    held = Counter((card, seat) for round in rounds for seat, hand in enumerate(round.hands) for card in hand)
    chi_square = sum((count - deals / 4) ** 2 / (deals / 4) for count in held.values())
    # 117 degrees of freedom: these are the 0.1% tails.
    assert len(held) == 160
    assert 75 < chi_square < 175
    together = sum(any({"5o", "6o"} <= set(hand) for hand in round.hands) for round in rounds)
    assert together / deals == pytest.approx(9 / 39, abs=0.025)
    assert min(Counter(round.dealer for round in rounds).values()) > deals / 4 * 0.9
