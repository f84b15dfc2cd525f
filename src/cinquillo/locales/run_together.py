"""Putting back the spaces in a card that was typed as one word, such as "4deoros" or "kingofcups"."""

import re
from collections.abc import Callable

from cinquillo.game.cards import Deck
from cinquillo.game.notation import FILLERS, fold, read_rank, read_suit

LONGEST_RUN = 60
MOST_SPLITS = 50

_JOINERS = {"y", "i", "and", "al", "to"}
# Each piece has a role: Rank, Initial of a rank, Suit, Filler or Joiner. A run must end as a card does, and
# an initial needs "of" after it. Otherwise the slips "copaas" and "jhearts" would add an ace and a jack.
_CARDS = re.compile(r"(?!.*I[^IF]).*(SJ?|RF)")

Meanings = Callable[[str], set[str]]
"""What a folded word may stand for in the rulebook's words, in any language."""


def split_run(deck: Deck, run: str, meanings: Meanings) -> str:
    """The run of letters as separate words, or unchanged if there is not exactly one shortest way."""
    if len(run) > LONGEST_RUN:
        return run
    letters = fold(run)
    # The ways to divide the first so many letters, each as its words and their roles.
    ways: list[list[tuple[list[str], str]]] = [[([], "")]]
    for end in range(1, len(letters) + 1):
        longer = [
            ([*words, letters[start:end]], roles + role)
            for start in range(end)
            if ways[start] and (role := _role(deck, letters[start:end], meanings))
            for words, roles in ways[start]
        ]
        ways.append(longer[:MOST_SPLITS])
    found = [words for words, roles in ways[-1] if _CARDS.fullmatch(roles)]
    shortest = [words for words in found if len(words) == min(map(len, found))]
    return " ".join(shortest[0]) if len(shortest) == 1 else run


def _role(deck: Deck, word: str, meanings: Meanings) -> str | None:
    if word in _JOINERS:
        return "J"
    if word in FILLERS or word == "d":
        return "F"
    if len(word) == 1:
        return "I" if deck.family == "french" and word in "ajqk" else None
    last_words = [meaning.split()[-1] for meaning in meanings(word)]
    if any(read_suit(deck, last) for last in last_words):
        return "S"
    return "R" if any(read_rank(deck, last) for last in last_words) else None
