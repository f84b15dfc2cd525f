"""Entering, leaving and coming back. Each function gives a new tournament or refuses."""

from collections.abc import Mapping
from dataclasses import replace

from cinquillo.groups.group import Group
from cinquillo.groups.tournaments.tournament import Claim, Entrant, Tournament
from cinquillo.protocol.errors import Refusal
from cinquillo.protocol.tournaments import MAX_ENTRANTS, MAX_ENTRIES, AboutEntrant, AnswerClaim, Entry, Leave
from cinquillo.table.player import same_name


def apply(
    tournament: Tournament, group: Group, device: str, command: Entry | Leave | AboutEntrant | AnswerClaim
) -> Tournament:
    match command:
        case Entry(type="enter"):
            return enter(tournament, group, device, command.name, command.avatar)
        case Entry(type="claim"):
            return claim(tournament, device, command.name)
        case Entry():
            return add(tournament, group, command.name, command.avatar)
        case AboutEntrant():
            act = remove if command.type == "remove" else bring_back
            return act(tournament, tournament.entrant(command.entrant))
        case AnswerClaim():
            return answer(tournament, command.claim, command.allow)
    return leave(tournament, device)


def enter(tournament: Tournament, group: Group, device: str, name: str, avatar: str) -> Tournament:
    """A browser is one entrant for good, or it could see two seats' cards. A member's needs no claim."""
    tournament, member = _without_claim(tournament, device), group.on_device(device)
    entrant = tournament.on_device(device)
    if member and not entrant:
        entrant = next((each for each in tournament.entrants if group.find(each.member) == member), None)
        name, avatar = member.name, member.avatar
    if not entrant:
        return _arrive(tournament, group, name, avatar, device)
    if entrant.status == "removed":
        raise Refusal("entrant_removed")
    return bring_back(tournament.with_entrant(entrant, device=device), entrant)


def add(tournament: Tournament, group: Group, name: str, avatar: str) -> Tournament:
    """Someone with no device."""
    if tournament.plan.medium != "pads":
        raise Refusal("device_needed")
    return _arrive(tournament, group, name, avatar, None)


def enrolled(tournament: Tournament, members: Mapping[int, str]) -> Tournament:
    """`members` is by entrant. After a renaming two may come to one member, and the second is a guest."""
    for entrant in tournament.unenrolled:
        if (member := members.get(entrant.id)) and all(e.member != member for e in tournament.entrants):
            tournament = tournament.with_entrant(entrant, member=member)
    return tournament


def leave(tournament: Tournament, device: str) -> Tournament:
    entrant, tournament = tournament.on_device(device), _without_claim(tournament, device)
    if not entrant or entrant.status != "in":
        return tournament
    return _forgetting(tournament.with_entrant(entrant, status="left"), entrant)


def remove(tournament: Tournament, entrant: Entrant) -> Tournament:
    return _forgetting(tournament.with_entrant(entrant, status="removed"), entrant)


def bring_back(tournament: Tournament, entrant: Entrant) -> Tournament:
    if entrant.status != "in" and len(tournament.present) >= MAX_ENTRANTS:
        raise Refusal("tournament_full", limit=MAX_ENTRANTS)
    return tournament.with_entrant(entrant, status="in")


def claim(tournament: Tournament, device: str, name: str) -> Tournament:
    if tournament.on_device(device):
        raise Refusal("already_entered")
    if not (entrant := _named(tournament, name)):
        raise Refusal("no_such_player")
    id, others = tournament.arrivals + 1, _without_claim(tournament, device).claims[1 - MAX_ENTRANTS :]
    return replace(tournament, claims=(*others, Claim(id, device, entrant.id)), arrivals=id)


def answer(tournament: Tournament, id: int, allow: bool) -> Tournament:
    """The browser that had the place loses it."""
    if not (asked := next((each for each in tournament.claims if each.id == id and not each.refused), None)):
        raise Refusal("stale")
    tournament, entrant = _without_claim(tournament, asked.device), tournament.entrant(asked.entrant)
    if not allow:
        return replace(tournament, claims=(*tournament.claims, replace(asked, refused=True)))
    return bring_back(tournament.with_entrant(entrant, device=asked.device), entrant)


def hand_over(tournament: Tournament, device: str, heir: str) -> Tournament:
    """An heir with a place of its own keeps that one."""
    tournament = _without_claim(tournament, device)
    if (entrant := tournament.on_device(device)) and not tournament.on_device(heir):
        tournament = _without_claim(tournament, heir).with_entrant(entrant, device=heir)
    return tournament


def _named(tournament: Tournament, name: str) -> Entrant | None:
    return next((entrant for entrant in tournament.entrants if same_name(entrant.name, name)), None)


def _arrive(tournament: Tournament, group: Group, name: str, avatar: str, device: str | None) -> Tournament:
    if not name:
        raise Refusal("name_needed")
    if namesake := _named(tournament, name):
        raise Refusal("entrant_name_taken", name=namesake.name)
    if len(tournament.present) >= MAX_ENTRANTS:
        raise Refusal("tournament_full", limit=MAX_ENTRANTS)
    if len(tournament.entrants) >= MAX_ENTRIES:
        raise Refusal("tournament_full", limit=MAX_ENTRIES)
    entrant, member = Entrant(tournament.arrivals + 1, name, avatar, device), group.named(name)
    tournament = replace(tournament, entrants=(*tournament.entrants, entrant), arrivals=entrant.id)
    return enrolled(tournament, {entrant.id: member.id} if member else {})


def _without_claim(tournament: Tournament, device: str) -> Tournament:
    return replace(tournament, claims=tuple(each for each in tournament.claims if each.device != device))


def _forgetting(tournament: Tournament, gone: Entrant) -> Tournament:
    """Whoever was never in a round leaves no trace, and can enter again by a better name."""
    if any(gone.id in round.entrants for round in tournament.rounds):
        return tournament
    return replace(
        tournament,
        entrants=tuple(each for each in tournament.entrants if each.id != gone.id),
        claims=tuple(each for each in tournament.claims if each.entrant != gone.id),
    )
