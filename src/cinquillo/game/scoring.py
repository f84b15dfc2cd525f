"""What a finished round scores, and when a match is over."""

from collections.abc import Sequence
from typing import NamedTuple

from cinquillo.game.auction import Sale
from cinquillo.game.deal import Deal
from cinquillo.game.moves import Move
from cinquillo.game.rules import Rules
from cinquillo.game.scoring_methods import Ending, Term

MAX_ROUNDS = 500

History = tuple[tuple[int, Move], ...]


class Outcome(NamedTuple):
    """How a round ended. A seat's score is the sum of its `terms`, divided by `shared_by`."""

    ending: Ending
    scores: tuple[int, ...]
    shared_by: int

    @property
    def winners(self) -> tuple[int, ...]:
        return tuple(self.ending.winners)

    def terms(self, seat: int) -> list[Term]:
        """The parts of a seat's score, item by item: under penalty scoring, one for each card."""
        return self.ending.rules.method.terms(self.ending, seat)

    def named_terms(self, seat: int) -> list[Term]:
        """The seat's `terms`, added up by name, without any zeros."""
        amounts: dict[str, int] = {}
        for name, amount in self.terms(seat):
            amounts[name] = amounts.get(name, 0) + amount
        return [Term(name, amount) for name, amount in amounts.items() if amount]

    @property
    def pot(self) -> int:
        """What the winner takes: the stakes, and what was paid for the cards left."""
        return dict(self.named_terms(self.winners[0])).get("pot", 0)


def keeps_score(rules: Rules) -> bool:
    """Whether there is a score worth showing. A match decided by a single win has none."""
    return not (rules.method.counts_rounds and (rules.rounds or rules.target) == 1)


def goal(rules: Rules) -> str:
    """What ends the match, as the catalogues name it."""
    return "rounds" if rules.rounds else rules.scoring


def antes(deal: Deal) -> list[int]:
    sizes = [hand.bit_count() for hand in deal.hands]
    return [deal.rules.has_pot * (deal.rules.ante + (size < max(sizes))) for size in sizes]


def stakes(deal: Deal, passes: Sequence[int]) -> tuple[int, ...]:
    """The chips that each seat has put in the pot."""
    if not deal.rules.has_pot:
        return (0,) * deal.rules.players
    return tuple(ante + deal.rules.pass_fee * count for ante, count in zip(antes(deal), passes, strict=True))


def score(end: Ending) -> Outcome:
    method = end.rules.method
    shared_by = len(end.winners) if method.fewest_cards_win else 1
    totals = (sum([term.amount for term in method.terms(end, seat)]) for seat in range(end.rules.players))
    return Outcome(end, tuple([total // shared_by for total in totals]), shared_by)


def round_winners(rules: Rules, held: Sequence[int], finished: Sequence[int]) -> tuple[int, ...]:
    if rules.method.fewest_cards_win:
        return tuple(seat for seat in range(rules.players) if held[seat] == min(held))
    return rules.side_of(finished[0])


def score_round(
    deal: Deal, hands: Sequence[int], finished: Sequence[int], passes: Sequence[int], sales: Sequence[Sale]
) -> Outcome:
    rules, seats = deal.rules, range(deal.rules.players)
    held = [hand.bit_count() for hand in hands]
    winners = round_winners(rules, held, finished)
    faces = [[card.rank for card in rules.pack.cards_in(hand)] for hand in hands]
    bids = [[sale.price for sale in sales if sale.seat == seat] for seat in seats]
    return score(Ending(rules, winners, held, faces, bids, passes, antes(deal), finished))


def judge_match(
    rules: Rules, totals: Sequence[int], eliminated: tuple[int, ...], rounds_played: int
) -> tuple[tuple[int, ...], tuple[int, ...]]:
    """Returns the seats that are out after a round, and the match's winners, if it is over."""
    seats = [seat for seat in range(rules.players) if seat not in eliminated]
    best = max(rules.sign * totals[seat] for seat in seats)
    leaders = tuple(seat for seat in seats if rules.sign * totals[seat] == best)
    over = rounds_played >= (rules.rounds or MAX_ROUNDS)
    if rules.target and rules.method.eliminates:
        staying = [seat for seat in seats if totals[seat] <= rules.target]
        out = tuple(seat for seat in range(rules.players) if seat not in (staying or leaders))
        return out, leaders if over or len(staying) <= 1 else ()
    return (), leaders if over or (rules.target and best >= rules.target) else ()
