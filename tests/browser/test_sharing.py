"""The buttons that let others in."""

import os
import signal

import pytest
from playwright.sync_api import expect

from cinquillo.web import addresses
from cinquillo.web.server import Home
from drivers.cloudflared import HOST, Cloudflared
from tests.browser.test_groups import found, key
from tests.servers import threaded_server

pytestmark = pytest.mark.plain


def test_an_open_invitation_follows_the_network_the_tunnel_and_its_death(tmp_path, visit, monkeypatch):
    cloudflared = Cloudflared(tmp_path)
    monkeypatch.setenv("PATH", str(cloudflared.folder))
    monkeypatch.setattr(addresses, "home_network_addresses", lambda: ["127.0.0.2"])
    with threaded_server(tmp_path, Home(print)) as server:
        page = visit(f"{server.url}#/g")
        found(page)
        key(page, "Invite")
        link, picture = page.locator(".link-box input"), page.locator(".qr path[d^=M]")
        place = link.input_value().removeprefix(server.url)
        key(page, "Let phones join")
        at_home = server.url.replace("127.0.0.1", "127.0.0.2") + place
        expect(link).to_have_value(at_home)
        first = picture.get_attribute("d")
        key(page, "Share over the internet")
        expect(page.get_by_text("The address changes each time")).to_be_visible()
        key(page, "Share over the internet")
        expect(link).to_have_value(f"https://{HOST}/{place}")
        assert picture.get_attribute("d") != first
        cloudflared.block("quic", "http2")
        expect(page.get_by_text("The internet link is down")).to_be_visible()
        expect(page.get_by_text("Connecting to Cloudflare…", exact=True)).to_be_visible()
        cloudflared.block()
        expect(page.get_by_text("Connecting to Cloudflare…", exact=True)).to_be_hidden()
        os.kill(cloudflared.started["pid"], signal.SIGKILL)
        expect(page.get_by_text("The internet link has stopped working")).to_be_visible()
        expect(link).to_have_value(at_home)
        expect(picture).to_have_attribute("d", first)
