"""Doing the service's jobs. Numba takes over 100 MB and a second or two, so it loads only when one runs."""

import os
from typing import TypeVar, cast

from cinquillo import Match, Rules
from cinquillo.bots import make_bot
from cinquillo.service.ports.jobs import ChooseMove, FindClues, Job, Priority, RankMoves, WeighDeal

T = TypeVar("T")


def perform(job: Job[T]) -> T:
    if isinstance(job, ChooseMove):
        return cast(T, make_bot(job.level, job.seed, samples=job.samples).choose(job.view))
    from cinquillo.coach.assessment import chance_now, rank_moves
    from cinquillo.coach.clues import clues

    if isinstance(job, RankMoves):
        return cast(T, rank_moves(job.view, job.rivals, played=job.played))
    assert isinstance(job, WeighDeal | FindClues)
    return cast(T, (chance_now if isinstance(job, WeighDeal) else clues)(job.view, job.rivals))


def warm_up() -> None:
    if hasattr(os, "nice"):
        os.nice(5)  # give way to the server, which handles people's moves
    match = Match.new(Rules.preset("classic", anchor="leader"))
    perform(ChooseMove(Priority.MOVE, match.view(match.round.turn), "expert", None, 1))
