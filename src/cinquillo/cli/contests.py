"""What `cinquillo arena` and `cinquillo rank` share: options, the progress bar and the output."""

import os
import secrets
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Annotated, Any

import typer

from cinquillo import InvalidRules, Rules
from cinquillo.arena.errors import ArenaError
from cinquillo.cli.options import option
from cinquillo.terminal.screen import Screen

MATCH_ROUNDS = "--match-rounds"
"""The flag for the house rule `rounds`, since `--rounds` already means how many rounds to play."""
INTERRUPTED = 130

Matches = Annotated[int | None, option("N", "Play this many whole matches instead.")]
Seed = Annotated[int | None, option("N", "Repeat the run that printed this seed.")]
Jobs = Annotated[int | None, option("N", "How many cores to use. Default: all.", min=1, max=256)]
Json = Annotated[bool, typer.Option("--json", help="Print the result as JSON.")]
Csv = Annotated[bool, typer.Option("--csv", help="Print the result as CSV.")]
PlotFile = Annotated[Path | None, option("FILE.svg", "Draw the shares of wins in this file.")]


def contest_rules(game: str, house: dict[str, Any]) -> Rules:
    try:
        return Rules.preset(game, **house)
    except InvalidRules as error:
        error.params |= {
            key: MATCH_ROUNDS for key in ("rule", "choices") if error.params.get(key) == "rounds"
        }
        raise


def any_seed() -> int:
    return secrets.randbelow(10**6)


def cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def check_output(json: bool, csv: bool, plot: Path | None) -> None:
    from cinquillo.arena.plot import check_plot_file

    if json and csv:
        raise ArenaError("Give --json or --csv, not both.")
    if plot:
        check_plot_file(plot)


@contextmanager
def progress_bar(seed: int) -> Iterator[Callable[[int, int], None]]:
    from rich.progress import MofNCompleteColumn, Progress

    console = Screen(stderr=True).console
    columns = (*Progress.get_default_columns(), MofNCompleteColumn())
    with Progress(*columns, console=console, transient=True, disable=not console.is_terminal) as bar:
        task = bar.add_task(f"Seed {seed}", total=None)
        yield lambda played, planned: bar.update(task, completed=played, total=planned)


def show_data(data: str, warnings: list[str]) -> None:
    """Prints the data, and the warnings on stderr, where they show even if the data goes to a file."""
    sys.stdout.write(data)
    for warning in warnings:
        Screen(stderr=True).show(warning, "yellow")
