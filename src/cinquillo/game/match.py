"""A match: the rounds that are played until the scoring method ends it."""

from dataclasses import dataclass, field
from random import Random, SystemRandom

from cinquillo.game.arguments import WANTED_RULES, expect
from cinquillo.game.deal import check_seat, next_dealer, shuffled_deal
from cinquillo.game.errors import IllegalMove, InvalidDeal
from cinquillo.game.round import Round
from cinquillo.game.rules import Rules
from cinquillo.game.scoring import judge_match
from cinquillo.game.view import View

EARLIER_ROUNDS = 5
"""How many earlier rounds a view holds. The limit keeps views cheap late in a long match."""


def _deal_stream(seed: int | None, round_number: int) -> Random:
    # Each round has its own generator, so a match holds no random state and can resume from any point.
    return SystemRandom() if seed is None else Random(f"deal/{seed}/{round_number}")


@dataclass(frozen=True, slots=True, repr=False)
class Match:
    """An immutable match. Make one with `Match.new` or `Match.from_round`."""

    round: Round
    totals: tuple[int, ...]
    """Each seat's total, which includes the current round as soon as that is over."""
    eliminated: tuple[int, ...] = ()
    winners: tuple[int, ...] = ()
    past_rounds: tuple[Round, ...] = ()
    _seed: int | None = None
    _earlier: tuple[tuple[View, ...], ...] = field(default=(), compare=False)
    """Each seat's final view of the latest finished rounds, indexed by round and then by seat."""

    @classmethod
    def new(cls, rules: Rules, seed: int | None = None) -> "Match":
        """Deals a new match. Without a seed, every deal comes from the operating system's randomness."""
        expect(rules, Rules, WANTED_RULES)
        return cls.from_round(first_deal(rules, _deal_stream(seed, 1)), seed)

    @classmethod
    def from_round(cls, round: Round, seed: int | None = None) -> "Match":
        """A match that starts with a round of your own. The seed is for the later deals."""
        return cls(round, (0,) * round.rules.players, round.deal.eliminated, _seed=seed)._with_round(round)

    @property
    def rules(self) -> Rules:
        return self.round.rules

    @property
    def round_number(self) -> int:
        return len(self.past_rounds) + 1

    @property
    def is_over(self) -> bool:
        return bool(self.winners)

    def view(self, seat: int) -> View:
        check_seat(self.rules, seat)
        earlier = tuple([views[seat] for views in self._earlier])
        return self.round._view(seat, self.totals, self.round_number, earlier)

    def play(self, move: str) -> "Match":
        return self._with_round(self.round.play(move))

    def next_round(self, dealt: Round | None = None) -> "Match":
        """Deal again, or go on with an unplayed round of your own."""
        rules, out, dealer = self.rules, self.eliminated, self._next_dealer()
        if dealt is None:
            dealt = next_deal(self, _deal_stream(self._seed, self.round_number + 1))
        elif (dealt.rules, dealt.dealer, dealt.deal.eliminated, dealt.history) != (rules, dealer, out, ()):
            raise InvalidDeal("wrong_round", dealer=dealer)
        ended = tuple(self.round._view(seat, self.totals, self.round_number) for seat in range(rules.players))
        earlier = (*self._earlier, ended)[-EARLIER_ROUNDS:]
        return Match(dealt, self.totals, out, (), (*self.past_rounds, self.round), self._seed, earlier)

    def _next_dealer(self) -> int:
        if self.is_over or not self.round.is_over:
            raise IllegalMove("match_over" if self.is_over else "round_not_over")
        return next_dealer(self.rules, self.round.dealer, self.round._finished[0], self.eliminated)

    def _with_round(self, round: Round) -> "Match":
        totals, out, winners = self.totals, self.eliminated, self.winners
        if round.is_over:
            totals = tuple(total + score for total, score in zip(totals, round.scores, strict=True))
            out, winners = judge_match(self.rules, totals, out, self.round_number)
        return Match(round, totals, out, winners, self.past_rounds, self._seed, self._earlier)

    def __repr__(self) -> str:
        state = f"won by {self.winners}" if self.is_over else f"round {self.round_number}"
        return f"<Match of {self.rules.game}: {state}, totals {self.totals}>"


def first_deal(rules: Rules, random: Random) -> Round:
    """A match's first round, whose dealer is drawn by lot."""
    return Round(shuffled_deal(rules, random, random.randrange(rules.players)))


def next_deal(match: Match, random: Random) -> Round:
    """A round to give to `match.next_round`."""
    return Round(shuffled_deal(match.rules, random, match._next_dealer(), match.eliminated))


def rewind(match: Match, moves: int) -> Match:
    """The match as it stood after the first `moves` moves of the round in play."""
    if match.round.is_over:
        raise IllegalMove("round_over")
    round = Round(match.round.deal)
    for _, move in match.round.history[:moves]:
        round = round.play(move)
    return match._with_round(round)
