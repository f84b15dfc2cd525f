"""A server in the terminal: starting it, and saying where it can be reached."""

import threading
import webbrowser
from pathlib import Path
from urllib.parse import urlsplit

from cinquillo.cli.errors import clear_errors, complain
from cinquillo.locales import Catalogue
from cinquillo.protocol.errors import Refusal
from cinquillo.terminal.screen import Screen
from cinquillo.web import collector
from cinquillo.web.options import Options


def run_server(
    location: Path | str,
    port: int | None,
    options: Options,
    say: Catalogue,
    *,
    browser: bool | None,
    share: bool = False,
) -> None:
    """Run a server until it is stopped. `browser` says whether to open a browser, and is None for `serve`.

    If a server is already running, the browser is sent to it, unless it lacks something that was asked for.
    """
    with collector.paused():
        from cinquillo.web import addresses, server, tunnel
    from cinquillo.web.instance import Address, AlreadyRunning

    screen = Screen()

    def ready(address: Address) -> None:
        screen.show(say("server.ready", url=address.url), "bold")
        if address.invite_url:
            screen.show(say("server.invite", url=address.invite_url), "bold")
            screen.show_qr(address.invite_url)
            if others := addresses.invite_urls(options, urlsplit(address.url).port or 0)[1:]:
                screen.show(say("server.other_addresses", urls="  ".join(others)))
            if not options.public_url:
                screen.show(say("server.firewall"))
        elif not options.is_local:
            screen.show(say("error.no_network"))
        if share:
            screen.show(say("sharing.warning"), "yellow")
        screen.show(say("server.stop"))
        if browser:
            # Some browsers do not return until they are closed.
            threading.Thread(target=webbrowser.open, args=[address.url], daemon=True).start()

    def tell(news: str | Refusal | None) -> None:
        if isinstance(news, Refusal):
            complain(say.error(news.code, news.params))
        elif news:
            screen.show(say("server.shared", url=news), "bold")
            screen.show_qr(news)
        else:
            screen.show(say("sharing.stopped"))

    with clear_errors(say, location if isinstance(location, Path) else None):
        if share:
            tunnel.find_program()
        try:
            server.serve(
                location, port, options, ready, None if browser is None else server.Home(tell, share)
            )
        except AlreadyRunning as running:
            url = running.address.url
            lacks_lan = not (options.is_local or running.address.invite_url)
            if browser is None or options.own_bot or share or lacks_lan:
                raise Refusal("already_running", url=url) from None
            screen.show(say("server.running", url=url), "bold")
            if browser:
                webbrowser.open(url)
        else:
            screen.show(say("server.stopped"))
