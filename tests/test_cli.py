"""Starting and stopping, as a user does it."""

import signal
import socket
from contextlib import ExitStack, suppress

import httpx
import pytest

import cinquillo
from cinquillo.web.instance import DEFAULT_PORT
from tests.servers import ENGLISH, Device, Process, eventually, run


@pytest.fixture
def browser(tmp_path):
    """A stand-in for the user's browser, which notes what it was asked to open."""
    script = tmp_path / "browser"
    script.write_text(f'#!/bin/sh\necho "$1" >> {tmp_path}/opened\n')
    script.chmod(0o755)
    (tmp_path / "opened").touch()
    return str(script)


def test_it_opens_a_browser_and_a_second_launch_opens_the_same_game(tmp_path, browser):
    with Process(tmp_path, "--lang", "en", env=ENGLISH | {"BROWSER": browser}) as first:
        eventually(lambda: (tmp_path / "opened").read_text())
        second = run("--data-dir", tmp_path, BROWSER=browser)
        assert (second.returncode, second.stdout.strip()) == (
            0,
            f"Cinquillo is already running at {first.url}",
        )
        assert (tmp_path / "opened").read_text().split() == [first.url] * 2
        wider = run("--data-dir", tmp_path, "--lan", "--no-browser")
        assert (wider.returncode, "Stop it with Ctrl-C first" in wider.stderr) == (1, True)


@pytest.mark.parametrize("how", [signal.SIGINT, signal.SIGTERM])
def test_it_stops_cleanly_with_players_connected(tmp_path, how):
    with Process(tmp_path) as server:
        me = Device(server.url)
        me.open()
        with me.socket():
            said = server.stop(how)
    assert (server.process.returncode, said) == (0, "Press Ctrl-C to stop.\nStopped. Every match is saved.\n")
    assert not (tmp_path / "cinquillo.db-wal").exists()


def test_it_steps_aside_from_a_taken_default_port_but_not_from_one_asked_for(tmp_path):
    with ExitStack() as stack:
        with suppress(OSError):  # unless something else has taken it already
            stack.enter_context(socket.create_server(("127.0.0.1", DEFAULT_PORT)))
        server = stack.enter_context(Process(tmp_path, port=None))
        assert server.port != DEFAULT_PORT
        assert httpx.get(server.url + "api/me", trust_env=False).json()["invite_url"] is None
        refused = run("--data-dir", tmp_path / "other", "--port", server.port)
        assert (refused.returncode, f"Port {server.port} is taken" in refused.stderr) == (1, True)


def test_a_hosted_server_prints_its_address_with_a_qr_code(tmp_path):
    with Process(
        tmp_path, "serve", "--host", "127.0.0.1", "--public-url", "https://cards.example/juego"
    ) as server:
        assert (
            httpx.get(server.url + "api/me", trust_env=False).json()["invite_url"]
            == "https://cards.example/juego/"
        )
        said = server.stop(signal.SIGINT)
    assert "open https://cards.example/juego/ or scan" in said
    assert said.count("█") > 100


def test_the_home_networks_address_is_preferred(monkeypatch):
    from types import SimpleNamespace

    from cinquillo.web import addresses
    from cinquillo.web.options import Options

    found = {"lo": "127.0.0.1", "docker0": "192.168.0.1", "corp": "10.1.2.3", "wlan0": "192.168.1.20"}
    adapters = [SimpleNamespace(nice_name=name, ips=[SimpleNamespace(ip=ip)]) for name, ip in found.items()]
    monkeypatch.setattr(addresses.ifaddr, "get_adapters", lambda: adapters)
    assert addresses.invite_url(Options(host="0.0.0.0"), 8555) == "http://192.168.1.20:8555/"
    del adapters[1:]
    assert addresses.invite_url(Options(host="0.0.0.0"), 8555) is None


@pytest.mark.parametrize("command", ["--no-browser", "terminal"])
def test_a_damaged_database_is_one_clear_message(tmp_path, command):
    (tmp_path / "cinquillo.db").write_text("not a database" * 100)
    result = run("--data-dir", tmp_path, command)
    assert (result.returncode, result.stderr.startswith("The database is damaged")) == (1, True)
    assert str(tmp_path) in result.stderr
    assert "Traceback" not in result.stderr


def test_it_says_its_version():
    assert run("--version").stdout == f"cinquillo {cinquillo.__version__}\n"


def test_options_before_serve_count_too(tmp_path):
    with Process(
        tmp_path, "--port", "0", "--lang", "ca", "serve", "--host", "127.0.0.1", port=None
    ) as server:
        assert server.port not in range(DEFAULT_PORT, DEFAULT_PORT + 100)
        assert Device(server.url).http.get("me").json()["lang"] == "ca"
