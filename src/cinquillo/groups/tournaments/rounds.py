"""Dealing a round, leaving its tables out, and ending. Each function gives a new tournament or refuses."""

from collections.abc import Collection
from dataclasses import replace

from cinquillo.groups.tournaments.seating import table_sizes
from cinquillo.groups.tournaments.tournament import Round, Sitting, Tournament
from cinquillo.protocol.errors import Refusal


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
    if (sitting := in_play(tournament, round, table)).is_over:
        return tournament
    return tournament.with_sitting(round, table, left_out=True, changes=sitting.changes + 1)


def may_put_back(tournament: Tournament, round: int) -> bool:
    """With the same cards, a table cannot count once its players could have seen the other hands."""
    return tournament.plan.medium != "same_cards" or (
        tournament.is_sealed and round == len(tournament.rounds)
    )


def put_back(tournament: Tournament, round: int, table: int) -> Tournament:
    if not (sitting := next((each for *at, each in tournament.sittings if at == [round, table]), None)):
        raise Refusal("stale")
    if not sitting.left_out:
        return tournament
    if not may_put_back(tournament, round):
        raise Refusal("stale")
    tournament = tournament.with_sitting(round, table, left_out=False, changes=sitting.changes + 1)
    return replace(tournament, stale=True)


def reseat(before: Tournament, tournament: Tournament, blank: Collection[int]) -> Tournament:
    """Seat a table of real cards again if one of its players has just left or come back.

    `blank` has the numbers of the tables whose pads are still blank. If the game cannot be played by those
    who remain, the table is left out.
    """
    was_in, is_in = ({e.id for e in each.entrants if e.status == "in"} for each in (before, tournament))
    for table, sitting in tournament.latest_sittings:
        drawn = [id for id in (*sitting.seats, *sitting.absent) if id is not None]
        if table not in blank or sitting.is_over or (was_in ^ is_in).isdisjoint(drawn):
            continue
        seats, absent = tuple(id for id in drawn if id in is_in), tuple(id for id in drawn if id not in is_in)
        if len(seats) in table_sizes(tournament.plan.game, tournament.house):
            tournament = tournament.with_sitting(
                len(tournament.rounds), table, seats=seats, absent=absent, changes=sitting.changes + 1
            )
        else:
            tournament = leave_out(tournament, len(tournament.rounds), table)
    return tournament


def end(tournament: Tournament, round: int) -> Tournament:
    """End the tournament, leaving out any table that is still playing."""
    if round != len(tournament.rounds):
        raise Refusal("stale")
    for table, _ in tournament.latest_sittings:
        tournament = leave_out(tournament, round, table)
    return replace(tournament, ended=True, claims=())
