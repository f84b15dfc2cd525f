"""Real servers on loopback, and clients that speak the public protocol."""

import os
import re
import signal
import subprocess
import sys
import threading
import time
from contextlib import contextmanager

import httpx
import pytest

from cinquillo.store import Store
from cinquillo.table.hall import Hall
from cinquillo.web import instance
from cinquillo.web.options import Options
from cinquillo.web.server import Server

_INSTALLED = os.environ.get("CINQUILLO_COMMAND")
COMMAND = [_INSTALLED] if _INSTALLED else [sys.executable, "-m", "cinquillo"]
ENGLISH = {**os.environ, "LANGUAGE": "en", "PYTHONIOENCODING": "utf-8"}


def eventually(check, seconds=15):
    """The first truthy value of `check()`."""
    deadline = time.monotonic() + seconds
    while not (value := check()):
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.02)
    return value


def need(program, name):
    """CI installs everything, so there a missing program is a failure."""
    if not program:
        (pytest.fail if os.environ.get("CI") else pytest.skip)(f"{name} is not installed")
    return program


def run(*args, **env):
    return subprocess.run(
        [*COMMAND, *map(str, args)],
        input="",
        capture_output=True,
        encoding="utf-8",
        env=ENGLISH | env,
        timeout=60,
    )


def where(location):
    return ["--database" if isinstance(location, str) else "--data-dir", location]


class Process:
    """`cinquillo` as a user runs it, which can be killed and started again on its port."""

    def __init__(self, folder, *args, port=0, **popen):
        self.folder, self.args, self.port, self.popen = folder, args or ("--no-browser",), port, popen
        self.start()

    def start(self):
        port = [] if self.port is None else ["--port", str(self.port)]
        self.process = subprocess.Popen(
            [*COMMAND, *self.args, *where(self.folder), *port],
            stdout=subprocess.PIPE,
            encoding="utf-8",
            **{"env": ENGLISH, "stderr": subprocess.STDOUT, **self.popen},
        )
        line = self.process.stdout.readline()
        found = re.search(r"http://127\.0\.0\.1:(\d+)/", line)
        assert found, line + self.process.stdout.read()
        self.url, self.port = found[0], int(found[1])

    def stop(self, how=signal.SIGKILL):
        """Gives the rest of its output."""
        if self.process.stdout.closed:
            return ""
        self.process.send_signal(how)
        watchdog = threading.Timer(20, self.process.kill)
        watchdog.start()
        # Not `communicate`, which would miss whatever `readline` has already buffered.
        with self.process:
            said = self.process.stdout.read()
        watchdog.cancel()
        return said

    def restart(self):
        self.stop()
        self.start()

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.stop()


@contextmanager
def threaded_server(folder, **options):
    """A server in this process, for tests that shorten its timers or look inside it."""
    settings = Options(**options)
    store = Store(folder)
    server = Server(Hall(store, settings.timing, settings.limits.keep_days, settings.own_bot), settings)
    with instance.listen("127.0.0.1", 0) as listener:
        server.url = f"http://127.0.0.1:{listener.getsockname()[1]}/"
        thread = threading.Thread(target=server.run, args=[[listener]])
        thread.start()
        try:
            eventually(lambda: server.started)
            yield server
        finally:
            server.should_exit = True
            thread.join()
            store.close()


class Device:
    """One browser's cookie, and the table that it is at."""

    def __init__(self, url, table=None):
        self.http = httpx.Client(base_url=url + "api/", trust_env=False, timeout=20, verify=False)
        self.http.get("me")
        self.table = table

    @property
    def cookie(self):
        return self.http.cookies["cinquillo_device"]

    def open(self, **wanted):
        state = self.http.post("tables", json={"pace": "instant", **wanted}).raise_for_status().json()
        self.table = state["id"]
        return state

    def state(self, **query):
        return self.http.get(f"tables/{self.table}", params=query).raise_for_status().json()

    def post(self, type, **command):
        return self.http.post(f"tables/{self.table}/commands", json={"type": type, **command})

    def send(self, type, **command):
        response = self.post(type, **command)
        assert response.is_success, response.text
        return response.json()

    def refusal(self, type, **command):
        return self.post(type, **command).json()["error"]["code"]

    def advance(self, type):
        return self.send(type, step=self.state()["step"])

    def when(self, check):
        return eventually(lambda: check(state := self.state()) and state)

    def my_turn(self):
        return self.when(lambda state: state["you"]["legal_moves"] or state["match"]["result"])

    def play(self, state):
        return self.send("play", step=state["step"], move=state["you"]["legal_moves"][0])

    def socket(self, **options):
        from websockets.sync.client import connect

        url = str(self.http.base_url).replace("http", "ws", 1) + f"tables/{self.table}/socket"
        return connect(
            url, additional_headers={"cookie": f"cinquillo_device={self.cookie}"}, proxy=None, **options
        )


def family(url, *names, **wanted):
    """A shared table, with a device for each name; the first is the host."""
    host = Device(url)
    host.open(shared=True, name=names[0], **wanted)
    guests = [Device(url, host.table) for _ in names[1:]]
    for guest, name in zip(guests, names[1:], strict=True):
        guest.send("sit", name=name)
    return [host, *guests]


def finish_round(*devices):
    """Everyone plays their first legal move until the round is over."""

    def over():
        for device in devices:
            while (state := device.state())["you"]["legal_moves"]:
                device.play(state)
        return state["match"]["result"] and state

    return eventually(over, 60)
