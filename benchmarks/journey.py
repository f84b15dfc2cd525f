"""Plays each stop of the journey many times, to find how many tries a player of each level needs.

python -m benchmarks.journey [--matches 500] [--expert-matches 150] [--town madrid]

It exits with 1 if `normal` needs more than two tries on average at one of the first stops, or `hard` more
than five at any.
"""

from math import sqrt
from statistics import mean

import typer

from cinquillo import Match
from cinquillo.bots import make_bot
from cinquillo.bots.cast import level_of
from cinquillo.table.journey import SEAT, STOPS, Stop

FIRST_STOPS = 4
MOST_TRIES = {"normal": 2, "hard": 5}


def played(stop: Stop, level: str, seed: int) -> Match:
    bots = [make_bot(name, 10 * seed + seat) for seat, name in enumerate((level, *stop.rivals))]
    match = Match.new(stop.rules, seed)
    while not match.is_over:
        if match.round.is_over:
            match = match.next_round()
        turn, moves = match.round.turn, match.round.legal_moves()
        match = match.play(moves[0] if len(moves) == 1 else bots[turn].choose(match.view(turn)))
    return match


def turns_in(match: Match) -> int:
    return sum(seat == SEAT for round in (*match.past_rounds, match.round) for seat, _ in round.history)


def main(matches: int = 500, expert_matches: int = 150, town: str = "") -> None:
    print("| stop | game | rivals | your turns | `normal` wins | tries | `hard` wins | tries |")
    print("|---" * 8 + "|")
    missed = []
    for number, stop in enumerate(STOPS.values(), 1):
        if town not in ("", stop.town):
            continue
        count, cells = expert_matches if "expert" in map(level_of, stop.rivals) else matches, []
        for level, most in MOST_TRIES.items():
            results = [played(stop, level, seed) for seed in range(count)]
            share = mean(map(stop.is_won_by, results))
            margin = 1.96 * sqrt(share * (1 - share) / count)
            cells += [f"{share:.0%} ± {100 * margin:.0f}", f"{1 / share:.1f}" if share else "never"]
            if share * most < 1 and (level == "hard" or number <= FIRST_STOPS):
                missed.append(f"{level} at {stop.town}")
        about = [f"{number}. {stop.town}", f"`{stop.rules.game}`", " ".join(stop.rivals)]
        print("|", " | ".join([*about, f"{mean(map(turns_in, results)):.0f}", *cells]), "|", flush=True)
    if missed:
        print("Too many tries:", ", ".join(missed))
        raise typer.Exit(1)


if __name__ == "__main__":
    typer.run(main)
