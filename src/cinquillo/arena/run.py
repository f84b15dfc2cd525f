"""Running a contest: deals go out in fixed chunks, and their tallies are added in order."""

from collections import deque
from collections.abc import Callable, Generator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor, wait
from contextlib import closing
from itertools import islice

from cinquillo.arena.contest import WORKER_ROUNDS, Contest, check_counts, find_entrants
from cinquillo.arena.engines import KERNEL_CHUNK, WORKER_CHUNKS, Engine, Kernel, Workers, fits_kernel
from cinquillo.arena.results import Result, standings
from cinquillo.arena.tally import Tally
from cinquillo.game.rules import Rules

KERNEL_ROUNDS = 1_000_000
QUEUED_PER_JOB = 4


class Interrupted(KeyboardInterrupt):
    """Ctrl-C, with the result of the deals that were finished."""

    def __init__(self, result: Result) -> None:
        super().__init__()
        self.result = result


def run_arena(
    rules: Rules,
    names: Sequence[str],
    *,
    rounds: int | None = None,
    matches: int | None = None,
    seed: int,
    jobs: int,
    on_progress: Callable[[int, int], object] | None = None,
) -> Result:
    """Plays each deal from every seat, so the count is rounded up to a multiple of the players.

    `on_progress` gets the games played and planned. Raises `ArenaError`, or `Interrupted`.
    """
    check_counts(rounds, matches, jobs)
    contest = Contest(rules, find_entrants(rules, names), "matches" if matches else "rounds", seed)
    compiled = fits_kernel(contest)
    deals = contest.deals_for(matches or rounds or (KERNEL_ROUNDS if compiled else WORKER_ROUNDS))
    report = on_progress or (lambda _played, _planned: None)
    total: Tally | None = None
    try:
        report(0, deals * rules.players)
        with closing(_tallies(contest, deals, jobs, compiled)) as tallies:
            for tally in tallies:
                total = total + tally if total else tally
                report(total.deals * rules.players, deals * rules.players)
    except KeyboardInterrupt:
        raise Interrupted(standings(contest, deals, total)) from None
    return standings(contest, deals, total)


def _tallies(contest: Contest, deals: int, jobs: int, compiled: bool) -> Generator[Tally, None, None]:
    """Yields each chunk's tally in order, so that a partial result or a failure does not depend on timing."""
    size = KERNEL_CHUNK if compiled else WORKER_CHUNKS[contest.unit]
    starts = range(0, deals, size)
    chunks = (range(start, min(start + size, deals)) for start in starts)
    jobs = min(jobs, len(starts))
    engine: Engine = Kernel(contest) if compiled else Workers(contest, jobs)
    threads = ThreadPoolExecutor(jobs)
    try:
        queued = deque[Future[Tally]]()
        while True:
            room = QUEUED_PER_JOB * jobs - len(queued)
            queued.extend(threads.submit(engine.play, chunk) for chunk in islice(chunks, room))
            if not queued:
                return
            # On Windows, Ctrl-C cannot break a wait that has no timeout.
            if wait([queued[0]], timeout=0.2).done:
                yield queued.popleft().result()
    finally:
        threads.shutdown(wait=False, cancel_futures=True)
        engine.close()
