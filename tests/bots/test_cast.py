from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from cinquillo import Card, Match, Rules
from cinquillo.arena.run import run_arena
from cinquillo.bots import CAST, make_bot
from cinquillo.bots.habits import Scene, favourites
from cinquillo.locales import LANGUAGES
from cinquillo.locales.catalogue import page_texts
from cinquillo.web.page import STATIC
from tests.bots.positions import choices, position
from tests.games import any_rules, positions

QUICK = [id for id, each in CAST.items() if each.judgement != "expert"]
HAND, LAID = "3o 1c 12e 5b 10c", "5o 4o 5c 4c 3c 2c 6c 7c 5e 6e 7e 10e 11e"


@pytest.mark.parametrize(
    ("name", "cards"),
    [
        ("nico", "1c"),
        ("maruja", "12e"),
        ("benito", "1c 12e 5b 10c"),
        ("ramon", "3o 1c 12e 10c"),
        ("begona", "3o 1c 5b"),
        ("fermin", "5b"),
        ("montse", "12e"),
        ("amalia", "1c"),
    ],
)
def test_each_lays_only_what_their_habit_allows(name, cards):
    assert set(choices(name, position(HAND, LAID))) <= set(cards.split())


def test_one_follows_the_last_suit_laid_and_another_leaves_it():
    met = 0
    for match in positions(Match.new(Rules.preset("classic"), 3), Random(3)):
        view = match.view(match.round.turn)
        laid = [move for _, move in view.history if isinstance(move, Card)]
        follows = {card.suit == laid[-1].suit for card in view.legal_moves if laid and isinstance(card, Card)}
        if len(follows) == 2:
            met += 1
            assert make_bot("Inés", met).choose(view).suit == laid[-1].suit
            assert make_bot(" XOÁN", met).choose(view).suit != laid[-1].suit
    assert met > 20


@settings(max_examples=25)
@given(any_rules(), st.integers(0, 1000))
def test_in_any_game_they_play_legally_and_keep_their_habits(rules, seed):
    match, random = Match.new(rules, seed), Random(seed)
    while not match.round.is_over:
        view, name = match.view(match.round.turn), random.choice(QUICK)
        move = make_bot(name, seed).choose(view)
        assert move == make_bot(name, seed).choose(view)
        if isinstance(move, Card):
            assert move in favourites(CAST[name].habit, Scene.of(view), view.legal_moves)
        match = match.play(move)


def test_the_arena_knows_them_by_name():
    result = run_arena(Rules.preset("pujas"), ["Ramón", "nico", "hard", "Begoña"], rounds=8, seed=1, jobs=1)
    assert (result.played, [row.name for row in result.bots]) == (8, ["ramon", "nico", "hard", "begona"])


@pytest.mark.parametrize("id", CAST)
def test_each_has_a_portrait_and_words_of_their_own(id):
    assert f'id="avatar-{id}"' in (STATIC / "decks" / "cast.svg").read_text("utf-8")
    keys = {
        f"{each}.{id}" for each in ("cast.habit", "cast.tip", "remark.habit", "remark.stuck", "remark.out")
    }
    assert all(keys <= page_texts(lang).keys() for lang in LANGUAGES)
