"""What a group's page shows of a tournament, stored beside it so that the page reads no tournament whole."""

from collections.abc import Mapping, Set
from dataclasses import dataclass

from cinquillo.groups.group import Group
from cinquillo.groups.tournaments.scoring import standings
from cinquillo.groups.tournaments.tournament import Tournament, merges_among
from cinquillo.protocol.tournaments import MAX_ENTRANTS, Stage, TournamentSummary


@dataclass
class Listed:
    id: str
    name: str
    stage: Stage
    entrants: int
    winners: list[tuple[str | None, str]]
    """Each winner's member id, and the name to show if they are no member."""
    members: list[str]
    merges: Mapping[str, str]
    awaited: list[str]
    """The ids of the results that tables have yet to give."""
    stale: bool

    def is_behind(self, group: Group, finished: Set[str]) -> bool:
        """Whether the tournament has yet to take in a correction, a merge or a `finished` result."""
        return (
            self.stale
            or not finished.isdisjoint(self.awaited)
            or self.merges != merges_among(self.members, group)
        )

    def summary(self, group: Group) -> TournamentSummary:
        names = [member.name if id and (member := group.find(id)) else name for id, name in self.winners]
        return TournamentSummary(self.id, self.name, self.stage, self.entrants, names)


def listed(tournament: Tournament) -> Listed:
    placings = standings(tournament) if tournament.stage == "over" and tournament.plan.ranked else []
    winners = [tournament.entrant(each.entrant) for each in placings if each.place == 1]
    awaited = [each.result_id for _, _, each in tournament.sittings if each.result_id and not each.is_over]
    return Listed(
        tournament.id,
        tournament.plan.name,
        tournament.stage,
        len(tournament.present),
        [(each.member, each.name) for each in winners],
        [each.member for each in tournament.entrants if each.member],
        tournament.merges,
        awaited[-MAX_ENTRANTS:],
        tournament.stale,
    )
