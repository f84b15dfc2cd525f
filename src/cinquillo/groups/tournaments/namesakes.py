"""Which member an entrant's results count for.

Anyone can type a name at a tournament's door. So a visitor who gives a member's name plays as a guest, until
their device turns out to be that member's or an organiser agrees.
"""

from collections.abc import Collection
from dataclasses import replace

from cinquillo.groups import members
from cinquillo.groups.group import Group, Member
from cinquillo.groups.tournaments.tournament import Entrant, Tournament
from cinquillo.protocol.fields import unused_name


def unconfirmed(tournament: Tournament, group: Group) -> list[tuple[Entrant, Member]]:
    """The entrants whom an organiser has yet to confirm, each with the member whose name they gave."""
    claims = ((entrant, group.claimed(entrant.name)) for entrant in tournament.unenrolled)
    return [(entrant, member) for entrant, member in claims if member]


def answer(tournament: Tournament, group: Group, ids: Collection[int], allow: bool) -> Tournament:
    """Apply an organiser's answer on whether these entrants are the members whose names they gave.

    An entrant who is not the member gets a number after their name, and is then treated like anyone new.
    """

    def is_taken(name: str) -> object:
        return group.claimed(name) or tournament.named(name)

    for entrant, member in unconfirmed(tournament, group):
        if entrant.id not in ids:
            continue
        if allow and not tournament.entrant_for(group, member):
            tournament = count_for(tournament, group, entrant, member)
        else:
            tournament = tournament.with_entrant(entrant, name=unused_name(entrant.name, is_taken))
    return tournament


def count_for(tournament: Tournament, group: Group, entrant: Entrant, member: Member) -> Tournament:
    """Make an entrant's results count for a member, unless another entrant's do already."""
    if tournament.entrant_for(group, member):
        return tournament
    return replace(tournament.with_entrant(entrant, member=member.id), stale=True)


def recognised(tournament: Tournament, group: Group) -> Tournament:
    """Links each guest whose device has since become a member's, or who has just been enrolled."""
    for entrant in tournament.unenrolled:
        if member := group.find(tournament.member_id(entrant)) or group.on_device(entrant.device or ""):
            tournament = count_for(tournament, group, entrant, member)
    return tournament


def under_present_names(tournament: Tournament, group: Group) -> Tournament:
    """Gives each member's entry the name and the face that the member has now."""
    by_id = {member.id: member for member in group.everyone}

    def as_now(entrant: Entrant) -> Entrant:
        member = by_id.get(group.merged.get(entrant.member or "", entrant.member or ""))
        return replace(entrant, name=member.name, avatar=member.avatar) if member else entrant

    return replace(tournament, entrants=tuple(map(as_now, tournament.entrants)))


def enrol_seated(group: Group, tournament: Tournament) -> Group:
    """Adds the latest round's guests whose names are new to the group. A full group leaves them guests."""
    seated = set(tournament.rounds[-1].entrants)
    for entrant in tournament.unenrolled:
        id, has_room = tournament.member_id(entrant), members.has_room(group)
        is_known = group.find(id) or group.claimed(entrant.name) or group.on_device(entrant.device or "")
        if has_room and not is_known and entrant.id in seated:
            group = members.add(group, Member(id, entrant.name, entrant.avatar))
    return group
