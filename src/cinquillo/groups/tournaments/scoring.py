"""What a round scores, and the standings. A round is worth the percentage of rivals beaten."""

from collections.abc import Iterator, Mapping
from fractions import Fraction
from math import lcm
from typing import NamedTuple

from cinquillo import Rules
from cinquillo.groups.tournaments.tournament import Round, Tournament
from cinquillo.protocol.tournaments import MAX_ENTRANTS, Placing

POINT = lcm(*range(1, MAX_ENTRANTS // 2))
"""Scores are counted in parts of a point. Every number of rivals divides this, so no score is rounded."""
FULL = 100 * POINT
UNPLAYED = FULL // 2
"""The points for sitting out, or for a table that was left out. A round that someone missed
scores nothing."""


class Score(NamedTuple):
    parts: int
    rivals: tuple[int, ...] = ()
    """The ids of the entrants with whom this score was compared. Computer players are not listed."""


def standings(tournament: Tournament) -> list[Placing]:
    """The entrants by points. Ties go to more rounds won outright, then to stronger rivals, or are shared."""
    rules, same_cards = tournament.rules(tournament.plan.size), tournament.plan.medium == "same_cards"
    listed_as = tournament.listed_as
    rounds = [_best(_scores(round, rules, same_cards, listed_as)) for round in tournament.rounds_over]
    played = {each.id: [round[each.id] for round in rounds if each.id in round] for each in tournament.people}
    parts = {id: sum(score.parts for score in scores) for id, scores in played.items()}
    merits = {}
    for id, scores in played.items():
        if scores:
            met = [parts[rival] for score in scores for rival in score.rivals]
            wins = sum(score.parts == FULL for score in scores)
            merits[id] = (parts[id], wins, Fraction(sum(met), len(met) or 1))
    placings = [
        Placing(
            id,
            1 + sum(other > merit for other in merits.values()),
            _points(merit[0]),
            [_points(round[id].parts) if id in round else None for round in rounds],
            merit[1],
            _points(merit[2]),
        )
        for id, merit in merits.items()
    ]
    return sorted(placings, key=lambda placing: placing.place)


def _scores(
    round: Round, rules: Rules, same_cards: bool, listed_as: Mapping[int, int]
) -> Iterator[tuple[int, Score]]:
    counted = [
        ([None if id is None else listed_as.get(id) for id in each.scorers or each.seats], each.result)
        for each in round.sittings
        if each.result
    ]
    playing = {id for seats, _ in counted for id in seats}
    idle = [id for each in round.sittings if not each.result for id in each.seats]
    for id in (*round.resting, *idle):
        if id is not None and listed_as[id] not in playing:
            yield listed_as[id], Score(UNPLAYED)
    for seats, result in counted:
        for seat, id in enumerate(seats):
            # The rivals are those who held the same cards at other tables.
            if same_cards and len(counted) > 1:
                own = rules.sign * result[seat][0]
                rivals = [(ids[seat], rules.sign * its[seat][0]) for ids, its in counted if ids is not seats]
            else:
                own = -result[seat][1]
                others = [n for n in range(len(seats)) if ((n - seat) % 2 if rules.teams else n != seat)]
                rivals = [(seats[other], -result[other][1]) for other in others]
            halves = sum((own > theirs) + (own >= theirs) for _, theirs in rivals)
            people = tuple(rival for rival, _ in rivals if rival is not None and rival != id)
            if id is not None:
                yield id, Score(FULL * halves // (2 * len(rivals)), people)


def _best(scores: Iterator[tuple[int, Score]]) -> dict[int, Score]:
    """Someone who had two seats in a round, as merged members may have, keeps the better score."""
    return dict(sorted(scores, key=lambda pair: pair[1].parts))


def _points(parts: int | Fraction) -> int:
    """The nearest whole number of points, with halves rounded up."""
    return (2 * parts + POINT) // (2 * POINT)
