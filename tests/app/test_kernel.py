"""The expert and the coach under Pyodide, with the kernel as WebAssembly, against the server's."""

import pickle
import shutil
import subprocess
from dataclasses import astuple, is_dataclass
from pathlib import Path
from random import Random

import pytest

from cinquillo import Match, Rules
from cinquillo.analysis.jobs import perform
from cinquillo.service.ports.jobs import ChooseMove, FindClues, Priority, RankMoves, WeighDeal
from scripts.app.kernel import SOURCE, compile_kernel
from scripts.app.runtime import pyodide_folder
from tests.games import positions
from tests.servers import need

HERE = Path(__file__).parent
GAMES = {game: Rules.preset(game) for game in ("classic", "cabron", "pujas", "parejas")} | {
    "two players": Rules.preset("classic", players=2, bonus=9),
    "a French deck, for places": Rules.preset("sevens", scoring="places", opening="7h"),
    "a stock, fees and fixed rounds": Rules.preset("penalty", hand_size=7, pass_fee=2, rounds=2),
    "the lead sets the anchor": Rules.preset("classic", anchor="leader"),
}


def jobs_in(rules):
    random = Random(1)
    views = [match.view(match.round.turn) for match in positions(Match.new(rules, 1), random)]
    choices = [view for view in views if len(view.legal_moves) > 1]
    first, *later = views = [choices[0], *random.sample(choices, 7)]
    return [
        *(ChooseMove(Priority.MOVE, view, "expert", seed) for seed, view in enumerate(views)),
        RankMoves(Priority.HINT, first, None),
        RankMoves(Priority.HINT, later[0], "hard"),
        WeighDeal(Priority.REVIEW, first, "easy"),
        *(FindClues(Priority.HINT, view, None) for view in later[:3]),
    ]


def run_on_device(jobs, folder):
    node = need(shutil.which("node"), "Node")
    need(shutil.which("wasm-ld"), "wasm-ld")
    compile_kernel(folder / "kernel.wasm")
    shutil.copy(HERE / "on_device.py", folder)
    (folder / "jobs").write_bytes(pickle.dumps(jobs))
    # The app's page forbids `eval` too.
    command = [node, "--disallow-code-generation-from-strings", HERE / "pyodide.mjs"]
    subprocess.run([*command, pyodide_folder(), SOURCE.parent, folder], check=True, timeout=300)
    return pickle.loads((folder / "results").read_bytes())


def flattened(answer):
    answer = astuple(answer) if is_dataclass(answer) else answer
    if isinstance(answer, list | tuple):
        return [leaf for part in answer for leaf in flattened(part)]
    return [answer]


def test_a_device_answers_as_the_server_does_and_its_memory_stays_flat(tmp_path):
    jobs = {game: jobs_in(rules) for game, rules in GAMES.items()}
    answers, (before, after) = run_on_device(jobs, tmp_path)
    for game, its_jobs in jobs.items():
        for job, answer in zip(its_jobs, answers[game], strict=True):
            expected = flattened(perform(job))
            close = [pytest.approx(leaf, abs=1e-9) if isinstance(leaf, float) else leaf for leaf in expected]
            assert flattened(answer) == close, (game, job)
    assert (after["kernel"], after["python"]) == (before["kernel"], before["python"])
    assert after["objects"] - before["objects"] < 100


def test_a_missing_linker_is_named(monkeypatch, tmp_path):
    monkeypatch.setenv("PATH", str(tmp_path))
    with pytest.raises(FileNotFoundError, match="needs wasm-ld"):
        compile_kernel(tmp_path / "kernel.wasm")
