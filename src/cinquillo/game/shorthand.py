"""A typed list of cards in shorthand: a character for each rank, each suit and each gap between them.

Ranks are capitals, suits are their codes, ">" makes a range, and the other gaps are " ,&;.:" or nothing.
So "del 2 al 4 de oros y 1c" is "B>D o&Ac". A word with two senses gives a shorthand for each.
"""

import re
from collections.abc import Iterator
from itertools import product

from cinquillo.game.cards import Deck, Rank
from cinquillo.game.notation import FILLERS, by_word, plain_text, read_rank, read_suit

RANKS: dict[str, Rank] = dict(zip("ABCDEFGHIJKLMNOP", (*range(1, 13), *"AJQK"), strict=True))
_LETTERS = {rank: letter for letter, rank in RANKS.items()}
_GAPS = by_word(
    {
        " ": " ".join(FILLERS) + " del los els from an una tengo tinc have ( ) [ ] { } ' \" “ ” ‘ ’ « » ` _",
        ",": ", / |",
        "&": "& + y e i and",
        ";": "; * • · ◦ ▪ ‣",
        ".": ". !",
        ":": ": =",
        ">": "a al to through thru hasta fins .. ... →",
        "-": "-",
    }
)
_CATALAN_NUMBERS = ("dos", "tres", "quatre", "cinc", "sis", "set", "vuit", "nou", "deu")
_WORD = r"[0-9]+|[^\W\d_]+"
_ENGLISH_SUIT = r"diamond|heart|spade|club"
_CODE = r"(?<![a-z])(?!as\b)([0-9]+|[ajqkt])[dhsc](?![a-z]{2})"

Senses = tuple[str, ...]


def shorthands(deck: Deck, text: str) -> Iterator[str]:
    """Yields a shorthand for each way to interpret the words. An unknown word becomes "?"."""
    if deck.family == "french" and not re.search("[A-Z]{4}", text):
        # A capital "A" is an ace and not the Spanish "a" ("to"), unless the text is typed in capitals.
        text = re.sub(r"\bA\b(?!\s+\w+\s+of\b)", "ace", text)
    text = plain_text(text)
    numbers = re.findall(numbering := r"(?m)^ *([0-9]{1,2})[.)] ", text)
    if len(numbers) > 1 and numbers == [str(line + 1) for line in range(len(numbers))]:
        text = re.sub(numbering, "", text)
    for senses in product(*_senses_by_word(deck, text)):
        short = re.sub(r"[^\w?]+", lambda gaps: _one_gap(gaps[0]), f";{''.join(senses)};")
        short = re.sub(r"(?<=[;.,])([a-z]:)+(?=[a-z]:|$)", "", short)  # "copas: -" is an empty suit
        yield from map("".join, product(*_with_dashes_read(short)))


def knows_every_word(deck: Deck, text: str) -> bool:
    """Whether each word and sign can be part of a list, whether or not they make one together."""
    return ("?",) not in _senses_by_word(deck, plain_text(text))


def _senses_by_word(deck: Deck, text: str) -> list[Senses]:
    return [_senses(deck, found) for found in re.finditer(rf"{_WORD}|\.+|\s+|.", text)]


def _one_gap(gaps: str) -> str:
    """Reduces a run of separators to the one that matters. "~" stands for a dash with a space beside it."""
    if ">" in gaps:
        return "?" if gaps.strip("> ") else ">"
    return next((gap for gap in ":.;&," if gap in gaps), "-" if gaps == "-" else "~" if "-" in gaps else " ")


def _senses(deck: Deck, found: re.Match[str]) -> Senses:
    word, text, french = found[0], found.string, deck.family == "french"
    if word.isspace():
        return (";" if "\n" in word else " ",)
    ahead = re.match(rf"[ \t]+({_WORD}|\S)(\s+of\b)?", text[found.end() :])
    following = ahead[1] if ahead else ""
    apart = bool(ahead) and not text[found.start() - 1 : found.start()].strip()
    before_rank = read_rank(deck, following) is not None
    own = _letter(deck, word)
    match word:
        case "un" if before_rank:
            return (" ", own) if following in _CATALAN_NUMBERS else (" ",)
        case "a" if before_rank and ahead and ahead[2]:  # "a king of spades"; "a 5 of spades" may be two
            return (" ", own) if french and (len(following) == 1 or following == "10") else (" ",)
        case "a" if french and apart and not re.search(_ENGLISH_SUIT, text):
            return (own, ">")
        case "e" if apart and not french and _spells_a_suit(deck, text):
            return ("&",) if _ends_a_list(deck, found) and before_rank else (own, "&")
        case "d" if not french:
            return (" ",)
        # Before a suit's name, "d" is short for "de". If ranks follow that name, it may be diamonds.
        case "d" if apart and _spells_a_suit(deck, following):
            return (" ",) if re.match(r"\s+\w+( [yi] |[,;.]|$)", text[found.end() :]) else (" ", own)
        case "as" if french and following not in ("de", "d", "of"):
            return _ace_or_code(deck, found)
    if own == "?" and french and re.fullmatch("([ajqkdhsc]|t(?=[dhsc]))+", word):  # as in "AsKd" or "KQJ"
        return ("".join(_letter(deck, letter) for letter in word),)
    return (own,)


def _letter(deck: Deck, word: str) -> str:
    rank = read_rank(deck, word)
    return _LETTERS[rank] if rank else read_suit(deck, word) or _GAPS.get(word, "?")


def _spells_a_suit(deck: Deck, text: str) -> bool:
    return any(read_suit(deck, word) for word in re.findall(r"[a-z]{2,}", text))


def _ends_a_list(deck: Deck, found: re.Match[str]) -> bool:
    """The "e" of "3, 4 e 6 de copas" is "and", unless some other suit is written as a code."""
    listed = re.search(r"(?:^|[,;\n]) *(\w+), *(\w+) +$", found.string[: found.start()])
    coded = re.search(r"(?<![a-z])[ocb](?![a-z])|[0-9]e\b", found.string)
    return bool(listed and not coded and all(read_rank(deck, word) for word in listed.groups()))


def _ace_or_code(deck: Deck, found: re.Match[str]) -> Senses:
    """With French cards, "as" is an ace in Spanish and Catalan, and also the code of the ace of spades."""
    ace, text = _LETTERS["A"], found.string
    if _spells_a_suit(deck, text) and not re.search(rf"{_ENGLISH_SUIT}|{_CODE}|\b[hsc]\b", text):
        return (ace,)
    if text[found.end() :][:1].isdigit():  # codes run together, as in "As8cKc"
        return (ace + "s",)
    # In "as Kd" the next card has its own suit, so ";" keeps the ace from sharing that suit.
    before_code = re.match(rf"\W+(as\b|{_CODE})", text[found.end() :])
    return (ace + ";" if before_code else ace, ace + "s")


def _with_dashes_read(short: str) -> Iterator[Senses]:
    """A dash makes a range ("3-7"), lists ("1-3-6") or ties a rank to its suit ("oros - 5")."""
    listing = set()
    for item in ("[A-Z]", "[A-Z] ?[a-z]", "[a-z][A-Z]"):
        for chain in re.finditer(rf"{item}([-~]){item}(\1{item})+", short):
            listing.add(chain[1])
            short = short[: chain.start()] + chain[0].replace(chain[1], ",") + short[chain.end() :]
    for at, sign in enumerate(short):
        around = f"{short[max(0, at - 3) : at]}_{short[at + 1 : at + 4]}"
        if sign not in "-~":
            yield (sign,)
        elif re.search("[A-Z]_[A-Z]" + "|[A-Z][a-z]_[A-Z]|[a-z][A-Z]_[a-z][A-Z]" * (sign == "-"), around):
            yield (">", ",") if sign in listing else (">",)
        else:
            tie = ":" if sign == "-" and re.search("[a-z]_", around) else " "
            one_suit = re.search(r"[A-Z] ?([a-z])_[A-Z] ?\1|([a-z]) ?[A-Z]_\2 ?[A-Z]", around)
            yield (tie, ">") if one_suit else (tie,)
