"""Where each level stands on the skill score, in whole `classic` matches against three `hard`.

python -m benchmarks.skill [--json] [--rounds N]

Exits with 1 if a target is missed, or if the standings that the game shows are no longer true.
"""

import argparse
import json
import sys
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from itertools import count, pairwise
from statistics import fmean

from cinquillo import Match, Rules
from cinquillo.bots import LEVELS, make_bot
from cinquillo.coach.replay import finished_rounds, positions
from cinquillo.coach.review import review
from cinquillo.coach.skill import LEVEL_SCORES, Loss, Score, loss_of, score_of

SEED = 17_000_000
SHORT_RUN = 12
"""Rounds: about two matches."""


def losses_by_round(level: str, rounds: int) -> list[list[Loss]]:
    found: list[list[Loss]] = []
    for seed in count(SEED, 2):
        match = Match.new(Rules.preset("classic"), seed)
        me, rival = make_bot(level, seed), make_bot("hard", seed + 1)
        while not match.is_over:
            turn = match.round.turn
            over = match.round.is_over
            match = (
                match.next_round() if over else match.play((rival if turn else me).choose(match.view(turn)))
            )
        for number, played in enumerate(finished_rounds(match), 1):
            views = [position.view(0) for position in positions(match, number)]
            found.append([loss_of(choice) for choice in review(views, 0 in played.winners, "hard").choices])
        if len(found) >= rounds:
            break
    return found


def score(rounds: list[list[Loss]]) -> Score:
    found = score_of([loss for losses in rounds for loss in losses])
    assert found
    return found


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--json", action="store_true")
    parser.add_argument("--rounds", type=int, default=300, help=f"for each level; {SHORT_RUN} or more")
    asked = parser.parse_args()
    with ProcessPoolExecutor() as pool:
        found = pool.map(partial(losses_by_round, rounds=max(asked.rounds, SHORT_RUN)), LEVELS)
        played = dict(zip(LEVELS, found, strict=True))
    scores = {level: score(rounds) for level, rounds in played.items()}
    covered = fmean(
        abs(short.score - scores[level].score) <= short.margin
        for level, rounds in played.items()
        for start in range(0, len(rounds) - SHORT_RUN + 1, SHORT_RUN)
        for short in [score(rounds[start : start + SHORT_RUN])]
    )
    skill = {level: each.score for level, each in scores.items()}
    targets = {
        "easy within 10 of 0": abs(skill["easy"]) <= 10,
        "the levels in order": all(a < b for a, b in pairwise(skill.values())),
        "expert at 90 or more": skill["expert"] >= 90,
        "the standings shown": all(abs(LEVEL_SCORES[k] - s.score) <= s.margin + 1 for k, s in scores.items()),
        "honest intervals": covered >= 0.9,
    }
    missed = [name for name, met in targets.items() if not met]
    if asked.json:
        margins = {level: each.margin for level, each in scores.items()}
        print(json.dumps({"skill": skill, "margin": margins, "covered": covered, "missed": missed}))
    else:
        for level, each in scores.items():
            print(f"{level:8}{each.score:4} ± {each.margin:<3} {each.choices} choices")
        print(f"{covered:.0%} of the intervals from {SHORT_RUN} rounds held the level's score")
        print(*(f"MISSED: {name}" for name in missed), sep="\n")
    sys.exit(bool(missed))


if __name__ == "__main__":
    main()
