"""The expert at a table, in its worker process."""

import asyncio
import subprocess
from concurrent.futures import ThreadPoolExecutor

from cinquillo import Match, Rules
from cinquillo.table import thinker as thinker_module
from tests.servers import Device, Process, eventually, finish_round


def test_the_table_plays_on_while_the_worker_starts_thinks_and_dies(server, monkeypatch):
    monkeypatch.setattr(thinker_module, "RESTART_PAUSE", 0.2)
    thinker, answered = server.hall.thinker, []
    ask = thinker.ask

    async def noting(*args):
        answered.append(await ask(*args))
        return answered[-1]

    monkeypatch.setattr(thinker, "ask", noting)
    me = Device(server.url)
    me.open(level="hard")
    finish_round(me)
    assert thinker.worker is None

    me.open(level="expert", house={"target": 500})
    finish_round(me)
    for _ in range(2):
        eventually(lambda: me.send("back") and thinker.is_ready, 120)
        answered.clear()
        me.advance("ready")
        finish_round(me)
        assert answered
        dead = thinker.worker
        dead.kill()
        me.advance("ready")
        finish_round(me)
    assert eventually(lambda: me.send("back") and thinker.worker is not dead)


def test_it_thinks_less_when_many_tables_wait(monkeypatch):
    match, budgets = Match.new(Rules.preset(anchor="leader"), 1), []
    thinker = thinker_module.Thinker()

    async def ask(_job, _view, samples):
        budgets.append(samples)

    monkeypatch.setattr(thinker, "ask", ask)
    with ThreadPoolExecutor() as pool:
        for waiting in (0, 10, 150):
            thinker.waiting = waiting
            pool.submit(asyncio.run, thinker.expert_move(match.view(match.round.turn))).result()
    assert budgets[0] > 4 * budgets[1] > 4 * budgets[2] > 0


def test_the_worker_does_not_outlive_a_killed_server(tmp_path):
    with Process(tmp_path) as server:
        me = Device(server.url)
        me.open(level="expert")
        me.state()
        eventually(
            lambda: subprocess.run(["pgrep", "-P", str(server.process.pid)], capture_output=True).stdout
        )
        server.process.kill()
        # The worker shares the server's output, which ends only when both have.
        assert "Traceback" not in server.process.communicate(timeout=120)[0]
