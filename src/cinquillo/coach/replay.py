"""Going back over the finished rounds of a match."""

from cinquillo.game.errors import InvalidRecord
from cinquillo.game.match import Match
from cinquillo.game.round import Round


def finished_rounds(match: Match) -> tuple[Round, ...]:
    return match.past_rounds + (match.round,) * match.round.is_over


def last_round(match: Match, seat: int | None) -> int:
    """The number of the last finished round, or of the last that a seat was dealt into."""
    return sum(seat not in round.deal.eliminated for round in finished_rounds(match)) or 1


def positions(match: Match, number: int) -> list[Match]:
    """The match before each move of a finished round, and after the last."""
    rounds = finished_rounds(match)
    if not 1 <= number <= len(rounds):
        raise InvalidRecord("no_such_round", number=number, count=len(rounds))
    past, played = rounds[: number - 1], rounds[number - 1]
    totals = tuple(sum(round.scores[seat] for round in past) for seat in range(match.rules.players))
    found = [Match(Round(played.deal), totals, played.deal.eliminated, past_rounds=past)]
    for _, move in played.history:
        found.append(found[-1].play(move))
    return found
