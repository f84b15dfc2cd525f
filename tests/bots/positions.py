"""Views made to order: a hand, and the cards laid so far."""

from dataclasses import replace
from random import Random

from cinquillo import Round, Rules
from cinquillo.bots import make_bot
from cinquillo.game.auction import Auction
from cinquillo.game.cards import mask_of
from cinquillo.game.deal import shuffled_deal
from cinquillo.game.layout import open_places


def position(hand, laid="", game="classic", **house):
    """Seat 0 to play. `laid` is cards in order, each "5o" or, where it matters who laid it, "2:5o"."""
    rules = Rules.preset(game, **house)
    deck = rules.pack
    moves = [entry.rpartition(":") for entry in laid.split()]
    history = tuple((int(seat or 0), deck.by_code[code]) for seat, _, code in moves)
    held = mask_of(deck.by_code[code] for code in hand.split())
    table = mask_of(card for _, card in history)
    places = open_places(rules, table, rules.anchors) if rules.anchors else deck.mask
    return replace(
        Round(shuffled_deal(rules, Random(0), rules.players - 1)).view(0),
        turn=0,
        hand=deck.cards_in(held),
        table=deck.cards_in(table),
        history=history,
        open_places=deck.cards_in(places),
        legal_moves=deck.cards_in(held & places),
        auction=None,
    )


def at_auction(hand, bid=0, players=4, **fields):
    """Seat 0 to speak for the 5 de bastos, over seat 1's bid."""
    view = position(hand, game="pujas", players=players)
    auction = Auction(view.rules.pack.by_code["5b"], 0, (0, 1), bid, 1 if bid else None)
    return replace(view, auction=auction, legal_moves=auction.legal_moves(), open_places=(), **fields)


def choices(level, view, tries=60):
    """Every move that a level makes in a position."""
    bot = make_bot(level, seed=1)
    return {bot.choose(view) for _ in range(tries)}
