"""How strong the levels are. Exits with 1 if a target is missed.

    python -m benchmarks.levels [--rounds N] [--seed N] [--json]

Every deal is played once from each side, so the luck of the cards cancels. The rounds of one deal are not
independent, so the 95% intervals are computed over deals.
"""

import argparse
import json
import sys
from collections.abc import Callable, Iterator
from functools import partial
from math import sqrt
from random import Random
from statistics import fmean, stdev
from typing import Any, NamedTuple

from cinquillo import Move, Round, Rules, View
from cinquillo.bots import Bot, make_bot
from cinquillo.bots.bidding import bid_up_to
from cinquillo.bots.bot import Policy, PolicyBot
from cinquillo.bots.styles import PLAIN, careful_style
from cinquillo.bots.weighing import best_card
from cinquillo.game.deal import shuffled_deal
from cinquillo.game.presets import PRESETS

NORMAL_SHARE = (17, 21)
SHARE_EFFORT = 3
SHARES = (("hard", "easy"), ("normal", "easy"), ("normal", "hard"), ("easy", "hard"))

Measure = Callable[[Round, tuple[int, ...]], float]
Row = dict[str, Any]


def plain(view: View, random: Random) -> Move:
    return best_card(view, PLAIN, random)


def ignores_partner(view: View, random: Random) -> Move:
    return best_card(view, careful_style(view.rules)._replace(partner=0), random)


def flat_bidder(limit: int, view: View, random: Random) -> Move:
    if view.auction:
        return bid_up_to(limit, view.auction)
    return best_card(view, careful_style(view.rules), random)


BASELINES: dict[str, Policy] = {
    "plain formula": plain,
    "hard, ignoring who opened": ignores_partner,
    "hard, never bidding": partial(flat_bidder, 0),
    "hard, always bidding to 3": partial(flat_bidder, 3),
}


class Piece(NamedTuple):
    """One thing that `hard` understands, and rivals that lack it."""

    name: str
    rules: Rules
    rivals: str
    effort: int = 1
    """A multiple of the rounds, for a gain too small to see otherwise."""


PIECES = (
    Piece("face values", Rules.preset("penalty"), "plain formula"),
    Piece("face values, stock", Rules.preset("penalty", players=2), "plain formula"),
    Piece("chips", Rules.preset("fantan"), "plain formula"),
    Piece("bidding", Rules.preset("pujas"), "hard, never bidding"),
    Piece("bidding by the hand", Rules.preset("pujas"), "hard, always bidding to 3"),
    Piece("teams", Rules.preset("parejas"), "plain formula", effort=2),
    Piece("the partner's suits", Rules.preset("parejas"), "hard, ignoring who opened", effort=25),
    Piece("skips", Rules.preset("cabron"), "plain formula"),
    Piece("the lead", Rules.preset("domino", anchor="leader"), "plain formula"),
)


def player(name: str, seed: int) -> Bot:
    return PolicyBot(name, BASELINES[name], seed) if name in BASELINES else make_bot(name, seed)


def play_out(round: Round, bots: list[Bot]) -> Round:
    while not round.is_over:
        moves = round.legal_moves()
        round = round.play(moves[0] if len(moves) == 1 else bots[round.turn].choose(round.view(round.turn)))
    return round


def win_share(round: Round, side: tuple[int, ...]) -> float:
    return 100 * (side[0] in round.winners)


def margin(round: Round, side: tuple[int, ...]) -> float:
    """The side's score less its rivals' mean, signed so that more is better."""
    scores = round.scores
    lead = scores[side[0]] - fmean(score for seat, score in enumerate(scores) if seat not in side)
    return -lead if round.rules.scoring == "penalty" else lead


def duel(rules: Rules, level: str, rivals: str, measure: Measure, rounds: int, seed: int) -> Row:
    seats = range(rules.players)
    sides = sorted({rules.side_of(seat) for seat in seats})
    random = Random(f"{seed}/{rules!r}")
    results = []
    for number in range(max(2, rounds // len(sides))):
        dealt = Round(shuffled_deal(rules, random, number % rules.players))
        # A seat draws the same lots in each replay, so that only a difference in policy shows.
        seeds = [random.getrandbits(32) for _ in seats]
        replays = []
        for side in sides:
            bots = [player(level if seat in side else rivals, seeds[seat]) for seat in seats]
            replays.append(measure(play_out(dealt, bots), side))
        results.append(fmean(replays))
    interval = 1.96 * stdev(results) / sqrt(len(results))
    return {"level": level, "rivals": rivals, "mean": fmean(results), "interval": interval}


def measurements(rounds: int, seed: int) -> Iterator[tuple[str, Row]]:
    for level, rivals in SHARES:
        row = duel(Rules.preset("classic"), level, rivals, win_share, SHARE_EFFORT * rounds, seed)
        yield "shares", {"name": "classic", **row}
    for game in PRESETS:
        for level in ("hard", "normal"):
            yield "presets", {"name": game, **duel(Rules.preset(game), level, "easy", margin, rounds, seed)}
    for piece in PIECES:
        row = duel(piece.rules, "hard", piece.rivals, margin, rounds * piece.effort, seed)
        yield "pieces", {"name": piece.name, **row}


def missed_targets(tables: dict[str, list[Row]]) -> Iterator[str]:
    low, high = NORMAL_SHARE
    for row in tables["shares"]:
        if (row["level"], row["rivals"]) == ("normal", "hard") and not low <= row["mean"] <= high:
            yield f"normal wins {row['mean']:.1f}% of classic rounds against hard, not {low}-{high}%"
    for row in tables["presets"]:
        if row["level"] == "hard" and row["mean"] <= row["interval"]:
            yield f"hard does not beat easy beyond the interval in {row['name']}"


HEADINGS = {
    "shares": "Rounds won by one player against three alike (%)",
    "presets": "Lead over easy, in the game's own score a round",
    "pieces": "Lead that each piece of understanding gives, in the game's own score a round",
}


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument(
        "--rounds", type=int, default=4000, help="for each figure, at least (default: %(default)s)"
    )
    parser.add_argument("--seed", type=int, default=2026, help="(default: %(default)s)")
    parser.add_argument("--json", action="store_true", help="print one JSON object instead of tables")
    args = parser.parse_args()
    if args.rounds < 8:
        parser.error("--rounds must be at least 8: an interval needs two deals")

    tables: dict[str, list[Row]] = {}
    for table, row in measurements(args.rounds, args.seed):
        if not args.json:
            if table not in tables:
                print(f"\n{HEADINGS[table]}")
            line = "  {name:20} {level:6} against {rivals:26} {mean:7.3f} ± {interval:.3f}"
            print(line.format(**row), flush=True)
        tables.setdefault(table, []).append(row)
    missed = list(missed_targets(tables))
    if args.json:
        print(json.dumps({"rounds": args.rounds, "seed": args.seed, **tables, "missed": missed}, indent=2))
    else:
        print("", *([f"Missed: {target}" for target in missed] or ["Every target is met."]), sep="\n")
    return 1 if missed else 0


if __name__ == "__main__":
    sys.exit(main())
