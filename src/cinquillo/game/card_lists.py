"""Reading several cards at once: "6 de copas, 1b", "3, 4 y 6 de oros", "oros 1 3 copas 2-4".

A list is made of groups, each of some ranks with their suit before or after. Every way to divide it is
tried, and all that account for the whole text must agree.
"""

import re
from collections.abc import Iterator
from functools import cache
from itertools import islice

from cinquillo.game.cards import Card, Deck
from cinquillo.game.errors import UnreadableMove, quoted
from cinquillo.game.notation import read_card
from cinquillo.game.shorthand import RANKS, shorthands

MAX_TEXT = 2000
MAX_SHORTHAND = 300
MAX_SHORTHANDS = 256
"""A text whose words can be taken in more ways than this is refused."""

_APART = {"": 0, " ": 1, ":": 1, ",": 2, "&": 2, ";": 3, ".": 3}
"""How strongly each separator divides the items on either side of it."""
_ITEM = "[A-Z](?:>[A-Z])?"
_SUIT_FIRST = re.compile(f"([ ,&;.]?)([a-z])([ ,;:]?)({_ITEM}(?:[ ,&;]?{_ITEM})*)")
_SUIT_LAST = re.compile(f"[ ,&;.]?({_ITEM}(?:[ ,&]?{_ITEM})*)( ?)([a-z])((?:,[a-z])*&[a-z](?!;.))?")

Cards = tuple[Card, ...]


def read_cards(deck: Deck, text: str) -> list[Card]:
    """Reads a list of cards. Raises `UnreadableMove` if a word is left over, or if there are two readings."""
    shorts = list(islice(shorthands(deck, text), MAX_SHORTHANDS + 1)) if len(text) <= MAX_TEXT else []
    legible = [short for short in shorts if "?" not in short and len(short) <= MAX_SHORTHAND]
    readings = _distinct([cards for short in legible for cards in _readings(deck, short)])
    if len(readings) != 1 or len(shorts) > MAX_SHORTHANDS:
        raise UnreadableMove("ambiguous_cards" if readings else "unreadable_cards", text=quoted(text.strip()))
    return list(readings[0])


def _distinct(readings: list[Cards]) -> list[Cards]:
    """Up to two different readings, since two are enough to call a list ambiguous."""
    return list({tuple(sorted(cards)): cards for cards in reversed(readings)}.values())[:2]


def _readings(deck: Deck, short: str) -> list[Cards]:
    # In "3o-7o" and "o3-o7" the suit is said twice.
    short = re.sub(r"([A-Z]) ?([a-z])>([A-Z] ?\2)", r"\1>\3", short)
    short = re.sub(r"([a-z])( ?[A-Z])>\1 ?([A-Z])", r"\1\2>\3", short)

    @cache
    def rest(start: int) -> list[Cards]:
        if short[start:] in ("", ";", "."):
            return [()]
        return _distinct(
            [
                cards + later
                for ranks, suits, end in _groups(short, start)
                if not re.search("&.*[,;]", ranks)  # "y" comes before the last of a group
                for later in rest(end)
                for cards in _cards(deck, ranks, suits)
            ]
        )

    return rest(0)


def _groups(short: str, start: int) -> Iterator[tuple[str, str, int]]:
    """Yields the ranks, suits and end of each group that could begin at `start`.

    A suit belongs to the ranks from which it is less strongly separated.
    """
    if (group := _SUIT_FIRST.match(short, start)) and _APART[group[1]] >= _APART[group[3]]:
        yield group[4], group[2], group.end()
        # The last of these ranks may instead belong to a suit that follows, from the strongest separator
        # onward.
        gaps = list(re.finditer("[ ,&;]", group[4]))
        for gap in gaps:
            if _APART[gap[0]] == max(_APART[other[0]] for other in gaps):
                yield group[4][: gap.start()], group[2], group.start(4) + gap.start()
    # In "5 de oros 6 7, 2 de copas" nothing says that the 6 and the 7 are copas.
    if (group := _SUIT_LAST.match(short, start)) and not re.search(" .*,", group[1]):
        for end, before in {group.end(): "&", group.end(3): group[2]}.items():  # "5 de oros y de copas"
            if _APART.get(short[end : end + 1], 0) >= _APART[before]:
                yield group[1], short[group.start(3) : end], end


def _cards(deck: Deck, ranks: str, suits: str) -> list[Cards]:
    cards: list[Card] = []
    for suit in re.findall("[a-z]", suits):
        for item in re.findall(_ITEM, ranks):
            first, last = (read_card(deck, f"{RANKS[letter]}{suit}") for letter in (item[0], item[-1]))
            if deck.family == "french" and last.rank == 1 and first.rank >= 10:
                return []  # whoever writes "10-A" takes the ace to be high, and here it is low
            low, high = sorted((first.position, last.position))
            cards += deck.rows[first.suit][low : high + 1]
    return [tuple(cards)]
