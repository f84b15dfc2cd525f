"""What a group's page shows of a tournament, stored beside it so that the page reads no tournament whole."""

from collections.abc import Iterable, Mapping, Set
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


def summaries(some: Iterable[Listed], group: Group) -> list[TournamentSummary]:
    names: dict[str | None, str] = {member.id: member.name for member in group.everyone}
    names |= {gone: names[heir] for gone, heir in group.merged.items() if heir in names}
    return [
        TournamentSummary(
            each.id, each.name, each.stage, each.entrants, [names.get(*won) for won in each.winners]
        )
        for each in some
    ]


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
