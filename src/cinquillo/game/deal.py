"""The cards as dealt, and who is at the table to play them."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import lru_cache
from random import Random

from cinquillo.game.cards import Card, mask_of
from cinquillo.game.errors import GameError, InvalidDeal, quoted
from cinquillo.game.notation import read_card
from cinquillo.game.rules import Rules


@dataclass(frozen=True, slots=True)
class Deal:
    rules: Rules
    dealer: int
    hands: tuple[int, ...]
    """Each seat's cards, as a mask."""
    stock: tuple[Card, ...]
    """The undealt cards, the top one first."""
    eliminated: tuple[int, ...]


@lru_cache(maxsize=1024)
def next_seats(players: int, eliminated: tuple[int, ...]) -> tuple[int, ...]:
    """For each seat, the next seat that has not been eliminated."""
    left = [seat for seat in range(players) if seat not in eliminated]
    return tuple(next((other for other in left if other > seat), left[0]) for seat in range(players))


@lru_cache(maxsize=1024)
def order_after(seat: int, players: int, eliminated: tuple[int, ...]) -> tuple[int, ...]:
    """The seats that have not been eliminated, in order of play from the one after `seat`."""
    around = ((seat + step) % players for step in range(1, players + 1))
    return tuple(other for other in around if other not in eliminated)


def next_dealer(rules: Rules, dealer: int, first_out: int, eliminated: tuple[int, ...]) -> int:
    if rules.winner_starts and first_out not in eliminated:
        return order_after(first_out, rules.players, eliminated)[-2]
    return next_seats(rules.players, eliminated)[dealer]


def cards_to_deal(rules: Rules) -> tuple[Card, ...]:
    """The deck, less any anchors set aside for auction."""
    return rules.pack.cards_in(rules.pack.mask & ~(rules.anchors * rules.auctions))


def in_hands(rules: Rules, eliminated: tuple[int, ...] = ()) -> int:
    """How many cards are dealt. The rest make the stock."""
    return (rules.players - len(eliminated)) * rules.cards_each or len(cards_to_deal(rules))


def stock_size(rules: Rules, eliminated: tuple[int, ...] = ()) -> int:
    return len(cards_to_deal(rules)) - in_hands(rules, eliminated)


def deal_out(rules: Rules, cards: list[Card], dealer: int, eliminated: tuple[int, ...] = ()) -> Deal:
    order = order_after(dealer, rules.players, eliminated)
    dealt = in_hands(rules, eliminated)
    hands = [0] * rules.players
    for first, seat in enumerate(order):
        hands[seat] = mask_of(cards[first : dealt : len(order)])
    return Deal(rules, dealer, tuple(hands), tuple(cards[dealt:]), eliminated)


def shuffled_deal(rules: Rules, random: Random, dealer: int, eliminated: tuple[int, ...] = ()) -> Deal:
    cards = list(cards_to_deal(rules))
    random.shuffle(cards)
    return deal_out(rules, cards, dealer, eliminated)


def check_seat(rules: Rules, seat: object) -> None:
    if isinstance(seat, bool) or seat not in range(rules.players) or not hasattr(seat, "__index__"):
        raise InvalidDeal("no_such_seat", text=quoted(seat), high=rules.players - 1)


def checked_deal(
    rules: Rules, hands: Iterable[Iterable[str]], dealer: int, stock: Iterable[str], eliminated: Iterable[int]
) -> Deal:
    """A deal from card codes, refused unless dealing by the rules could have produced it."""
    out = _checked_eliminated(rules, dealer, list(eliminated))
    held = [_read_cards(rules, hand) for hand in hands]
    if len(held) != rules.players:
        raise InvalidDeal("hand_count", players=rules.players, count=len(held))
    pile = _read_cards(rules, stock)
    cards = [card for part in (*held, pile) for card in part]
    _check_whole(rules, cards)
    expected = [hand.bit_count() for hand in deal_out(rules, cards, dealer, out).hands]
    sizes = [len(hand) for hand in held]
    if sizes != expected:
        raise InvalidDeal("hand_sizes", dealer=dealer, expected=_dashed(expected), sizes=_dashed(sizes))
    return Deal(rules, int(dealer), tuple(map(mask_of, held)), tuple(pile), out)


def _checked_eliminated(rules: Rules, dealer: int, eliminated: list[int]) -> tuple[int, ...]:
    for seat in (dealer, *eliminated):
        check_seat(rules, seat)
    out = tuple(sorted(set(eliminated)))
    if out and not (rules.method.eliminates and rules.target):
        raise InvalidDeal("no_elimination")
    if dealer in out or rules.players - len(out) < 2:
        raise InvalidDeal("too_few_left")
    return out


def _read_cards(rules: Rules, codes: Iterable[str]) -> list[Card]:
    try:
        return [read_card(rules.pack, code) for code in (codes.split() if isinstance(codes, str) else codes)]
    except GameError as error:
        raise InvalidDeal(error.code, **error.params) from None


def _check_whole(rules: Rules, cards: list[Card]) -> None:
    wanted = missing = mask_of(cards_to_deal(rules))
    for card in cards:
        if not card.bit & missing:
            raise InvalidDeal("card_twice" if card.bit & wanted else "card_set_aside", card=card)
        missing ^= card.bit
    if missing:
        raise InvalidDeal("card_missing", cards=" ".join(rules.pack.cards_in(missing)))


def _dashed(sizes: list[int]) -> str:
    return "-".join(map(str, sizes))
