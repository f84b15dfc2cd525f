from collections import Counter
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from cinquillo import Card, InvalidRules, Match, Round, Rules
from cinquillo.bots import LEVELS, make_bot
from cinquillo.bots.levels import find_level
from cinquillo.bots.styles import PLAIN
from cinquillo.bots.weighing import weigh
from cinquillo.game.deal import shuffled_deal
from tests.bots.positions import choices, position
from tests.games import a_suit_each, any_rules, finish_round, positions


@pytest.mark.parametrize(
    ("text", "level"),
    [("easy", "easy"), (" FÁCIL ", "easy"), ("fàcil", "easy"), ("Normal", "normal"), ("Difícil", "hard")],
)
def test_levels_are_read_as_typed(text, level):
    assert find_level(text) == level
    assert repr(make_bot(text)) == f"<Bot: {level}>"


@pytest.mark.parametrize("text", ["grandmaster", "", None, 2, ["hard"], "hard" * 1000])
def test_an_unknown_level_is_refused_with_the_choices(text):
    with pytest.raises(InvalidRules, match="The levels are easy, normal, hard") as refusal:
        make_bot(text)
    assert refusal.value.code == "unknown_level"
    assert len(str(refusal.value)) < 120


@pytest.mark.parametrize("level", LEVELS)
def test_a_bot_with_no_move_says_why(level):
    round = a_suit_each()
    with pytest.raises(ValueError, match="seat 1 has no move to choose: it is seat 0's turn"):
        make_bot(level).choose(round.view(1))
    over = finish_round(round, Random(0))
    with pytest.raises(ValueError, match="the round is over"):
        make_bot(level).choose(over.view(over.turn))


def moves_of(match, bots, rounds=3):
    moves = []
    while not match.is_over and match.round_number <= rounds:
        if match.round.is_over:
            match = match.next_round()
            continue
        view = match.view(match.round.turn)
        moves.append(bots[view.seat].choose(view))
        assert any(moves[-1] is move for move in view.legal_moves)
        match = match.play(moves[-1])
    return moves


@given(any_rules(), st.integers(0, 999))
def test_moves_are_legal_and_repeatable_under_any_rules(rules, seed):
    def played():
        bots = [make_bot(LEVELS[(seed + seat) % 3], seed + seat) for seat in range(rules.players)]
        return moves_of(Match.new(rules, seed), bots)

    assert played() == played()


@pytest.mark.parametrize("level", LEVELS)
@pytest.mark.parametrize("eliminated", [(1,), (0, 2, 4), (0, 1, 2, 3)])
def test_bots_bid_and_play_among_eliminated_seats(level, eliminated):
    round = Round(shuffled_deal(Rules.preset("pujas", players=6), Random(1), 5, eliminated))
    bot = make_bot(level, 1)
    while not round.is_over:
        round = round.play(bot.choose(round.view(round.turn)))
    assert round.winners[0] not in eliminated


def test_easy_is_uniform():
    view, bot = position("4o 6o 5c 1c", "5o"), make_bot("easy", 1)
    counts = Counter(bot.choose(view) for _ in range(3000))
    assert set(counts) == {"4o", "6o", "5c"}
    assert all(900 < count < 1100 for count in counts.values())


def yardstick(view, card):
    """The formula of `hard`, card by card and without masks."""
    row = view.rules.pack.rows[card.suit]
    score = 0
    for arm in (row[: card.position][::-1], row[card.position + 1 :]):
        if not any(other in view.table for other in arm):
            reach = max((step for step, other in enumerate(arm, 1) if other in view.hand), default=0)
            score += 3 * sum(other not in view.hand for other in arm[:reach]) - len(arm[reach:])
    return score


@pytest.mark.parametrize("players", range(2, 7))
def test_hard_plays_the_yardstick_formula_in_classic(players):
    for match in positions(Match.new(Rules.preset("classic", players=players), players), Random(1)):
        view = match.view(match.round.turn)
        scores = {card: yardstick(view, card) for card in view.legal_moves if isinstance(card, Card)}
        if scores:
            assert weigh(view, PLAIN) == scores
            assert choices("hard", view, 3) <= {
                card for card in scores if scores[card] == max(scores.values())
            }


def test_hard_breaks_ties_by_lot():
    assert choices("hard", position("4o 4c 6c", "5o 5c")) == {"4o", "4c"}


@pytest.mark.parametrize(
    ("level", "opening"),
    [
        ("easy", "5o 4o pass pass 5e 5b 6e 7e 4e 6b 3e 10e 3o 2o 4b 7b 5c 4c 6c 3c"),
        ("hard", "5o 4o pass pass 6o 5b 7o 10o 5e 6b 6e 7e 4e pass 11o 10e 12o pass 4b 11e"),
    ],
)
def test_the_yardsticks_never_change(level, opening):
    bots = [make_bot(level, seat) for seat in range(4)]
    assert " ".join(moves_of(Match.new(Rules.preset("classic"), 7), bots)[:20]) == opening


def test_normal_lets_aces_go_and_extends_safely():
    assert choices("normal", position("1o 5c", "5o 4o 3o 2o")) == {"1o"}
    assert choices("normal", position("6o 7o 6c", "5o 5c")) == {"6o"}


def test_normal_plays_like_hard_only_some_of_the_time():
    view = position("1o 6o 12o", "5o 4o 3o 2o")
    assert choices("hard", view) == {"6o"}
    assert choices("normal", view) == {"1o", "6o"}
