"""What the cast say is checked against the real hands, which they cannot see."""

from collections import Counter
from random import Random

import pytest

from cinquillo import Card
from cinquillo.bots import CAST
from cinquillo.game.presets import PRESETS
from cinquillo.protocol.requests import NewTable
from cinquillo.table import opening, play, remarks
from cinquillo.table.views import match_state

QUICK = [id for id, each in CAST.items() if each.judgement != "expert"]


def round_of(seed, **wanted):
    """Each move of a round: the round before it, the table after it, and the remark that is then on show."""
    random = Random(seed)
    wanted = {"rivals": random.sample(QUICK, 3)} | wanted
    table = opening.new_table("Ana", NewTable(name="Ana", **wanted), 0, random).table
    while table.to_move():
        before, table = table.match.round, play.play_move(table, play.quick_move(table, random)).table
        yield before, table, remarks.latest(table, match_state(table.match, 0))


def check_truth(before, table, remark):
    round, rules = table.match.round, table.rules
    (seat, move), character = round.history[-1], table.seats[remark.seat].character
    assert character and (remark.about, remark.card) == (seat, move if isinstance(move, Card) else None)
    assert (remark.seat in rules.side_of(seat)) == (remark.kind in ("habit", "stuck", "out"))
    if remark.kind == "stuck":
        assert [move for mover, move in round.history if mover == seat][-3:] == ["pass"] * 3
    elif remark.kind == "held":
        assert len(before.table) >= len(rules.cards) / 2 and move.suit not in {c.suit for c in before.table}
    elif remark.kind != "habit":
        assert len(round.hands[seat]) == {"out": 0, "last_card": 1}[remark.kind]
    else:
        top, legal = len(rules.pack.ranks) - 1, before.legal_moves()
        last = [each for _, each in before.history if isinstance(each, Card)][-1]
        assert {
            "nico": move.position == 0,
            "maruja": move.position == top,
            "benito": all(card.suit == 0 for card in legal),
            "ines": move.suit == last.suit,
            "ramon": not {card.suit for card in legal} & {card.suit for card in before.table},
            "begona": all(card.position > top - 3 for card in legal),
            "xoan": move.suit != last.suit,
            "fermin": move.suit not in {card.suit for card in before.table},
            "montse": move.position == top,
        }[character]


def remarks_in(seed, **wanted):
    said = []
    for before, table, remark in round_of(seed, **wanted):
        if remark and remark not in said:
            assert remark.after == len(table.match.round.history)
            check_truth(before, table, remark)
            said.append(remark)
    assert len(said) <= 1
    return said


@pytest.mark.parametrize(
    "wanted",
    [
        *({"game": game} for game in PRESETS),
        {"house": {"players": 2}, "rivals": ["ramon"]},
        {"house": {"anchor": "leader"}},
        {"house": {"scoring": "places"}},
    ],
    ids=str,
)
def test_a_remark_is_true_and_there_is_at_most_one_a_round(wanted):
    assert [remark for seed in range(8) for remark in remarks_in(seed, **wanted)]


def test_most_rounds_have_one_and_they_are_of_every_kind():
    kinds = Counter(remark.kind for seed in range(120) for remark in remarks_in(seed))
    assert 70 <= kinds.total() < 120
    assert kinds.keys() == {"habit", *remarks.CHANCES}


@pytest.mark.parametrize("wanted", [{"child_help": "show"}, {"kind": "child"}, {"rivals": []}], ids=str)
def test_nothing_is_said_to_a_child_or_by_a_plain_player(wanted):
    assert not any(remarks_in(seed, **wanted) for seed in range(5))
