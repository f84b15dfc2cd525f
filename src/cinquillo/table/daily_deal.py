"""Which deal a day has, and how its rivals reply. Any change here changes days that people have played.

It uses no `random` and no float, so every version of Python agrees, on a server and on a phone.
"""

from collections.abc import Iterable
from datetime import date
from functools import lru_cache
from hashlib import sha256
from itertools import count
from typing import NamedTuple

from cinquillo import Card, Round, Rules, View
from cinquillo.bots.styles import careful_style
from cinquillo.bots.weighing import weigh
from cinquillo.game.deal import deal_out
from cinquillo.table.daily_picks import FIRST_DAY, PICKS

RULES = Rules.preset("classic")
SEAT = 0
HAND_SIZE = 10
CHOICES_THAT_MATTER = 3
CERTAIN = 840**10
"""A chance of 1. Ten choices, each among up to eight cards, divide it exactly."""
LEAST_BY_LOT, MOST_BY_LOT = CERTAIN // 40, CERTAIN // 3
"""Below the least, a deal leaves too few ways to win."""
LIKELY_PICKS = 600
"""About one candidate in thirty is fit, so a day's pick is all but certain to be among this many."""


class Outlook(NamedTuple):
    by_lot: int
    """The chance that `easy`, which plays any legal card, wins from here."""
    choices: int
    """The fewest choices that matter on any way to win: those where another card leaves none."""


@lru_cache(maxsize=64)
def deal_of(day: date) -> Round:
    """It can take seconds for a day that is not among the picks."""
    number = _shipped_pick(day)
    return candidate(day, pick(day) if number is None else number)


def day_of(round: Round, among: Iterable[date]) -> date | None:
    """The day whose deal gave `round` its hands, whoever holds them and however they are scored."""
    if round.rules.deck != RULES.deck or round.rules.players != RULES.players:
        return None
    return next((day for day in among if frozenset(round.deal.hands) in _possible_hands(day)), None)


@lru_cache(maxsize=8)
def _possible_hands(day: date) -> set[frozenset[int]]:
    """Listing every likely candidate is far quicker than searching for the one that is fit."""
    number = _shipped_pick(day)
    numbers = range(LIKELY_PICKS) if number is None else [number]
    return {frozenset(candidate(day, each).deal.hands) for each in numbers}


def _shipped_pick(day: date) -> int | None:
    index = (day - FIRST_DAY).days
    return int(PICKS[index]) if 0 <= index < len(PICKS) else None


def pick(day: date) -> int:
    return next(number for number in count() if is_fit(day, candidate(day, number)))


def candidate(day: date, number: int) -> Round:
    return Round(deal_out(RULES, _shuffled(f"deal/{day}/{number}"), number % RULES.players))


def reply(day: date, view: View) -> str:
    """As `hard` plays, with the day's own order of the cards for its ties."""
    if len(view.legal_moves) == 1:
        return view.legal_moves[0]
    scores, ties = weigh(view, careful_style(RULES)), _tie_order(day)
    return max(scores, key=lambda card: (scores[card], ties[card]))


def after_replies(day: date, round: Round) -> Round:
    """At the player's next choice, or the end."""
    while moves := round.legal_moves():
        if len(moves) > 1 and round.turn == SEAT:
            break
        round = round.play(reply(day, round.view(round.turn)) if len(moves) > 1 else moves[0])
    return round


def cards_played(round: Round) -> list[str]:
    """By the player, in order."""
    return [str(move) for seat, move in round.history if seat == SEAT and isinstance(move, Card)]


def is_fit(day: date, dealt: Round) -> bool:
    """`hard` wins it from the player's seat, so it can be won without seeing another hand."""
    round = dealt
    while not (round := after_replies(day, round)).is_over:
        round = round.play(reply(day, round.view(SEAT)))
    if SEAT not in round.winners:
        return False
    by_lot, choices = _outlook(day, dealt, {})
    return LEAST_BY_LOT <= by_lot <= MOST_BY_LOT and choices >= CHOICES_THAT_MATTER


def _outlook(day: date, round: Round, known: dict[object, Outlook]) -> Outlook:
    round = after_replies(day, round)
    if round.is_over:
        return Outlook(CERTAIN * (SEAT in round.winners), 0)
    if (position := round.table) not in known:  # no reply depends on the order in which they were laid
        after = [_outlook(day, round.play(move), known) for move in round.legal_moves()]
        winning = [each.choices for each in after if each.by_lot]
        known[position] = Outlook(
            sum(each.by_lot for each in after) // len(after),
            min(winning, default=0) + (len(winning) < len(after)),
        )
    return known[position]


@lru_cache(maxsize=64)
def _tie_order(day: date) -> dict[Card, int]:
    return {card: place for place, card in enumerate(_shuffled(f"ties/{day}"))}


def _shuffled(key: str) -> list[Card]:
    return sorted(RULES.pack.cards, key=lambda card: sha256(f"{key}/{card}".encode()).digest())
