"""Turning a contest's tally into each bot's figures."""

from dataclasses import dataclass
from fractions import Fraction

from cinquillo.arena.contest import Contest
from cinquillo.arena.tally import WIN, Estimate, Tally
from cinquillo.game.rules import Rules


@dataclass(frozen=True)
class Row:
    name: str
    positions: tuple[int, ...]
    """The bot's places in the line-up, from 0. With several, each figure is their mean."""
    win_share: Estimate
    """From 0 to 1. Tied winners divide a win; partners each have all of it."""
    mean_score: Estimate
    lead: Estimate | None
    """The bot's score less that of its rivals, without copies of itself. None if there are no such rivals.

    More is always better: under penalty scoring, it is points saved.
    """


@dataclass(frozen=True)
class Result:
    contest: Contest
    planned: int
    played: int
    """`planned` and `played` count rounds, or matches in a contest of matches."""
    entrants: tuple[Row, ...] = ()
    """One for each name given. Empty if nothing was played."""
    bots: tuple[Row, ...] = ()
    """One for each distinct name."""

    @property
    def deals(self) -> int:
        return self.played // self.contest.rules.players

    @property
    def partial(self) -> bool:
        return self.played < self.planned

    def bot(self, name: str) -> Row:
        return {row.name: row for row in self.bots}[name]


def standings(contest: Contest, deals: int, tally: Tally | None) -> Result:
    names, players = contest.names, contest.rules.players
    if tally is None:
        return Result(contest, deals * players, 0)
    copies = {name: tuple(i for i, other in enumerate(names) if other == name) for name in names}
    return Result(
        contest,
        deals * players,
        tally.deals * players,
        tuple(_row(contest, tally, (position,), copies[name]) for position, name in enumerate(names)),
        tuple(_row(contest, tally, positions, positions) for positions in copies.values()),
    )


def side_row(contest: Contest, tally: Tally) -> Row:
    """The figures of the first entrant and its partners, against everyone else."""
    side = contest.rules.side_of(0)
    return _row(contest, tally, side, side)


def _row(contest: Contest, tally: Tally, positions: tuple[int, ...], copies: tuple[int, ...]) -> Row:
    """The figures of some positions. `copies` are all the positions that the same bot fills.

    A tally's quantities are each position's wins and then each one's score, summed over a deal's rotations.
    """
    players = contest.rules.players
    nothing = [Fraction()] * players
    own = [Fraction(position in positions, len(positions) * players) for position in range(players)]
    lead = _lead_weights(contest.rules, positions, copies)
    return Row(
        contest.names[positions[0]],
        positions,
        tally.estimate([weight / WIN for weight in own] + nothing),
        tally.estimate(nothing + own),
        tally.estimate(nothing + lead) if lead else None,
    )


def _lead_weights(rules: Rules, positions: tuple[int, ...], copies: tuple[int, ...]) -> list[Fraction]:
    duels = [
        (position, rival)
        for position in positions
        for rival in range(rules.players)
        if rival not in copies and rival not in rules.side_of(position)
    ]
    weights = [Fraction()] * rules.players
    for position, rival in duels:
        weights[position] += Fraction(rules.sign, len(duels) * rules.players)
        weights[rival] -= Fraction(rules.sign, len(duels) * rules.players)
    return weights if duels else []
