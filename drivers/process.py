"""Runs the `cinquillo` command in a subprocess, as a user would."""

import os
import re
import signal
import subprocess
import sys
import threading
import time

import pytest

from drivers import seeded

_INSTALLED = os.environ.get("CINQUILLO_COMMAND")
COMMAND = [_INSTALLED] if _INSTALLED else [sys.executable, "-m", "cinquillo"]
ENGLISH = {**os.environ, "LANGUAGE": "en", "PYTHONIOENCODING": "utf-8"}


def eventually(check, seconds=15):
    """Polls `check` until it returns a truthy value, and returns that value. Fails after `seconds`."""
    deadline = time.monotonic() + seconds
    while not (value := check()):
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.02)
    return value


def need(program, name):
    """Returns `program`, or skips the test if it is missing. CI installs everything, so there the test fails
    instead.
    """
    if not program:
        (pytest.fail if os.environ.get("CI") else pytest.skip)(f"{name} is not installed")
    return program


def run(*args, input="", **env):
    return subprocess.run(
        [*COMMAND, *map(str, args)],
        input=input,
        capture_output=True,
        encoding="utf-8",
        env=ENGLISH | env,
        timeout=60,
    )


def where(location):
    return ["--database" if isinstance(location, str) else "--data-dir", location]


def _server_command():
    """A test's server is seeded. Benchmarks, and the check of an installed wheel, run the bare command."""
    if _INSTALLED or not seeded.is_testing():
        return COMMAND
    return [sys.executable, "-P", seeded.__file__, str(seeded.next_seed())]


class Process:
    """A running `cinquillo` server, which can be killed and restarted on the same port."""

    def __init__(self, folder, *args, port=0, **popen):
        self.folder, self.args, self.port, self.popen = folder, args or ("--no-browser",), port, popen
        self.start()

    def start(self):
        port = [] if self.port is None else ["--port", str(self.port)]
        self.process = subprocess.Popen(
            [*_server_command(), *self.args, *where(self.folder), *port],
            stdout=subprocess.PIPE,
            encoding="utf-8",
            **{"env": ENGLISH, "stderr": subprocess.STDOUT, **self.popen},
        )
        line = self.process.stdout.readline()
        found = re.search(r"http://127\.0\.0\.1:(\d+)/", line)
        assert found, line + self.process.stdout.read()
        self.url, self.port = found[0], int(found[1])

    def stop(self, how=signal.SIGKILL):
        """Stops the server with a signal, and returns the output that has not been read yet."""
        if self.process.stdout.closed:
            return ""
        self.process.send_signal(how)
        watchdog = threading.Timer(20, self.process.kill)
        watchdog.start()
        # `communicate` is not used, because it would miss whatever `readline` has already buffered.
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
