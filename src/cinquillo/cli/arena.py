"""`cinquillo arena`."""

import os
import secrets
import signal
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Annotated, Any

import typer

from cinquillo import InvalidRules, Rules
from cinquillo.arena.errors import ArenaError, BotError, printable
from cinquillo.bots import LEVELS
from cinquillo.cli.house import with_house_rules
from cinquillo.terminal.screen import Screen

INTERRUPTED = 130


def _option(*names: str, help: str, **limits: Any) -> Any:
    return typer.Option(*names, help=help, show_default=False, **limits)


@with_house_rules(hidden=("players",), rounds="--match-rounds")
def arena(
    house: dict[str, Any],
    bots: Annotated[
        list[str],
        typer.Argument(help=f"One for each player: {', '.join(LEVELS)}, or path/to/file.py:Class."),
    ],
    game: Annotated[str, typer.Option(help="`cinquillo rules` lists the games.")] = "classic",
    count: Annotated[
        int | None, _option("--rounds", help="Single rounds to play: 2,000, or a million in compiled code.")
    ] = None,
    matches: Annotated[int | None, _option(help="Whole matches to play instead.")] = None,
    seed: Annotated[int | None, _option(help="Repeats a run. Drawn by lot unless given.")] = None,
    jobs: Annotated[int | None, _option(help="Cores to use. All unless given.", min=1, max=256)] = None,
    json: Annotated[bool, typer.Option("--json", help="Print the result as JSON.")] = False,
    csv: Annotated[bool, typer.Option("--csv", help="Print the result as CSV.")] = False,
    plot: Annotated[Path | None, _option(help="Draw the win shares in this .svg file.")] = None,
) -> None:
    """Play bots against each other, each deal from every seat, and compare them."""
    from cinquillo.arena import exports, report
    from cinquillo.arena.plot import check_plot_file, save_plot
    from cinquillo.arena.run import Interrupted, run_arena

    seed = secrets.randbelow(10**6) if seed is None else seed
    with clear_arena_errors():
        if json and csv:
            raise ArenaError("Give --json or --csv, not both.")
        rules = _rules(game, house, len(bots))
        if plot:
            check_plot_file(plot)
        try:
            with _progress_bar(f"Seed {seed}") as show:
                result = run_arena(
                    rules,
                    bots,
                    rounds=count,
                    matches=matches,
                    seed=seed,
                    jobs=jobs or _cores(),
                    on_progress=show,
                )
        except Interrupted as interrupted:
            # Python waits for a thread that is still compiling; a second Ctrl-C then ends it quietly.
            signal.signal(signal.SIGINT, signal.SIG_DFL)
            result = interrupted.result
        if json or csv:
            sys.stdout.write(exports.as_json(result) if json else exports.as_csv(result))
            if result.partial:
                Screen(stderr=True).show(report.extent(result), "yellow")
        else:
            for part in report.report(result):
                Screen().show(part)
        if plot and result.played:
            save_plot(result, plot)
    if result.partial:
        raise typer.Exit(INTERRUPTED)


def _rules(game: str, chosen: dict[str, Any], bots: int) -> Rules:
    try:
        return Rules.preset(game, **{"players": bots} | chosen)
    except InvalidRules as error:
        about = error.params
        if about.get("rule") == "players" and "players" not in chosen:
            raise ArenaError(
                f"Name one bot for each player: {about['game']} takes {about['choices']}, not {bots}."
            ) from None
        about |= {key: "--match-rounds" for key in ("rule", "choices") if about.get(key) == "rounds"}
        raise


def _cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


@contextmanager
def _progress_bar(title: str) -> Iterator[Callable[[int, int], None]]:
    from rich.progress import MofNCompleteColumn, Progress

    console = Screen(stderr=True).console
    columns = (*Progress.get_default_columns(), MofNCompleteColumn())
    with Progress(*columns, console=console, transient=True, disable=not console.is_terminal) as bar:
        task = bar.add_task(title, total=None)
        yield lambda played, planned: bar.update(task, completed=played, total=planned)


@contextmanager
def clear_arena_errors() -> Iterator[None]:
    try:
        yield
    except (ArenaError, InvalidRules) as error:
        text = str(error) if isinstance(error, ArenaError) else printable(f"Cannot play: {error}")
        Screen(stderr=True).show(text, "red")
        raise typer.Exit(1 if isinstance(error, BotError) else 2) from None
