"""`cinquillo` and `cinquillo serve`."""

import logging
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from ipaddress import ip_network
from pathlib import Path
from typing import Annotated, Any
from urllib.parse import urlsplit

import typer

from cinquillo import __version__
from cinquillo.bots import Bot
from cinquillo.cli.arena import clear_arena_errors
from cinquillo.cli.common import DatabaseUrl, DataDir, Lang, catalogue, data_folder
from cinquillo.cli.running import run_server
from cinquillo.terminal.screen import Screen
from cinquillo.web.limits import Limits
from cinquillo.web.options import LOOPBACK, Options, is_built_app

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


def _addresses(texts: list[str] | None) -> list[str] | None:
    for text in texts or ():
        try:
            ip_network(text)
        except ValueError:
            raise typer.BadParameter(f"{text!r} is not an address like 127.0.0.1 or 10.0.0.0/8") from None
    return texts


def _built_app(folder: Path | None) -> Path | None:
    if folder and not is_built_app(folder):
        raise typer.BadParameter("there is no app in that folder; write one with scripts/build-app FOLDER")
    return folder


def _place(text: str | None) -> tuple[str, int] | None:
    if text is None:
        return None
    with suppress(ValueError):
        parts = urlsplit(f"//{text.strip()}" if ":" in text else f"//{LOOPBACK}:{text.strip()}")
        if parts.hostname and parts.port:
            return parts.hostname.encode("idna").decode(), parts.port
    raise typer.BadParameter("write it like 9555 or 10.0.0.5:9555", param_hint="--metrics")


def _as_seen(proxy: str) -> list[str]:
    """On `--host ::` an IPv4 proxy connects from a mapped address."""
    network = ip_network(proxy)
    mapped = f"::ffff:{network.network_address}/{96 + network.prefixlen}"
    return [proxy, mapped] if network.version == 4 else [proxy]


def _show_version(asked: bool) -> None:
    if asked:
        Screen().show(f"cinquillo {__version__}")
        raise typer.Exit


def _limit(variable: str, text: str, least: int = 0) -> Any:
    panel = "Limits (0 lifts any but the sizes)"
    return typer.Option(
        envvar=f"CINQUILLO_{variable}", min=least, max=10**9, help=text, rich_help_panel=panel
    )


def play(
    context: typer.Context,
    lan: Annotated[bool, typer.Option("--lan", help="Let phones on the home network join.")] = False,
    share: Annotated[
        bool, typer.Option("--share", help="Get a link for relatives anywhere. It needs cloudflared.")
    ] = False,
    no_browser: Annotated[bool, typer.Option("--no-browser", help="Only print the address.")] = False,
    bot: Annotated[
        str | None, typer.Option(metavar="FILE.py:Class", help="Play against a bot that you wrote.")
    ] = None,
    port: Port = None,
    data_dir: DataDir = None,
    lang: Lang = None,
    version: Annotated[
        bool, typer.Option("--version", callback=_show_version, is_eager=True, help="Print it and exit.")
    ] = False,
) -> None:
    """Cinquillo, Spain's family card game. With no command, opens the table in a browser."""
    if context.invoked_subcommand is not None:
        for flag, given in {"--lan": lan, "--share": share, "--no-browser": no_browser, "--bot": bot}.items():
            if given:
                raise typer.BadParameter("it is for the browser's table, with no command", param_hint=flag)
        return
    with _sparring(bot) as own_bot:
        options = Options(host="0.0.0.0" if lan else LOOPBACK, lang=lang, own_bot=own_bot)
        folder, say = data_folder(context, data_dir), catalogue(context, lang)
        run_server(folder, port, options, say, browser=not no_browser, share=share)


@contextmanager
def _sparring(name: str | None) -> Iterator[Bot | None]:
    if name is None:
        yield None
        return
    from cinquillo.arena.sparring import SparringBot

    with clear_arena_errors():
        bot = SparringBot(name, lambda text: Screen(stderr=True).show(text, "red"))
    with closing(bot):
        yield bot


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
        typer.Option(
            envvar="CINQUILLO_PROXY",
            callback=_addresses,
            help="A proxy's address, whose forwarded headers count.",
        ),
    ] = None,
    data_dir: DataDir = None,
    database: DatabaseUrl = None,
    lang: Lang = None,
    app: Annotated[
        Path | None,
        typer.Option(
            envvar="CINQUILLO_APP",
            callback=_built_app,
            help="Offer the app that scripts/build-app wrote here.",
        ),
    ] = None,
    metrics: Annotated[
        str | None,
        typer.Option(
            envvar="CINQUILLO_METRICS", metavar="[HOST:]PORT", help="Offer Prometheus metrics there."
        ),
    ] = None,
    max_body: Annotated[
        int, _limit("MAX_BODY", "Bytes in a request; a record may add 1 MB.", 4096)
    ] = Limits.body,
    max_message: Annotated[int, _limit("MAX_MESSAGE", "Bytes in a WebSocket message.", 64)] = Limits.message,
    max_rate: Annotated[int, _limit("MAX_RATE", "Requests a second from an address.")] = Limits.rate,
    max_connections: Annotated[int, _limit("MAX_CONNECTIONS", "Open at once.")] = Limits.connections,
    max_per_address: Annotated[
        int, _limit("MAX_PER_ADDRESS", "Connections from an address.")
    ] = Limits.address_connections,
    max_tables: Annotated[int, _limit("MAX_TABLES", "New tables an hour from an address.")] = Limits.tables,
    max_analyses: Annotated[
        int, _limit("MAX_ANALYSES", "Hints and reviews a minute from an address.")
    ] = Limits.analyses,
    keep_days: Annotated[int, _limit("KEEP_DAYS", "Until an abandoned table is deleted.")] = Limits.keep_days,
) -> None:
    """Host tables for others, with no browser here."""
    limits = Limits(
        max_body, max_message, max_rate, max_connections, max_per_address, max_tables, max_analyses, keep_days
    )
    before = context.find_root().params  # these count before the command too
    port, lang = before["port"] if port is None else port, lang or before["lang"]
    proxies = tuple(name for text in proxy or () for name in _as_seen(text))
    options = Options(
        host=host,
        public_url=public_url,
        proxies=proxies,
        lang=lang,
        limits=limits,
        app=app,
        metrics=_place(metrics),
    )
    logging.basicConfig(format="%(asctime)s %(levelname)s %(message)s")
    logging.getLogger("cinquillo").setLevel(logging.INFO)
    run_server(
        database or data_folder(context, data_dir), port, options, catalogue(context, lang), browser=None
    )
