"""Explaining why one card is better than another, by the count in which the two differ most."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from cinquillo.bots.styles import careful_style
from cinquillo.coach.effects import effect_of, waiting
from cinquillo.coach.findings import Difference, Option, Reason
from cinquillo.game.cards import Card, mask_of
from cinquillo.game.layout import spanned
from cinquillo.game.view import View


class Counts(NamedTuple):
    """What laying one card does, in numbers. Each field but `card` is also the code of a `Difference`."""

    card: Card
    way: int
    """The cards, not in the hand, that must be laid before the hand's cards behind this one can be."""
    waits: int
    """The count in `way`, under the code used when choosing a lead, where fewer is better."""
    frees: int
    gives: int
    """How many of the freed cards no card in the hand is waiting for."""
    clears: int
    sheds: int
    burden: int
    """The face value of the hand's cards that wait behind this one."""
    relieves: int
    """The face value of the cards that this one frees."""
    opens: int
    """The cards, not in the hand, that can be laid straight after this one."""
    kills_own: int
    kills: int
    threat: int
    """The other players' cards that could skip over this one."""
    lead: int
    """The cards of the same rank in the hand, including this one."""


def explained(view: View, ranked: Sequence[Option]) -> list[Option]:
    """Adds to each option its `effect`, and its `difference` from the best, which must come first."""
    cards = [card for option in ranked if (card := view.rules.pack.by_code.get(option.move))]
    if not cards:
        return list(ranked)
    differences = [None, *(difference(view, cards[0], card) for card in cards[1:])]
    return [
        replace(option, effect=effect_of(view, card), difference=why)
        for option, card, why in zip(ranked, cards, differences, strict=True)
    ]


def difference(view: View, better: Card, worse: Card) -> Difference:
    """Compares two legal cards by one count. If no count favours `better`, the result's code says so."""
    first, second = counts(view, better), counts(view, worse)
    gains = {
        code: weight * (getattr(first, code) - getattr(second, code))
        for code, weight in _weights(view).items()
    }
    code = max(gains, key=gains.__getitem__)
    if gains[code] > 0:
        return Difference(code, _told(code, first, second), _told(code, second, first))
    for code in gains:
        if gains[code]:
            return Difference("played_out", _told(code, first, second), _told(code, second, first))
    return Difference("alike", Reason("alike", {"card": better}), Reason("no_better", {"card": worse}))


def counts(view: View, card: Card) -> Counts:
    effect, waits, hand = effect_of(view, card), waiting(view, card), mask_of(view.hand)
    by_code, table, needed = view.rules.pack.by_code, mask_of(view.table), 0
    frees, clears, kills = (
        [by_code[code] for code in codes] for codes in (effect.frees, effect.clears, effect.kills)
    )
    for mine in clears:
        needed |= waits[mine] & ~hand
    own_killed = sum(other in view.hand for other in kills)
    return Counts(
        card,
        way=needed.bit_count(),
        waits=needed.bit_count(),
        frees=len(frees),
        gives=sum(not other.bit & needed for other in frees),
        clears=len(clears),
        sheds=card.rank,
        burden=sum(mine.rank for mine in clears),
        relieves=sum(other.rank for other in frees),
        opens=sum(waits[other] == card.bit for other in frees),
        kills_own=own_killed,
        kills=len(kills) - own_killed,
        threat=sum(
            bool(card.bit & spanned(table | other.bit)) for other in view.open_places if not other.bit & hand
        ),
        lead=sum(mine.position == card.position for mine in view.hand),
    )


def _weights(view: View) -> dict[str, float]:
    """The worth of one unit of each count, from the `hard` level's weights. The fractions only break ties."""
    style = careful_style(view.rules)
    if view.anchor is None:
        return {"lead": style.lead_anchor or 0.5, "waits": style.lead_gap, "frees": -0.1}
    if view.rules.skips:
        return {
            "kills_own": 2 * style.kills_own,
            "kills": style.kills_rival,
            "threat": style.threat / 2,
            "clears": 0.5,
            "frees": -0.1,
        }
    weights = {"way": style.gap, "frees": style.freed or -0.5, "gives": -0.1, "clears": style.own or 0.05}
    if view.rules.method.counts_faces:
        weights |= {"sheds": style.value, "burden": style.own_value, "relieves": style.freed_value}
    return weights | {"opens": -0.01}


def _told(code: str, counted: Counts, other: Counts) -> Reason:
    count = getattr(counted, code)
    form = "_none" if not count else "_few" if count < getattr(other, code) else ""
    return Reason(code + form, {"card": counted.card, "count": count})
