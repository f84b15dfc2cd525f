"""A tournament in a group's export: what was played, with no device, code or seed."""

from cinquillo.groups.tournaments.tournament import Entrant, Round, Sitting, Tournament
from cinquillo.protocol.errors import Refusal
from cinquillo.protocol.fields import clean_name
from cinquillo.protocol.tournaments import KeptEntrant, KeptRound, KeptTable, KeptTournament


def exported(tournament: Tournament) -> KeptTournament:
    entrants = [KeptEntrant(each.id, each.name, each.avatar, each.status) for each in tournament.entrants]
    rounds = [
        KeptRound([*map(_kept_table, each.sittings)], [*each.resting]) for each in tournament.rounds_over
    ]
    return KeptTournament(
        tournament.origin, tournament.made_ms, tournament.plan, dict(tournament.house), entrants, rounds
    )


def _kept_table(sitting: Sitting) -> KeptTable:
    return KeptTable([*sitting.seats], [*sitting.result] if sitting.result else None, sitting.result_id)


def from_export(copy: KeptTournament, id: str, group: str) -> Tournament:
    """A tournament made from an export. It is over, since an export has no tables and no
    entrants' browsers."""
    _check(copy)
    entrants = (
        Entrant(each.id, clean_name(each.name), each.avatar, status=each.status) for each in copy.entrants
    )
    rounds = (Round(tuple(map(_sitting, each.tables)), tuple(each.resting)) for each in copy.rounds)
    return Tournament(
        id,
        copy.id,
        group,
        copy.plan,
        copy.house,
        copy.made_ms,
        copy.made_ms,
        entrants=tuple(entrants),
        rounds=tuple(rounds),
        ended=True,
    )


def _sitting(table: KeptTable) -> Sitting:
    result = tuple(table.result) if table.result else None
    return Sitting(tuple(table.seats), result, left_out=not result, result_id=table.result_id)


def _check(copy: KeptTournament) -> None:
    known = {entrant.id for entrant in copy.entrants}
    sound = len(known) == len(copy.entrants) and len(copy.rounds) <= copy.plan.rounds
    for round in copy.rounds:
        ids = [*round.resting, *(id for table in round.tables for id in table.seats if id is not None)]
        sound &= len(ids) == len(known.intersection(ids))
        for table in round.tables:
            sound &= table.result is None or len(table.result) == len(table.seats)
            sound &= copy.plan.medium != "same_cards" or len(table.seats) == copy.plan.size
    if not sound:
        raise Refusal("malformed", field="'tournaments'")
