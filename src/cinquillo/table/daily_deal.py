"""Which deal a day has, and how its rivals reply. Any change here changes days that people have played.

The module uses no `random` and no float, so every version of Python agrees, on a server and on a phone.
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
from cinquillo.protocol.daily import Line
from cinquillo.table.daily_picks import FIRST_DAY, PICKS

RULES = Rules.preset("classic")
SEAT = 0
HAND_SIZE = 10
CHOICES_THAT_MATTER = 3
CERTAIN = 840**10
"""A probability of 1, scaled to an integer that ten choices among up to eight cards each divide exactly."""
LEAST_RANDOM_WINS, MOST_RANDOM_WINS = CERTAIN // 40, CERTAIN // 3
"""The bounds on how often random play may win a day's deal. Below the least, too few ways to win remain."""
LIKELY_PICKS = 600
"""How many candidates to consider for a day. About one in thirty is fit, so its pick is all but sure to be
among them."""


class Outlook(NamedTuple):
    """How hard a position is for the player to win."""

    by_lot: int
    """The chance, out of `CERTAIN`, that `easy` wins from here by playing legal cards at random."""
    choices: int
    """The fewest choices that matter on any path to a win. A choice matters if some card loses
    for certain."""


@lru_cache(maxsize=64)
def deal_of(day: date) -> Round:
    """The day's deal. For a day that is not in `PICKS`, searching for it can take seconds."""
    number = _shipped_pick(day)
    return candidate(day, pick(day) if number is None else number)


def day_of(round: Round, among: Iterable[date]) -> date | None:
    """The day whose deal gave `round` its hands, whoever holds them and however they are scored."""
    if round.rules.deck != RULES.deck or round.rules.players != RULES.players:
        return None
    return next((day for day in among if frozenset(round.deal.hands) in _possible_hands(day)), None)


@lru_cache(maxsize=8)
def _possible_hands(day: date) -> set[frozenset[int]]:
    """The hands of every deal that may be the day's. Listing them is far quicker than finding the fit one."""
    number = _shipped_pick(day)
    numbers = range(LIKELY_PICKS) if number is None else [number]
    return {frozenset(candidate(day, each).deal.hands) for each in numbers}


def _shipped_pick(day: date) -> int | None:
    index = (day - FIRST_DAY).days
    return int(PICKS[index]) if 0 <= index < len(PICKS) else None


def pick(day: date) -> int:
    """The number of the day's first candidate deal that is fit."""
    return next(number for number in count() if is_fit(day, candidate(day, number)))


def candidate(day: date, number: int) -> Round:
    return Round(deal_out(RULES, _shuffled(f"deal/{day}/{number}"), number % RULES.players))


def reply(day: date, view: View) -> str:
    """A rival's move: the one that `hard` would make, with ties broken by an order of cards fixed for the
    day."""
    if len(view.legal_moves) == 1:
        return view.legal_moves[0]
    scores, ties = weigh(view, careful_style(RULES)), _tie_order(day)
    return max(scores, key=lambda card: (scores[card], ties[card]))


def after_replies(day: date, round: Round) -> Round:
    """Play the rivals' moves and the player's forced ones, up to the player's next choice or the
    round's end."""
    while moves := round.legal_moves():
        if len(moves) > 1 and round.turn == SEAT:
            break
        round = round.play(reply(day, round.view(round.turn)) if len(moves) > 1 else moves[0])
    return round


def played_again(day: date, cards: Iterable[str]) -> Round | None:
    """The day's round after the player has laid these cards, or None if they could not have."""
    round, left = deal_of(day), [*cards]
    while moves := round.legal_moves():
        if round.turn != SEAT or not isinstance(moves[0], Card):
            round = round.play(reply(day, round.view(round.turn)))
        elif left and left[0] in moves:
            round = round.play(left.pop(0))
        else:
            break
    return None if left else round


def cards_played(round: Round) -> list[str]:
    """The cards that the player has laid, in order."""
    return [str(move) for seat, move in round.history if seat == SEAT and isinstance(move, Card)]


def line_of(dealt: Round, played: list[str]) -> Line:
    return Line(played, [str(card) for card in dealt.hands[SEAT] if card not in played])


def is_fit(day: date, dealt: Round) -> bool:
    """Whether a deal is good enough for a deal of the day.

    `hard` must win it from the player's seat, which shows that it can be won without seeing another hand.
    Random play must win it sometimes but not often, and winning must take several choices that matter.
    """
    round = dealt
    while not (round := after_replies(day, round)).is_over:
        round = round.play(reply(day, round.view(SEAT)))
    if SEAT not in round.winners:
        return False
    by_lot, choices = _outlook(day, dealt, {})
    return LEAST_RANDOM_WINS <= by_lot <= MOST_RANDOM_WINS and choices >= CHOICES_THAT_MATTER


def _outlook(day: date, round: Round, known: dict[object, Outlook]) -> Outlook:
    round = after_replies(day, round)
    if round.is_over:
        return Outlook(CERTAIN * (SEAT in round.winners), 0)
    # The cards laid identify the position, since no reply depends on their order.
    if (position := round.table) not in known:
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
