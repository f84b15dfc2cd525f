"""The scoring methods. Other code reads a method's attributes, and never tests its name."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import NamedTuple, Protocol

from cinquillo.game.cards import Card


class ScoringRules(Protocol):
    """The part of `Rules` that scoring reads. `Rules` is built from this module, so cannot be named here."""

    @property
    def players(self) -> int: ...
    @property
    def cards(self) -> tuple[Card, ...]: ...
    @property
    def method(self) -> "ScoringMethod": ...
    @property
    def bonus(self) -> int: ...
    @property
    def losers_pay(self) -> bool: ...
    @property
    def ante(self) -> int: ...
    @property
    def pass_fee(self) -> int: ...
    def side_of(self, seat: int) -> tuple[int, ...]: ...


class Term(NamedTuple):
    """A part of a score. The catalogues word it as `term.NAME`."""

    name: str
    amount: int


class Ending(NamedTuple):
    """The facts that a round is scored from. The score pad builds one for a round played with real cards."""

    rules: ScoringRules
    winners: Sequence[int]
    held: Sequence[int]
    """How many cards each seat has left. `faces`, `bids`, `passes` and `antes` are also by seat."""
    faces: Sequence[Sequence[int]]
    """The face values of the cards left."""
    bids: Sequence[Sequence[int]]
    passes: Sequence[int]
    """How often each seat passed, not counting auctions."""
    antes: Sequence[int]
    finished: Sequence[int] = ()
    """The seats that went out, in order."""

    @property
    def fees(self) -> list[int]:
        return [self.rules.pass_fee * count for count in self.passes]

    @property
    def losers(self) -> list[int]:
        return [seat for seat in range(self.rules.players) if seat not in self.winners]


@dataclass(frozen=True)
class ScoringMethod:
    name: str
    terms: Callable[[Ending, int], list[Term]]
    """What a seat scores in a round, as the parts of a sum."""
    target: int | None
    """The default target. A method without one plays a fixed number of rounds."""
    usual: Callable[[ScoringRules], float]
    """The typical size of a round's score."""
    most: Callable[[ScoringRules, int], int]
    """A bound on the size of a score, not counting bids, in a round of at most the given number of turns."""
    targets: range = range(1, 501)
    takes: tuple[str, ...] = ("target",)
    """The house rules that apply to this method."""
    lower_is_better: bool = False
    eliminates: bool = False
    """A total over the target puts its player out."""
    has_pot: bool = False
    is_race: bool = False
    """Winning the round is all that counts: what a loser holds matters little or not at all."""
    counts_rounds: bool = False
    counts_faces: bool = False
    fewest_cards_win: bool = False
    """The round goes to whoever has the fewest cards left, not to the first out. Ties divide the score."""
    plays_on: bool = False
    """The round goes on after the first player is out, until only one holds cards."""


def _rivals_cards(end: Ending) -> list[Term]:
    return [Term("cards", end.held[loser]) for loser in end.losers]


def _points(end: Ending, seat: int) -> list[Term]:
    if seat in end.winners:
        fees = [Term("rival_passes", end.fees[loser]) for loser in end.losers if end.rules.pass_fee]
        return [Term("bonus", end.rules.bonus), *_rivals_cards(end), *fees]
    cards = [Term("own_cards", -end.held[own]) for own in end.rules.side_of(seat) if end.rules.losers_pay]
    return [*cards, Term("passes", -end.fees[seat])] if end.rules.pass_fee else cards


def _wins(end: Ending, seat: int) -> list[Term]:
    return [Term("win", 1)] if seat in end.winners else []


def _penalty(end: Ending, seat: int) -> list[Term]:
    faces = [Term("face_value", value) for value in end.faces[seat]]
    fees = [Term("passes", end.fees[seat])] if end.rules.pass_fee else []
    return faces + [Term("bids", price) for price in end.bids[seat] if price] + fees


def _chips(end: Ending, seat: int) -> list[Term]:
    pot = [Term("pot", sum(end.antes) + sum(end.fees) + sum(end.held))] if seat in end.winners else []
    paid = {"ante": end.antes[seat], "passes": end.fees[seat], "own_cards": end.held[seat]}
    return pot + [Term(name, -amount) for name, amount in paid.items()]


def _places(end: Ending, seat: int) -> list[Term]:
    return [Term("place", end.rules.players - 1 - end.finished.index(seat))] if seat in end.finished else []


def _stranded(end: Ending, seat: int) -> list[Term]:
    return _rivals_cards(end) if seat in end.winners else []


SCORING_METHODS = {
    method.name: method
    for method in (
        ScoringMethod(
            "points",
            _points,
            30,
            usual=lambda rules: rules.bonus + (1.7 + rules.pass_fee) * (rules.players - 1),
            most=lambda rules, turns: rules.bonus + len(rules.cards) + rules.pass_fee * turns,
            takes=("target", "losers_pay", "bonus", "pass_fee"),
            is_race=True,
        ),
        ScoringMethod(
            "wins",
            _wins,
            1,
            usual=lambda _: 1,
            most=lambda *_: 1,
            targets=range(1, 51),
            is_race=True,
            counts_rounds=True,
        ),
        ScoringMethod(
            "penalty",
            _penalty,
            100,
            usual=lambda rules: 12 + rules.pass_fee,
            most=lambda rules, turns: sum(card.rank for card in rules.cards) + rules.pass_fee * turns,
            takes=("target", "pass_fee"),
            lower_is_better=True,
            eliminates=True,
            counts_faces=True,
        ),
        ScoringMethod(
            "chips",
            _chips,
            None,
            usual=lambda rules: (2 + rules.ante + rules.pass_fee) * rules.players,
            most=lambda rules, turns: max(1, rules.pass_fee) * turns + max(0, rules.ante - 1) * rules.players,
            takes=("ante", "pass_fee"),
            has_pot=True,
        ),
        ScoringMethod(
            "places",
            _places,
            10,
            usual=lambda rules: rules.players / 2,
            most=lambda rules, _: rules.players - 1,
            plays_on=True,
        ),
        ScoringMethod(
            "stranded",
            _stranded,
            30,
            usual=lambda rules: len(rules.cards) / 3,
            most=lambda rules, _: len(rules.cards) + 5,
            fewest_cards_win=True,
        ),
    )
}
