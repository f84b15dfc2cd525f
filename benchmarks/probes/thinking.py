"""Times the expert and a hint on fixed positions. benchmarks/app.py runs it natively, and in the worker."""

import json
import time
from random import Random

from cinquillo import Match, Rules
from cinquillo.analysis.jobs import perform
from cinquillo.service.ports.jobs import ChooseMove, Priority, RankMoves


def thinking_ms():
    views, random = [], Random(1)
    for seed in range(4):
        match = Match.new(Rules.preset("classic"), seed)
        while not match.round.is_over:
            views += [view for view in [match.view(match.round.turn)] if len(view.legal_moves) > 1]
            match = match.play(random.choice(match.round.legal_moves()))
    kinds = {
        "expert": [ChooseMove(Priority.MOVE, view, "expert", 1) for view in views],
        "hint": [RankMoves(Priority.HINT, view, "normal") for view in views[::3]],
    }
    means = {}
    for name, jobs in kinds.items():
        perform(jobs[0])
        start = time.perf_counter()
        for job in jobs:
            perform(job)
        means[name] = 1000 * (time.perf_counter() - start) / len(jobs)
    return json.dumps(means)
