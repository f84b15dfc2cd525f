"""What a device has done at puzzles. Only tries are stored: its grade and run are worked out from them."""

from contextlib import suppress
from dataclasses import dataclass
from typing import Any

from cinquillo.coach.puzzles import GRADES, Puzzle
from cinquillo.game.errors import GameError
from cinquillo.protocol.puzzles import MissedChoice, OwnMistake, PuzzleProgress, PuzzleTry
from cinquillo.service.ports.store import Store
from cinquillo.service.stored import UNREADABLE

TRIES, MISTAKES = "puzzle", "mistake"
"""The kinds of progress under which tries at built-in puzzles, and the player's own mistakes, are stored."""
DAY_MS = 86_400_000
RETURN_MS = 3 * DAY_MS
"""How long until a mistake comes back as a puzzle."""
MOST_UNSOLVED = 30
MOST_SOLVED, SOLVED_WHOLE = 2000, 5
"""How many solved mistakes are remembered, and how many of the latest also keep their position, so that a try
that is sent twice can still be answered."""
STEPS, FALL = 3, 2
"""Each grade has `STEPS` steps. A right answer climbs one and a wrong one falls `FALL`, so players settle at
a grade where they get two in three right."""


def read_try(stored: Any) -> PuzzleTry | None:
    with suppress(*UNREADABLE):
        return PuzzleTry(int(stored["tried_ms"]), str(stored["move"]), bool(stored["right"]))
    return None


def read_mistake(stored: Any) -> OwnMistake | None:
    with suppress(*UNREADABLE):
        choice, due_ms = stored["choice"] and MissedChoice(**stored["choice"]), stored["due_ms"]
        return OwnMistake(choice, None if due_ms is None else int(due_ms), read_try(stored.get("last")))
    return None


def puzzle_of(choice: MissedChoice) -> Puzzle | None:
    """The puzzle for a missed choice, or None if the choice is damaged, as an imported one may be."""
    puzzle = Puzzle(choice.record, choice.theme, choice.figures, None, choice.totals, choice.round_number)
    try:
        puzzle.options()
    except (GameError, *UNREADABLE):
        return None
    return puzzle


async def own_mistakes(store: Store, device: str) -> dict[str, OwnMistake]:
    stored = await store.progress.of_kind(device, MISTAKES)
    return {id: mistake for id, value in stored.items() if (mistake := read_mistake(value))}


def is_due(mistake: OwnMistake, now_ms: int) -> bool:
    """Whether a mistake should be asked now. A due time too far ahead was set by a wrong clock, and is
    ignored."""
    return mistake.due_ms is not None and not now_ms < mistake.due_ms <= now_ms + RETURN_MS + DAY_MS


async def count_due(store: Store, device: str, now_ms: int) -> int:
    return sum(is_due(mistake, now_ms) for mistake in (await own_mistakes(store, device)).values())


@dataclass
class Solver:
    tries: dict[str, PuzzleTry]
    mistakes: dict[str, OwnMistake]

    @classmethod
    async def load(cls, store: Store, device: str) -> "Solver":
        stored = await store.progress.of_kind(device, TRIES)
        tries = {id: tried for id, value in stored.items() if (tried := read_try(value))}
        return cls(tries, await own_mistakes(store, device))

    def progress(self) -> PuzzleProgress:
        step = run = best_run = 0
        for tried in sorted(self.tries.values(), key=lambda tried: tried.tried_ms):
            step = min(step + 1, GRADES * STEPS - 1) if tried.right else max(step - FALL, 0)
            run = run + 1 if tried.right else 0
            best_run = max(best_run, run)
        solved = sum(tried.right for tried in self.tries.values())
        return PuzzleProgress(1 + step // STEPS, GRADES, solved, run, best_run)
