"""Offering puzzles, judging tries, and keeping a player's own mistakes to ask again."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import asdict, replace
from functools import partial
from math import ceil
from typing import Any

from cinquillo import Match, Rules, write_record
from cinquillo.coach.findings import Option, Review, Theme
from cinquillo.coach.passes import certainties
from cinquillo.coach.puzzles import Puzzle, figures_of, lead, shipped
from cinquillo.coach.verdicts import measure_of, verdict
from cinquillo.game.errors import GameError
from cinquillo.protocol.errors import Refusal
from cinquillo.protocol.puzzles import (
    MissedChoice,
    OwnMistake,
    PuzzleAnswer,
    PuzzleId,
    PuzzleMove,
    PuzzleState,
    PuzzleTry,
)
from cinquillo.protocol.requests import Settings
from cinquillo.service.calls import call
from cinquillo.service.learning.puzzle_progress import (
    DAY_MS,
    MISTAKES,
    MOST_SOLVED,
    MOST_UNSOLVED,
    RETURN_MS,
    SOLVED_WHOLE,
    TRIES,
    Solver,
    is_due,
    own_mistakes,
    puzzle_of,
    read_mistake,
    read_try,
)
from cinquillo.service.person import settings as stored_settings
from cinquillo.service.ports import Ports
from cinquillo.table import views

FIRST_PUZZLES = 20
"""How many puzzles a player tries before meeting a way of scoring that is not their own game's."""


class Puzzles:
    def __init__(self, ports: Ports) -> None:
        self._store, self._aside, self._random = ports.store, ports.analyst.aside, ports.random
        self._now_ms = ports.now_ms

    @call("nextPuzzle", "GET puzzles/next", "analyses", repeat="always")
    async def next(self, device: str, theme: Theme | None = None) -> PuzzleState:
        """Returns one of the player's mistakes that is due, or else the first untried puzzle nearest their
        grade. The first puzzles are scored as the player's own game is, unless the theme has none such."""
        solver, now_ms = await Solver.load(self._store, device), self._now_ms()
        progress = solver.progress()
        due = {id: mistake for id, mistake in solver.mistakes.items() if is_due(mistake, now_ms)}
        for id in sorted(due, key=lambda id: due[id].due_ms or 0):
            choice = due[id].choice
            if not (choice and (own := puzzle_of(choice)) and own.id == id):
                await self._store.progress.edit(device, MISTAKES, id, lambda _: None)
                return await self.next(device, theme)
            if theme in (None, own.theme):
                return PuzzleState(
                    **_state_fields(own), practice=False, level=choice.level, progress=progress
                )
        on_theme = {
            id: each for id, each in (await self._aside(shipped)).items() if theme in (None, each.theme)
        }
        if untried := [each for id, each in on_theme.items() if id not in solver.tries]:
            if len(solver.tries) < FIRST_PUZZLES:
                known = _known_game(stored_settings.read(await self._store.settings.get(device)))
                untried = [each for each in untried if each.is_of(known)] or untried
            puzzle = min(untried, key=lambda each: abs((each.grade or 0) - progress.grade))
        else:
            puzzle = self._random.choice(list(on_theme.values()))
        return PuzzleState(**_state_fields(puzzle), practice=not untried, level=None, progress=progress)

    @call("tryPuzzle", "POST puzzles/{id}/tries", "analyses", repeat="always")
    async def attempt(self, device: str, id: PuzzleId, chosen: PuzzleMove) -> PuzzleAnswer:
        """Judges a try at a puzzle. Only the first try counts, or for an own mistake the first each time it
        is due."""
        solver, now_ms = await Solver.load(self._store, device), self._now_ms()
        choice = solver.mistakes[id].choice if id in solver.mistakes else None
        if not (puzzle := puzzle_of(choice) if choice else (await self._aside(shipped)).get(id)):
            raise Refusal("not_found")
        # Playing the card makes the rulebook refuse an illegal one, with its reason.
        _, card = puzzle.match().play(chosen.move).round.history[-1]
        options = puzzle.options()
        right, returns_days = verdict(puzzle.view(), _option(options, card), options[0]) != "mistake", None
        # The try is dated after every other, even if the clock is behind, since their order gives the run.
        tried_ms = max([now_ms, *(tried.tried_ms + 1 for tried in solver.tries.values())])
        counted = tried = PuzzleTry(tried_ms, str(card), right)
        if choice:
            stored = await self._store.progress.edit(device, MISTAKES, id, partial(_retried, tried, now_ms))
            if mistake := read_mistake(stored):
                solver.mistakes[id], counted = mistake, mistake.last or tried
                returns_days = mistake.due_ms and ceil((mistake.due_ms - now_ms) / DAY_MS)
            await self._forget_solved(device, solver.mistakes)
        else:
            stored = await self._store.progress.edit(
                device, TRIES, id, lambda was: asdict(read_try(was) or tried)
            )
            counted = solver.tries[id] = PuzzleTry(**stored)
        played, progress = choice.played if choice else None, solver.progress()
        return PuzzleAnswer(right, counted.move, options, puzzle.theme, played, returns_days, progress)

    async def keep_mistakes(
        self, device: str, found: Sequence[Match], seat: int, rivals: str | None, review: Review
    ) -> None:
        """Store the clear mistakes from a review of the player's own seat as puzzles, while there is room.

        `found` holds the positions of the round that was reviewed.
        """
        clear = {}
        for choice in (choice for choice in review.choices if choice.verdict == "mistake"):
            match, figures, played = found[choice.ply], figures_of(choice.options), str(choice.played.move)
            record, totals = write_record(Match.from_round(match.round)), list(match.totals)
            missed = MissedChoice(record, choice.theme, figures, totals, match.round_number, played, rivals)
            # Whether the mistake is clear is decided on the rounded, stored figures, since a try is judged by
            # those.
            if puzzle := puzzle_of(missed):
                options = puzzle.options()
                if lead(match.view(seat), options[0], _option(options, played)) >= 1:
                    clear[puzzle.id] = missed
        known = await own_mistakes(self._store, device) if clear else {}
        room = MOST_UNSOLVED - sum(mistake.due_ms is not None for mistake in known.values())
        for id in [id for id in clear if id not in known][: max(room, 0)]:
            new = asdict(OwnMistake(clear[id], self._now_ms() + RETURN_MS))
            await self._store.progress.edit(device, MISTAKES, id, partial(_unless_there, new))

    async def _forget_solved(self, device: str, mistakes: dict[str, OwnMistake]) -> None:
        solved = [
            (each.last.tried_ms if each.last else 0, id) for id, each in mistakes.items() if not each.due_ms
        ]
        for age, (_, id) in enumerate(sorted(solved, reverse=True)):
            if age >= MOST_SOLVED:
                await self._store.progress.edit(device, MISTAKES, id, lambda _: None)
            elif age >= SOLVED_WHOLE and mistakes[id].choice:
                await self._store.progress.edit(
                    device, MISTAKES, id, lambda was: was and was | {"choice": None}
                )


def _known_game(settings: Settings) -> str:
    """Of the two games that have puzzles, the one that is scored more like the game in the settings."""
    # The house rules in the settings need not fit together.
    with suppress(GameError):
        if measure_of(Rules.preset(settings.game, **settings.house)) == "penalty":
            return "penalty"
    return "classic"


def _option(options: list[Option], move: str) -> Option:
    return next(option for option in options if option.move == move)


def _unless_there(new: dict[str, Any], stored: Any) -> Any:
    return stored if read_mistake(stored) else new


def _retried(tried: PuzzleTry, now_ms: int, stored: Any) -> Any:
    if not ((mistake := read_mistake(stored)) and is_due(mistake, now_ms)):
        return stored
    return asdict(replace(mistake, due_ms=None if tried.right else now_ms + RETURN_MS, last=tried))


def _state_fields(puzzle: Puzzle) -> dict[str, Any]:
    view = puzzle.view()
    return {
        "id": puzzle.id,
        "grade": puzzle.grade,
        "rules": views.rules_state(view.rules),
        "match": replace(views.match_state(puzzle.match(), 0), round_number=view.round_number),
        "measure": measure_of(view.rules),
        "seat": view.seat,
        "hand": view.hand,
        "legal_moves": view.legal_moves,
        "rivals": certainties(view),
    }
