"""A tournament in a group's export: what was played, with no device, code or seed."""

from dataclasses import replace

from cinquillo.groups.entries import merge
from cinquillo.groups.tournaments import seating, versions
from cinquillo.groups.tournaments.tournament import Entrant, Round, Sitting, Tournament, first_arrival
from cinquillo.protocol.errors import Refusal
from cinquillo.protocol.fields import clean_name
from cinquillo.protocol.tournaments import (
    MAX_ENTRANTS,
    MAX_ENTRIES,
    KeptEntrant,
    KeptRound,
    KeptTable,
    KeptTournament,
)
from cinquillo.table.player import name_key


def exported(tournament: Tournament) -> KeptTournament:
    return KeptTournament(
        tournament.origin,
        tournament.made_ms,
        tournament.plan,
        dict(tournament.house),
        [
            KeptEntrant(each.id, each.name, each.avatar, each.status, each.member, dict(each.changes))
            for each in sorted(tournament.entrants, key=lambda each: each.id)
        ],
        [
            KeptRound([*map(_kept_table, each.sittings)], [*each.resting], each.id)
            for each in tournament.rounds
        ],
        tournament.founder,
        [*tournament.dropped],
        tournament.ended,
        tournament.deleted,
    )


def _kept_table(sitting: Sitting) -> KeptTable:
    result = [*sitting.result] if sitting.result else None
    return KeptTable(
        [*sitting.seats],
        result,
        sitting.result_id,
        sitting.void,
        sitting.left_out,
        [*sitting.absent],
        sitting.changes,
    )


def deleted(tournament: Tournament) -> Tournament:
    return from_export(versions.deleted(exported(tournament)), tournament.id, tournament.group, None)


def from_export(copy: KeptTournament, id: str, group: str, code: str | None) -> Tournament:
    """A tournament that this copy of the group did not have."""
    copy = versions.deleted(copy) if copy.deleted else copy
    empty = Tournament(id, copy.id, group, copy.plan, copy.house, copy.made_ms, copy.made_ms, code)
    if copy.deleted:
        return replace(empty, deleted=True)
    seating.check_plan(copy.plan, copy.house)
    return with_export(replace(empty, arrivals=first_arrival(id)), copy)


def with_export(tournament: Tournament, copy: KeptTournament) -> Tournament:
    """The tournament with another copy's version merged in. Neither may be deleted."""
    if (copy.plan, copy.house) != (tournament.plan, tournament.house):
        raise Refusal("malformed", field="'plan'")
    _check(copy := replace(copy, entrants=[replace(e, name=clean_name(e.name)) for e in copy.entrants]))
    ours = exported(tournament)
    (merged,) = merge(versions.TOURNAMENTS, [ours], [copy])
    if merged == ours:
        return tournament
    _check(merged)
    entrants = _entrants(tournament, merged)
    ids = {each.id for each in entrants}
    tournament = replace(
        tournament,
        founder=merged.founder,
        entrants=entrants,
        claims=tuple(each for each in tournament.claims if each.entrant in ids and not merged.ended),
        arrivals=max([tournament.arrivals, *(id for id in ids if id >> 20 == tournament.arrivals >> 20)]),
        rounds=tuple(_round(each, tournament.rounds[at : at + 1]) for at, each in enumerate(merged.rounds)),
        ended=merged.ended,
        dropped=tuple(merged.dropped),
        stale=True,
    )
    if len(entrants) > MAX_ENTRIES:
        raise Refusal("tournament_full", limit=MAX_ENTRIES)
    if len(tournament.present) > MAX_ENTRANTS:
        raise Refusal("tournament_full", limit=MAX_ENTRANTS)
    return tournament


def _entrants(tournament: Tournament, merged: KeptTournament) -> tuple[Entrant, ...]:
    """Each keeps the device that they have here, even if their entry gave way to the same one elsewhere."""
    had, kept = {each.id: each for each in tournament.entrants}, {each.id for each in merged.entrants}
    freed = {name_key(each.name): each.device for each in tournament.entrants if each.id not in kept}
    entrants = []
    for each in merged.entrants:
        here = had.get(each.id) or Entrant(each.id, each.name, each.avatar)
        entrants.append(
            replace(here, **vars(each), device=here.device or freed.pop(name_key(each.name), None))
        )
    return tuple(entrants)


def _round(kept: KeptRound, here: tuple[Round, ...]) -> Round:
    same = next((each for each in here if (each.id, len(each.sittings)) == (kept.id, len(kept.tables))), None)
    round = same or Round((), id=kept.id, imported=True)
    return replace(round, sittings=tuple(map(_sitting, kept.tables)), resting=tuple(kept.resting))


def _sitting(table: KeptTable) -> Sitting:
    left_out = not table.result if table.left_out is None else table.left_out
    # A result with another number of seats says nothing without the group's, which has the names.
    fits = table.result and len(table.result) == len(table.seats) and not left_out
    result = tuple(table.result or ()) if fits else None
    return Sitting(
        tuple(table.seats),
        result,
        left_out,
        table.void,
        table.result_id,
        None,
        tuple(table.absent),
        table.changes,
    )


def _check(copy: KeptTournament) -> None:
    known, same_cards = {entrant.id for entrant in copy.entrants}, copy.plan.medium == "same_cards"
    sizes = [copy.plan.size] if same_cards else seating.table_sizes(copy.plan.game, copy.house)
    sound = len(known) == len(copy.entrants) and len(copy.rounds) <= copy.plan.rounds
    sound &= all(entrant.name for entrant in copy.entrants)
    for round in copy.rounds:
        ids = versions.entrants_of(round)
        sound &= len(ids) == len(known.intersection(ids))
        for table in round.tables:
            sound &= len(table.seats) in sizes and not (copy.plan.medium == "pads" and None in table.seats)
    if not sound:
        raise Refusal("malformed", field="'tournaments'")
