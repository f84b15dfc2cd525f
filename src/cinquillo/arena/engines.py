"""The two engines that play deals: compiled code and worker processes. Both are thread-safe."""

from functools import partial
from itertools import cycle
from math import ceil
from typing import Protocol

from cinquillo.analysis.supervisor import Supervisor
from cinquillo.analysis.worker import WorkerDied
from cinquillo.arena import referee
from cinquillo.arena.contest import Contest, seated
from cinquillo.arena.errors import BotError
from cinquillo.arena.tally import Tally, tally_games

KERNEL_CHUNK = 8192
WORKER_CHUNKS = {"rounds": 4, "matches": 1}
"""How many deals a worker gets at once. Few, so that a slow bot shows progress and Ctrl-C loses little."""


class Engine(Protocol):
    def play(self, deals: range) -> Tally: ...

    def close(self) -> None:
        """Stops at once, even in the middle of `play`."""


def fits_kernel(contest: Contest) -> bool:
    if contest.unit == "matches" or contest.own_bots:
        return False
    # `can_play` would refuse the expert too, but only after loading Numba for nothing.
    if contest.has_expert:
        return False
    from cinquillo.bots.kernel.batch import can_play

    return can_play(contest.rules, contest.names)


class Kernel:
    """Plays the built-in levels in compiled code, which releases the GIL."""

    def __init__(self, contest: Contest) -> None:
        self._contest = contest

    def play(self, deals: range) -> Tally:
        from cinquillo.bots.kernel.batch import play_deals

        contest = self._contest
        seatings = [seated(contest.names, rotation) for rotation in range(contest.rules.players)]
        played = play_deals(contest.rules, seatings, contest.seed, deals)
        return tally_games(contest.rules, played.scores, played.winners)

    def close(self) -> None:
        """Does nothing, since a chunk of deals ends by itself within moments."""


class Workers:
    """Worker processes. With a user's bot, each rotation has its own, so none sees a deal from two seats."""

    def __init__(self, contest: Contest, jobs: int) -> None:
        self._contest = contest
        pools = contest.rules.players if contest.own_bots else 1
        self._pools = [Supervisor(ceil(jobs / pools)) for _ in range(pools)]

    def play(self, deals: range) -> Tally:
        contest, rotations = self._contest, []
        try:
            # One rotation at a time, so that no more processes are busy than there are threads calling.
            for rotation, pool in zip(range(contest.rules.players), cycle(self._pools)):
                job = partial(referee.play_rotation, contest, deals, rotation)
                rotations.append(pool.submit(job).result())
        except WorkerDied as death:
            raise self._blame(death, deals) from None
        return referee.tally_rotations(contest.rules, rotations)

    def close(self) -> None:
        for pool in self._pools:
            pool.close()

    def _blame(self, death: WorkerDied, deals: range) -> BotError:
        contest = self._contest
        files = [file.name for file in contest.own_bots]
        suspects = ", ".join(dict.fromkeys(files or contest.names))
        return BotError(
            f"The process playing {suspects}",
            f"died with {death}, in deals {deals[0]} to {deals[-1]} "
            f"of {contest.rules!r} with seed {contest.seed}.",
        )
