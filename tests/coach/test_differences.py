"""Effects are checked by laying cards under the rulebook, not by the coach's own arithmetic."""

from itertools import islice, permutations
from random import Random

from hypothesis import given, settings
from hypothesis import strategies as st

from cinquillo import Card, Match, Rules
from cinquillo.coach.differences import Counts, difference
from cinquillo.coach.effects import effect_of
from cinquillo.coach.position import typed_view
from cinquillo.game.card_lists import read_cards
from cinquillo.game.cards import mask_of, rank_mask
from cinquillo.game.layout import open_places, spanned
from cinquillo.game.presets import PRESETS
from cinquillo.locales import LANGUAGES, Catalogue
from tests.games import any_rules, positions


def choices(rules, seed):
    for match in islice(positions(Match.new(rules, seed), Random(seed)), 60):
        view = match.view(match.round.turn)
        if len(view.legal_moves) > 1 and isinstance(view.legal_moves[0], Card):
            yield view


def layable(view, table, anchors, held):
    """Every card that could ever be laid on a table if those held never were."""
    start = table
    while more := open_places(view.rules, table, anchors) & ~held:
        table |= more
    return set(view.rules.pack.cards_in(table & ~start))


@settings(max_examples=40)
@given(any_rules(longest_target=3), st.integers(0, 2**32))
def test_what_a_card_frees_locks_clears_and_kills_is_true_under_any_rules(rules, seed):
    for view in islice(choices(rules, seed), 0, None, 3):
        table, hand, deck = mask_of(view.table), mask_of(view.hand), rules.pack
        others = set(deck.cards_in(deck.mask & ~spanned(table) & ~hand))
        for card in view.legal_moves:
            anchors = rank_mask(deck.ranks.index(view.anchor) if view.anchor else card.position)
            before = layable(view, table, anchors, hand) if view.anchor else set()
            after = layable(view, table | card.bit, anchors, hand)
            regardless = layable(view, table, anchors, card.bit) if view.anchor else set()
            skipped = set(deck.cards_in(spanned(table | card.bit) & ~spanned(table))) - {card}
            effect = effect_of(view, card)
            assert set(effect.kills) == skipped
            assert set(effect.frees) == after - before
            assert set(effect.locked) == others - after - skipped
            assert set(effect.clears) == set(deck.cards_in(hand & ~spanned(table))) - regardless - {card}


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
        "The 6 of coins opens the way to 3 cards that you need the others to lay. "
        "The 4 of cups leads to only 1 of the cards that you wait for."
    )


def test_the_count_is_the_one_that_matters_in_the_game():
    assert "frees 3 cards that you were keeping locked" in told(
        "classic", "1o 4c", "2-5 oros, 5c", "1o", "4c"
    )
    assert "gets rid of 12 penalty points" in told("penalty", "1o 12o", "2-11 oros", "12o", "1o")
    assert "kills 1 of your own cards" in told("cabron", "6o 7o", "5o", "6o", "7o")


def test_it_owns_up_when_no_count_favours_the_better_card():
    assert "Even so, the 4 of cups did better" in told("classic", "1o 4c", "2-5 oros, 5c", "4c", "1o")
    assert "does much the same" in told("classic", "4o 4c", "5o 5c", "4c", "4o")
