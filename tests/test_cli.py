"""Starting and stopping, as a user does it."""

import os
import shutil
import signal
import socket
import subprocess
import sys
from contextlib import ExitStack, suppress
from pathlib import Path

import httpx
import pytest

import cinquillo
from cinquillo.store.database import Database
from cinquillo.web.instance import DEFAULT_PORT
from tests.servers import COMMAND, ENGLISH, Device, Process, eventually, need, run

DATA = Path(__file__).with_name("data")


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


def complaint(folder, command, output=subprocess.DEVNULL, through=()):
    """What a command that must fail says."""
    result = subprocess.run(
        [*through, *COMMAND, *command.split()],
        input="",
        stdout=output,
        stderr=subprocess.PIPE,
        encoding="utf-8",
        cwd=folder,
        env=ENGLISH | {"CINQUILLO_DATA_DIR": "data", "CINQUILLO_PORT": "0", "PYTHONUNBUFFERED": ""},
        timeout=60,
    )
    assert (result.returncode in (1, 2), "Traceback" in result.stderr) == (True, False), result.stderr
    return result.stderr


@pytest.fixture
def folder(tmp_path):
    shutil.copyfile(DATA / "database-1.db", tmp_path / "old.db")
    shutil.copyfile(DATA / "record-1.txt", tmp_path / "record.txt")
    return tmp_path


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="it needs a device that is always full")
@pytest.mark.parametrize(
    "command",
    [
        "--help",
        "--no-browser",
        "terminal",
        "rules",
        "replay record.txt",
        "arena easy easy --rounds 2 --jobs 1 --json",
        "restore old.db",
    ],
)
def test_output_to_a_full_disk_is_one_clear_line(folder, command):
    with Path("/dev/full").open("w") as full:
        assert complaint(folder, command, full) == "Cannot write the output: No space left on device.\n"


@pytest.mark.parametrize("command", ["rules", "arena easy easy --rounds 2 --jobs 1 --csv"])
def test_a_closed_pipe_ends_it_quietly(folder, command):
    reading, writing = os.pipe()
    os.close(reading)
    with os.fdopen(writing, "w") as pipe:
        assert complaint(folder, command, pipe) == ""


@pytest.mark.parametrize(
    ("command", "said"),
    [
        ("backup new.db --data-dir {}", "Cannot read"),
        ("backup {}.db", "Cannot write"),
        ("restore {}.db", "Cannot read"),
        ("restore old.db --data-dir {}", "cannot write in its data folder"),
        ("terminal --data-dir {}", "cannot write in its data folder"),
        ("replay {}.txt", "Cannot read"),
    ],
)
@pytest.mark.parametrize("path", ["shut/inside", "n" * 300], ids=["unreadable", "too long"])
def test_a_path_that_cannot_be_used_is_a_clear_message(folder, command, said, path):
    Database(folder / "data").close()
    (folder / "shut").mkdir(mode=0)
    through = []
    if os.geteuid() == 0:  # who can open anything
        powers = "-dac_override,-dac_read_search"
        through = [
            need(shutil.which("setpriv"), "setpriv"),
            f"--bounding-set={powers}",
            f"--inh-caps={powers}",
        ]
    assert said in complaint(folder, command.format(path), through=through)


def test_no_command_waits_for_the_service_to_load_unless_it_needs_it():
    code = "import sys, cinquillo.cli; sys.exit('cinquillo.service' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code]).returncode == 0
