"""A result for people to read."""

from collections.abc import Iterator, Sequence
from math import isfinite

from rich import box
from rich.console import RenderableType
from rich.table import Table
from rich.text import Text

from cinquillo.arena.contest import Contest
from cinquillo.arena.errors import printable
from cinquillo.arena.results import Result, Row
from cinquillo.arena.tally import Estimate
from cinquillo.game.rules import departures


def title(contest: Contest) -> str:
    rules = contest.rules
    house = [f"{rule}={value}" for rule, value in departures(rules).items() if rule != "players"]
    return ", ".join([rules.game, f"{rules.players} players", *house, f"seed {contest.seed}"])


def extent(result: Result) -> str:
    unit = result.contest.unit
    if result.partial:
        return f"PARTIAL: interrupted after {result.played:,} of {result.planned:,} {unit}"
    deals = "1 deal" if result.deals == 1 else f"{result.deals:,} deals, each"
    return f"{result.played:,} {unit}: {deals} played from every seat"


def figure(estimate: Estimate, scale: int = 1, sign: str = "") -> str:
    # Show at least 0.01, so that a narrow interval does not look like zero.
    half = estimate.half_width and max(scale * estimate.half_width, 0.01)
    width = f"{half:.2f}" if isfinite(half) else "?"
    return f"{scale * estimate.mean:{sign}z.2f} ± {width}"


def report(result: Result) -> Iterator[RenderableType]:
    yield Text(title(result.contest), "bold")
    yield Text(extent(result), "bold yellow" if result.partial else "")
    if not result.played:
        return
    yield _entrants(result)
    if len(result.bots) > 1:
        yield _leads(result.bots)
    yield from notes(result.contest)


def notes(contest: Contest) -> Iterator[str]:
    yield f"± is a 95% interval over deals. Par is {100 * contest.par:.3g}% of wins."
    if contest.rules.method.lower_is_better:
        yield "Scores are penalties: lower is better, and a lead is points saved."


def table_of(*figures: str, numbered: bool = False) -> Table:
    table = Table(box=box.SIMPLE_HEAD, collapse_padding=numbered)
    if numbered:
        table.add_column("", justify="right", no_wrap=True)
    table.add_column("bot", overflow="fold")
    for heading in figures:
        table.add_column(heading, justify="right", no_wrap=True)
    return table


def _entrants(result: Result) -> Table:
    teams = result.contest.rules.teams
    table = table_of(*["team"] * teams, "wins, %", "mean score")
    for position, row in enumerate(result.entrants):
        team = ["AB"[position % 2]] * teams
        table.add_row(Text(printable(row.name)), *team, figure(row.win_share, 100), figure(row.mean_score))
    return table


def _leads(bots: Sequence[Row]) -> Table:
    table = table_of("lead over the others", "verdict")
    for row in bots:
        if lead := row.lead:
            verdict = (
                "unclear" if abs(lead.mean) <= lead.half_width else "ahead" if lead.mean > 0 else "behind"
            )
            table.add_row(Text(printable(row.name)), figure(lead, sign="+"), verdict)
    return table
