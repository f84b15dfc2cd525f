"""What a round scores, and the standings. A round is worth the percentage of rivals beaten."""

from collections.abc import Iterator
from typing import NamedTuple

from cinquillo import Rules
from cinquillo.groups.tournaments.tournament import Round, Tournament
from cinquillo.protocol.tournaments import Placing

FULL = 100
UNPLAYED = 50
"""The points for sitting out, or for a table that was left out. A round that someone missed
scores nothing."""


class Score(NamedTuple):
    points: int
    rivals: tuple[int, ...] = ()
    """The ids of the entrants with whom this score was compared. Computer players are not listed."""


def standings(tournament: Tournament) -> list[Placing]:
    """The entrants by points. Ties go to more rounds won outright, then to stronger rivals, or are shared."""
    rules, same_cards = tournament.rules(tournament.plan.size), tournament.plan.medium == "same_cards"
    rounds = [dict(_scores(round, rules, same_cards)) for round in tournament.rounds_over]
    played = {
        each.id: [round[each.id] for round in rounds if each.id in round] for each in tournament.entrants
    }
    points = {id: sum(score.points for score in scores) for id, scores in played.items()}
    merits = {}
    for id, scores in played.items():
        if scores:
            met = [points[rival] for score in scores for rival in score.rivals]
            wins = sum(score.points == FULL for score in scores)
            merits[id] = (points[id], wins, _rounded(sum(met), len(met) or 1))
    placings = [
        Placing(
            id,
            1 + sum(other > merit for other in merits.values()),
            merit[0],
            [round[id].points if id in round else None for round in rounds],
            *merit[1:],
        )
        for id, merit in merits.items()
    ]
    return sorted(placings, key=lambda placing: placing.place)


def _scores(round: Round, rules: Rules, same_cards: bool) -> Iterator[tuple[int, Score]]:
    counted = [(each.seats, each.result) for each in round.sittings if each.result]
    idle = [id for each in round.sittings if not each.result for id in each.seats]
    for id in (*round.resting, *idle):
        if id is not None:
            yield id, Score(UNPLAYED)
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
            people = tuple(rival for rival, _ in rivals if rival is not None)
            if id is not None:
                yield id, Score(_rounded(FULL * halves, 2 * len(rivals)), people)


def _rounded(total: int, count: int) -> int:
    """Divide, rounding halves up. Using only whole numbers lets people check the standings by hand."""
    return (2 * total + count) // (2 * count)
