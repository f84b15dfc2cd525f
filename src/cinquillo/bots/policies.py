"""How each level picks among two or more legal moves."""

from random import Random

from cinquillo.bots.bidding import affordable, bid_up_to, worth
from cinquillo.bots.styles import PLAIN, careful_style, casual_style
from cinquillo.bots.weighing import best_card, weigh
from cinquillo.game.moves import BIDS, PASS, Move
from cinquillo.game.view import View

EASY_TOP_BID = 5
NORMAL_CARE = 0.25
"""The share of its cards that `normal` chooses as `hard` would. It sets the level's strength."""


def easy(view: View, random: Random) -> Move:
    if auction := view.auction:
        raised = random.choice((0, 0, 1, 2))
        return BIDS[auction.bid + raised - 1] if raised and auction.bid + raised <= EASY_TOP_BID else PASS
    return random.choice(view.legal_moves)


def normal(view: View, random: Random) -> Move:
    if auction := view.auction:
        return bid_up_to(min(worth(view, auction) + random.randint(-1, 1), affordable(view)), auction)
    style = careful_style if random.random() < NORMAL_CARE else casual_style
    return best_card(view, style(view.rules), random)


def gentle(view: View, random: Random) -> Move:
    """Picks the card that helps the other players most, for games with small children."""
    scores = weigh(view, PLAIN)
    return min(scores, key=lambda card: (scores[card], random.random()))


def hard(view: View, random: Random) -> Move:
    if auction := view.auction:
        return bid_up_to(min(worth(view, auction), affordable(view)), auction)
    return best_card(view, careful_style(view.rules), random)
