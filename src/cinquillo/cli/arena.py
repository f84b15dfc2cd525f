"""`cinquillo arena`."""

import signal
from typing import Annotated, Any

import typer

from cinquillo import InvalidRules, Rules
from cinquillo.arena.errors import ArenaError
from cinquillo.bots import LEVELS
from cinquillo.cli import contests
from cinquillo.cli.contests import Csv, Jobs, Json, Matches, PlotFile, Seed
from cinquillo.cli.errors import clear_arena_errors
from cinquillo.cli.house import with_house_rules
from cinquillo.cli.options import GAME, option
from cinquillo.terminal.screen import Screen


@with_house_rules(hidden=("players",), rounds=contests.MATCH_ROUNDS)
def arena(
    house: dict[str, Any],
    bots: Annotated[
        list[str],
        typer.Argument(
            metavar="BOT...",
            help=f"One for each player: {', '.join(LEVELS)}, one of the cast, or FILE.py:Class.",
        ),
    ],
    game: Annotated[str, GAME] = "classic",
    count: Annotated[
        int | None,
        option(
            "N", "Single rounds to play. Default: 2000, or a million among easy, normal and hard.", "--rounds"
        ),
    ] = None,
    matches: Matches = None,
    seed: Seed = None,
    jobs: Jobs = None,
    json: Json = False,
    csv: Csv = False,
    plot: PlotFile = None,
) -> None:
    """Play bots against each other, and compare them.

    Each deal is played from every seat, and each figure has its 95% interval.
    """
    from cinquillo.arena import exports, report
    from cinquillo.arena.plot import plot_of, save_plot
    from cinquillo.arena.run import Interrupted, run_arena

    seed, jobs = contests.any_seed() if seed is None else seed, jobs or contests.cores()
    with clear_arena_errors():
        rules = _rules(game, house, bots)
        contests.check_output(json, csv, plot)
        try:
            with contests.progress_bar(seed) as show:
                result = run_arena(
                    rules, bots, rounds=count, matches=matches, seed=seed, jobs=jobs, on_progress=show
                )
        except Interrupted as interrupted:
            # Python waits for a thread that is still compiling; a second Ctrl-C then ends it quietly.
            signal.signal(signal.SIGINT, signal.SIG_DFL)
            result = interrupted.result
        if json or csv:
            data = exports.as_json(result) if json else exports.as_csv(result)
            contests.show_data(data, [report.extent(result)] if result.partial else [])
        else:
            for part in report.report(result):
                Screen().show(part)
        if plot and result.played:
            save_plot(plot_of(result), plot)
    if result.partial:
        raise typer.Exit(contests.INTERRUPTED)


def _rules(game: str, house: dict[str, Any], bots: list[str]) -> Rules:
    try:
        return contests.contest_rules(game, {"players": len(bots)} | house)
    except InvalidRules as error:
        about = error.params
        if about.get("rule") != "players" or "players" in house:
            raise
        raise ArenaError(
            f"Name one bot for each player: {about['game']} takes {about['choices']}, not {len(bots)}. "
            "For a folder, or any number of bots, use `cinquillo rank`."
        ) from None
