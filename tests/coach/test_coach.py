from dataclasses import astuple, replace
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from cinquillo import InvalidRecord, Match, Rules
from cinquillo.coach.assessment import rank_moves
from cinquillo.coach.clues import clues
from cinquillo.coach.findings import Option
from cinquillo.coach.replay import positions as replayed
from cinquillo.coach.review import review
from cinquillo.coach.verdicts import soundest, verdict
from cinquillo.table import tutorial
from tests.game.test_properties import with_hidden_cards_swapped
from tests.games import any_rules, finish_round, positions


def test_hints_and_clues_do_not_change_with_the_hidden_cards():
    random, compared = Random(1), 0
    for game, players in [("classic", 4), ("classic", 2), ("cabron", 3), ("pujas", 4)]:
        for match in list(positions(Match.new(Rules.preset(game, players=players), 1), random))[3:40:3]:
            round, seat = match.round, match.round.turn
            other = with_hidden_cards_swapped(round, seat, random)
            if other and other.hands != round.hands and not round.is_over:
                assert rank_moves(other.view(seat)) == rank_moves(round.view(seat))
                assert clues(other.view(seat)) == clues(round.view(seat))
                compared += 1
    assert compared > 8


@settings(max_examples=25)
@given(any_rules(), st.integers(0, 2**32))
def test_any_game_is_reviewed_and_its_clues_are_true(rules, seed):
    found = replayed(finish_round(Match.new(rules, seed), Random(seed)), 1)
    views = [position.view(0) for position in found]
    judged = review(views, 0 in found[-1].round.winners)
    assert [choice.ply for choice in judged.choices] == [
        ply for ply, view in enumerate(views) if len(view.legal_moves) > 1 and not view.auction
    ]
    figures = dict(judged.figures)
    assert list(figures) == sorted(figures)
    if judged.measure == "chance":
        assert all(0 <= chance <= 1 for chance in figures.values())
    else:
        assert figures[len(found) - 1] == found[-1].round.scores[0]
    for choice in judged.choices:
        assert figures[choice.ply] == choice.best.figure
        assert [option.difference is None for option in choice.options][:2] == [True, False]
    for position in found[::7]:
        told, hands = clues(position.view(0)), position.round.hands
        for seat, holds, lacks in map(astuple, told.rivals):
            assert set(holds) <= set(hands[seat])
            assert not set(lacks) & set(hands[seat])
        assert all(each.card in hands[each.seat] for each in told.awaited if each.chance == 1 and each.seat)


def test_a_pass_shows_who_holds_the_card_that_i_wait_for():
    round = tutorial.deal()
    for _ in range(7):  # seat 1 has passed with the 7 de oros open
        round = round.play(tutorial.scripted(round).move)
    told = clues(round.view(0))
    assert "7o" in told.rivals[0].lacks
    assert [awaited.seat in (2, 3) for awaited in told.awaited if awaited.card == "7o"] == [True]


def test_only_a_loss_that_is_both_large_and_beyond_noise_is_a_mistake():
    view, best = tutorial.deal().view(0), Option("6o", 0.4, None, figure=0.4)
    assert verdict(view, best, best) == "best"
    assert verdict(view, Option("4o", 0.3, None, 0.03, 0.002, 0.3), best) == "mistake"
    assert verdict(view, Option("4o", 0.3, None, 0.03, 0.02, 0.3), best) == "fine"
    assert verdict(view, Option("4o", 0.38, None, 0.006, 0.0001, 0.38), best) == "fine"


@pytest.mark.parametrize("totals", [(-900, 900, 0, 0), (900, -900, 0, 0)])
def test_in_a_match_that_is_settled_the_round_decides_which_card_is_best(totals):
    rules, verdicts = Rules.preset("fantan"), set()
    for match in positions(Match.new(rules, 3), Random(3)):
        view = replace(match.view(0), totals=totals, round_number=rules.rounds)
        if len(view.legal_moves) > 1:
            best, *others = rank_moves(view, effort=0.2)
            assert best.behind == 0
            assert all(other.figure <= best.figure for other in others if other.behind == other.noise == 0)
            verdicts |= {verdict(view, other, best) for other in others}
    assert "mistake" in verdicts


def test_a_lead_in_the_match_that_may_be_noise_gives_way_to_a_clear_one_in_the_round():
    rules, first = Rules.preset("fantan"), Option("7h", 0.1, None, figure=0.5)
    richer = Option("7s", 0.3, None, 0.0008, 0.001, 5.6)
    assert soundest(rules, [first, richer]) == richer
    assert soundest(rules, [first, replace(richer, noise=0.0001)]) == first
    assert soundest(rules, [first, replace(richer, figure=0.9)]) == first


@pytest.mark.parametrize(
    ("game", "house", "measure", "least"),
    [
        ("classic", {}, "chance", 0.05),
        ("penalty", {}, "penalty", 0.9),
        ("fantan", {}, "chips", 1.2),
        ("classic", {"scoring": "places"}, "points", 0.15),
        ("cabron", {}, "points", 1),
    ],
)
def test_a_mistakes_figure_is_plainly_worse_and_the_worst_lost_most(game, house, measure, least):
    rules = Rules.preset(game, **house)
    found = replayed(finish_round(Match.new(rules, 3), Random(3)), 1)
    reviews = [
        review([each.view(seat) for each in found], seat in found[-1].round.winners) for seat in (0, 1)
    ]
    assert any(judged.worst is not None for judged in reviews)
    for judged in reviews:
        mistakes = [choice for choice in judged.choices if choice.verdict == "mistake"]
        lost = {choice.ply: rules.sign * (choice.best.figure - choice.played.figure) for choice in mistakes}
        assert judged.measure == measure
        assert all(loss >= least for loss in lost.values())
        assert lost.get(judged.worst) == max(lost.values(), default=None)


def test_a_round_in_play_is_never_replayed():
    match = finish_round(Match.new(Rules.preset("classic"), 1), Random(1)).next_round().play("5o")
    assert replayed(match, 1)[-1].totals == match.totals
    with pytest.raises(InvalidRecord, match="round 2 is not a finished round"):
        replayed(match, 2)
