"""Small endings, and every deal that could lie behind one."""

from dataclasses import replace
from itertools import permutations
from random import Random

from cinquillo import Round
from cinquillo.bots import make_bot
from cinquillo.game.cards import mask_of
from cinquillo.game.deal import shuffled_deal


def replayed(deal, view):
    """The positions that the view's history passes through on this deal; none if the deal does not fit."""
    rounds = [Round(deal)]
    for seat, move in view.history:
        if rounds[-1].turn != seat or move not in rounds[-1].legal_moves():
            return []
        rounds.append(rounds[-1].play(move))
    return rounds if rounds[-1].view(view.seat) == view else []


def every_deal(round, view):
    deal = round.deal
    if deal.stock:
        rival = 1 - view.seat
        pool = round.rules.pack.cards_in(deal.hands[rival] | mask_of(deal.stock))
        for stock in permutations(pool, len(deal.stock)):
            hands = {view.seat: deal.hands[view.seat], rival: mask_of(pool) ^ mask_of(stock)}
            yield replace(deal, hands=(hands[0], hands[1]), stock=stock)
        return
    hidden = [(seat, card) for seat, hand in enumerate(round.hands) if seat != view.seat for card in hand]
    hidden = [(seat, card) for seat, card in hidden if card.bit & deal.hands[seat]]  # not a bought five
    for seats in set(permutations(seat for seat, _ in hidden)):
        hands = list(deal.hands)
        for (old, card), new in zip(hidden, seats, strict=True):
            hands[old] ^= card.bit
            hands[new] ^= card.bit
        yield replace(deal, hands=tuple(hands))


def ending(rules, seed, dealer=0):
    """A choice with few enough hidden cards to enumerate, after some rival has passed."""
    round = Round(shuffled_deal(rules, Random(seed), dealer))
    bots = [make_bot(level, seed) for level in ["hard", "easy", "normal"] * 2]
    while not round.is_over:
        view = round.view(round.turn)
        hidden = sum(view.hand_sizes) - len(view.hand) - sum(map(len, view.dead)) + len(view.dead[view.seat])
        passed = any(move == "pass" and seat != view.seat for seat, move in view.history[-12:])
        if (round.deal.stock or hidden <= 7) and (passed or rules.skips) and view.table:
            return round, view
        round = round.play(bots[round.turn].choose(view))
    return None
