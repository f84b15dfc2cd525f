"""`cinquillo serve`."""

import logging
import os
from contextlib import suppress
from ipaddress import ip_network
from pathlib import Path
from typing import Annotated, Any
from urllib.parse import urlsplit

import typer

from cinquillo.cli.options import (
    DatabaseUrl,
    DataDir,
    Lang,
    Port,
    Restore,
    catalogue,
    data_folder,
    given,
    option,
)
from cinquillo.cli.running import run_server
from cinquillo.web.built_app import read_app
from cinquillo.web.limits import Limits
from cinquillo.web.options import LOOPBACK, Options
from cinquillo.web.render import PROXIES, Render, on_render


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
    try:
        if folder:
            read_app(folder)
    except ValueError as error:
        raise typer.BadParameter(str(error)) from None
    return folder


def _host_and_port(text: str | None) -> tuple[str, int] | None:
    if text is None:
        return None
    with suppress(ValueError):
        parts = urlsplit(f"//{text.strip()}" if ":" in text else f"//{LOOPBACK}:{text.strip()}")
        if parts.hostname and parts.port:
            return parts.hostname.encode("idna").decode(), parts.port
    raise typer.BadParameter("write it like 9555 or 10.0.0.5:9555", param_hint="--metrics")


def _with_mapped(proxy: str) -> list[str]:
    """A proxy's address and, if it is IPv4, the IPv6 form in which a server on `--host ::` sees it."""
    network = ip_network(proxy)
    mapped = f"::ffff:{network.network_address}/{96 + network.prefixlen}"
    return [proxy, mapped] if network.version == 4 else [proxy]


def _render() -> Render | None:
    try:
        return on_render(os.environ)
    except ValueError as error:
        raise typer.BadParameter(str(error), param_hint="PORT") from None


def _setting(variable: str, value: str, help: str, **settings: Any) -> Any:
    return option(value, help, envvar=f"CINQUILLO_{variable}", **settings)


def _limit(variable: str, help: str, least: int = 0) -> Any:
    heading = "Limits (0 means no limit, except for the two in bytes)"
    return _setting(variable, "N", help, min=least, max=10**9, rich_help_panel=heading)


def serve(
    context: typer.Context,
    host: Annotated[str, _setting("HOST", "ADDRESS", "The address to listen on.")] = "0.0.0.0",
    port: Port = None,
    public_url: Annotated[
        str | None,
        _setting("PUBLIC_URL", "URL", "The address that players type, with any path.", callback=_web_address),
    ] = None,
    proxy: Annotated[
        list[str] | None,
        _setting("PROXY", "ADDRESS", "Trust the forwarded headers of this proxy.", callback=_addresses),
    ] = None,
    data_dir: DataDir = None,
    database: DatabaseUrl = None,
    lang: Lang = None,
    app: Annotated[
        Path | None,
        _setting("APP", "FOLDER", "Serve the offline app, built by scripts/build-app.", callback=_built_app),
    ] = None,
    room: Annotated[
        bool, typer.Option("--room", envvar="CINQUILLO_ROOM", help="Seat strangers together, at Play online.")
    ] = False,
    metrics: Annotated[
        str | None, _setting("METRICS", "[HOST:]PORT", "Offer Prometheus metrics at this address.")
    ] = None,
    restore: Restore = None,
    max_body: Annotated[
        int, _limit("MAX_BODY", "Bytes in a request; a record may add 1 MB.", 4096)
    ] = Limits.body,
    max_message: Annotated[int, _limit("MAX_MESSAGE", "Bytes in a WebSocket message.", 64)] = Limits.message,
    max_rate: Annotated[int, _limit("MAX_RATE", "Requests a second from an address.")] = Limits.rate,
    max_connections: Annotated[
        int, _limit("MAX_CONNECTIONS", "Connections open at once.")
    ] = Limits.connections,
    max_per_address: Annotated[
        int, _limit("MAX_PER_ADDRESS", "Connections open from an address.")
    ] = Limits.address_connections,
    max_tables: Annotated[int, _limit("MAX_TABLES", "New tables an hour from an address.")] = Limits.tables,
    max_analyses: Annotated[
        int, _limit("MAX_ANALYSES", "Hints and reviews a minute from an address.")
    ] = Limits.analyses,
    max_stored: Annotated[
        int, _limit("MAX_STORED", "Megabytes of settings and imports a day from an address.")
    ] = Limits.stored,
    keep_days: Annotated[
        int | None, _limit("KEEP_DAYS", "Days until a table is deleted, even in the middle of a match.")
    ] = Limits.keep_days,
) -> None:
    """Host tables for others, on a server."""
    limits = Limits(
        max_body,
        max_message,
        max_rate,
        max_connections,
        max_per_address,
        max_tables,
        max_analyses,
        keep_days,
        max_stored,
    )
    port, lang = given(context, "port", port), given(context, "lang", lang)
    if render := _render():
        port = render.port if port is None else port
        public_url, proxy = public_url or render.url, [*(proxy or ()), *PROXIES]
    proxies = tuple(name for text in proxy or () for name in _with_mapped(text))
    options = Options(
        host=host,
        public_url=public_url,
        proxies=proxies,
        render_url=render.url if render else None,
        lang=lang,
        limits=limits,
        app=app,
        metrics=_host_and_port(metrics),
        restore=given(context, "restore", restore),
        features=("room",) if room else (),
    )
    logging.basicConfig(format="%(asctime)s %(levelname)s %(message)s")
    logging.getLogger("cinquillo").setLevel(logging.INFO)
    run_server(
        database or data_folder(context, data_dir), port, options, catalogue(context, lang), browser=None
    )
