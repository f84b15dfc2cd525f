"""Finds the puzzles that ship, and writes them to coach/puzzles.jsonl. It takes about 25 minutes.

    python -m scripts.make_puzzles [--share FRACTION] [--out FILE]

Bots play seeded rounds. A choice of three or more cards is a puzzle when the coach puts one clearly ahead, a
search 20 times as long on other deals agrees, and the card is still the best if the rivals are known to be
`easy` or `hard`: the answer must not hang on a guess about them. The coach must also be able to say why it
beats each other card.

Players' progress names puzzles by id, so one that a release has shipped must stay in the file.
"""

import argparse
import json
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import count
from pathlib import Path
from random import Random

from cinquillo import Match, Rules, View, write_record
from cinquillo.bots import make_bot
from cinquillo.coach.assessment import rank_moves
from cinquillo.coach.findings import Option, Theme
from cinquillo.coach.puzzles import FILE, GRADES, Puzzle, figures_of, least_lead
from cinquillo.coach.themes import theme_of

SEED = 17_000_000
GLANCE, LONG = 0.12, 20
"""The effort of the quick first search and of the confirming one, as multiples of a hint's."""
SAFE_LEAD = 1.1
"""A lead slightly above the threshold for "clearly best", so that another search also finds the card clear.
"""
WIDE_LEAD = 1.6
TRIES = 40
UNEXPLAINED = ("played_out", "alike")

RACES = [Rules.preset("classic", players=players) for players in (4, 4, 4, 3)]
PENALTIES = [Rules.preset("penalty", players=players) for players in (4, 4, 4, 3)]
# Penalty games also supply puzzles on the other themes, or their answer would nearly always be the highest
# card.
WANTED: list[tuple[list[Rules], dict[Theme, int]]] = [
    (RACES, {"opening": 130, "blocking": 130, "clearing": 130}),
    (PENALTIES, {"opening": 20, "blocking": 20, "clearing": 20, "shedding": 150}),
]


def choices(rules: Rules, seed: int) -> Iterator[Match]:
    """Has bots play one round, and yields each position with three or more legal moves."""
    random, match = Random(seed), Match.new(rules, seed)
    bots = [make_bot(random.choice(("normal", "hard")), seed + seat) for seat in range(rules.players)]
    while not match.round.is_over:
        if len(match.round.legal_moves()) >= 3:
            yield match
        turn = match.round.turn
        match = match.play(bots[turn].choose(match.view(turn)))


def confirmed(view: View, themes: Sequence[Theme]) -> list[Option] | None:
    """The moves as the long search ranks them, if the position is a puzzle on one of `themes`, or else None.

    The cheap tests run first.
    """
    if least_lead(view, rank_moves(view, effort=GLANCE)) < 0.8:
        return None
    first = rank_moves(view)
    if least_lead(view, first) < SAFE_LEAD or theme_of(view, first) not in themes:
        return None
    if any(other.difference.code in UNEXPLAINED for other in first if other.difference):
        return None
    if any(rank_moves(view, rivals)[0].move != first[0].move for rivals in ("easy", "hard")):
        return None
    long = rank_moves(view, effort=LONG, salt=1)
    holds = long[0].move == first[0].move and least_lead(view, long) >= SAFE_LEAD
    return long if holds and theme_of(view, long) in themes else None


def grade_of(view: View, options: Sequence[Option]) -> int:
    """Grades a puzzle by the weakest level that usually finds its card.

    A narrow lead adds one grade, and more than three options adds another.
    """
    normal, hard = (
        sum(make_bot(level, seed).choose(view) == options[0].move for seed in range(TRIES)) >= 0.7 * TRIES
        for level in ("normal", "hard")
    )
    narrow = least_lead(view, options) < WIDE_LEAD
    return min(GRADES, (1 if normal else 3 if hard else 5) + narrow + (len(options) > 3))


def find(games: Sequence[Rules], counts: dict[Theme, int], share: float) -> Iterator[Puzzle]:
    """Yields `share` times the count of puzzles for each theme, taking at most one from a round."""
    found: Counter[Theme] = Counter()
    for seed in count(SEED, 10):
        if not (wanted := [theme for theme in counts if found[theme] < share * counts[theme]]):
            return
        for match in choices(games[seed // 10 % len(games)], seed):
            view = match.view(match.round.turn)
            if options := confirmed(view, wanted):
                theme = theme_of(view, options)
                found[theme] += 1
                print(f"\r{games[0].game}: {dict(found)}", end="", flush=True)
                yield Puzzle(write_record(match), theme, figures_of(options), grade_of(view, options))
                break


def line_of(puzzle: Puzzle) -> str:
    fields = {name: getattr(puzzle, name) for name in ("grade", "theme", "figures", "record")}
    return json.dumps(fields, separators=(",", ":")) + "\n"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--share", type=float, default=1, help="of the usual 600")
    parser.add_argument("--out", type=Path, default=FILE)
    options = parser.parse_args()
    puzzles = [puzzle for games, counts in WANTED for puzzle in find(games, counts, options.share)]
    # Puzzles are offered in the file's order, and sorting by id mixes the themes.
    options.out.write_text("".join(map(line_of, sorted(puzzles, key=lambda puzzle: puzzle.id))), "utf-8")
    print("\nby grade:", dict(sorted(Counter(puzzle.grade for puzzle in puzzles).items())))


if __name__ == "__main__":
    main()
