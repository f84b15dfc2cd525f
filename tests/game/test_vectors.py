"""Rounds and perft counts from a separate implementation."""

import json
from pathlib import Path

import pytest

from cinquillo import Round, Rules
from cinquillo.game.presets import PRESETS

VECTORS, HOUSE_VECTORS = (
    json.loads((Path(__file__).parents[1] / f"data/{name}.json").read_text())
    for name in ("vectors", "house_vectors")
)


def each(vectors):
    return pytest.mark.parametrize("vector", vectors, ids=lambda v: f"{v['preset']}-{len(v['hands'])}")


def dealt(vector):
    rules = Rules.preset(vector["preset"], players=len(vector["hands"]), **vector.get("house", {}))
    hands = [hand.split() for hand in vector["hands"]]
    return Round.from_hands(rules, hands, dealer=vector["dealer"], stock=vector["stock"].split())


def perft(round, depth):
    if depth == 1:
        return len(round.legal_moves())
    return sum(perft(round.play(move), depth - 1) for move in round.legal_moves())


def test_every_preset_has_vectors():
    assert {vector["preset"] for vector in VECTORS} == set(PRESETS)


@each(VECTORS + HOUSE_VECTORS)
def test_round(vector):
    round = dealt(vector)
    for entry in vector["moves"]:
        seat, move = entry.split(":")
        assert (round.turn, round.is_over, round.winners) == (int(seat), False, ())
        assert not any(round.scores)
        assert move in [str(legal) for legal in round.legal_moves()]
        round = round.play(move)
    assert round.is_over
    assert round.legal_moves() == ()
    assert round.winners == tuple(vector["winners"])
    assert round.scores == tuple(vector["scores"])


@each(VECTORS)
def test_perft(vector):
    assert perft(dealt(vector), vector["perft"]["depth"]) == vector["perft"]["sequences"]
