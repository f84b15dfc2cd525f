"""A rating that is fair across table sizes and teams: each side is compared with each other one."""

from collections.abc import Sequence
from functools import cache
from typing import Any, NamedTuple

SETTLED_AFTER = 10


class Skill(NamedTuple):
    mu: float = 25
    sigma: float = 2.5
    """Far below the library's: here luck counts for much, and players differ little."""
    matches: int = 0

    @property
    def shown(self) -> int:
        """Everyone starts at 1000."""
        return round(40 * self.mu)


@cache
def _model() -> Any:
    from openskill.models import BradleyTerryFull  # a launch does not wait for it

    return BradleyTerryFull()


def rate(skills: dict[str, Skill], sides: Sequence[Sequence[str]], places: list[int]) -> None:
    """Updates the skills of the members who played one match. `places` has each side's."""
    model, had = _model(), {member: skills.get(member, Skill()) for side in sides for member in side}
    teams = [[model.rating(had[member].mu, had[member].sigma) for member in side] for side in sides]
    for side, team in zip(sides, model.rate(teams, ranks=places), strict=True):
        for member, rating in zip(side, team, strict=True):
            skills[member] = Skill(rating.mu, rating.sigma, had[member].matches + 1)
