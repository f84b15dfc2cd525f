"""Real servers on loopback, and their clients."""

import threading
from contextlib import closing, contextmanager
from random import Random

from cinquillo.web import instance
from cinquillo.web.options import Options
from cinquillo.web.server import Server, open_store
from drivers.device import Device, family, finish_round
from drivers.process import COMMAND, ENGLISH, Process, eventually, need, run, where
from drivers.seeded import next_seed

__all__ = [
    "COMMAND",
    "ENGLISH",
    "Device",
    "Process",
    "eventually",
    "family",
    "finish_round",
    "need",
    "run",
    "where",
]


@contextmanager
def threaded_server(folder, home=None, pusher=None, **options):
    """A server in this process, for tests that shorten its timers or make its store fail."""
    with closing(open_store(folder)) as store, instance.listen("127.0.0.1", 0) as listener:
        port = listener.getsockname()[1]
        server = Server(store, Options(**options), home, port, Random(next_seed()), pusher)
        server.store, server.url = store, f"http://127.0.0.1:{port}/"
        thread = threading.Thread(target=server.run, args=[[listener]])
        thread.start()
        try:
            eventually(lambda: server.started)
            yield server
        finally:
            server.should_exit = True
            thread.join()
