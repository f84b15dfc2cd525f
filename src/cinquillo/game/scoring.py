"""What a finished round scores, and when a match is over."""

from collections.abc import Sequence
from typing import NamedTuple

from cinquillo.game.auction import Sale
from cinquillo.game.deal import Deal
from cinquillo.game.moves import PASS, Move
from cinquillo.game.rules import Rules

GOING_OUT = 5
MAX_ROUNDS = 500

History = tuple[tuple[int, Move], ...]


class Outcome(NamedTuple):
    """A score is the sum of a seat's `terms` divided by `shared_by`, so a table can spell it out."""

    winners: tuple[int, ...]
    terms: tuple[tuple[int, ...], ...]
    shared_by: int = 1

    @property
    def scores(self) -> tuple[int, ...]:
        return tuple(sum(terms) // self.shared_by for terms in self.terms)


def keeps_score(rules: Rules) -> bool:
    """A match of one round has no score worth showing."""
    return (rules.scoring, rules.target) != ("wins", 1)


def stakes(deal: Deal, history: History) -> tuple[int, ...]:
    """The chips that each seat has put in the pot."""
    if deal.rules.scoring != "chips":
        return (0,) * deal.rules.players
    sizes = [hand.bit_count() for hand in deal.hands]
    paid = [1 + (size < max(sizes)) for size in sizes]
    for seat, move in history:
        paid[seat] += move == PASS
    return tuple(paid)


def score_round(deal: Deal, hands: Sequence[int], history: History, sales: Sequence[Sale]) -> Outcome:
    rules, seats = deal.rules, range(deal.rules.players)
    held = [hand.bit_count() for hand in hands]
    if rules.scoring == "stranded":
        winners = tuple(seat for seat in seats if held[seat] == min(held))
    else:
        winners = rules.side_of(history[-1][0])
    losers = [seat for seat in seats if seat not in winners]

    def terms(seat: int) -> list[int]:
        won = seat in winners
        match rules.scoring:
            case "penalty":
                values = [card.rank for card in rules.pack.cards_in(hands[seat])]
                return values + [sale.price for sale in sales if sale.seat == seat and sale.price]
            case "chips":
                paid = stakes(deal, history)
                return [paid[s] + held[s] for s in losers] if won else [-paid[seat], -held[seat]]
            case "points" if won:
                return [GOING_OUT, *(held[s] for s in losers)]
            case "points" if rules.losers_pay:
                return [-held[s] for s in rules.side_of(seat)]
            case "stranded" if won:
                return [held[s] for s in losers]
            case _:
                return [1] if won else []

    shared_by = len(winners) if rules.scoring == "stranded" else 1
    return Outcome(winners, tuple(tuple(terms(seat)) for seat in seats), shared_by)


def judge_match(
    rules: Rules, totals: Sequence[int], eliminated: tuple[int, ...], rounds_played: int
) -> tuple[tuple[int, ...], tuple[int, ...]]:
    """After a round: the seats that are out, and the match's winners (none while it goes on)."""
    seats = [seat for seat in range(rules.players) if seat not in eliminated]
    last_round = rounds_played >= (rules.rounds or MAX_ROUNDS)
    if rules.scoring != "penalty":
        over = last_round or (rules.target is not None and max(totals) >= rules.target)
        return (), tuple(seat for seat in seats if over and totals[seat] == max(totals))
    assert rules.target is not None
    lowest = tuple(seat for seat in seats if totals[seat] == min(totals[s] for s in seats))
    staying = [seat for seat in seats if totals[seat] <= rules.target]
    out = tuple(seat for seat in range(rules.players) if seat not in (staying or lowest))
    return out, lowest if last_round or len(staying) <= 1 else ()
