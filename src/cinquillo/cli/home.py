"""`cinquillo`, with no command: the table at home."""

from collections.abc import Iterator
from contextlib import closing, contextmanager
from typing import Annotated

import typer

from cinquillo import __version__
from cinquillo.bots import Bot
from cinquillo.cli.errors import clear_arena_errors, complain
from cinquillo.cli.options import DataDir, Lang, Port, Restore, catalogue, data_folder, option
from cinquillo.cli.running import run_server
from cinquillo.terminal.screen import Screen
from cinquillo.web.options import LOOPBACK, Options


def _show_version(asked: bool) -> None:
    if asked:
        Screen().show(f"cinquillo {__version__}")
        raise typer.Exit


def play(
    context: typer.Context,
    lan: Annotated[bool, typer.Option("--lan", help="Let phones on the home network join.")] = False,
    share: Annotated[
        bool, typer.Option("--share", help="Get a link for relatives anywhere. It needs cloudflared.")
    ] = False,
    no_browser: Annotated[
        bool, typer.Option("--no-browser", help="Print the address, and open no browser.")
    ] = False,
    bot: Annotated[str | None, option("FILE.py:Class", "Play against a bot that you wrote.")] = None,
    port: Port = None,
    data_dir: DataDir = None,
    restore: Restore = None,
    lang: Lang = None,
    version: Annotated[
        bool, typer.Option("--version", callback=_show_version, is_eager=True, help="Show the version.")
    ] = False,
) -> None:
    """Cinquillo, Spain's family card game.

    Run it with no command to open the table in your browser.
    """
    if context.invoked_subcommand is not None:
        for flag, given in {"--lan": lan, "--share": share, "--no-browser": no_browser, "--bot": bot}.items():
            if given:
                raise typer.BadParameter("it is for the browser's table, with no command", param_hint=flag)
        return
    with _sparring(bot) as own_bot:
        options = Options(host="0.0.0.0" if lan else LOOPBACK, lang=lang, own_bot=own_bot, restore=restore)
        folder, say = data_folder(context, data_dir), catalogue(context, lang)
        run_server(folder, port, options, say, browser=not no_browser, share=share)


@contextmanager
def _sparring(name: str | None) -> Iterator[Bot | None]:
    if name is None:
        yield None
        return
    from cinquillo.arena.sparring import SparringBot

    with clear_arena_errors():
        bot = SparringBot(name, complain)
    with closing(bot):
        yield bot
