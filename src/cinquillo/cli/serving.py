"""`cinquillo` and `cinquillo serve`."""

import sys
import threading
import webbrowser
from pathlib import Path
from typing import Annotated
from urllib.parse import urlsplit

import typer

from cinquillo.cli.common import DataDir, Lang, catalogue, clear_errors, data_folder
from cinquillo.locales import Catalogue
from cinquillo.tables.errors import Refusal
from cinquillo.terminal.screen import Screen
from cinquillo.web.options import LOOPBACK, Options

Port = Annotated[
    int | None, typer.Option(envvar="CINQUILLO_PORT", min=0, max=65535, help="8555, or the next one free.")
]


def _web_address(text: str | None) -> str | None:
    try:
        parts = urlsplit(text or "")
        valid = parts.scheme in ("http", "https") and parts.hostname and not (parts.query or parts.fragment)
    except ValueError:
        valid = False
    if text is not None and not valid:
        raise typer.BadParameter("write it like https://example.org/cinquillo")
    return text


def play(
    context: typer.Context,
    lan: Annotated[bool, typer.Option("--lan", help="Let phones on the home network join.")] = False,
    no_browser: Annotated[bool, typer.Option("--no-browser", help="Only print the address.")] = False,
    port: Port = None,
    data_dir: DataDir = None,
    lang: Lang = None,
) -> None:
    """Cinquillo, Spain's family card game. With no command, opens the table in a browser."""
    if context.invoked_subcommand is None:
        options = Options(host="0.0.0.0" if lan else LOOPBACK, lang=lang)
        _run(data_folder(context, data_dir), port, options, catalogue(context, lang), browser=not no_browser)


def serve(
    context: typer.Context,
    host: Annotated[str, typer.Option(envvar="CINQUILLO_HOST", help="The address to listen on.")] = "0.0.0.0",
    port: Port = None,
    public_url: Annotated[
        str | None,
        typer.Option(
            envvar="CINQUILLO_PUBLIC_URL", callback=_web_address, help="What players type, sub-path too."
        ),
    ] = None,
    proxy: Annotated[
        list[str] | None,
        typer.Option(envvar="CINQUILLO_PROXY", help="A proxy's address, whose forwarded headers count."),
    ] = None,
    data_dir: DataDir = None,
    lang: Lang = None,
) -> None:
    """Host tables for others, with no browser here."""
    options = Options(host=host, public_url=public_url, proxies=tuple(proxy or ()), lang=lang)
    _run(data_folder(context, data_dir), port, options, catalogue(context, lang), browser=None)


def _run(folder: Path, port: int | None, options: Options, say: Catalogue, *, browser: bool | None) -> None:
    """`browser` is None for a hosted server, for which one already running is an error."""
    from cinquillo.web import server
    from cinquillo.web.instance import Address, AlreadyRunning

    screen = Screen()

    def ready(address: Address) -> None:
        screen.show(say("server.ready", url=address.url), "bold")
        if address.invite_url:
            screen.show(say("server.invite", url=address.invite_url), "bold")
            _show_qr(address.invite_url)
        elif not options.is_local:
            screen.show(say("server.no_network"))
        screen.show(say("server.stop"))
        if browser:
            # Some browsers do not return until they are closed.
            threading.Thread(target=webbrowser.open, args=[address.url], daemon=True).start()

    with clear_errors(say, folder):
        try:
            server.serve(folder, port, options, ready)
        except AlreadyRunning as running:
            url = running.address.url
            if browser is None or not (options.is_local or running.address.invite_url):
                raise Refusal("already_running", url=url) from None
            screen.show(say("server.running", url=url), "bold")
            if browser:
                webbrowser.open(url)
        else:
            screen.show(say("server.stopped"))


def _show_qr(url: str) -> None:
    import segno

    # The compact form needs block characters; the other, only colours.
    unicode = (sys.stdout.encoding or "").lower().startswith("utf")
    if unicode or sys.stdout.isatty():
        segno.make_qr(url).terminal(compact=unicode, border=2)
