"""Entering, leaving and coming back. Each function gives a new tournament or refuses."""

from collections.abc import Collection
from dataclasses import replace

from cinquillo.groups import devices
from cinquillo.groups.group import Group, Member
from cinquillo.groups.tournaments import namesakes
from cinquillo.groups.tournaments.tournament import Claim, Entrant, Tournament
from cinquillo.protocol.errors import Refusal
from cinquillo.protocol.tournaments import (
    MAX_DROPPED,
    MAX_ENTRANTS,
    MAX_ENTRIES,
    AboutEntrant,
    AnswerClaim,
    AnswerNamesakes,
    Entry,
    Leave,
    Status,
)


def apply(
    tournament: Tournament,
    group: Group,
    device: str,
    command: Entry | Leave | AboutEntrant | AnswerClaim | AnswerNamesakes,
    played_as: Collection[str],
) -> Tournament:
    """Carry out a command about who is in the tournament.

    `played_as` holds the ids of the members as whom this device has played in the group's other tournaments.
    """
    match command:
        case Entry(type="enter"):
            return enter(tournament, group, device, command, played_as)
        case Entry(type="claim"):
            return claim(tournament, device, command.name)
        case Entry():
            return add(tournament, group, command)
        case AboutEntrant():
            act = remove if command.type == "remove" else bring_back
            return act(tournament, tournament.entrant(command.entrant))
        case AnswerClaim():
            return answer(tournament, command.claim, command.allow)
        case AnswerNamesakes():
            return namesakes.answer(tournament, group, command.entrants, command.allow)
    return leave(tournament, device)


def enter(
    tournament: Tournament, group: Group, device: str, entry: Entry, played_as: Collection[str]
) -> Tournament:
    """Enter a device. One that has entered before gets the same place back, so it never sees two hands."""
    tournament = _without_claim(tournament, device)
    if entrant := tournament.on_device(device):
        return _come_back(tournament, entrant, device)
    if member := group.on_device(device):
        return _enter_as(tournament, group, member, device)
    member = group.claimed(entry.name)
    # A member who has a device proves who they are with that, so a browser that they have dropped cannot.
    is_proved = member and not (member.removed or member.devices) and member in map(group.find, played_as)
    return _arrive(tournament, group, entry.name, entry.avatar, device, member if is_proved else None)


def _enter_as(tournament: Tournament, group: Group, member: Member, device: str) -> Tournament:
    """Enter a member's device as that member.

    If the member has a place already, it comes with a hand of cards. So only a device that is older in the
    group than the one holding the place can take it unasked. Any other must make a claim.
    """
    if entrant := tournament.entrant_for(group, member):
        if entrant.device not in (None, *devices.later_than(group, device)):
            raise Refusal("entrant_name_taken", name=entrant.name)
        return _come_back(tournament, entrant, device)
    visitor = tournament.named(member.name)
    if visitor and not (visitor.member or _has_played(tournament, visitor)):
        tournament = namesakes.answer(tournament, group, [visitor.id], allow=False)
    return _arrive(tournament, group, member.name, member.avatar, device, member)


def _come_back(tournament: Tournament, entrant: Entrant, device: str) -> Tournament:
    if entrant.status == "removed":
        raise Refusal("entrant_removed")
    if tournament.listed_as[entrant.id] != entrant.id:
        for other in _entries_of(tournament, entrant):
            if other.id != entrant.id and other.status == "in":
                tournament = tournament.with_entrant(other, status="left")
    return _move(tournament, entrant, device)


def _move(tournament: Tournament, entrant: Entrant, device: str) -> Tournament:
    if entrant.device != device:
        tournament = tournament.with_entrant(entrant, device=device, moved_from=entrant.device)
    return bring_back(tournament, entrant)


def add(tournament: Tournament, group: Group, entry: Entry) -> Tournament:
    """Enter someone with no device. An organiser typed the name, so a member's name counts for
    that member."""
    if tournament.plan.medium != "pads":
        raise Refusal("device_needed")
    return _arrive(tournament, group, entry.name, entry.avatar, None, group.named(entry.name))


def leave(tournament: Tournament, device: str) -> Tournament:
    entrant, tournament = tournament.on_device(device), _without_claim(tournament, device)
    if not entrant or entrant.status != "in":
        return tournament
    return _take_out(tournament, entrant, "left")


def remove(tournament: Tournament, entrant: Entrant) -> Tournament:
    return _take_out(tournament, entrant, "removed")


def _take_out(tournament: Tournament, entrant: Entrant, status: Status) -> Tournament:
    for each in _entries_of(tournament, entrant):
        tournament = _drop_if_never_played(tournament.with_entrant(each, status=status), each)
    return tournament


def _entries_of(tournament: Tournament, entrant: Entrant) -> list[Entrant]:
    """All of one person's entries. There is more than one only after a merge of members or an import."""
    listed_as = tournament.listed_as
    return [each for each in tournament.entrants if listed_as[each.id] == listed_as[entrant.id]]


def bring_back(tournament: Tournament, entrant: Entrant) -> Tournament:
    if entrant.status != "in" and len(tournament.present) >= MAX_ENTRANTS:
        raise Refusal("tournament_full", limit=MAX_ENTRANTS)
    return tournament.with_entrant(entrant, status="in")


def claim(tournament: Tournament, device: str, name: str) -> Tournament:
    if tournament.on_device(device):
        raise Refusal("already_entered")
    if not (entrant := tournament.named(name)):
        raise Refusal("no_such_player")
    id, others = tournament.arrivals + 1, _without_claim(tournament, device).claims[1 - MAX_ENTRANTS :]
    return replace(tournament, claims=(*others, Claim(id, device, entrant.id)), arrivals=id)


def answer(tournament: Tournament, id: int, allow: bool) -> Tournament:
    """Allow or refuse a claim. If it is allowed, the browser that had the place loses it."""
    if not (asked := next((each for each in tournament.claims if each.id == id and not each.refused), None)):
        raise Refusal("stale")
    tournament, entrant = _without_claim(tournament, asked.device), tournament.entrant(asked.entrant)
    if not allow:
        return replace(tournament, claims=(*tournament.claims, replace(asked, refused=True)))
    return _move(tournament, entrant, asked.device)


def hand_over(tournament: Tournament, device: str, heir: str) -> Tournament:
    """Move the place of `device` to `heir`, unless `heir` has a place of its own."""
    tournament = _without_claim(tournament, device)
    if (entrant := tournament.on_device(device)) and not tournament.on_device(heir):
        tournament = _without_claim(tournament, heir).with_entrant(entrant, device=heir)
    return tournament


def shut_out(tournament: Tournament, group: Group, device: str) -> Tournament:
    """Take away the place in which a device plays as its member. The member can then enter and take it."""
    entrant, member = tournament.on_device(device), group.on_device(device)
    if not (entrant and member and group.find(entrant.member) == member):
        return tournament
    return tournament.with_entrant(entrant, device=None)


def _arrive(
    tournament: Tournament, group: Group, name: str, avatar: str, device: str | None, member: Member | None
) -> Tournament:
    if not name:
        raise Refusal("name_needed")
    if namesake := tournament.named(name):
        raise Refusal("entrant_name_taken", name=namesake.name)
    if len(tournament.present) >= MAX_ENTRANTS:
        raise Refusal("tournament_full", limit=MAX_ENTRANTS)
    if len(tournament.entrants) >= MAX_ENTRIES:
        raise Refusal("tournament_full", limit=MAX_ENTRIES)
    entrant = Entrant(tournament.arrivals + 1, name, avatar, device)
    tournament = replace(tournament, entrants=(*tournament.entrants, entrant), arrivals=entrant.id)
    return namesakes.count_for(tournament, group, entrant, member) if member else tournament


def _without_claim(tournament: Tournament, device: str) -> Tournament:
    return replace(tournament, claims=tuple(each for each in tournament.claims if each.device != device))


def _has_played(tournament: Tournament, entrant: Entrant) -> bool:
    return any(entrant.id in round.entrants for round in tournament.rounds)


def _drop_if_never_played(tournament: Tournament, gone: Entrant) -> Tournament:
    """Delete an entrant who has gone without ever being in a round, so that they can enter under another
    name."""
    if _has_played(tournament, gone):
        return tournament
    return replace(
        tournament,
        entrants=tuple(each for each in tournament.entrants if each.id != gone.id),
        claims=tuple(each for each in tournament.claims if each.entrant != gone.id),
        dropped=tuple(sorted({*tournament.dropped, gone.id})[-MAX_DROPPED:]),
    )
