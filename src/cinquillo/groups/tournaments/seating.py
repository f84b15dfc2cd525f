"""Who sits where in the next round, with as few repeat meetings as a bounded search can find."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from itertools import combinations
from math import ceil, inf
from random import Random
from typing import Any

from cinquillo.game.picking import fitted
from cinquillo.game.presets import PRESETS
from cinquillo.groups.tournaments.tournament import Round, Sitting, Tournament
from cinquillo.protocol.errors import Refusal
from cinquillo.protocol.tournaments import Plan
from cinquillo.table import tokens

EFFORT = 400_000
"""How many swaps to weigh before the search starts no further plan. That takes some tenths of a second."""
OVERHEAD = 15
"""The fixed cost of one step of the search, however few the people, in the units of `EFFORT`."""
SWAPS_EACH = 12
"""The most swaps that the search for one round makes, for each person."""
WANDER = 0.03
"""The share of swaps that are chosen at random, which gets the search out of a dead end."""

Meetings = Counter[tuple[int, int]]


@dataclass(frozen=True)
class Layout:
    people: tuple[int, ...]
    """How many people sit at each table. Anyone left over sits out."""
    filled_to: int = 0
    """The size to which computer players fill each table, or 0 if they do not."""


def next_round(tournament: Tournament, random: Random) -> Round:
    plan, past = tournament.plan, tournament.rounds
    ids = [entrant.id for entrant in tournament.present]
    layout = lay_out(tournament, len(ids))
    rests = Counter(id for round in past for id in round.resting)
    random.shuffle(ids)
    ids.sort(key=lambda id: rests[id])
    over = len(ids) - sum(layout.people)
    tables = [sitting.seats for round in past for sitting in round.sittings]
    drawn = _draw(ids[over:], layout.people, _meetings(tables), plan.rounds - len(past), random)
    partners = _meetings(side for seats in tables for side in (seats[::2], seats[1::2]))
    sittings = []
    for people in drawn:
        # The computer takes the last seats, so that with the same cards it is mostly compared with itself.
        seats: list[int | None] = [*random.sample(people, len(people))]
        seats += [None] * (layout.filled_to - len(seats))
        sittings.append(Sitting(_paired(seats, partners) if PRESETS[plan.game].teams else tuple(seats)))
    seed = random.getrandbits(128) if plan.medium == "same_cards" else None
    return Round(tuple(sittings), tuple(sorted(ids[:over])), seed, tokens.new_id(random))


def lay_out(tournament: Tournament, count: int) -> Layout:
    """Divide `count` entrants among tables.

    Tables may be a little smaller or larger than planned if the game allows, except with the same cards.
    Failing that, computer players fill them up or, with pads, some people sit out.
    """
    size, medium = tournament.plan.size, tournament.plan.medium
    sizes = table_sizes(tournament.plan.game, tournament.house)
    if count < (least := min(sizes) if medium == "pads" else 2):
        raise Refusal("too_few_entrants", limit=least)
    splits = _splits(count, sizes, size)
    if medium == "pads" or (medium == "screens" and count in splits):
        return Layout(splits[max(splits)])
    tables = ceil(count / size)
    return Layout(tuple(len(range(table, count, tables)) for table in range(tables)), size)


def table_sizes(game: str, house: Mapping[str, Any]) -> list[int]:
    """The table sizes at which the game is scored as the house rules say. For example, `places`
    needs three."""
    scorings = {size: fitted(game, {**house, "players": size}).scoring for size in PRESETS[game].players}
    return [size for size, scoring in scorings.items() if scoring == scorings[max(scorings)]]


def check_plan(plan: Plan, house: Mapping[str, Any]) -> None:
    if plan.size not in (sizes := table_sizes(plan.game, house)):
        raise Refusal("table_size", sizes=", ".join(map(str, sizes)))


def _splits(count: int, sizes: Sequence[int], wanted: int) -> dict[int, tuple[int, ...]]:
    """For each number of people up to `count` that these sizes can seat, the tables nearest to `wanted`."""

    def strain(split: tuple[int, ...]) -> float:
        return sum((size - wanted) ** 2 * (3.5 if size > wanted else 1) for size in split)

    best: dict[int, tuple[int, ...]] = {0: ()}
    for people in range(1, count + 1):
        if ways := [(*best[people - size], size) for size in sizes if people - size in best]:
            best[people] = tuple(sorted(min(ways, key=strain), reverse=True))
    return best


def _meetings(tables: Iterable[Sequence[int | None]]) -> Meetings:
    people = (sorted(id for id in seats if id is not None) for seats in tables)
    return Counter(pair for ids in people for pair in combinations(ids, 2))


def _repeats(tables: Iterable[Sequence[int | None]], met: Meetings) -> int:
    return sum(met[pair] for pair in _meetings(tables))


def _draw(ids: list[int], sizes: Sequence[int], met: Meetings, to_go: int, random: Random) -> list[list[int]]:
    """The people at each table in the next round.

    All `to_go` remaining rounds are planned, since a good round now can leave no good one for later.
    """
    best: list[list[int]] = []
    least, effort = (inf, inf), 0
    while effort < EFFORT and least != (0, 0):
        planned, repeats, so_far = [], [], met.copy()
        for _ in range(to_go):
            tables, weighed = _search(ids, sizes, so_far, random)
            planned.append(tables)
            repeats.append(_repeats(tables, so_far))
            so_far.update(_meetings(tables))
            effort += weighed + (len(ids) + OVERHEAD) ** 2
        if (sum(repeats), repeats[0]) < least:
            best, least = planned[0], (sum(repeats), repeats[0])
        if len(sizes) == 1:
            break
    return best


def _search(
    ids: list[int], sizes: Sequence[int], met: Meetings, random: Random
) -> tuple[list[list[int]], int]:
    """Seat one round by repeatedly swapping someone who has met a tablemate before.

    Returns the tables, and how many swaps were weighed.
    """
    people = range(len(ids))
    cost = [[met[min(one, other), max(one, other)] for other in ids] for one in ids]
    at = [table for table, size in enumerate(sizes) for _ in range(size)]
    random.shuffle(at)
    load = [[0] * len(ids) for _ in sizes]  # how often each person has met those at each table
    for person in people:
        load[at[person]] = [had + more for had, more in zip(load[at[person]], cost[person], strict=True)]
    best, least, weighed = at, inf, 0
    for _ in range(SWAPS_EACH * len(ids)):
        own = [load[at[person]][person] for person in people]
        if sum(own) < least:
            best, least = at.copy(), sum(own)
        if not least or len(sizes) == 1:
            break
        one = random.choice([person for person in people if own[person]])
        here, row = load[at[one]], cost[one]
        changes = {
            other: load[at[other]][one] + here[other] - own[other] - 2 * row[other]
            for other in people
            if at[other] != at[one]
        }
        enough = inf if random.random() < WANDER else min(changes.values())
        other = random.choice([other for other, change in changes.items() if change <= enough])
        for table, gone, come in ((at[one], row, cost[other]), (at[other], cost[other], row)):
            load[table] = [had - less + more for had, less, more in zip(load[table], gone, come, strict=True)]
        at[one], at[other] = at[other], at[one]
        weighed += len(ids) + OVERHEAD
    return [
        [ids[person] for person in people if best[person] == table] for table in range(len(sizes))
    ], weighed


def _paired(seats: list[int | None], partners: Meetings) -> tuple[int | None, ...]:
    """Seat two sides alternately, sharing the computer players evenly and then avoiding repeated partners."""
    places = range(len(seats))
    splits = [
        ([seats[place] for place in side], [seats[place] for place in places if place not in side])
        for side in combinations(places, len(seats) // 2)
    ]
    sides = min(
        splits, key=lambda two: (abs(two[0].count(None) - two[1].count(None)), _repeats(two, partners))
    )
    return tuple(seat for pair in zip(*sides, strict=True) for seat in pair)
