"""Whatever the coach counts, in a hint, a review or a puzzle, agrees with a separate count."""

import re
from itertools import islice
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from cinquillo import Match, Rules
from cinquillo.coach.assessment import rank_moves
from cinquillo.coach.differences import Counts, counts, explained
from cinquillo.coach.findings import Option
from cinquillo.coach.puzzles import shipped
from cinquillo.coach.reasons import reason_for
from cinquillo.coach.replay import positions as replayed
from cinquillo.coach.review import review
from cinquillo.game.presets import PRESETS
from cinquillo.locales import LANGUAGES, Catalogue
from cinquillo.locales.catalogue import texts
from tests.coach.recount import Recount, check_options
from tests.games import any_rules, finish_round, positions

GAMES = [
    *map(Rules.preset, PRESETS),
    *(Rules.preset(game, anchor="leader") for game in ("classic", "cabron")),
]


def turns(rules, seed):
    """The view of the seat to move, at each turn of a round played at random, the auctions apart."""
    for match in positions(Match.new(rules, seed), Random(seed)):
        if match.round.is_over:
            return
        if not (view := match.view(match.round.turn)).auction:
            yield view


def in_any_order(view, random):
    """The coach must tell the truth whichever card its playouts happen to favour."""
    moves = random.sample(view.legal_moves, len(view.legal_moves))
    return explained(view, [Option(move, None, reason_for(view, move)) for move in moves])


@settings(max_examples=30)
@given(any_rules(longest_target=3), st.integers(0, 2**32))
def test_every_count_is_true_under_any_rules(rules, seed):
    for view in islice(turns(rules, seed), 0, None, 3):
        options = in_any_order(view, Random(seed))
        check_options(view, options)
        if len(options) > 1:
            ours, recount = counts(view, options[0].move), Recount(view, options[0].move)
            for code in Counts._fields[1:]:
                assert getattr(ours, code) == recount.count(code), (view, ours, code)


def test_every_sentence_is_met_in_some_game_and_gives_its_count_in_every_language():
    said = {}
    for seed, rules in enumerate(GAMES * 3):
        for view in turns(rules, seed):
            said |= check_options(view, in_any_order(view, Random(seed)))
    about_bids = {"reason.worth_bidding", "reason.overbid", "reason.too_dear"}
    sentences = {key for key in texts("en") if re.fullmatch(r"(reason|count)\.\w+", key)} - about_bids
    # `gives` only breaks rare ties. The test above checks its count in every position.
    assert {re.sub("_(few|none)$", "", key) for key in sentences} - set(said) <= {"count.gives"}
    for say in map(Catalogue, LANGUAGES):
        for key, reason in said.items():
            params = reason.params | {"card": "x", "name": "x"}
            numbers = [params[name] for name in ("count", "rivals") if name in params]
            written = [int(number) for number in re.findall(r"\d+", say(key, **params))]
            # "None" and "one" may be written as words.
            assert written == numbers or (not written and numbers in ([0], [1])), (say.lang, key)


@pytest.mark.parametrize("rules", GAMES, ids=repr)
def test_a_hint_counts_truly(rules):
    for view in islice(turns(rules, 1), 0, None, 7):
        check_options(view, rank_moves(view, effort=0.01))


@pytest.mark.parametrize("game", ["penalty", "cabron"])
def test_a_review_counts_truly(game):
    found = replayed(finish_round(Match.new(Rules.preset(game), 1), Random(1)), 1)
    views = [position.view(0) for position in found]
    choices = review(views, 0 in found[-1].round.winners).choices
    assert len(choices) == sum(len(view.legal_moves) > 1 for view in views) > 0
    for choice in choices:
        check_options(views[choice.ply], choice.options)


def test_every_puzzle_counts_truly():
    for puzzle in shipped().values():
        check_options(puzzle.view(), puzzle.options())
