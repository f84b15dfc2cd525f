"""How the versions of a tournament in several copies of its group combine.

Each entrant and each table takes its latest change. An ending or a deletion in any copy stands. If two copies
dealt the same round apart, the line of rounds with more finished tables counts, and the other's matches stay
among the group's results.
"""

from collections.abc import Sequence
from dataclasses import replace

from cinquillo.groups.entries import UNCOUNTED, Kind, latest_changes, merge, text_of, unextended
from cinquillo.groups.tournaments.tournament import ENTRANT_SETTINGS
from cinquillo.protocol.tournaments import (
    MAX_DROPPED,
    KeptEntrant,
    KeptRound,
    KeptTable,
    KeptTournament,
    Plan,
)
from cinquillo.table.player import name_key

ENTRANTS: Kind[KeptEntrant] = Kind(
    lambda entrant: str(entrant.id), lambda some: [latest_changes(some, ENTRANT_SETTINGS)]
)


def deleted(version: KeptTournament) -> KeptTournament:
    return KeptTournament(version.id, version.made_ms, Plan(), {}, [], [], deleted=True)


def entrants_of(round: KeptRound) -> list[int]:
    drawn = (id for table in round.tables for id in (*table.seats, *table.absent))
    return [*round.resting, *(id for id in drawn if id is not None)]


def _combine(versions: Sequence[KeptTournament]) -> list[KeptTournament]:
    if any(each.deleted for each in versions):
        return [deleted(versions[0])]
    rounds = _rounds([each.rounds for each in versions])
    seated = {id for round in rounds for id in entrants_of(round)}
    dropped = {id for each in versions for id in each.dropped}
    entrants = merge(ENTRANTS, *(each.entrants for each in versions))
    entrants = [each for each in entrants if each.id in seated or each.id not in dropped]
    # A guest who entered in two copies has one place.
    first: dict[str, int] = {}
    for each in sorted(entrants, key=lambda each: (not each.member, each.id not in seated, each.id)):
        is_repeat = first.setdefault(name_key(each.name), each.id) != each.id
        if is_repeat and not (each.member or each.id in seated):
            dropped.add(each.id)
    entrants = [each for each in entrants if each.id in seated or each.id not in dropped]
    return [
        replace(
            versions[0],
            entrants=sorted(entrants, key=lambda each: each.id),
            rounds=rounds,
            founder=max(each.founder or "" for each in versions) or None,
            dropped=sorted(dropped)[-MAX_DROPPED:],
            ended=any(each.ended for each in versions),
        )
    ]


def _rounds(lines: list[list[KeptRound]]) -> list[KeptRound]:
    def draws(line: list[KeptRound]) -> list[tuple[str, int]]:
        return [(round.id or "", len(round.tables)) for round in line]

    def finished(line: list[KeptRound]) -> int:
        return sum(bool(table.result or table.void) for round in line for table in round.tables)

    best, *_ = unextended(
        lines,
        lambda one, other: draws(one[: len(other)]) == draws(other),
        lambda line: (finished(line), len(line), draws(line)),
    )
    rounds = []
    for at, round in enumerate(best):
        alike = [line[at].tables for line in lines if draws(line[at : at + 1]) == draws([round])]
        rounds.append(replace(round, tables=[max(some, key=_recency) for some in zip(*alike, strict=True)]))
    return rounds


def _recency(table: KeptTable) -> tuple[object, ...]:
    changes = UNCOUNTED if table.left_out is None else table.changes
    return changes, bool(table.left_out), table.result is not None, text_of(table)


TOURNAMENTS: Kind[KeptTournament] = Kind(lambda tournament: tournament.id, _combine)
