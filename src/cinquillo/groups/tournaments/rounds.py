"""Dealing a round, taking its results in, and ending. Each function gives a new tournament or refuses."""

from collections.abc import Mapping
from dataclasses import replace

from cinquillo.groups.tournaments.tournament import Round, Sitting, Tournament
from cinquillo.protocol.errors import Refusal
from cinquillo.protocol.results import GroupResult


def check_open(tournament: Tournament) -> Tournament:
    if tournament.stage == "over":
        raise Refusal("tournament_over")
    return tournament


def check_next(tournament: Tournament, round: int) -> None:
    if round != len(check_open(tournament).rounds) + 1:
        raise Refusal("stale")
    if tournament.stage == "playing":
        raise Refusal("tables_playing")


def deal(tournament: Tournament, number: int, round: Round, now_ms: int) -> Tournament:
    check_next(tournament, number)
    for id in round.entrants:
        tournament.entrant(id)  # Refuses if the entrant left while the seats were being drawn.
    return replace(tournament, rounds=(*tournament.rounds, round), touched_ms=now_ms)


def in_play(tournament: Tournament, round: int, table: int) -> Sitting:
    if round != len(tournament.rounds) or not round or not 1 <= table <= len(tournament.rounds[-1].sittings):
        raise Refusal("stale")
    return tournament.sitting(round, table)


def leave_out(tournament: Tournament, round: int, table: int) -> Tournament:
    """Leave a table out of the round. A table that has finished meanwhile keeps its result."""
    if in_play(tournament, round, table).is_over:
        return tournament
    return tournament.with_sitting(round, table, left_out=True)


def end(tournament: Tournament, round: int) -> Tournament:
    """End the tournament, leaving out any table that is still playing."""
    if round != len(tournament.rounds):
        raise Refusal("stale")
    for table, _ in tournament.latest_sittings:
        tournament = leave_out(tournament, round, table)
    return replace(tournament, ended=True, claims=())


def with_results(tournament: Tournament, results: Mapping[str, GroupResult]) -> Tournament:
    """Copy each table's result from the group's results, so that a keeper's correction counts here too."""

    def scored(sitting: Sitting) -> Sitting:
        if sitting.left_out or not (found := results.get(sitting.result_id or "")):
            return sitting
        if found.void or len(found.seats) != len(sitting.seats):
            # A pad voids its own result when its last round is taken back, and is then in play again.
            return replace(sitting, result=None, void=found.corrected or found.source != "pad")
        return replace(sitting, result=tuple((seat.total, seat.place) for seat in found.seats), void=False)

    rounds = (replace(round, sittings=tuple(map(scored, round.sittings))) for round in tournament.rounds)
    return replace(tournament, rounds=tuple(rounds))
