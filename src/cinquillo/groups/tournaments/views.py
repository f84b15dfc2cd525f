"""Everything that a client learns about a tournament. There is no card in it."""

from collections.abc import Iterable, Mapping
from typing import NamedTuple

from cinquillo.groups.group import Group
from cinquillo.groups.tournaments.namesakes import unconfirmed
from cinquillo.groups.tournaments.rounds import may_put_back
from cinquillo.groups.tournaments.scoring import standings
from cinquillo.groups.tournaments.tournament import Sitting, Tournament
from cinquillo.protocol import tournaments as seen
from cinquillo.protocol.requests import Guest
from cinquillo.table.player import name_key


class Progress(NamedTuple):
    hands_played: int = 0
    missing: tuple[int, ...] = ()
    """The seats whose players are away, or are keeping the table waiting."""


def state(
    tournament: Tournament,
    group: Group,
    device: str,
    progress: Mapping[int, Progress],
    ids: Mapping[tuple[int, int], str],
) -> seen.TournamentState:
    """The tournament as one device sees it.

    `progress` has the tables in play, by their numbers. `ids` has the id of each table or pad that is in this
    copy of the group, by the numbers of its round and its table.
    """
    entry, member, listed_as = tournament.on_device(device), group.on_device(device), tournament.listed_as
    in_play = {id for _, each in tournament.latest_sittings if not each.is_over for id in each.seats}
    # A person's second entry plays out its match. After that they play on the device of the first.
    you = entry if entry and (listed_as[entry.id] == entry.id or entry.id in in_play) else None
    organiser, on_pads = tournament.is_run_by(group, member), tournament.plan.medium == "pads"
    claim = next((each for each in tournament.claims if each.device == device), None)
    round, is_open = len(tournament.rounds), tournament.stage != "over"

    def listed(entrants: Iterable[int | None]) -> list[int]:
        return [listed_as[id] for id in entrants if id is not None]

    def table(at: int, number: int, sitting: Sitting) -> seen.TableProgress:
        so_far = progress.get(number, Progress()) if at == round else Progress()
        may_open = (you and you.playing_on and you.id in sitting.seats) or (organiser and on_pads)
        return seen.TableProgress(
            number,
            [None if id is None else listed_as.get(id) for id in sitting.scorers or sitting.seats],
            "finished" if sitting.result else "left_out" if sitting.is_over else "playing",
            tournament.plan.hands if sitting.result else so_far.hands_played,
            ids.get((at, number)) if may_open else None,
            listed(sitting.seats[seat] for seat in so_far.missing if organiser),
            elsewhere=(at, number) not in ids,
            may_put_back=organiser and sitting.left_out and may_put_back(tournament, at),
        )

    earlier: list[list[seen.TableProgress]] = [[] for _ in tournament.rounds[:-1]]
    for at, number, sitting in tournament.sittings:
        if at < round and (organiser or (you and you.id in sitting.seats)):
            earlier[at - 1].append(table(at, number, sitting))

    return seen.TournamentState(
        id=tournament.id,
        plan=tournament.plan,
        stage=tournament.stage,
        round=round,
        code=tournament.code if is_open else None,
        entrants=[seen.EntrantState(e.id, e.name, e.avatar, e.status) for e in tournament.people],
        tables=[table(round, *numbered) for numbered in tournament.latest_sittings],
        earlier=earlier,
        resting=listed(tournament.rounds[-1].resting) if round else [],
        standings=standings(tournament) if tournament.plan.ranked else [],
        you=listed_as[you.id] if you else None,
        your_claim=None if not claim else "refused" if claim.refused else "waiting",
        place_moved=not you and any(device in (each.moved_from, each.device) for each in tournament.entrants),
        group=group.id if member else None,
        known_as=Guest(name=member.name, avatar=member.avatar) if member else None,
        organiser=organiser,
        claims=[
            seen.ClaimState(c.id, listed_as[c.entrant])
            for c in tournament.claims
            if organiser and not c.refused
        ],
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
    entered = {group.merged.get(each.member, each.member) for each in tournament.entrants if each.member}
    guests = {name_key(each.name) for each in tournament.unenrolled}
    return [
        Guest(name=member.name, avatar=member.avatar)
        for member in group.members
        if member.id not in entered and name_key(member.name) not in guests
    ]
