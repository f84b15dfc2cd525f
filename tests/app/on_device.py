"""Run by Pyodide: does the jobs as the app's worker would, then many more while watching its memory."""

import gc
import pickle
from dataclasses import replace
from pathlib import Path

import pyodide_js

from cinquillo.analysis.jobs import perform
from cinquillo.bots.kernel import webassembly

FOLDER = Path(__file__).parent


def held_after(job, times):
    for _ in range(times):
        perform(job)
    gc.collect()
    return {
        "objects": len(gc.get_objects()),
        "python": pyodide_js._module.HEAP8.length,
        "kernel": webassembly.entries.exports.memory.buffer.byteLength,
    }


webassembly.use((FOLDER / "kernel.wasm").read_bytes())
jobs = pickle.loads((FOLDER / "jobs").read_bytes())
answers = {game: [perform(job) for job in its_jobs] for game, its_jobs in jobs.items()}
quick = replace(jobs["classic"][0], samples=10)
held = [held_after(quick, 50), held_after(quick, 500)]
(FOLDER / "results").write_bytes(pickle.dumps((answers, held)))
