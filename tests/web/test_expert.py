"""The expert and the coach in their worker process."""

import asyncio
import os
import subprocess
import time
from concurrent.futures import Future
from contextlib import closing
from functools import partial
from types import SimpleNamespace

import pytest

from cinquillo import Match, Rules
from cinquillo.analysis import worker_analyst
from cinquillo.analysis.supervisor import Supervisor
from cinquillo.analysis.worker import WorkerDied, WorkerHung
from cinquillo.service.ports.jobs import ChooseMove, Priority, RankMoves
from tests.servers import Device, Process, eventually, finish_round


def workers_of(pid):
    found = subprocess.run(["pgrep", "-P", str(pid), "-f", "analysis.worker"], capture_output=True)
    return [int(word) for word in found.stdout.split()]


def test_the_table_plays_on_while_the_worker_starts_thinks_and_dies(server, monkeypatch):
    monkeypatch.setattr(worker_analyst, "RESTART_PAUSE", 0.2)
    analyse, answered = server.analyst.analyse, []

    async def noting(job):
        answered.append((job, await analyse(job)))
        return answered[-1][1]

    monkeypatch.setattr(server.analyst, "analyse", noting)
    me = Device(server.url)
    me.open(level="hard")
    finish_round(me)
    assert workers_of(os.getpid()) == []

    me.open(level="expert", house={"target": 500})
    record = finish_round(me) and me.http.get(f"tables/{me.table}/record").content
    for _ in range(2):
        eventually(lambda: me.http.post("reviews", content=record).is_success, 120)
        assert {job.priority for job, _ in answered} >= {Priority.REVIEW}
        answered.clear()
        me.advance("ready")
        finish_round(me)
        assert {job.priority for job, _ in answered} == {Priority.MOVE}
        (worker,) = workers_of(os.getpid())
        os.kill(worker, 9)
        me.advance("ready")
        finish_round(me)


def test_moves_go_before_hints_and_hints_before_reviews_and_waiting_is_not_hanging(tmp_path):
    os.mkfifo(gate := tmp_path / "gate")
    with closing(Supervisor()) as supervisor:
        process = supervisor.submit(os.getpid).result()
        blocker = supervisor.submit(gate.read_text)
        eventually(blocker.running)
        queued = {each: supervisor.submit(time.monotonic_ns, each, patience=1) for each in reversed(Priority)}
        time.sleep(1.2)
        gate.write_text("open")
        assert sorted(queued, key=lambda each: queued[each].result()) == [
            Priority.MOVE,
            Priority.HINT,
            Priority.REVIEW,
        ]
        assert supervisor.submit(os.getpid).result() == process


def test_a_job_that_hangs_dies_or_raises_spoils_no_other():
    with closing(Supervisor()) as supervisor:
        jobs = {
            WorkerHung: partial(time.sleep, 60),
            WorkerDied: partial(os._exit, 3),
            ValueError: partial(int, "x"),
        }
        for error, job in jobs.items():
            failing, following = (
                supervisor.submit(job, patience=1 if error is WorkerHung else None),
                supervisor.submit(int),
            )
            with pytest.raises(error):
                failing.result()
            assert following.result() == 0


def test_it_thinks_less_when_many_tables_wait_but_not_when_reviews_do(monkeypatch):
    match, budgets = Match.new(Rules.preset(anchor="leader"), 1), []
    view = match.view(match.round.turn)

    def submit(job, _priority, _patience):
        budgets.extend(job.samples for job in job.args if isinstance(job, ChooseMove))
        return Future()

    async def crowd(analyst):
        jobs = [RankMoves(Priority.REVIEW, view, None)] * 200 + [
            ChooseMove(Priority.MOVE, view, "expert", None)
        ] * 151
        await asyncio.wait([asyncio.create_task(analyst.analyse(job)) for job in jobs], timeout=0.01)

    monkeypatch.setattr(
        worker_analyst, "Supervisor", lambda **_: SimpleNamespace(is_ready=True, submit=submit)
    )
    asyncio.run(crowd(worker_analyst.WorkerAnalyst()))
    assert 16_000 == budgets[0] > 4 * budgets[10] > 4 * budgets[150] > 0


def test_the_worker_does_not_outlive_a_killed_server(tmp_path):
    with Process(tmp_path) as server:
        me = Device(server.url)
        me.open(level="expert")
        eventually(lambda: workers_of(server.process.pid))
        server.process.kill()
        # The worker shares the server's output, which ends only when both have.
        assert "Traceback" not in server.process.communicate(timeout=120)[0]
