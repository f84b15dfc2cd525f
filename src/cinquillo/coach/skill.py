"""Skill with the luck taken out: 0 is choosing by lot, and 100 is choosing as the coach does."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from math import sqrt
from statistics import fmean
from typing import Literal, get_args

from cinquillo.coach.findings import Choice, Theme

Loss = tuple[Theme, int, int]
"""A choice's theme, the chance of winning the match that it lost, and what a random choice would lose.

Both chances are multiplied by `PARTS`.
"""

PARTS = 100_000
FEWEST = 10
"""With fewer choices than this there is no score."""
CURRENT = 300
"""How many of the latest choices tell today's skill: about fifty rounds' worth."""
DOUBTS = 4
"""This many random choices are added to the variance, so that a short run with no mistake looks uncertain."""
STRETCH, STRETCHES = 30, 8
"""The fewest choices in one point of the trend, and the most points that the trend has."""
LEVEL_SCORES = {"easy": 0, "normal": 44, "hard": 73, "expert": 97}
"""Each level's skill score, as measured by benchmarks/skill.py, which fails if they drift."""
NEAR = 8
"""A score this close to a level's counts as that level, whose own score is known no better."""
MOST_STEPS = 2
"""A score whose interval spans more steps between levels than this says nothing worth telling."""
ALIKE = 25
"""Two scores that cannot be told apart are called alike only if neither margin is wider than this."""

Comparison = Literal["better", "worse", "alike", "unsure"]


@dataclass(frozen=True)
class Score:
    score: int
    margin: int
    """Half of the 95% interval."""
    choices: int


@dataclass(frozen=True)
class LevelRange:
    """The two levels that enclose the whole of a score's interval. They may be the same level."""

    at_least: str | None
    """None if the player may be weaker than every level."""
    at_most: str


@dataclass(frozen=True)
class Stretch:
    from_ms: int
    until_ms: int
    score: Score
    standing: LevelRange | None


@dataclass(frozen=True)
class ThemeScore:
    theme: Theme
    score: Score | None
    against_rest: Comparison
    """How the theme compares with the player's other choices. The levels are not measured by theme."""


@dataclass(frozen=True)
class Skill:
    now: Score | None
    standing: LevelRange | None
    """None while it is too early to tell."""
    trend: list[Stretch]
    against_first: Comparison
    """How the trend's latest stretch compares with its first."""
    themes: list[ThemeScore]
    work_on: Theme | None
    """The theme in which the player loses most."""
    levels: dict[str, int]


def loss_of(choice: Choice) -> Loss:
    by_lot = fmean(option.behind for option in choice.options)
    return choice.theme, round(PARTS * choice.played.behind), round(PARTS * by_lot)


def score_of(losses: Sequence[Loss]) -> Score | None:
    by_lot = sum(lot for _, _, lot in losses)
    if len(losses) < FEWEST or not by_lot:
        return None
    share = sum(lost for _, lost, _ in losses) / by_lot
    spread = sum((lost - share * lot) ** 2 for _, lost, lot in losses)
    spread += DOUBTS * fmean(lot**2 for _, _, lot in losses)
    return Score(round(100 * (1 - share)), round(196 * sqrt(spread) / by_lot), len(losses))


def standing_of(score: Score | None) -> LevelRange | None:
    """Where a score stands among the levels, or None if it is too uncertain to say."""
    if not score:
        return None
    names, marks = [*LEVEL_SCORES], LEVEL_SCORES.values()
    low = sum(mark <= score.score - score.margin + NEAR for mark in marks) - 1
    high = min(sum(mark < score.score + score.margin - NEAR for mark in marks), len(names) - 1)
    return LevelRange(names[low] if low >= 0 else None, names[high]) if high - low <= MOST_STEPS else None


def compare(one: Score | None, other: Score | None) -> Comparison:
    """Calls a score better or worse than another only if their intervals do not meet."""
    if not (one and other):
        return "unsure"
    if abs(one.score - other.score) > one.margin + other.margin:
        return "better" if one.score > other.score else "worse"
    return "alike" if max(one.margin, other.margin) <= ALIKE else "unsure"


def skill_of(matches: Sequence[tuple[int, Sequence[Loss]]]) -> Skill:
    """A player's skill. `matches` has the time and the losses of each match, the latest first."""
    current = next((losses for _, _, losses in _stretches(matches, CURRENT)), [])
    themes = [_theme_score(theme, current) for theme in get_args(Theme)]
    scored = [each.theme for each in themes if each.score]
    lost = {theme: sum(loss[1] for loss in current if loss[0] == theme) for theme in scored}
    size = max(STRETCH, -(-sum(len(losses) for _, losses in matches) // STRETCHES))
    trend = [
        Stretch(first, last, score, standing_of(score))
        for first, last, losses in _stretches(matches, size)
        if (score := score_of(losses))
    ]
    work_on = max(lost, key=lost.__getitem__) if any(lost.values()) else None
    against_first = compare(trend[0].score, trend[-1].score) if len(trend) > 1 else "unsure"
    now = score_of(current)
    return Skill(now, standing_of(now), trend[::-1], against_first, themes, work_on, LEVEL_SCORES)


def _theme_score(theme: Theme, losses: Sequence[Loss]) -> ThemeScore:
    score = score_of([loss for loss in losses if loss[0] == theme])
    return ThemeScore(theme, score, compare(score, score_of([loss for loss in losses if loss[0] != theme])))


def _stretches(
    matches: Sequence[tuple[int, Sequence[Loss]]], size: int
) -> Iterable[tuple[int, int, list[Loss]]]:
    """Groups whole matches, the latest first, into runs of at least `size` choices.

    Yields each run's first time, last time and losses. The oldest run may be shorter.
    """
    losses: list[Loss] = []
    for number, (played_ms, more) in enumerate(matches, 1):
        if not losses:
            last = played_ms
        losses += more
        if len(losses) >= size or number == len(matches):
            yield played_ms, last, losses
            losses = []
