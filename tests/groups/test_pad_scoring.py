"""A score pad, told only what people can see on a table, agrees with the game that was played there."""

from dataclasses import replace
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from cinquillo import Match, Rules
from cinquillo.game.presets import PRESETS
from cinquillo.groups.pad import new_pad
from cinquillo.groups.pad_changes import changed
from cinquillo.groups.pad_rounds import asks
from cinquillo.groups.pad_tally import check_consistent, result, tally
from cinquillo.protocol.errors import Refusal
from cinquillo.protocol.pads import ChooseDealer, PadChange, PadRound, PadSeat, RemoveRound, WriteRound
from tests.games import any_rules, finish_round


def hand(size):
    """Up to 18 cards. Two such hands can be held at once."""
    return [1, 2, 3, 4, 6, 7, 10, 11, 12, 1, 2, 3, 4, 6, 7, 10, 11, 12][:size]


def blank(rules, dealer=0):
    return new_pad("0" * 16, rules, [PadSeat(name=name) for name in "ABCDEFGH"[: rules.players]], dealer, 0)


def after(pad, change):
    return changed(pad, PadChange(f"change-{pad.revision}", pad.revision, change), 1)


def written(pad, number=None, **round):
    round = PadRound(**{"dealer": 0} | round)
    return after(pad, WriteRound("write_round", number or len(pad.rounds) + 1, round))


def answers(round):
    """Only to what the pad asks, and only from those whom it asks."""
    rules, end = round.rules, round.outcome.ending
    out = list(end.finished[: asks(rules).out])
    seen = {"cards": end.held, "faces": end.faces, "bids": list(map(sum, end.bids)), "passes": end.passes}
    told = {"dealer": round.dealer, "out": out}
    for question in asks(rules).questions:
        spared = () if question.of_winners else rules.side_of(out[0])
        nothing = [] if question.name == "faces" else 0
        told[question.name] = [nothing if s in spared else each for s, each in enumerate(seen[question.name])]
    return told


def check_a_match(rules, seed):
    match, random = Match.new(rules, seed), Random(seed)
    pad = blank(rules, match.round.dealer)
    while True:
        assert tally(pad).dealer == match.round.dealer
        match = finish_round(match, random)
        so_far = tally(pad := written(pad, **answers(match.round)))
        assert so_far.lines[-1].winners == match.round.winners
        assert (so_far.totals, so_far.eliminated, so_far.winners) == (
            match.totals,
            match.eliminated,
            match.winners,
        )
        if match.is_over:
            break
        match = match.next_round()
    assert tuple(seat for seat, each in enumerate(result(pad).seats) if each.place == 1) == match.winners


@pytest.mark.parametrize("game", PRESETS)
def test_each_game_is_scored_as_at_a_table(game):
    check_a_match(Rules.preset(game), 1)


@given(any_rules(), st.integers(0, 2**32))
def test_any_house_rules_are_scored_as_at_a_table(rules, seed):
    check_a_match(rules, seed)


def test_a_correction_that_ends_the_match_early_keeps_the_later_rounds():
    pad = blank(Rules.preset(players=3, target=20))
    pad = written(written(pad, out=[0], cards=[0, 1, 1]), out=[1], cards=[2, 0, 2])
    early = written(pad, 1, out=[0], cards=[0, 9, 9])
    assert (tally(early).totals, tally(early).winners, result(early).rounds) == ((23, 0, 0), (0,), 1)
    with pytest.raises(Refusal, match="pad_over"):
        written(early, out=[1], cards=[2, 0, 2])
    restored = written(early, 1, out=[0], cards=[0, 1, 1])
    assert (tally(restored).totals, result(restored).void) == ((7, 9, 0), True)


def test_a_correction_that_brings_a_player_back_waits_for_their_cards():
    pad = written(blank(Rules.preset("penalty", players=3, target=20)), out=[0], faces=[[], [12, 12], [1]])
    pad = written(pad, out=[0], faces=[[], [], [2]])
    assert tally(pad).lines[1].scores == [0, None, 2]
    pad = written(pad, 1, out=[0], faces=[[], [12], [1]])
    assert (tally(pad).incomplete, tally(pad).totals) == (2, (0, 12, 1))
    with pytest.raises(Refusal, match="pad_incomplete"):
        written(pad, out=[0], faces=[[], [1], [1]])
    assert tally(written(pad, 2, out=[0], faces=[[], [3], [2]])).totals == (0, 15, 3)


def test_whoever_is_put_out_later_finishes_ahead():
    pad = written(blank(Rules.preset("penalty", players=3, target=20)), out=[0], faces=[[], [11, 10], [1]])
    pad = written(pad, out=[0], faces=[[], [], [12, 12]])
    assert [(seat.total, seat.place) for seat in result(pad).seats] == [(0, 1), (21, 3), (25, 2)]


def test_the_deal_moves_on_from_whoever_really_dealt_and_back_with_a_round_that_is_removed():
    pad = after(blank(Rules.preset("single", target=5)), ChooseDealer("choose_dealer", 2))
    pad = written(pad, dealer=tally(pad).dealer, out=[0])
    assert tally(pad).dealer == 3
    assert tally(after(pad, RemoveRound("remove_round", 1))).dealer == 2


def test_a_pad_ends_after_500_rounds():
    pad = blank(Rules.preset(players=2, target=500, bonus=0, losers_pay=True))
    rounds = [PadRound(dealer=0, out=[n % 2], cards=[n % 2, 1 - n % 2]) for n in range(499)]
    assert result(written(replace(pad, rounds=rounds), out=[0], cards=[0, 1])).rounds == 500


@pytest.mark.parametrize(
    ("game", "round", "code"),
    [
        ("classic", {"cards": [0, 1, 1, 1]}, "pad_who_went_out"),
        ("classic", {"out": [4], "cards": [0, 1, 1, 1]}, "pad_who_went_out"),
        ("classic", {"out": [0], "cards": [0, 1, 1]}, "malformed"),
        ("classic", {"out": [0], "cards": [0, 1, 1, 1], "dealer": 4}, "malformed"),
        ("classic", {"out": [0], "cards": [0, 1, 1, 1], "bids": [0, 0, 0, 1]}, "malformed"),
        ("classic", {"out": [0], "cards": [0, 0, 1, 1]}, "pad_figure"),
        ("classic", {"out": [0], "cards": [0, 11, 1, 1]}, "pad_figure"),
        ("classic", {"out": [0], "cards": [1, 1, 1, 1]}, "pad_figure"),
        ("classic", {"out": [0], "cards": [0, 1, 1, 1], "number": 2}, "pad_no_such_round"),
        ("penalty", {"out": [0], "faces": [[], [12, 12], [12, 12], [12]]}, "pad_too_many_alike"),
        ("penalty", {"out": [0], "faces": [[], [8], [1], [1]]}, "pad_too_many_alike"),
        ("penalty", {"out": [0], "faces": [[], hand(11), [12], [12]]}, "pad_hand_too_big"),
        ("pujas", {"out": [0], "faces": [[], hand(14), [12], [12]], "bids": [0] * 4}, "pad_hand_too_big"),
        ("pujas", {"out": [0], "faces": [[], [1], [1], [1]], "bids": [50, 50, 0, 0]}, "pad_bids_too_high"),
    ],
)
def test_what_could_not_have_happened_is_refused(game, round, code):
    with pytest.raises(Refusal, match=code):
        written(blank(Rules.preset(game)), **round)


@pytest.mark.parametrize(
    ("house", "possible", "impossible"),
    [
        ({"players": 3}, [0, 13, 14], [0, 14, 14]),
        ({"players": 3, "hand_size": 10}, [0, 20, 10], [0, 20, 11]),
    ],
)
def test_the_hands_together_hold_no_more_than_could_be_dealt_and_drawn(house, possible, impossible):
    pad = blank(Rules.preset(**house))
    assert written(pad, out=[0], cards=possible).rounds
    with pytest.raises(Refusal, match="pad_hands_too_big"):
        written(pad, out=[0], cards=impossible)


def test_hands_grow_when_someone_is_put_out():
    pad = written(blank(Rules.preset("penalty", players=3, target=20)), out=[0], faces=[[], [12, 12], [1]])
    assert asks(pad.rules).most_held == [14, 20]
    pad = written(pad, out=[0], faces=[[], [], hand(18)])
    pad = written(pad, 1, out=[0], faces=[[], [12], [1]])
    assert tally(written(pad, 2, out=[0], faces=[[], [5], hand(18)])).counted == 2


def test_a_pad_on_which_release_1_1_took_an_impossible_hand_still_opens():
    round = PadRound(dealer=0, out=[0], faces=[[], hand(18), [5]])
    check_consistent(pad := replace(blank(Rules.preset("penalty", players=3, target=200)), rounds=[round]))
    assert tally(written(pad, out=[0], faces=[[], [1], [1]])).totals == (0, 113, 6)
