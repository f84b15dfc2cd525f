"""What a finished round scores, and when a match is over."""

from collections.abc import Sequence
from typing import NamedTuple

from cinquillo.game.auction import Sale
from cinquillo.game.deal import Deal
from cinquillo.game.moves import PASS, Move
from cinquillo.game.rules import Rules
from cinquillo.game.scoring_methods import Ending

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
    return not (rules.method.counts_rounds and rules.target == 1)


def stakes(deal: Deal, history: History) -> tuple[int, ...]:
    """The chips that each seat has put in the pot."""
    if not deal.rules.has_pot:
        return (0,) * deal.rules.players
    sizes = [hand.bit_count() for hand in deal.hands]
    paid = [1 + (size < max(sizes)) for size in sizes]
    for seat, move in history:
        paid[seat] += move == PASS
    return tuple(paid)


def score_round(deal: Deal, hands: Sequence[int], history: History, sales: Sequence[Sale]) -> Outcome:
    rules, method, seats = deal.rules, deal.rules.method, range(deal.rules.players)
    held = [hand.bit_count() for hand in hands]
    if method.fewest_cards_win:
        winners = tuple(seat for seat in seats if held[seat] == min(held))
    else:
        winners = rules.side_of(history[-1][0])
    losers = [seat for seat in seats if seat not in winners]
    ending = Ending(rules, hands, held, stakes(deal, history), sales, winners, losers)
    terms = tuple(tuple(method.terms(ending, seat)) for seat in seats)
    return Outcome(winners, terms, len(winners) if method.fewest_cards_win else 1)


def judge_match(
    rules: Rules, totals: Sequence[int], eliminated: tuple[int, ...], rounds_played: int
) -> tuple[tuple[int, ...], tuple[int, ...]]:
    """After a round: the seats that are out, and the match's winners (none while it goes on)."""
    seats = [seat for seat in range(rules.players) if seat not in eliminated]
    best = max(rules.sign * totals[seat] for seat in seats)
    leaders = tuple(seat for seat in seats if rules.sign * totals[seat] == best)
    over = rounds_played >= (rules.rounds or MAX_ROUNDS)
    if rules.target and rules.method.eliminates:
        staying = [seat for seat in seats if totals[seat] <= rules.target]
        out = tuple(seat for seat in range(rules.players) if seat not in (staying or leaders))
        return out, leaders if over or len(staying) <= 1 else ()
    return (), leaders if over or (rules.target and best >= rules.target) else ()
