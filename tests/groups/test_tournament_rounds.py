"""Seating and scoring a tournament."""

from collections import Counter
from dataclasses import replace
from itertools import combinations
from random import Random

import pytest

from cinquillo.game.presets import PRESETS
from cinquillo.groups.tournaments.scoring import standings
from cinquillo.groups.tournaments.seating import lay_out, next_round
from cinquillo.groups.tournaments.tournament import Entrant, Round, Sitting, Tournament
from cinquillo.protocol.tournaments import Plan


def tournament(count, *played, house=None, **plan):
    entrants = tuple(Entrant(id, f"{id}", "fox") for id in range(1, count + 1))
    return Tournament("t", "t", "g", Plan(**plan), house or {}, 0, 0, entrants=entrants, rounds=played)


def drawn(cup):
    random = Random(1)
    for _ in range(cup.plan.rounds):
        cup = replace(cup, rounds=(*cup.rounds, next_round(cup, random)))
    return cup.rounds


@pytest.mark.parametrize(("count", "rounds"), [(16, 5), (23, 4), (64, 8)])
def test_nobody_meets_twice_where_that_can_be(count, rounds):
    tables = [each.seats for round in drawn(tournament(count, rounds=rounds)) for each in round.sittings]
    assert max(Counter(pair for seats in tables for pair in combinations(sorted(seats), 2)).values()) == 1


@pytest.mark.parametrize("game", PRESETS)
@pytest.mark.parametrize("medium", ["screens", "same_cards", "pads"])
def test_any_number_is_seated_at_tables_that_the_game_has(game, medium):
    cup = tournament(0, game=game, medium=medium)
    for count in (6, 7, 9, 13, 63):
        layout = lay_out(cup, count)
        assert {layout.filled_to or people for people in layout.people} <= {*PRESETS[game].players}
        assert count - sum(layout.people) == (medium == "pads" and game == "parejas" and count % 2)


def test_nobody_rests_twice_or_has_a_partner_twice_before_they_must():
    rounds = drawn(tournament(9, game="parejas", medium="pads", rounds=3))
    assert len({id for round in rounds for id in round.resting}) == 3
    sides = [frozenset(each.seats[n::2]) for round in rounds for each in round.sittings for n in (0, 1)]
    assert len(set(sides)) == len(sides)


def points(cup):
    return {each.entrant: each.points for each in standings(cup)}


TWO_TABLES = Round(
    (Sitting((1, 2, 3), ((20, 1), (5, 2), (5, 2))), Sitting((4, 5, None), ((30, 1), (0, 3), (5, 2)))),
    resting=(6,),
)


def test_a_seat_scores_the_percentage_of_rivals_beaten_and_a_draw_is_half():
    assert points(tournament(7, TWO_TABLES, size=3)) == {1: 100, 2: 25, 3: 25, 4: 100, 5: 0, 6: 50}


@pytest.mark.parametrize(("game", "first"), [("classic", 0), ("penalty", 100)])
def test_with_the_same_cards_like_seats_are_compared(game, first):
    cup = tournament(6, TWO_TABLES, size=3, medium="same_cards", game=game)
    assert points(cup) == {1: first, 2: 100 - first, 3: 50, 4: 100 - first, 5: first, 6: 50}


def test_rounding_breaks_no_tie():
    def beside_computers(*places):
        tables = (
            Sitting((id, None, None, None), tuple((0, place) for place in at))
            for id, at in enumerate(places, 1)
        )
        return Round(tuple(tables))

    second, third, shared_last = (2, 1, 3, 4), (3, 1, 2, 4), (3, 1, 2, 3)
    cup = tournament(2, *(beside_computers(one, third) for one in (second, shared_last, shared_last)))
    assert [(each.by_round, each.points, each.place) for each in standings(cup)] == [
        ([67, 17, 17], 100, 1),
        ([33, 33, 33], 100, 1),
    ]


def test_a_partner_is_no_rival():
    round = Round((Sitting((1, 2, 3, 4), ((9, 1), (0, 2), (9, 1), (0, 2))),))
    assert points(tournament(4, round, game="parejas")) == {1: 100, 2: 0, 3: 100, 4: 0}


def test_ties_go_to_outright_wins_then_to_stronger_rivals_and_else_share():
    def beats(*pairs, resting=()):
        return Round(tuple(Sitting(pair, ((1, 1), (0, 2))) for pair in pairs), resting)

    cup = tournament(6, beats((1, 2), (3, 4), resting=(5, 6)), beats((1, 3), (2, 4), resting=(5, 6)), size=2)
    assert [(each.entrant, each.place) for each in standings(cup)] == [
        (1, 1),
        (2, 2),
        (3, 2),
        (5, 4),
        (6, 4),
        (4, 6),
    ]
    cup = tournament(6, beats((1, 2), (3, 4), (5, 6)), beats((1, 3), (4, 5), (2, 6)), size=2)
    assert [(each.entrant, each.opposition) for each in standings(cup)[1:5]] == [
        (3, 150),
        (2, 100),
        (4, 100),
        (5, 50),
    ]
