"""Running a ranking: one entry after another on each core."""

from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import contextmanager, suppress

from cinquillo.arena.contest import WORKER_ROUNDS, Contest, check_counts
from cinquillo.arena.errors import ArenaError
from cinquillo.arena.ranking.clock import TimeLimits
from cinquillo.arena.ranking.entries import Unranked, find_entries
from cinquillo.arena.ranking.places import Finisher, Ranking, place
from cinquillo.arena.ranking.trial import UNFINISHED, Trial
from cinquillo.bots.levels import find_player
from cinquillo.game.rules import Rules

LONGEST_MOVE_TIME = 3600


def run_ranking(
    rules: Rules,
    names: Sequence[str],
    *,
    against: str,
    rounds: int | None = None,
    matches: int | None = None,
    limits: TimeLimits,
    seed: int,
    jobs: int,
    on_progress: Callable[[int, int], object] = lambda _played, _planned: None,
) -> Ranking:
    """Ranks the entrants.

    Ctrl-C gives a ranking of those that have finished. Bad input raises `ArenaError`.
    """
    check_counts(rounds, matches, jobs)
    if not 0 < limits.mean_move <= LONGEST_MOVE_TIME:
        raise ArenaError(f"The time for a move must be over 0 seconds, and at most {LONGEST_MOVE_TIME:,}.")
    contest = Contest(
        rules, (find_player(against),) * rules.players, "matches" if matches else "rounds", seed
    )
    deals = contest.deals_for(matches or rounds or WORKER_ROUNDS)
    trials = [Trial(entry, contest, deals, limits) for entry in find_entries(names)]
    with suppress(KeyboardInterrupt), _running(trials, jobs) as wait_a_moment:
        while not wait_a_moment():
            on_progress(sum(each.played for each in trials), sum(each.planned for each in trials))
    outcomes = [outcome for each in trials for outcome in each.outcomes]
    unranked = tuple(outcome for outcome in outcomes if isinstance(outcome, Unranked))
    ranked = place([outcome for outcome in outcomes if isinstance(outcome, Finisher)])
    return Ranking(contest, deals, ranked, unranked, any(each.cause == UNFINISHED for each in unranked))


@contextmanager
def _running(trials: Sequence[Trial], jobs: int) -> Iterator[Callable[[], bool]]:
    """Runs the trials on threads, and yields a function that waits briefly and says if all are done.

    The wait is brief because on Windows Ctrl-C cannot interrupt it.
    """
    with ThreadPoolExecutor(jobs) as threads:
        try:
            futures = [threads.submit(each.run) for each in trials]
            yield lambda: not wait(futures, timeout=0.2).not_done
        finally:
            for each in trials:
                each.stop()
    for future in futures:
        future.result()
