"""Moves as numbers, and results as rewards."""

from cinquillo.game.arguments import plain
from cinquillo.game.errors import IllegalMove, quoted
from cinquillo.game.moves import BIDS, MAX_BID, PASS, Move
from cinquillo.game.round import Round
from cinquillo.game.rules import Rules


def all_moves(rules: Rules) -> tuple[Move, ...]:
    """Every move of a game. An action is an index into this tuple."""
    return (*rules.cards, PASS, *(BIDS if rules.auctions else ()))


def move_of(moves: tuple[Move, ...], action: object) -> Move:
    number = plain(action)
    if type(number) is not int or number not in range(len(moves)):
        raise IllegalMove("no_such_action", text=quoted(number), high=len(moves) - 1)
    return moves[number]


def rewards(round: Round) -> list[float]:
    """Each seat's score for the round, negated under penalty scoring so that more is always better."""
    return [float(round.rules.sign * score) for score in round.scores]


def longest_round(rules: Rules) -> int:
    """No round has more moves than this."""
    return _most_calls(rules) + _most_turns(rules)


def largest_reward(rules: Rules) -> int:
    """No round gives a seat more than this, or less than its negative."""
    # The bound on calls is more than the four anchors can cost.
    return rules.method.most(rules, _most_turns(rules)) + _most_calls(rules)


def _most_calls(rules: Rules) -> int:
    """A bound on the number of bids and passes in the four auctions."""
    return 4 * (MAX_BID + rules.players) * rules.auctions


def _most_turns(rules: Rules) -> int:
    """A bound on the cards and passes of a round.

    Once the stock is gone, every lap of the table lays a card.
    """
    return len(rules.cards) * (rules.players + 1)
