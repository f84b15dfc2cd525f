"""Reading a tournament's scores from its group's results, as keepers have corrected them."""

from collections.abc import Mapping
from dataclasses import replace

from cinquillo.groups.corrections import as_played
from cinquillo.groups.group import Group
from cinquillo.groups.tournaments.tournament import Sitting, Tournament, merges_among
from cinquillo.protocol.results import Finisher, GroupResult
from cinquillo.table.player import name_key


def with_results(
    tournament: Tournament, results: Mapping[str, GroupResult], group: Group | None
) -> Tournament:
    """A table whose result is not in `results` keeps the score that it has."""
    tournament = _with_members_of_old_export(tournament, results)
    if group:
        tournament = replace(tournament, merges=merges_among((e.member for e in tournament.entrants), group))

    def scored(sitting: Sitting) -> Sitting:
        if sitting.left_out or not (found := results.get(sitting.result_id or "")):
            return sitting
        is_resized = len(found.seats) != len(sitting.seats)
        if found.void or (is_resized and tournament.plan.medium == "same_cards"):
            # A pad voids its own result when its last round is taken back, and is then in play again.
            return replace(sitting, result=None, scorers=None, void=found.corrected or found.source != "pad")
        scorers = _scorers(tournament, sitting, found) if found.corrected or is_resized else sitting.seats
        lines = tuple((seat.total, seat.place) for seat in found.seats)
        return replace(
            sitting, result=lines, scorers=None if scorers == sitting.seats else scorers, void=False
        )

    rounds = (replace(round, sittings=tuple(map(scored, round.sittings))) for round in tournament.rounds)
    return replace(tournament, rounds=tuple(rounds))


def _scorers(tournament: Tournament, sitting: Sitting, result: GroupResult) -> tuple[int | None, ...]:
    """The entrant whom each line of a result names, or None if it names someone who has not entered."""

    def who(member: str | None, name: str) -> tuple[str, str]:
        return (tournament.merges.get(member, member), "") if member else ("", name_key(name))

    def of(seat: Finisher) -> tuple[str, str]:
        return who(seat.member, seat.name)

    played = as_played(result).seats
    as_seated = (
        dict(zip(map(of, played), sitting.seats, strict=True)) if len(played) == len(sitting.seats) else {}
    )
    entered = {who(each.member, each.name): each.id for each in tournament.entrants}
    # Release 1.1 did not keep who was seated when it corrected a result, so there the entrants come first.
    known = entered | as_seated if result.as_played else as_seated | entered
    scorers = [known.get(of(seat)) for seat in result.seats]
    guests = {each.id for each in tournament.unenrolled}
    for seat, (line, id) in enumerate(zip(result.seats, sitting.seats, strict=False)):
        # A keeper who says which member a guest was has not taken the seat from them.
        if of(line) not in known and id in guests and id not in scorers:
            scorers[seat] = id
    return tuple(scorers)


def _with_members_of_old_export(tournament: Tournament, results: Mapping[str, GroupResult]) -> Tournament:
    """Release 1.1's export does not say which member an entrant is, but the results of their tables do."""
    guests = {each.id: each for each in tournament.unenrolled}
    for round in tournament.rounds:
        for sitting in round.sittings if round.imported and not round.id else ():
            found = results.get(sitting.result_id or "")
            for id, seat in zip(sitting.seats, found.seats if found else (), strict=False):
                if id in guests and seat.member and name_key(seat.name) == name_key(guests[id].name):
                    tournament = tournament.with_entrant(guests.pop(id), member=seat.member)
    return tournament
