"""Each character's strength and habit, and what knowing the habit is worth. Exits with 1 if a target is
missed.

    python -m benchmarks.cast [--rounds N] [--seed N] [--jobs N] [strength] [habit] [use] [wins]

All of it is four-handed `classic`, with each deal played from every seat. Intervals are 95%, over deals.
"""

import argparse
import sys
from collections.abc import Callable, Iterator
from functools import partial
from math import sqrt
from random import Random
from statistics import fmean, stdev

from benchmarks.levels import play_out
from benchmarks.reader import RULES, chances, reader
from cinquillo import Card, Move, Round, View
from cinquillo.arena.run import run_arena
from cinquillo.bots import CAST, LEVELS, Bot, make_bot
from cinquillo.bots.bot import Policy, PolicyBot
from cinquillo.bots.cast import Character, level_of
from cinquillo.bots.habits import Scene, favourites
from cinquillo.game.deal import shuffled_deal

EXPERT_SHARE = 4
"""The experts play this many times fewer rounds in the arena, since they are so much slower."""
QUICK_SAMPLES = 1000
"""The playouts that an expert gets outside the arena."""
LEAST_CONTRAST = 0.1
"""How much more often than a plain player a character must act on their habit, for it to be noticed."""


def deals(count: int, seed: int) -> Iterator[Round]:
    random = Random(seed)
    return (Round(shuffled_deal(RULES, random, deal % 4)) for deal in range(count))


def three(name: str, seed: int) -> list[Bot]:
    return [make_bot(name, seed + seat, samples=QUICK_SAMPLES) for seat in range(3)]


def strength(options: argparse.Namespace) -> Iterator[bool]:
    print("Rounds won in the arena against three normal players, and the nearest level")
    shares = {}
    for name in (*LEVELS, *CAST):
        rounds = options.rounds // (EXPERT_SHARE if level_of(name) == "expert" else 1)
        line_up = [name, *["normal"] * 3]
        result = run_arena(RULES, line_up, rounds=rounds, seed=options.seed, jobs=options.jobs)
        shares[name], error = result.entrants[0].win_share
        nearest = min(LEVELS, key=lambda level: abs(shares.get(level, 1) - shares[name]))
        print(f"  {name:8} {shares[name]:6.1%} ± {error:.1%}  {nearest}", flush=True)
        yield nearest == level_of(name)


def habit_shown(character: Character, name: str, rounds: int, seed: int) -> tuple[float, float]:
    """How many of a player's choices a round the habit bears on, and the share of them made its way."""
    kept = []
    for round in deals(rounds, seed):
        bots = [make_bot(name, seed + len(kept), samples=QUICK_SAMPLES), *three("normal", seed + len(kept))]
        for seat, move in play_out(round, bots).history:
            cards = [each for each in round.legal_moves() if isinstance(each, Card)]
            if seat == 0 and cards:
                liked = favourites(character.habit, Scene.of(round.view(seat)), cards)
                kept += [move in liked] * (len(liked) < len(cards))
            round = round.play(move)
    return len(kept) / rounds, fmean(kept)


def habit(options: argparse.Namespace) -> Iterator[bool]:
    print("Choices a round that the habit bears on; how often the character, and their level, go its way")
    rounds = options.rounds // 20
    for each in CAST.values():
        often, own = habit_shown(each, each.id, rounds, options.seed)
        _, plain = habit_shown(each, each.level, rounds, options.seed)
        print(f"  {each.id:8} {often:4.1f} {own:5.0%} {plain:5.0%}", flush=True)
        yield own == 1 and own - plain >= LEAST_CONTRAST


def _care(character: Character) -> float:
    return 0.0 if character.judgement == "easy" else 1.0 - character.slips


def _win_share(character: Character, policy: Policy, round: Round, seed: int) -> float:
    """The share of a deal's four seats from which a policy beats three of the character."""
    won = 0
    for seat in range(4):
        bots = three(character.id, seed)
        bots.insert(seat, PolicyBot("reader", policy, seed))
        won += seat in play_out(round, bots).winners
    return won / 4


def expected_gain(character: Character, round: Round, seed: int) -> float:
    """The chance of winning that the habit adds over a round's choices.

    Where knowing it changes the reader's card, both cards are played out again on fresh deals.
    """
    care, gains = _care(character), [0.0]

    def policy(view: View, random: Random) -> Move:
        luck = random.getrandbits(32)
        blind, knowing = (reader(care, known, view, Random(luck)) for known in (None, character.habit))
        if blind != knowing:
            fresh = chances(care, character.habit, view, random)
            gains.append(fresh[knowing] - fresh[blind])
        return knowing

    _win_share(character, policy, round, seed)
    return sum(gains) / 4


def real_gain(character: Character, round: Round, seed: int) -> float:
    blind, knowing = (
        _win_share(character, partial(reader, _care(character), known), round, seed)
        for known in (None, character.habit)
    )
    return knowing - blind


def _gains(measure: Callable[[Character, Round, int], float], count: int, seed: int) -> Iterator[bool]:
    """Prints each character's gain, and then their mean. Yields whether each is clear of its interval."""

    def report(name: str, values: list[float]) -> bool:
        gain, error = fmean(values), 1.96 * stdev(values) / sqrt(len(values))
        print(f"  {name:8} {gain:+6.2%} ± {error:.2%}", flush=True)
        return gain > error

    by_character = []
    for each in CAST.values():
        by_character.append([measure(each, round, luck) for luck, round in enumerate(deals(count, seed))])
        yield report(each.id, by_character[-1])
    yield report("all", [fmean(deal) for deal in zip(*by_character, strict=True)])


def use(options: argparse.Namespace) -> Iterator[bool]:
    print("The chance of winning a round that a reader gains by knowing the habit, judged by playouts")
    *_, on_the_whole = _gains(expected_gain, options.rounds // 40, options.seed)
    yield on_the_whole


def wins(options: argparse.Namespace) -> Iterator[bool]:
    print("The same gain, counted in rounds really won")
    *_, on_the_whole = _gains(real_gain, options.rounds // 8, options.seed)
    yield on_the_whole


PARTS = {part.__name__: part for part in (strength, habit, use, wins)}


def main() -> int:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.cast", description=__doc__)
    parser.add_argument("parts", nargs="*", metavar="PART", help=f"any of {', '.join(PARTS)}; all by default")
    parser.add_argument("--rounds", type=int, default=20_000, help="for each player in the arena")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--jobs", type=int, default=2)
    options = parser.parse_args()
    if unknown := {*options.parts} - {*PARTS}:
        parser.error(f"there is no part called {min(unknown)}")
    met = [each for part in options.parts or PARTS for each in PARTS[part](options)]
    print("Every target is met." if all(met) else f"{met.count(False)} targets are missed.")
    return int(not all(met))


if __name__ == "__main__":
    sys.exit(main())
