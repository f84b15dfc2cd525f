"""Building a view from what someone playing with real cards can type in."""

from collections.abc import Mapping, Sequence

from cinquillo.game import layout
from cinquillo.game.cards import SUIT_MASKS, Card, mask_of
from cinquillo.game.deal import stock_size
from cinquillo.game.errors import InvalidDeal
from cinquillo.game.moves import PASS
from cinquillo.game.opening import must_open
from cinquillo.game.rules import Rules
from cinquillo.game.view import View


def typed_view(
    rules: Rules, hand: Sequence[Card], table: Sequence[Card], counts: Sequence[int] | None
) -> View:
    """Seat 0's view on its turn. Without `counts`, the rivals share the unseen cards evenly."""
    if rules.anchor == "leader":
        raise InvalidDeal("anchor_needed")
    if not hand:
        raise InvalidDeal("empty_hand")
    seen = [*hand, *table]
    for card in seen:
        if seen.count(card) > 1:
            raise InvalidDeal("given_twice", card=card)
    held, laid, cards_in = mask_of(hand), mask_of(table), rules.pack.cards_in
    _check_rows(rules, laid)
    unseen = len(rules.cards) - len(seen)
    sizes = _rival_sizes(rules, unseen, len(hand), counts)
    places = layout.open_places(rules, laid, rules.anchors)
    if not laid and (opening := must_open(rules, held)):
        places = opening
    elif must_open(rules, ~laid) and not stock_size(rules):
        raise InvalidDeal("not_opened", card=rules.opening_card)
    nothing = (0,) * rules.players
    return View(
        rules=rules,
        seat=0,
        turn=0,
        dealer=rules.players - 1,
        hand=cards_in(held),
        legal_moves=cards_in(held & places) or (PASS,),
        table=cards_in(laid),
        open_places=cards_in(places),
        anchor=rules.anchor,
        hand_sizes=(len(hand), *sizes),
        stock_size=unseen - sum(sizes),
        history=(),
        dead=(cards_in(held & layout.spanned(laid)), *[()] * len(sizes)),
        auction=None,
        sales=(),
        stakes=nothing,
        totals=nothing,
        eliminated=(),
        round_number=1,
        is_over=False,
        passes=nothing,
        finished=tuple(seat for seat, size in enumerate(sizes, 1) if rules.method.plays_on and not size),
        earlier=(),
    )


def lacking(view: View, passes: Mapping[int, Sequence[Card]]) -> list[int]:
    """For each seat, the mask of the cards that its passes have ruled out."""
    lacks = [0] * view.rules.players
    for rival, cards in passes.items():
        if not 1 <= rival < view.rules.players:
            raise InvalidDeal("no_such_rival", number=rival, count=view.rules.players - 1)
        lacks[rival] = mask_of(cards)
    return lacks


def _check_rows(rules: Rules, laid: int) -> None:
    for suit in SUIT_MASKS:
        if row := laid & suit:
            needed = rules.anchors & suit if rules.skips else layout.spanned(row | rules.anchors & suit)
            if missing := rules.pack.cards_in(needed & ~row):
                raise InvalidDeal("row_gap", card=missing[0])


def _rival_sizes(rules: Rules, unseen: int, mine: int, counts: Sequence[int] | None) -> Sequence[int]:
    rivals, has_stock = rules.players - 1, stock_size(rules) > 0
    if counts is None:
        counts = (
            [min(mine, unseen // rivals)] * rivals
            if has_stock
            else [(unseen + n) // rivals for n in range(rivals)]
        )
    if len(counts) != rivals:
        raise InvalidDeal("count_rivals", count=rivals, given=len(counts))
    if sum(counts) > unseen or (sum(counts) < unseen and not has_stock):
        raise InvalidDeal("count_sum", count=unseen, given=sum(counts))
    may_be_out = rules.skips or (rules.method.plays_on and any(counts))
    if min(counts) < (0 if may_be_out else 1):
        raise InvalidDeal("empty_hand")
    return counts
