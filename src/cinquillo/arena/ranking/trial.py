"""One entry's turn: loading it, and playing every deal with each bot that it holds.

A bot plays all the deals from one seat, and then gets a new process for the next seat. So nothing that it
keeps in memory can tell it a deal's other hands.
"""

import os
from contextlib import closing
from dataclasses import replace
from functools import partial
from threading import Lock

from cinquillo.arena.contest import Contest, Entrant
from cinquillo.arena.errors import BotError, LoadError
from cinquillo.arena.loader import BotFile
from cinquillo.arena.ranking import jobs
from cinquillo.arena.ranking.clock import TimeLimits
from cinquillo.arena.ranking.entries import Entry, Unranked, name_of
from cinquillo.arena.ranking.isolation import Died, IsolatedWorker
from cinquillo.arena.ranking.places import Finisher, mark
from cinquillo.arena.referee import Game, tally_rotations
from cinquillo.arena.results import side_row

UNFINISHED = "had not finished"


class Trial:
    """Plays one entry. One thread calls `run`, while another may read its progress or `stop` it."""

    def __init__(self, entry: Entry, rivals: Contest, deals: int, limits: TimeLimits) -> None:
        self._rivals, self._deals, self._limits = rivals, deals, limits
        self._waiting: list[Entrant] = [] if isinstance(entry, Unranked) else [entry]
        self._done: list[Finisher | Unranked] = [entry] if isinstance(entry, Unranked) else []
        self._rotation, self._deal = 0, 0
        self._worker: IsolatedWorker | None = None
        self._stopped, self._starting = False, Lock()

    @property
    def outcomes(self) -> list[Finisher | Unranked]:
        return [*self._done, *(Unranked(name_of(entrant), UNFINISHED) for entrant in self._waiting)]

    @property
    def planned(self) -> int:
        """How many rounds or matches there are to play in all."""
        return self._deals * self._rivals.rules.players * (len(self._done) + len(self._waiting))

    @property
    def played(self) -> int:
        """How many have been played, counting as played those that a broken bot never will."""
        return self._deals * (self._rivals.rules.players * len(self._done) + self._rotation) + self._deal

    def run(self) -> None:
        while self._waiting and (outcome := self._outcome()):
            self._done.append(outcome)
            self._waiting, self._rotation, self._deal = self._waiting[1:], 0, 0

    def stop(self) -> None:
        with self._starting:
            self._stopped = True
            if self._worker:
                self._worker.kill()

    def _start(self) -> IsolatedWorker | None:
        entrant = self._waiting[0]
        with self._starting:
            if self._stopped:
                return None
            self._worker = IsolatedWorker(entrant.path if isinstance(entrant, BotFile) else None)
            return self._worker

    def _outcome(self) -> Finisher | Unranked | None:
        """Plays the first bot in the queue from every seat. Gives None if `stop` cut that short."""
        rules, rotations, printed = self._rivals.rules, [], 0
        for rotation in range(rules.players):
            self._rotation, self._deal = rotation, 0
            if not (worker := self._start()):
                return None
            with closing(worker):
                games = self._play_rotation(worker)
            if isinstance(games, Unranked):
                return None if self._stopped else games
            rotations.append(games)
            printed += worker.printed
        contest = self._contest()
        deals = [tally_rotations(rules, [[game] for game in games]) for games in zip(*rotations, strict=True)]
        row = side_row(contest, sum(deals[1:], deals[0]))
        return Finisher(row, [mark(contest, deal) for deal in deals], printed)

    def _play_rotation(self, worker: IsolatedWorker) -> list[Game] | Unranked:
        try:
            self._load(worker)
        except LoadError as error:
            return self._unranked(f"cannot be loaded: {error.cause}")
        except Died as death:
            return self._unranked(f"{death}, while loading")
        contest, limits, games = self._contest(), self._limits, []
        try:
            for deal in range(self._deals):
                self._deal = deal
                job = partial(jobs.play_game, contest, deal, self._rotation, limits)
                games.append(worker.do(job, limits.longest_move))
        except (BotError, LoadError) as error:
            return self._unranked(f"{error.cause}, in deal {self._deal}")
        except Died as death:
            return self._unranked(f"{death}, in deal {self._deal}")
        return games

    def _load(self, worker: IsolatedWorker) -> None:
        """Loads the first file in the queue, and puts the bots that it defines in its place."""

        def load(file: BotFile) -> list[str]:
            return worker.do(partial(jobs.load, file, self._rivals.seed, self._limits), self._limits.loading)

        if isinstance(file := self._waiting[0], BotFile):
            bots = load(file)
            self._waiting[:1] = [
                BotFile(f"{file.name}:{bot}" if len(bots) > 1 else file.name, file.path, bot) for bot in bots
            ]
            for partner in self._contest().own_bots[1:]:
                load(partner)

    def _contest(self) -> Contest:
        """The contest with the current bot seated. In a team game the bot is also its own partner."""
        side = self._rivals.rules.side_of(0)
        entrants = [
            self._waiting[0] if position in side else rival
            for position, rival in enumerate(self._rivals.entrants)
        ]
        return replace(self._rivals, entrants=tuple(entrants))

    def _unranked(self, cause: str) -> Unranked:
        entrant = self._waiting[0]
        if isinstance(entrant, BotFile):  # drop the folder, which the bot's name already gives
            cause = cause.replace(f"{entrant.path.parent}{os.sep}", "")
        return Unranked(name_of(entrant), cause)
