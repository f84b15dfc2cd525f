"""Kills a busy server repeatedly and checks that no move is lost. Used by a test and a benchmark."""

import threading
import time
from contextlib import closing, suppress
from random import Random

import httpx
from sqlalchemy import select

from cinquillo.store.database import Database
from cinquillo.store.schema import steps
from drivers.device import family
from drivers.process import Process, eventually


def keep_playing(devices, stop, acknowledged, deals, faults):
    """Plays for the two people at a table until `stop` is set.

    Records each move that the server acknowledged, and adds a fault if a hand differs from the one first
    dealt.
    """
    while not stop.is_set():
        with suppress(httpx.TransportError):
            for seat, device in enumerate(devices):
                state = device.state()
                match, step = state["match"], state["step"]
                dealt = {
                    *state["you"]["hand"],
                    *(move for mover, move in match["history"] if mover == seat),
                } - {"pass"}
                if deals.setdefault((device.table, match["id"], match["round_number"], seat), dealt) != dealt:
                    faults.append(f"a deal changed at step {step}")
                if match["result"]:
                    device.post("deal" if match["winners"] else "ready", step=step)
                elif (legal := state["you"]["legal_moves"]) and device.post(
                    "play", step=step, move=legal[0]
                ).is_success:
                    acknowledged.append((device.table, step + 1, legal[0]))
            continue
        time.sleep(0.05)


def kill_under_load(location, kills, tables):
    """Returns the number of moves acknowledged, and a list of everything that went wrong."""
    stop, acknowledged, deals, faults, random = threading.Event(), [], {}, [], Random(1)
    with Process(location, "serve", "--host", "127.0.0.1", "--max-rate", "0") as server:
        parties = [family(server.url, "Ana", "Bea") for _ in range(tables)]
        for host, _ in parties:
            host.advance("deal")
        players = [
            threading.Thread(target=keep_playing, args=[party, stop, acknowledged, deals, faults])
            for party in parties
        ]
        for thread in players:
            thread.start()
        try:
            for _ in range(kills):
                busy = len(acknowledged) + tables
                eventually(lambda busy=busy: len(acknowledged) >= busy, 60)
                time.sleep(random.uniform(0, 0.3))
                server.restart()
            faults += ["a player gave up" for thread in players if not thread.is_alive()]
        finally:
            stop.set()
            for thread in players:
                thread.join()
    with closing(Database(location)) as database, database.transaction() as connection:
        stored = set(map(tuple, connection.execute(select(steps.c.table_id, steps.c.number, steps.c.text))))
    return len(acknowledged), faults + [f"lost {move}" for move in acknowledged if move not in stored]
