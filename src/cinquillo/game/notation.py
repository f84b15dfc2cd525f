"""Reading moves as people type them.

These English, Spanish and Catalan words are the library's own. Other languages add theirs in a catalogue.
"""

import re
import unicodedata
from collections.abc import Mapping
from string import punctuation
from typing import TypeVar

from cinquillo.game.cards import Card, Deck, Rank
from cinquillo.game.errors import IllegalMove, UnreadableMove, quoted
from cinquillo.game.moves import PASS, Bid, Move

MAX_TEXT = 100

T = TypeVar("T")


def by_word(spellings: Mapping[T, str]) -> dict[str, T]:
    return {word: meaning for meaning, words in spellings.items() for word in words.split()}


_NUMBERS: dict[Rank, str] = {
    2: "2 two dos",
    3: "3 three tres",
    4: "4 four cuatro quatre",
    5: "5 five cinco cinc",
    6: "6 six seis sis",
    7: "7 seven siete set",
    8: "8 eight ocho vuit",
    9: "9 nine nueve nou",
}
_ACE = "1 ace as one uno un u"
_TEN = "10 ten diez deu"
_RANKS: dict[str, dict[str, Rank]] = {
    "spanish": by_word(
        _NUMBERS
        | {
            1: _ACE,
            10: f"{_TEN} sota jack knave",
            11: "11 eleven once onze caballo cavall horse knight",
            12: "12 twelve doce dotze rey rei king",
        }
    ),
    "numbers": by_word(_NUMBERS | {1: _ACE, 10: _TEN, 11: "11", 12: "12"}),
    "french": by_word(
        _NUMBERS
        | {
            "A": f"a {_ACE}",
            10: f"t {_TEN}",
            "J": "j jack knave jota sota valet",
            "Q": "q queen reina dama",
            "K": "k king rey rei",
        }
    ),
}
_SUITS = {
    "spanish": by_word(
        {
            "o": "o oros oro ors coins coin gold golds",
            "c": "c copas copa copes cop cups cup",
            "e": "e espadas espada espases espasa esp swords sword",
            "b": "b bastos basto bastons bas bast clubs club batons",
        }
    ),
    "french": by_word(
        {
            "d": "d ♦ ♢ diamonds diamond diamantes diamante diamants rombos",
            "h": "h ♥ ♡ ❤ hearts heart corazones corazon cors",
            "s": "s ♠ ♤ spades spade picas pica piques",
            "c": "c ♣ ♧ clubs club treboles trebol trevols",
        }
    ),
}
_SUITS["numbers"] = _SUITS["spanish"]
FILLERS = {"de", "of", "el", "la", "the"}
_PASSES = {"pass", "paso", "pasar", "pasa", "passo", "passar", "passa"}
_BIDS = {"bid", "pujo", "puja", "pujar", "ofrezco", "ofereixo", "licito", "oferta"}


def fold(text: str) -> str:
    """Text without case, accents, invisible marks or outer spaces."""
    if text.isascii():
        return text.lower().strip()
    # A character at a time, since normalising a long run of accents takes quadratic time.
    letters = "".join(unicodedata.normalize("NFKD", c) for c in text).casefold()
    return "".join(c for c in letters if unicodedata.category(c) not in ("Mn", "Cf")).strip()


def plain_text(text: str) -> str:
    """Folds a text, replaces every kind of dash with "-", and turns Catalan's "d'" and "l'" into "de"."""
    dashed = re.sub("[‐‒–—−]", "-", fold(text.replace("´", "'")))
    return re.sub(r"(?<![\w'’])[dl]['’`](?= ?[a-z]|1\b)", "de ", dashed)


def _words(text: object) -> list[str]:
    """Splits a text into words.

    Punctuation is dropped, but unknown signs are kept so that they are refused.
    """
    if not isinstance(text, str) or len(text) > MAX_TEXT:
        return []
    words = re.findall(r"(?<!\w)[-.,][0-9]+|[0-9]+|[^\W\d_]+|\S", plain_text(text))
    return [word for word in words if word not in punctuation and word not in "¡¿«»“”‘’•·"]


def read_rank(deck: Deck, text: str) -> Rank | None:
    """The rank that a word or number names in this deck's family, if any."""
    words = [word for word in _words(text) if word not in FILLERS]
    return _RANKS[deck.family].get(words[0]) if len(words) == 1 else None


def read_suit(deck: Deck, word: str) -> str | None:
    return _SUITS[deck.family].get(word)


def _find_card(deck: Deck, words: list[str]) -> Card | None:
    cut_short = len(words) > 1 and "as" in words  # "el as" and "as de" are unfinished, not the code As
    words = [word for word in words if word not in FILLERS]
    if len(words) == 1 and len(words[0]) == 2 and not cut_short:
        words = list(words[0])  # a code such as "Qs"
    if len(words) == 3 and words[1] == "d":
        del words[1]  # "rey d copas"
    if len(words) != 2:
        return None
    ranks, suits = _RANKS[deck.family], _SUITS[deck.family]
    for rank, suit in (words, words[::-1]):
        if rank in ranks and suit in suits:
            code = f"{ranks[rank]}{suits[suit]}"
            if code not in deck.by_code:
                raise IllegalMove("not_in_deck", deck=deck.name, text=code)
            return deck.by_code[code]
    return None


def _example(deck: Deck) -> str:
    return f"'7{deck.suits[0]}'"


def read_card(deck: Deck, text: object) -> Card:
    card = deck.by_code.get(text) if isinstance(text, str) else None
    card = card or _find_card(deck, _words(text))
    if card is None:
        raise UnreadableMove("unreadable_card", text=quoted(text), example=_example(deck))
    return card


def read_move(deck: Deck, text: object) -> Move:
    words = [word for word in _words(text) if word not in FILLERS]
    if len(words) == 1 and words[0] in _PASSES:
        return PASS
    if len(words) == 2 and words[0] in _BIDS and words[1].isdecimal() and "-" not in plain_text(str(text)):
        return Bid(f"bid {int(words[1])}")
    card = _find_card(deck, _words(text))
    if card is None:
        raise UnreadableMove("unreadable_move", text=quoted(text), example=_example(deck))
    return card
