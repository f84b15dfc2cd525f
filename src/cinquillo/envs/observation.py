"""A view as numbers from 0 to 1, and as text. docs/programmers/environments.md describes each part."""

from collections.abc import Iterable

import numpy as np
from numpy.typing import NDArray

from cinquillo.bots.inference import infer
from cinquillo.game.cards import Card, mask_of
from cinquillo.game.moves import MAX_BID
from cinquillo.game.rules import Rules
from cinquillo.game.view import View


class Observation:
    """One flat `tensor`, and `parts` that name pieces of it. Seats are counted from the viewer's."""

    def __init__(self, rules: Rules) -> None:
        cards, seats = len(rules.cards), rules.players
        shapes = {
            "hand": (cards,),
            "table": (cards,),
            "open_places": (cards,),
            "laid": (seats, cards),
            "holds": (seats, cards),
            "lacks": (seats, cards),
            "hand_sizes": (seats,),
            "stock_size": (1,),
            "turn": (seats,),
            "dealer": (seats,),
            "paid": (seats,),
            "on_auction": (4,),
            "bid": (seats,),
            "bidders": (seats,),
        }
        ends = np.cumsum([np.prod(shape) for shape in shapes.values()])
        self.tensor = np.zeros(ends[-1], np.float32)
        pieces = zip(shapes.items(), np.split(self.tensor, ends[:-1]), strict=True)
        self.parts = {name: piece.reshape(shape) for (name, shape), piece in pieces}
        self._rules = rules
        self._bits = np.array([card.bit for card in rules.cards])

    def __reduce__(self) -> tuple[type["Observation"], tuple[Rules]]:
        return Observation, (self._rules,)  # in a plain copy, `parts` would not be views of `tensor`

    def fill(self, view: View) -> None:
        self.tensor.fill(0)
        parts, cards, known = self.parts, len(self._bits), infer(view)
        for name in ("hand", "table", "open_places"):
            parts[name][:] = self._marks(mask_of(getattr(view, name)))
        parts["stock_size"][0] = view.stock_size / cards
        for row in range(view.rules.players):
            seat = (view.seat + row) % view.rules.players
            laid = (move for mover, move in view.history if mover == seat and isinstance(move, Card))
            parts["laid"][row] = self._marks(mask_of(laid))
            parts["holds"][row] = self._marks(known.holds[seat])
            parts["lacks"][row] = self._marks(known.lacks[seat])
            parts["hand_sizes"][row] = view.hand_sizes[seat] / cards
            parts["turn"][row] = seat == view.turn and not view.is_over
            parts["dealer"][row] = seat == view.dealer
            parts["paid"][row] = min(1, view.paid(seat) / 100)
            if auction := view.auction:
                parts["on_auction"][auction.card.suit] = 1
                parts["bid"][row] = (seat == auction.top_bidder) * auction.bid / MAX_BID
                parts["bidders"][row] = seat in auction.bidders

    def _marks(self, mask: int) -> NDArray[np.bool_]:
        marks: NDArray[np.bool_] = self._bits & mask != 0
        return marks


def as_text(view: View) -> str:
    """What the seat sees now, without the history."""
    lines = {
        "seat": f"{view.seat}, " + ("round over" if view.is_over else f"seat {view.turn} to move"),
        "hand": _listed(view.hand),
        "table": _listed(view.table),
        "cards": _listed(view.hand_sizes),
    }
    if view.stock_size:
        lines["stock"] = str(view.stock_size)
    if view.pot:
        lines["stakes"] = _listed(view.stakes)
    if any(view.dead):
        lines["dead"] = " | ".join(map(_listed, view.dead))
    if view.sales:
        lines["sold"] = ", ".join(f"{card} to seat {seat} for {price}" for card, seat, price in view.sales)
    if auction := view.auction:
        lines["auction"] = f"{auction.card} at {auction.bid}, among seats {_listed(auction.bidders)}"
    return "\n".join(f"{label + ':':9}{text}" for label, text in lines.items())


def _listed(items: Iterable[object]) -> str:
    return " ".join(map(str, items)) or "-"
