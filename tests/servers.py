"""Real servers on loopback, and their clients."""

import os
import threading
from contextlib import closing, contextmanager

import pytest

from cinquillo.store import SqlStore
from cinquillo.web import instance
from cinquillo.web.options import Options
from cinquillo.web.server import Server
from drivers.device import Device, family, finish_round
from drivers.process import COMMAND, ENGLISH, Process, eventually, run, where

__all__ = ["COMMAND", "ENGLISH", "Device", "Process", "eventually", "family", "finish_round", "run", "where"]


def need(program, name):
    """CI installs everything, so there a missing program is a failure."""
    if not program:
        (pytest.fail if os.environ.get("CI") else pytest.skip)(f"{name} is not installed")
    return program


@contextmanager
def threaded_server(folder, **options):
    """A server in this process, for tests that shorten its timers or make its store fail."""
    with closing(SqlStore(folder)) as store, instance.listen("127.0.0.1", 0) as listener:
        server = Server(store, Options(**options))
        server.store, server.url = store, f"http://127.0.0.1:{listener.getsockname()[1]}/"
        thread = threading.Thread(target=server.run, args=[[listener]])
        thread.start()
        try:
            eventually(lambda: server.started)
            yield server
        finally:
            server.should_exit = True
            thread.join()
