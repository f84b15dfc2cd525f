"""Opening a game at home to phones and to the internet."""

import os
import signal
from types import SimpleNamespace

import httpx
import pytest

from cinquillo.web import addresses, tunnel
from cinquillo.web.server import Home
from drivers.cloudflared import HOST, Cloudflared
from tests.servers import ENGLISH, Device, Process, eventually, run, threaded_server

PHONES = "127.0.0.2"


@pytest.fixture
def home(tmp_path, monkeypatch):
    monkeypatch.setenv("PATH", str(tmp_path / "bin"))
    monkeypatch.setenv("TUNNEL_NAME", "mine")
    monkeypatch.setattr(addresses, "home_network_addresses", lambda: [PHONES])
    told = []
    with threaded_server(tmp_path, Home(told.append)) as server:
        yield SimpleNamespace(url=server.url, owner=Device(server.url), told=told)


def share(home, **wanted):
    return home.owner.http.patch("sharing", json=wanted).json()


def settled(home):
    return eventually(
        lambda: (now := home.owner.http.get("sharing").json())["internet"] != "starting" and now
    )


def test_phones_join_a_running_game_cannot_work_the_switch_and_are_shut_out_again(home):
    url, table = home.url.replace("127.0.0.1", PHONES), home.owner.open(shared=True, name="Ana")["id"]
    with pytest.raises(httpx.ConnectError):
        Device(url)
    assert share(home, phones=True) == share(home, phones=True)
    assert home.owner.http.get("me").json()["invite_url"] == url
    phone = Device(url, table)
    phone.send("sit", name="Luis")
    assert home.owner.state()["seats"][1]["name"] == "Luis"
    assert phone.http.get("me").json()["sharing"] is None
    assert (
        phone.http.patch("sharing", json={"phones": False}, headers={"host": "localhost"}).status_code == 403
    )
    assert share(home, phones=False)["invite_url"] is None
    with pytest.raises(httpx.TransportError):
        phone.state()


def test_with_no_network_or_no_cloudflared_it_says_so(home, monkeypatch):
    monkeypatch.setattr(addresses, "home_network_addresses", list)
    assert share(home, phones=True)["error"]["code"] == "no_network"
    assert share(home, internet=True)["error"]["code"] == "no_cloudflared"
    assert settled(home) == {"phones": "off", "internet": "off", "invite_url": None, "problem": None}


def test_neither_a_proxys_visitor_nor_anyone_on_a_hosted_server_is_at_the_computer(home, server):
    assert home.owner.http.get("sharing", headers={"x-forwarded-for": "192.0.2.1"}).status_code == 403
    assert Device(server.url).http.patch("sharing", json={"phones": True}).status_code == 403


def test_the_tunnels_visitors_are_told_apart_limited_and_never_at_the_computer(home, tmp_path):
    cloudflared = Cloudflared(tmp_path)
    share(home, internet=True)
    assert settled(home)["invite_url"] == share(home, internet=True)["invite_url"] == f"https://{HOST}/"
    assert "TUNNEL_NAME" not in cloudflared.started["names"]
    cousin, stranger = cloudflared.visitor("192.0.2.1"), cloudflared.visitor("192.0.2.1, 192.0.2.2")
    assert "Secure" in cousin.get("me").headers["set-cookie"]
    for visitor in (cousin, cloudflared.visitor("127.0.0.1", host="localhost")):
        assert visitor.get("me").json()["sharing"] is None
        assert visitor.patch("sharing", json={"internet": False}).status_code == 403
    eventually(lambda: stranger.get("nothing").status_code == 429)
    assert cousin.get("health").is_success
    assert share(home, internet=False)["internet"] == "off"
    assert (home.told, cloudflared.is_running()) == ([f"https://{HOST}/", None], False)
    with pytest.raises(httpx.TransportError):
        cousin.get("health")


def test_a_tunnel_that_fails_or_dies_is_reported_and_can_be_started_again(home, tmp_path):
    Cloudflared(tmp_path, fails=True)
    share(home, internet=True)
    assert settled(home)["problem"]["message"].endswith("no such host")
    cloudflared = Cloudflared(tmp_path)
    share(home, internet=True)
    assert settled(home)["problem"] is None
    os.kill(cloudflared.started["pid"], signal.SIGKILL)
    assert eventually(lambda: settled(home)["problem"])["code"] == home.told[-1].code == "tunnel_died"
    assert home.owner.http.get("me").json()["invite_url"] is None


def test_a_tunnel_is_on_only_while_it_is_connected_and_does_without_udp(home, tmp_path):
    cloudflared, url = Cloudflared(tmp_path), f"https://{HOST}/"
    cloudflared.block("quic", "http2")
    share(home, internet=True)
    eventually(cloudflared.has_failed_to_connect)
    assert (share(home)["internet"], share(home)["invite_url"], home.told) == ("starting", None, [])
    cloudflared.block("quic")
    assert settled(home)["invite_url"] == url
    cloudflared.block("quic", "http2")
    eventually(lambda: share(home)["internet"] == "starting")
    cloudflared.block("quic")
    assert (settled(home)["internet"], settled(home)["invite_url"]) == ("on", url)
    assert [getattr(news, "code", news) for news in home.told] == [url, "tunnel_dropped", url]


def test_a_tunnel_that_never_connects_is_given_up_with_its_cause(home, tmp_path, monkeypatch):
    monkeypatch.setattr(tunnel, "STARTING_SECONDS", 2)
    cloudflared = Cloudflared(tmp_path)
    cloudflared.block("quic", "http2")
    share(home, internet=True)
    problem = settled(home)["problem"]
    assert (problem["code"], cloudflared.is_running()) == ("tunnel_failed", False)
    assert "no recent network activity" in problem["message"]


@pytest.mark.parametrize("how", [signal.SIGINT, signal.SIGKILL])
def test_the_flag_warns_first_and_the_tunnel_ends_with_the_game(tmp_path, how):
    cloudflared = Cloudflared(tmp_path)
    with Process(
        tmp_path, "--share", "--no-browser", env=ENGLISH | {"PATH": str(cloudflared.folder)}
    ) as game:
        owner = Device(game.url)
        eventually(lambda: owner.http.get("me").json()["invite_url"])
        said = game.stop(how)
    assert said.index("reachable from the internet") < said.index(HOST)
    assert "stopped working" not in said
    eventually(lambda: not cloudflared.is_running())


def test_the_flag_says_how_to_install_cloudflared(tmp_path):
    refused = run("--share", "--data-dir", tmp_path, PATH=str(tmp_path))
    assert (refused.returncode, refused.stdout, "Install it" in refused.stderr) == (1, "", True)
