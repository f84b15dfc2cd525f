"""Which count the coach picks to tell two cards apart. test_counts.py checks the counts themselves."""

from itertools import islice, permutations
from random import Random

from cinquillo import Card, Match, Rules
from cinquillo.coach.differences import Counts, difference
from cinquillo.coach.position import typed_view
from cinquillo.game.card_lists import read_cards
from cinquillo.game.presets import PRESETS
from cinquillo.locales import LANGUAGES, Catalogue
from tests.games import positions


def choices(rules, seed):
    for match in islice(positions(Match.new(rules, seed), Random(seed)), 60):
        view = match.view(match.round.turn)
        if len(view.legal_moves) > 1 and isinstance(view.legal_moves[0], Card):
            yield view


def test_the_two_cards_are_never_told_the_same_and_every_difference_can_be_said():
    met = {}
    for rules in (*map(Rules.preset, PRESETS), Rules.preset(anchor="leader")):
        for view in choices(rules, 1):
            for better, worse in islice(permutations(view.legal_moves, 2), 6):
                found = difference(view, better, worse)
                assert found.better.code != found.worse.code
                assert (found.better.params["card"], found.worse.params["card"]) == (better, worse)
                met[found.code] = found
    assert len(met) >= 12
    for say in map(Catalogue, LANGUAGES):
        assert all(say.difference(found) for found in met.values())
        for count in Counts._fields[1:]:
            never_none = count in ("sheds", "lead")
            assert all(f"count.{count}{form}" in say for form in ("", "_few", "" if never_none else "_none"))


def told(game, hand, table, better, worse):
    rules = Rules.preset(game)
    view = typed_view(rules, read_cards(rules.pack, hand), read_cards(rules.pack, table), None)
    return Catalogue("en").difference(difference(view, rules.pack.by_code[better], rules.pack.by_code[worse]))


def test_two_cards_that_both_open_my_way_are_told_apart():
    assert told("classic", "6o 12o 4c 2c", "5o 5c", "6o", "4c") == (
        "The 6 of coins leads to 3 cards that you are waiting for. "
        "The 4 of cups leads to only 1 of the cards that you wait for."
    )


def test_the_count_is_the_one_that_matters_in_the_game():
    assert "frees 3 cards that are not yours" in told("classic", "1o 4c", "2-5 oros, 5c", "1o", "4c")
    assert "gets rid of 12 penalty points" in told("penalty", "1o 12o", "2-11 oros", "12o", "1o")
    assert "kills 1 of your own cards" in told("cabron", "6o 7o", "5o", "6o", "7o")


def test_it_owns_up_when_no_count_favours_the_better_card():
    assert "Even so, the 4 of cups did better" in told("classic", "1o 4c", "2-5 oros, 5c", "4c", "1o")
    assert "does much the same" in told("classic", "4o 4c", "5o 5c", "4c", "4o")
