"""Opening a tournament's tables, and keeping them up to date with the tournament."""

from dataclasses import replace
from random import Random

from cinquillo.groups.group import Group
from cinquillo.groups.tournaments.tournament import Sitting, Tournament
from cinquillo.protocol.state import InTournament
from cinquillo.table import play, seating
from cinquillo.table.events import Change
from cinquillo.table.table import Table
from cinquillo.table.tournament_table import give_seat


def new_table(tournament: Tournament, group: Group | None, round: int, number: int, random: Random) -> Change:
    plan, seats = tournament.plan, tournament.sitting(round, number).seats
    table = Table(
        tournament.table_id(round, number),
        tournament.rules(len(seats)),
        (None,) * len(seats),
        hints=False,
        group=tournament.group,
        level="easy" if plan.child_help else "hard",
        seed=tournament.rounds[round - 1].seed,
    )
    for seat, id in enumerate(seats):
        if id is not None:
            entrant = tournament.entrant(id)
            table = seating.seat_person(table, seat, "", entrant.name, entrant.avatar)
            table = table.with_player(table.player(table.arrivals), child_help=plan.child_help)
    names = [entrant.name for entrant in tournament.entrants]
    table = seating.fill_with_bots(table, avoiding=names)
    table = seating.rename_bots(table, names + [member.name for member in (group.members if group else ())])
    return play.start_match(table, random).then(updated_table, tournament, round, number)


def is_friendly(tournament: Tournament, sitting: Sitting) -> bool:
    """Whether a table's match stays out of the group's standings."""
    rules = tournament.rules(len(sitting.seats))
    sides = {rules.side_of(seat)[0] for seat, id in enumerate(sitting.seats) if id is not None}
    return sitting.left_out or not tournament.plan.ranked or len(sides) < 2


def updated_table(table: Table, tournament: Tournament, round: int, number: int) -> Change:
    """Update a table's seats, names and flags from its tournament. If none differs, the table is the same
    object."""
    sitting, latest = tournament.sitting(round, number), round == len(tournament.rounds)
    place = InTournament(
        tournament.id,
        sealed=latest and tournament.is_sealed,
        left_out=sitting.left_out,
        overtaken=not latest,
    )
    wanted = replace(table, tournament=place, friendly=sitting.left_out or not tournament.plan.ranked)
    for seat, id in enumerate(sitting.seats):
        if id is not None:
            entrant = tournament.entrant(id)
            wanted = give_seat(wanted, seat, entrant.playing_on)
            wanted = wanted.with_player(
                wanted.players[seat], name=entrant.name, avatar=entrant.avatar, member=entrant.member
            )
    return Change(table if wanted == table else wanted)
