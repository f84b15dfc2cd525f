"""The slips that a program makes."""

import json
from pathlib import Path

import numpy as np
import pytest

from cinquillo import Card, IllegalMove, Match, Round, Rules, read_record, write_record
from cinquillo.bots import make_bot

MATCH = Match.new(Rules.preset(anchor="leader"), 1)


def test_numpy_integers_count_as_integers():
    assert Rules.preset(players=np.int64(3), anchor=np.int8(6)) == Rules.preset(players=3, anchor=6)
    view = MATCH.view(np.int64(MATCH.round.turn))
    assert json.dumps(view.seat) == str(MATCH.round.turn)
    assert make_bot("easy", np.int64(1)).choose(view) == make_bot("easy", 1).choose(view)
    assert Match.new(MATCH.rules, np.int64(1)).round == MATCH.round


@pytest.mark.parametrize(
    ("slip", "hint"),
    [
        (lambda: make_bot().choose(MATCH.round), "expected a view"),
        (lambda: Match.new("classic"), "expected rules"),
        (lambda: Round.from_hands("classic", []), "expected rules"),
        (lambda: write_record(MATCH.round), "expected a match"),
        (lambda: read_record(Path("match.txt")), "read_bytes"),
        (lambda: Card("5o"), "belongs to a deck"),
    ],
)
def test_the_wrong_kind_of_thing_is_named(slip, hint):
    with pytest.raises(TypeError, match=hint):
        slip()


def test_no_record_is_written_that_could_not_be_read():
    with pytest.raises(IllegalMove, match="still being played"):
        write_record(MATCH, finished_only=True)


def test_a_program_may_raise_these_errors_with_its_own_words():
    assert str(IllegalMove("not that one")) == "not that one"
