"""Reading what people type, in any language that has a catalogue.

The rulebook may read no file, so its own words are fixed (`game/notation.py`). A catalogue adds synonyms:
`typed.WORD` lists, between commas, what stands for the rulebook's WORD. A text is put in the rulebook's words
once for each language, and all the wordings that can be read must agree.

    "typed.oros": "ouros, ouro"
    "typed.al": "-ra"       an ending of any listed word or number, where Spanish has a word before it
    "typed.la": "a sota"    the first word, only when the second follows
"""

import re
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import cache, lru_cache
from itertools import combinations
from typing import TypeVar

from cinquillo.game import card_lists, notation
from cinquillo.game.cards import Card, Deck
from cinquillo.game.errors import GameError, UnreadableMove, quoted
from cinquillo.game.moves import Move
from cinquillo.game.notation import fold
from cinquillo.game.shorthand import knows_every_word
from cinquillo.locales.catalogue import LANGUAGES, texts
from cinquillo.locales.run_together import split_run

T = TypeVar("T")

MOST_STARTS = 120
"""How many prefixes of an unreadable list are tried, to find where it goes wrong."""

_LETTERS = r"(?:[^\W\d_]|[\u0300-\u036f])+"
_WORD = re.compile(rf"(?P<number>[0-9]*)(?P<word>{_LETTERS})(?=(?:[ \t]+(?P<next>{_LETTERS}|[0-9]))?)")


def read_move(deck: Deck, text: str) -> Move:
    return _agreed(deck, lambda wording: notation.read_move(deck, wording), text, LANGUAGES, str)


def read_cards(deck: Deck, text: str, lang: str) -> list[Card]:
    """Read a list of cards. One that cannot be read raises `UnreadableMove`, which quotes the
    part at fault."""
    try:
        return _read_list(deck, text, lang)
    except UnreadableMove as refusal:
        if refusal.code != "unreadable_cards" or len(text) > card_lists.MAX_TEXT:
            raise
        raise UnreadableMove("unreadable_cards", text=quoted(_part_at_fault(deck, text, lang))) from None


def _read_list(deck: Deck, text: str, lang: str) -> list[Card]:
    langs = LANGUAGES if _may_be_any_language(deck, text) else (lang,)
    return _agreed(
        deck, lambda each: card_lists.read_cards(deck, each), text, langs, lambda cards: str(sorted(cards))
    )


def _part_at_fault(deck: Deck, text: str, lang: str) -> str:
    """The first word that no language has, or else whatever follows the longest start that can be read."""
    words = list(re.finditer(r"[^\s,;]+", text))
    for word in words:
        if not _is_known(deck, _spaced(deck, word[0])):
            return word[0]
    for word in reversed(words[1:MOST_STARTS]):
        with suppress(GameError):
            if _read_list(deck, text[: word.start()], lang):
                return text[word.start() :].strip()
    return text.strip()


@lru_cache(maxsize=1024)
def _is_known(deck: Deck, word: str) -> bool:
    return any(knows_every_word(deck, _wording(word, lang, ())) for lang in LANGUAGES)


def _spaced(deck: Deck, text: str) -> str:
    """The text with spaces between any words that were run together."""

    def meanings(word: str) -> set[str]:
        return {synonyms(lang).get(word, word) for lang in LANGUAGES}

    def spaced(found: re.Match[str]) -> str:
        run, digit = found.groups("")
        words = run if _is_known(deck, run) else split_run(deck, run, meanings)
        # In "4deoros7decopas" the 7 starts another card.
        return f"{words} {digit}" if digit and words != run else words + digit

    return re.sub(f"({_LETTERS})([0-9])?", spaced, text)


def reworded(text: str) -> str:
    """Translates a card or a rank into the rulebook's words, when its deck is not yet known.

    The text is returned unchanged unless the languages agree on one translation.
    """
    found = {_wording(text, lang, _like_codes(lang)) for lang in LANGUAGES} - {text}
    return found.pop() if len(found) == 1 else text


def read_command(text: str) -> str | None:
    """The name of the terminal command that a word means, or None if it means none or several."""
    word = fold(text)
    found = {name for lang in LANGUAGES for name, entry in entries(lang, "command.") if entry == word}
    return found.pop() if len(found) == 1 else None


def entries(lang: str, prefix: str = "typed.") -> list[tuple[str, str]]:
    """A language's typed words, as pairs of a meaning and one way to type it."""
    listed = {key.removeprefix(prefix): text for key, text in texts(lang).items() if key.startswith(prefix)}
    return [(meaning, fold(entry)) for meaning, text in listed.items() for entry in text.split(",")]


def _may_be_any_language(deck: Deck, text: str) -> bool:
    """Whether to try the list in every language, and not only in the user's own.

    A list that the rulebook can already read, such as "5 o 6 e 7 c" or "de 5 a sota de copas", has a second
    reading in Galician. Only a Galician user should be told that it is ambiguous.
    """
    plain = fold(text[: card_lists.MAX_TEXT])
    # Two patterns are always tried in every language: "a dama" is seldom an ace and a queen, and the "e o" of
    # "copas: 3 e o 4" is seldom "and oros".
    if re.search(r"\ba +[a-z]{3}" if deck.family == "french" else r"\be +o\b", plain):
        return True
    try:
        card_lists.read_cards(deck, text)
    except GameError:
        return bool(re.search("[a-z]{3}", plain))
    return False


def _agreed(
    deck: Deck, read: Callable[[str], T], text: str, langs: Sequence[str], identity: Callable[[T], str]
) -> T:
    wordings = [text]
    if len(text) <= card_lists.MAX_TEXT:
        spaced = _spaced(deck, text)
        wordings.append(spaced)
        wordings += (_wording(spaced, lang, left) for lang in langs for left in _subsets(_like_codes(lang)))
    readings: dict[str, T] = {}
    refusals: list[GameError] = []
    for wording in dict.fromkeys(wordings):
        try:
            reading = read(wording)
            readings.setdefault(identity(reading), reading)
        except GameError as refusal:
            refusals.append(refusal)
    if len(readings) > 1 or any(refusal.code == "ambiguous_cards" for refusal in refusals):
        raise UnreadableMove("ambiguous_cards", text=quoted(text.strip()))
    if not readings:
        # Prefer the error about a card that the deck lacks. Otherwise use the first, which quotes the text as
        # it was typed.
        raise next((each for each in refusals if not isinstance(each, UnreadableMove)), refusals[0])
    return readings.popitem()[1]


def _subsets(words: Sequence[str]) -> list[Sequence[str]]:
    return [some for size in range(len(words) + 1) for some in combinations(words, size)]


@cache
def _like_codes(lang: str) -> Sequence[str]:
    """A language's words and endings that also look like card codes.

    Galician "o 3" is "the three" or the 3 of oros. Basque "5a" is "the five" or a 5 and an ace.
    """
    words = {entry.split()[0] for _, entry in entries(lang)}
    return sorted(word for word in words if re.fullmatch("[a-z]|-[ajqkt]+", word))


def _wording(text: str, lang: str, left: Sequence[str]) -> str:
    """Translates a text into the rulebook's words. The words in `left` are kept, to be read as codes."""
    known, taken = synonyms(lang), set(_like_codes(lang)) - set(left)

    def swap(found: re.Match[str]) -> str:
        number, word, following = found["number"], fold(found["word"]), fold(found["next"] or "")
        if number and (before := known.get(f"-{word}")):
            return found[0] if f"-{word}" in left else f" {before} {number}"
        if len(word) == 1:
            # Before an article, "e" is no code: "o 4 e o 6".
            is_code = word in left and not (following in taken and f"{word} {following}" in known)
            if is_code or number or not following:
                return found[0]
            word = found["word"].lower()  # with its accent, since "á" is not "a"
        meant = known.get(f"{word} {following}") or known.get(word)
        return f"{number} {meant}".lstrip() if meant else found[0]

    return _WORD.sub(swap, text)


@cache
def synonyms(lang: str) -> dict[str, str]:
    """Maps each typed word of a language, with and without each ending, to the rulebook's words."""
    listed = entries(lang)
    endings = [(meaning, entry[1:]) for meaning, entry in listed if entry.startswith("-")]
    declined = {
        entry + ending: f"{before} {meaning}"
        for meaning, entry in listed
        for before, ending in endings
        if entry.isalpha()
    }
    return declined | {entry: meaning for meaning, entry in listed}
