"""Moves as numbers, and results as rewards."""

from cinquillo.game.arguments import plain
from cinquillo.game.errors import IllegalMove, quoted
from cinquillo.game.moves import BIDS, PASS, Move
from cinquillo.game.round import Round
from cinquillo.game.rules import Rules


def all_moves(rules: Rules) -> tuple[Move, ...]:
    """An action is an index into this."""
    return (*rules.cards, PASS, *(BIDS if rules.auctions else ()))


def move_of(moves: tuple[Move, ...], action: object) -> Move:
    number = plain(action)
    if type(number) is not int or number not in range(len(moves)):
        raise IllegalMove("no_such_action", text=quoted(number), high=len(moves) - 1)
    return moves[number]


def rewards(round: Round) -> list[float]:
    """By seat, the round's scores, turned so that more is always better."""
    return [float(round.rules.sign * score) for score in round.scores]
