"""What is certain about each rival's hand, found without any search."""

from cinquillo.bots.inference import infer
from cinquillo.coach.findings import Rival
from cinquillo.game.cards import mask_of
from cinquillo.game.view import View


def certainties(view: View) -> list[Rival]:
    known, cards_in = infer(view), view.rules.pack.cards_in
    # Nobody needs telling that a rival lacks a card in plain sight.
    unseen = ~mask_of([*view.hand, *view.table, *(card for dead in view.dead for card in dead)])
    return [
        Rival(seat, cards_in(known.holds[seat] & unseen), cards_in(known.lacks[seat] & unseen))
        for seat in range(view.rules.players)
        if seat != view.seat and seat not in view.eliminated
    ]
