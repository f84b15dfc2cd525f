"""What the traditional tips really win, and the opener's advantage, in four-player Cinquillo.

    python -m benchmarks.strategy [--rounds N] [--seed N] [--json]

One player follows some tips, and otherwise chooses by lot, against three of a level. Every deal is played
from every seat, and every way of playing gets the same deals and lots, so a gain is a paired difference.
"""

import argparse
import json
from collections.abc import Iterator
from fractions import Fraction
from typing import Any, NamedTuple

import numba
import numpy as np

from cinquillo import Rules
from cinquillo.arena.tally import Estimate, Tally
from cinquillo.bots.kernel import fields as f
from cinquillo.bots.kernel.batch import play_deals
from cinquillo.bots.kernel.choosing import choose
from cinquillo.bots.kernel.dealing import deal
from cinquillo.bots.kernel.encoding import STYLES, game_array, score_tables
from cinquillo.bots.kernel.jit import Array, any_of, count, inlined, lowest_index, random_bits, up_to_highest
from cinquillo.bots.kernel.playout import advance, settle

PLAYERS = 4
RIVALS = ("easy", "hard")
LATE = 5
"""A round is late once some hand is down to this many cards."""
ROW, FIVE = 0x3FF, 1 << 4


class Tips(NamedTuple):
    """Points for each thing that a legal card has. The highest score plays, and ties go by lot."""

    end: int = 0
    """It is an as or a rey."""
    safe: int = 0
    """I hold the next card; for a five, both."""
    five: int = 0
    middle: int = 0
    """It is a 4 or a 6."""
    freed: int = 0
    """A card past my farthest on its arm: laying it helps only its holder."""
    gap: int = 0
    """A card that is not mine and lies before my farthest: I need it laid."""
    value: int = 0
    """A point of its face value."""
    unsticks: int = 0
    """A place that it opens for others, times the rivals whose passes prove that they cannot play."""


class Plan(NamedTuple):
    early: Tips
    late: Tips


def always(**points: int) -> Plan:
    return Plan(Tips(**points), Tips(**points))


def timings(base: Tips, **blocking: int) -> dict[str, Plan]:
    blocks = base._replace(**blocking)
    return {
        "never": Plan(base, base),
        "early": Plan(blocks, base),
        "late": Plan(base, blocks),
        "throughout": Plan(blocks, blocks),
    }


# Each row's gain is over the first row of its table. A gap of 3 to a freed of -1 is `hard`, for points.
TABLES = {
    "Tips": {
        "no tips": always(),
        "let aces and reyes go": always(end=1),
        "extend safely": always(safe=1),
        "hold fives": always(five=-1),
        "hold fives, fours and sixes": always(five=-2, middle=-1),
        "block": always(freed=-1),
        "aces and reyes, extend safely": always(end=1, safe=1),
        "those two, hold fives": always(end=2, safe=2, five=-1),
        "those two, block": always(end=20, safe=20, freed=-1),
        "open your own way": always(gap=1),
        "open your own way, block": always(gap=3, freed=-1),
        "shed high cards": always(value=1),
        "own way, block, shed high": always(gap=6, freed=-2, value=1),
    },
    "Blocking, with no other tip": timings(Tips(), freed=-1),
    "Holding fives, fours and sixes, with no other tip": timings(Tips(), five=-2, middle=-1),
    "Blocking, while opening your own way": timings(Tips(gap=3), freed=-1),
    "Blocking, before shedding high cards": timings(Tips(value=1), freed=-20),
    "Holding fives, fours and sixes, before shedding high cards": timings(
        Tips(value=1), five=-40, middle=-20
    ),
    "Reading passes, with no other tip": {"ignore passes": always(), "keep them stuck": always(unsticks=-1)},
    "Reading passes, while opening your own way and blocking": {
        "ignore passes": always(gap=3, freed=-1),
        "keep them stuck, to break ties": always(gap=30, freed=-10, unsticks=-1),
        "keep them stuck, above all": always(gap=3, freed=-1, unsticks=-100),
    },
}


@inlined
def card_score(game: Array, tips: Tips, hand: int, index: int, stuck: int) -> int:
    place, row = 1 << (index & 15), hand >> (index & 48) & ROW
    below, above = (place - 1) * (place <= FIVE), (ROW + 1 - 2 * place) * (place >= FIVE)
    way = below & -(row & below & -(row & below)) | above & up_to_highest(row & above)
    following = (place << 1 | place >> 1) & (below | above)
    return int(
        tips.end * (following == 0)
        + tips.safe * (following != 0 and following & ~row == 0)
        + tips.five * (place == FIVE)
        + tips.middle * (place == FIVE << 1 or place == FIVE >> 1)
        + tips.freed * count((below | above) & ~way)
        + tips.gap * count(way & ~row)
        + tips.value * game[f.VALUES + (index & 15)]
        + tips.unsticks * stuck * count(following & ~row)
    )


@inlined
def follow(game: Array, plan: Plan, state: Array, lacks: Array, bits: int) -> int:
    """The card to lay, or 0 to pass. Of the other hands it reads only their sizes."""
    seat = state[f.TURN]
    hand = state[seat]
    legal = hand & state[f.OPEN]
    if not legal & legal - 1:
        return int(legal)
    late, stuck = False, 0
    for other in range(PLAYERS):
        late |= count(state[other]) <= LATE
        stuck += other != seat and lacks[other] != 0 and state[f.OPEN] & ~hand & ~lacks[other] == 0
    tips, best, top = plan.late if late else plan.early, 0, -(1 << 30)
    while legal:
        card, score = legal & -legal, card_score(game, tips, hand, lowest_index(legal), stuck)
        legal ^= card
        best = best * (score <= top) | card * (score >= top)
        top = max(top, score)
    return any_of(best, bits)


@numba.njit  # type: ignore[untyped-decorator]
def play(game: Array, scores: Array, plan: Plan, rivals: int, seed: int, deals: int) -> Array:
    """By deal, the follower's wins and score over the four seats. Tips need more than a table of scores."""
    state, lacks = np.zeros(f.STATE_SIZE, np.int64), np.zeros(PLAYERS, np.int64)
    points, totals = np.zeros(PLAYERS, np.int64), np.zeros((deals, 2), np.int64)
    state[f.STYLE : f.STYLE + PLAYERS] = rivals
    for number in range(deals):
        luck = random_bits(random_bits(seed, 0), number)
        for me in range(PLAYERS):
            deal(game, state, number % PLAYERS, random_bits(luck, 0))
            lacks[:], lots, moves = 0, random_bits(luck, 1 + me), 0
            while state[f.OPEN]:
                seat, bits = state[f.TURN], random_bits(lots, moves)
                card = (
                    follow(game, plan, state, lacks, bits)
                    if seat == me
                    else choose(game, scores, state, bits)
                )
                lacks[seat] |= state[f.OPEN] * (card == 0)
                advance(game, state, card)
                moves += 1
            totals[number, 0] += settle(game, state, points) >> me & 1
            totals[number, 1] += points[me]
    return totals


class Column(NamedTuple):
    name: str
    game: str
    rivals: str
    quantity: int
    scale: int


COLUMNS = [
    *(Column(f"wins % v {rivals}", "classic", rivals, 0, 100) for rivals in RIVALS),
    *(Column(f"points v {rivals}", "classic", rivals, 1, 1) for rivals in RIVALS),
    *(Column(f"penalty v {rivals}", "penalty", rivals, 1, 1) for rivals in RIVALS),
]

Row = dict[str, Estimate]


def mean(by_deal: Array, scale: Fraction) -> Estimate:
    return Tally.of(by_deal[:, None]).estimate([scale])


def tip_rows(ways: dict[str, Plan], deals: int, seed: int) -> Iterator[tuple[str, Row]]:
    """The first way's own figures, then each other's difference from them."""
    first: dict[tuple[str, str], Array] = {}
    for name, plan in ways.items():
        played = {}
        for game, rivals in dict.fromkeys((column.game, column.rivals) for column in COLUMNS):
            rules = Rules.preset(game)
            totals = play(game_array(rules), score_tables(rules), plan, STYLES[rivals], seed % 2**63, deals)
            played[game, rivals] = totals - first.get((game, rivals), 0)
        first = first or played
        row = {
            heading: mean(played[game, rivals][:, quantity], Fraction(scale, PLAYERS))
            for heading, game, rivals, quantity, scale in COLUMNS
        }
        yield name, row


def opener_rows(rounds: int, seed: int) -> Iterator[tuple[str, Row]]:
    for level in ("easy", "normal", "hard"):
        played = play_deals(Rules.preset("classic"), [[level] * PLAYERS], seed, range(rounds))
        row = {
            place: mean((played.winners >> (played.openers + step) % PLAYERS & 1)[:, 0], Fraction(100))
            for step, place in enumerate(("opener", "second", "third", "fourth"))
        }
        yield f"four {level}", row


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--rounds", type=int, default=400_000, help="for each figure (default: %(default)s)")
    parser.add_argument("--seed", type=int, default=2026, help="(default: %(default)s)")
    parser.add_argument("--json", action="store_true", help="print one JSON object instead of tables")
    args = parser.parse_args()
    if args.rounds < 2 * PLAYERS:
        parser.error(f"--rounds must be at least {2 * PLAYERS}: an interval needs two deals")

    tables = {title: tip_rows(ways, args.rounds // PLAYERS, args.seed) for title, ways in TABLES.items()}
    tables["Rounds won (%), by place in the order of play"] = opener_rows(args.rounds, args.seed)
    whole: dict[str, Any] = {"rounds": args.rounds, "seed": args.seed}
    for title, rows in tables.items():
        whole[title] = {}
        for index, (name, row) in enumerate(rows):
            whole[title][name] = {heading: figure._asdict() for heading, figure in row.items()}
            if not args.json:
                if not index:
                    print(f"\n{title}\n{'':32}", *(f"{heading:>15}" for heading in row))
                sign = "+" if index and title in TABLES else ""
                cells = (f"{value:{sign}z8.2f} ± {width:.2f}" for value, width in row.values())
                print(f"  {name:30}", *cells, flush=True)
    if args.json:
        print(json.dumps(whole, indent=2))


if __name__ == "__main__":
    main()
