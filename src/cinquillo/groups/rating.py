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


class _Teams(list[list[Any]]):
    def __deepcopy__(self, memo: object) -> "_Teams":
        """The library copies what it is given, which takes longer than rating. Nothing here needs the old."""
        return self


class Ratings:
    def __init__(self, skills: dict[str, Skill]) -> None:
        self.skills = skills
        self._held: dict[str, Any] = {}  # the library's own objects, which are slow to make

    def rate(self, sides: Sequence[Sequence[str]], places: list[int]) -> None:
        teams = _Teams([self._held.get(member) or self._rating(member) for member in side] for side in sides)
        for side, team in zip(sides, _model().rate(teams, ranks=places), strict=True):
            for member, rating in zip(side, team, strict=True):
                had = self.skills.get(member)
                self._held[member] = rating
                self.skills[member] = Skill(rating.mu, rating.sigma, had.matches + 1 if had else 1)

    def _rating(self, member: str) -> Any:
        return _model().rating(*map(float, self.skills.get(member, Skill())[:2]))
