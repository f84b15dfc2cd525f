"""Puzzles: positions in which one card is clearly best. scripts/make_puzzles.py finds those that ship."""

import json
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cache
from hashlib import sha256
from pathlib import Path

from cinquillo.coach.differences import explained
from cinquillo.coach.findings import Option, Theme
from cinquillo.coach.reasons import reason_for
from cinquillo.coach.verdicts import NOISE_MARGIN, measure_of
from cinquillo.game.match import Match
from cinquillo.game.record import read_record
from cinquillo.game.view import View

FILE = Path(__file__).with_name("puzzles.jsonl")
GRADES = 5
CHANCE_LEAD = 0.1
SCORE_LEAD = 0.2
"""The least lead that is clear: in the chance of winning the round, or as a share of a typical score."""

UNIT = 10_000
Figures = tuple[str, int, int, int, int]
"""An option as it is stored: its move, then its chance, figure, behind and noise, each times `UNIT`."""


@dataclass(frozen=True)
class Puzzle:
    record: str
    """The record of the puzzle's round alone, up to the choice."""
    theme: Theme
    figures: Sequence[Figures]
    """One for each legal card, the best first."""
    grade: int | None = None
    """The difficulty, from 1 to `GRADES`. A puzzle made from a player's own mistake has none."""
    totals: Sequence[int] = ()
    """The match's totals before this round. Empty in a first round."""
    round_number: int = 1

    @property
    def id(self) -> str:
        """A hash of the position alone, so that the id survives a new grade or new figures."""
        return sha256(self.record.encode()).hexdigest()[:10]

    def is_of(self, game: str) -> bool:
        """Whether the puzzle is from this game. Replaying every record to find out would be slow."""
        return f"game: {game}" in self.record.splitlines()

    def match(self) -> Match:
        match = read_record(self.record)
        if len(self.totals) not in (0, len(match.totals)):
            raise ValueError("the totals are not those of these players")
        return replace(match, totals=tuple(self.totals) or match.totals)

    def view(self) -> View:
        match = self.match()
        return replace(match.view(match.round.turn), round_number=self.round_number)

    def options(self) -> list[Option]:
        view, ranked = self.view(), []
        cards, measure = {str(card): card for card in view.legal_moves}, measure_of(view.rules)
        for move, *numbers in self.figures:
            card, (chance, figure, behind, noise) = cards.pop(move), (number / UNIT for number in numbers)
            ranked.append(Option(card, chance, reason_for(view, card), behind, noise, figure, measure))
        if cards or len(ranked) < 2:
            raise ValueError("the figures are not those of this choice")
        return explained(view, ranked)


def figures_of(options: Sequence[Option]) -> list[Figures]:
    def whole(number: float | None) -> int:
        return round(UNIT * (number or 0))

    return [(str(o.move), whole(o.chance), whole(o.figure), whole(o.behind), whole(o.noise)) for o in options]


def lead(view: View, best: Option, other: Option) -> float:
    """How far one card is ahead of another: 1 is a lead that is just clear, and 0 one that could be noise."""
    rules, gap = view.rules, (best.figure or 0) - (other.figure or 0)
    if other.behind <= NOISE_MARGIN * other.noise:
        return 0
    if rules.method.is_race:
        return gap / CHANCE_LEAD
    return rules.sign * gap / (SCORE_LEAD * rules.method.usual(rules))


def least_lead(view: View, options: Sequence[Option]) -> float:
    """The smallest `lead` of the first option over any other."""
    return min(lead(view, options[0], other) for other in options[1:])


@cache
def shipped() -> dict[str, Puzzle]:
    """The puzzles that come with the program, by id."""
    puzzles = [Puzzle(**json.loads(line)) for line in FILE.read_text("utf-8").splitlines()]
    return {puzzle.id: puzzle for puzzle in puzzles}
