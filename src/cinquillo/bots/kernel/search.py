"""Trying moves on sampled deals."""

from __future__ import annotations

import sys
from array import array
from collections.abc import Sequence
from typing import Any, NamedTuple

from cinquillo.bots.kernel import fields as f
from cinquillo.bots.kernel.encoding import (
    FOR_THE_MATCH,
    Aims,
    floats,
    game_array,
    integers,
    score_tables,
    standing,
)
from cinquillo.bots.kernel.evidence import Evidence, gather
from cinquillo.bots.kernel.priors import ALIKE, FOR_ADVICE, STRANGERS, Priors
from cinquillo.game.cards import Card
from cinquillo.game.moves import Bid, Move
from cinquillo.game.view import View

if sys.platform == "emscripten":
    from cinquillo.bots.kernel.webassembly import entries
else:
    from cinquillo.bots.kernel import entries

WARM_UP = 600
STRIDE = 5
"""Steps of the chain before the first deal, and between deals."""
STYLE_DEALS = 200
"""How many deals are sampled to judge a finished round's styles. Few are needed, as few cards are unseen."""

_Chain = tuple[Any, Any, Any, Any, Any, Any, Any, Any, Any]
"""The arrays that `start_chain` and `try_moves` take first."""


class Trials(NamedTuple):
    """The results of trying some moves. Every field but `hands` is summed over the deals."""

    values: array[float]
    """By move: the chance of winning the match afterwards, with any other `Aims`."""
    products: array[float]
    """For each pair of moves, the product of their two values."""
    wins: array[int]
    """By move: 1 if the viewer's side won the round."""
    scored: array[int]
    """By move: the viewer's score for the round."""
    hands: array[int]
    """The sampled hands, with `SEATS` masks for each deal."""
    at_random: float
    """The share of rivals taken to play at random."""


class Search:
    """One chain of deals for one view. The same seed gives the same deals."""

    def __init__(
        self,
        view: View,
        seed: int,
        priors: Priors = FOR_ADVICE,
        lacks: Sequence[int] = (),
        reputations: Sequence[float] = STRANGERS,
        aims: Aims = FOR_THE_MATCH,
    ) -> None:
        self._seat, self._seed, self._done = view.seat, seed % 2**63, 0
        self._match = standing(view, aims)
        beliefs = [*priors, ALIKE, *reputations]
        self._chain = _start_chain(view, gather(view, lacks), beliefs, WARM_UP, self._seed)
        # Room for the endings that wait to be tried: a choice among n cards adds at most n - 1.
        lines = integers((1 + aims.held * (aims.held - 1) // 2) * f.STATE_SIZE)
        self._scratch = (lines, integers(f.SEATS))

    def leanings(self, cards: list[int]) -> array[float]:
        """Each card's log odds in the table learned against random rivals; zeros in a game without one."""
        game, scores, state = self._chain[:3]
        leanings = floats(len(cards))
        if game[f.HAS_POLICY] and not state[f.UNSOLD]:
            entries.find_leanings(game, scores, state, array("q", cards), leanings)
        return leanings

    def try_moves(self, moves: list[int], deals: int) -> Trials:
        """Play each move, as `number_of` gives it, on the same deals with the same luck."""
        size, at_random = len(moves), floats(1)
        task = (self._match, self._seat, array("q", moves), STRIDE, self._seed, self._done)
        scratch = (*self._scratch, floats(size))
        results = (
            floats(size),
            floats(size * size),
            integers(size),
            integers(size),
            integers(deals * f.SEATS),
        )
        entries.try_moves(*self._chain, *task, *scratch, *results, at_random)
        self._done += deals
        return Trials(*results, at_random[0])


def worth_trying(view: View) -> tuple[Move, ...]:
    """The moves to search: every legal card, or in an auction only a pass and the smallest raise."""
    return view.legal_moves[:2] if view.auction else view.legal_moves


def number_of(move: Move) -> int:
    """A card's bit, a bid's amount, or 0 for a pass."""
    return move.bit if isinstance(move, Card) else move.amount if isinstance(move, Bid) else 0


def styles_shown(ended: View) -> list[float]:
    """For each seat and style, a number proportional to the likelihood of that seat's play in a round."""
    beliefs = [*[1 / f.RIVAL_STYLES] * f.RIVAL_STYLES, 0, *STRANGERS]
    chain, shown = _start_chain(ended, gather(ended), beliefs, WARM_UP, 0), floats(len(STRANGERS))
    entries.find_styles(*chain, STYLE_DEALS, STRIDE, 1, shown)
    return shown.tolist()


def holders(hands: array[int], card: int) -> list[float]:
    """For each seat, the share of the sampled deals in which it holds the card."""
    counts = integers(f.SEATS)
    entries.count_holders(hands, card, counts)
    return [count * f.SEATS / len(hands) for count in counts]


def any_deal(view: View, seed: int) -> list[int]:
    """Samples a deal uniformly from those that agree with a view.

    Returns a mask for each pile of evidence.py.
    """
    evidence = gather(view)._replace(first_choice=integers(view.rules.players + 1))
    _start_chain(view, evidence, [*FOR_ADVICE, ALIKE, *STRANGERS], 2 * WARM_UP, seed)
    return evidence.piles[f.CARDS :: f.PILE_SIZE].tolist()


def _start_chain(view: View, evidence: Evidence, beliefs: list[float], steps: int, seed: int) -> _Chain:
    game, scores = game_array(view.rules, view.eliminated), score_tables(view.rules)
    chain = (game, scores, *evidence, array("d", beliefs), floats(2 * f.SEATS * (f.APART + 1)))
    entries.start_chain(*chain, view.seat, steps, seed)
    return chain
