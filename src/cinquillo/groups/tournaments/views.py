"""Everything that a client learns about a tournament. There is no card in it."""

from collections.abc import Mapping
from typing import NamedTuple

from cinquillo.groups.group import Group
from cinquillo.groups.tournaments.namesakes import unconfirmed
from cinquillo.groups.tournaments.scoring import standings
from cinquillo.groups.tournaments.tournament import Sitting, Tournament
from cinquillo.protocol import tournaments as seen
from cinquillo.protocol.requests import Guest
from cinquillo.table.player import same_name


class Progress(NamedTuple):
    hands_played: int = 0
    missing: tuple[int, ...] = ()
    """The seats whose players are away, or are keeping the table waiting."""


def state(
    tournament: Tournament, group: Group, device: str, progress: Mapping[int, Progress]
) -> seen.TournamentState:
    """The tournament as one device sees it. `progress` has the tables in play, by their numbers."""
    you, member = tournament.on_device(device), group.on_device(device)
    organiser, on_pads = tournament.is_run_by(group, member), tournament.plan.medium == "pads"
    claim = next((each for each in tournament.claims if each.device == device), None)
    round, is_open = len(tournament.rounds), tournament.stage != "over"

    def table(number: int, sitting: Sitting) -> seen.TableProgress:
        so_far = progress.get(number, Progress())
        may_open = (you and you.playing_on and you.id in sitting.seats) or (organiser and on_pads)
        missing = (sitting.seats[seat] for seat in so_far.missing if organiser)
        return seen.TableProgress(
            number,
            [*sitting.seats],
            "finished" if sitting.result else "left_out" if sitting.is_over else "playing",
            tournament.plan.hands if sitting.result else so_far.hands_played,
            tournament.table_id(round, number) if may_open and not tournament.is_copy else None,
            [id for id in missing if id is not None],
        )

    return seen.TournamentState(
        id=tournament.id,
        plan=tournament.plan,
        stage=tournament.stage,
        round=round,
        code=tournament.code if is_open else None,
        entrants=[seen.EntrantState(e.id, e.name, e.avatar, e.status) for e in tournament.entrants],
        tables=[table(*numbered) for numbered in tournament.latest_sittings],
        resting=[*tournament.rounds[-1].resting] if round else [],
        standings=standings(tournament) if tournament.plan.ranked else [],
        you=you.id if you else None,
        your_claim=None if not claim else "refused" if claim.refused else "waiting",
        place_moved=not you and any(each.moved_from == device for each in tournament.entrants),
        group=group.id if member else None,
        known_as=Guest(name=member.name, avatar=member.avatar) if member else None,
        organiser=organiser,
        claims=[seen.ClaimState(c.id, c.entrant) for c in tournament.claims if organiser and not c.refused],
        namesakes=_namesakes(tournament, group) if organiser and is_open else [],
        not_entered=_not_entered(tournament, group) if organiser and on_pads and is_open else [],
    )


def _namesakes(tournament: Tournament, group: Group) -> list[seen.NamesakeState]:
    return [
        seen.NamesakeState(entrant.id, member.name, member.removed)
        for entrant, member in unconfirmed(tournament, group)
        if entrant.status == "in"
    ]


def _not_entered(tournament: Tournament, group: Group) -> list[Guest]:
    entered = [group.find(entrant.member) for entrant in tournament.entrants]
    return [
        Guest(name=member.name, avatar=member.avatar)
        for member in group.members
        if member not in entered and not any(same_name(member.name, e.name) for e in tournament.unenrolled)
    ]


def summary(tournament: Tournament) -> seen.TournamentSummary:
    decided = tournament.stage == "over" and tournament.plan.ranked
    placings = standings(tournament) if decided else []
    return seen.TournamentSummary(
        tournament.id,
        tournament.plan.name,
        tournament.stage,
        len(tournament.present),
        [tournament.entrant(each.entrant).name for each in placings if each.place == 1],
    )
