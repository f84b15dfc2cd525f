"""Plays games on three servers behind nginx, while the servers and their database are killed, paused and
restarted.
"""

import json
import multiprocessing
import os
import signal
import threading
import time
from collections import defaultdict
from contextlib import ExitStack, suppress
from random import Random

import httpx
import psycopg
from websockets.exceptions import WebSocketException

from drivers.device import family
from drivers.nginx import documented_proxy
from drivers.postgres import free_port
from drivers.process import eventually
from drivers.seeded import next_seed, run_command

SERVERS = 3
PAUSE_SECONDS = 4
ANSWER_SECONDS, OPENING_SECONDS, SILENCE_SECONDS = 2.5, 4, 14
"""These timeouts match the page's, in js/backend/link.js."""

# Each server is forked from a process that has already imported the libraries, since importing would
# otherwise take most of the run.
_FORKS = multiprocessing.get_context("forkserver")
_FORKS.set_forkserver_preload(
    [
        "cinquillo.cli",
        "cinquillo.web.server",
        "psycopg",
        "sqlalchemy.dialects.postgresql",
        "cinquillo.web.rate_windows",
        __name__,
    ]
)


def _serve(seed, args, log):
    with open(log, "a") as file:  # noqa: PTH123
        for stream in (1, 2):
            os.dup2(file.fileno(), stream)
    run_command(seed, ["serve", *args])


class Server:
    def __init__(self, database, url, log):
        self.port, self.log = free_port(), log
        self.args = [
            "--host=127.0.0.1",
            f"--port={self.port}",
            f"--database={database}",
            f"--public-url={url}",
        ]
        self.args += ["--proxy=127.0.0.1"]
        self.start()

    def start(self):
        self.process = _FORKS.Process(target=_serve, args=[next_seed(), self.args, self.log])
        self.process.start()

    def is_healthy(self):
        with suppress(httpx.TransportError):
            url = f"http://127.0.0.1:{self.port}/api/health"
            return httpx.get(url, trust_env=False, verify=False).is_success

    def send(self, how):
        os.kill(self.process.pid, how)

    def stop(self, how=signal.SIGKILL):
        if self.process.is_alive():
            self.send(how)
        self.process.join()


class Cluster:
    """Three servers that share a new database, behind nginx. They run until `stack` closes."""

    def __init__(self, stack, folder, postgres):
        self.database, port, self.log = postgres.new_database(), free_port(), folder / "servers.log"
        self.url, self._random = f"http://127.0.0.1:{port}/cinquillo/", Random(0)
        self.servers = [Server(self.database, self.url, self.log) for _ in range(SERVERS)]
        for server in self.servers:
            stack.callback(server.stop)
        eventually(lambda: all(server.is_healthy() for server in self.servers), 60)
        stack.enter_context(documented_proxy(folder, port, [f"127.0.0.1:{s.port}" for s in self.servers]))

    def restart(self):
        """Kills a random server and starts it again."""
        server = self._random.choice(self.servers)
        server.stop()
        server.start()


class Witness:
    """Plays as the clients, and records what they were told for checking against the database."""

    def __init__(self):
        self.acknowledged, self.faults, self.stopped = [], [], threading.Event()
        self.shown, self.steps = {}, defaultdict(int)
        self._lock = threading.Lock()

    def see(self, state, latest):
        """Checks a state against those seen before, records it, and returns it."""
        table, step, match = state["id"], state["step"], state["match"]
        if latest and (state["revision"] - latest["revision"]) * (step - latest["step"]) < 0:
            self.faults.append(f"revisions and steps disagree at {table} {step}")
        if latest and step < latest["step"]:
            self.faults.append(f"{table} went back from {latest['step']} to {step}")
        played = (match["history"], match["totals"])
        with self._lock:
            self.steps[table] = max(self.steps[table], step)
            if self.shown.setdefault((table, step), played) != played:
                self.faults.append(f"two orders at {table} {step}")
        return state

    def play(self, device):
        latest = None
        while not self.stopped.is_set():
            with (
                suppress(OSError, WebSocketException),
                device.socket(open_timeout=OPENING_SECONDS, close_timeout=0) as socket,
            ):
                sent, patience = None, OPENING_SECONDS
                while not self.stopped.is_set():
                    message = json.loads(socket.recv(patience))
                    if message["type"] == "ping":
                        socket.send(json.dumps({"looking": True}))
                    elif message["type"] == "state":
                        latest = self.see(message, latest)
                    elif message["type"] == "done" and sent["type"] == "play":
                        self.acknowledged.append((device.table, sent["step"] + 1, sent["move"]))
                    elif message["type"] != "done" and message["error"]["code"] != "stale":
                        break
                    if message["type"] in ("done", "refused") or not sent or patience == SILENCE_SECONDS:
                        command = latest and _next_command(latest)
                        patience = SILENCE_SECONDS
                        if command and command != sent:
                            time.sleep(0.05)
                            socket.send(json.dumps({"id": 1, "command": command}))
                            sent, patience = command, ANSWER_SECONDS
            time.sleep(0.1)

    def seconds_until_all_move(self, since):
        """Waits until every table has advanced, and returns the seconds elapsed from `since`.

        Each table must take two steps, because one may already have been in flight when the fault struck.
        """
        before = dict(self.steps)
        eventually(lambda: all(self.steps[table] >= step + 2 for table, step in before.items()), 60)
        return time.monotonic() - since

    def against_the_log(self, database):
        with psycopg.connect(database) as connection:
            rows = connection.execute(
                "SELECT table_id, number, kind, text FROM steps ORDER BY 1, 2"
            ).fetchall()
        stored, moves = {}, []
        for table, number, kind, text in rows:
            moves = [*moves, text] if kind == "move" else []
            stored[table, number] = moves
        lost = [move for move in self.acknowledged if stored.get(move[:2], [])[-1:] != [move[2]]]
        wrong = [at for at, (seen, _) in self.shown.items() if [move for _, move in seen] != stored.get(at)]
        doubled = len(self.acknowledged) - len({move[:2] for move in self.acknowledged})
        return [
            *(f"lost {move}" for move in lost),
            *(f"shown but not stored: {at}" for at in wrong),
            *["a move was acknowledged twice"] * doubled,
        ]


def _next_command(state):
    match, step = state["match"], state["step"]
    if legal := state["you"]["legal_moves"]:
        return {"type": "play", "step": step, "move": legal[0]}
    if match["winners"]:
        is_host = state["seats"][state["you"]["seats"][0]]["id"] == state["host"]
        return {"type": "deal", "step": step} if is_host else None
    return {"type": "ready", "step": step} if match["result"] else None


def under_faults(folder, postgres, faults, tables):
    """Plays at `tables` tables, each of two people and two bots, while injecting each of `faults` in turn.

    A fault is "kill", "pause", "rolling" or "database". Returns the number of moves acknowledged, a list of
    everything that went wrong, and for each kind of fault the seconds until every table had moved again.
    """
    random, witness, waits = Random(1), Witness(), defaultdict(list)
    with ExitStack() as stack:
        site = Cluster(stack, folder, postgres)
        parties = [family(site.url, "Ana", "Bea") for _ in range(tables)]
        for host, _ in parties:
            host.advance("deal")
        players = [threading.Thread(target=witness.play, args=[each]) for party in parties for each in party]
        for player in players:
            player.start()
            stack.callback(player.join)
        stack.callback(witness.stopped.set)
        eventually(lambda: len(witness.steps) == tables)
        for fault in faults:
            time.sleep(random.uniform(0, 0.1))
            for server in site.servers if fault == "rolling" else [random.choice(site.servers)]:
                since = time.monotonic()
                if fault == "pause":
                    server.send(signal.SIGSTOP)
                    time.sleep(PAUSE_SECONDS)
                    server.send(signal.SIGCONT)
                elif fault == "database":
                    postgres.stop()
                    postgres.start()
                else:
                    server.stop(signal.SIGTERM if fault == "rolling" else signal.SIGKILL)
                    server.start()
                waits[fault].append(witness.seconds_until_all_move(since))
                eventually(server.is_healthy, 60)
        witness.faults += ["a player gave up" for player in players if not player.is_alive()]
    crashes = ["a server logged a traceback"] * site.log.read_text().count("Traceback")
    return len(witness.acknowledged), witness.faults + crashes + witness.against_the_log(site.database), waits
