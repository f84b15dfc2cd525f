"""Reading several cards at once: "6 de copas, sota de oros, 1b", "3-7 oros", "del 4 al 6 de bastos"."""

import re

from cinquillo.game.cards import Card, Deck
from cinquillo.game.errors import UnreadableMove, quoted
from cinquillo.game.notation import FILLERS, fold, read_card, read_rank, read_suit

MAX_TEXT = 2000
_RANGES = {"-", "–", "to", "al", "hasta", "fins"}
_JOINS = FILLERS | {"y", "i", "and", "del", "from"}


def read_cards(deck: Deck, text: str) -> list[Card]:
    if len(text) > MAX_TEXT:
        raise UnreadableMove("unreadable_cards", text=quoted(text))
    return [card for part in re.split(r"[,;\n]", text) for card in _read_part(deck, part)]


def _tokens(deck: Deck, part: str) -> list[str]:
    tokens = []
    for word in re.findall(r"[0-9]+|[^\W\d_]+|\S", re.sub(r"\b[dl]['’]", "", fold(part))):
        code = len(word) == 2 and deck.family == "french" and word[0] in "ajqk" and read_suit(deck, word[1])
        # "as" is the ace of spades, unless a suit follows: "as de picas".
        if code and not (word == "as" and re.search(r"\bas (de|d['’])", fold(part))):
            tokens += list(word)
        elif word == "a" and not read_rank(deck, word):
            tokens.append("-")
        elif word not in _JOINS:
            tokens.append("-" if word in _RANGES else word)
    if tokens and read_suit(deck, tokens[0]):  # "oros: 3-7"
        tokens = [token for token in tokens[1:] if token != ":"] + tokens[:1]
    return tokens


def _read_part(deck: Deck, part: str) -> list[Card]:
    unreadable = UnreadableMove("unreadable_cards", text=quoted(part.strip()))
    cards: list[Card] = []
    pending: list[str] = []
    for token in _tokens(deck, part):
        if not read_suit(deck, token):
            if token != "-" and read_rank(deck, token) is None:
                raise unreadable
            pending.append(token)
            continue
        if not pending or pending[-1] == "-":
            raise unreadable
        for before, rank in zip(["", *pending], pending, strict=False):
            if rank == "-":
                continue
            card = read_card(deck, f"{rank} {token}")
            if before != "-":
                cards.append(card)
            elif cards and cards[-1].suit == card.suit:
                low, high = sorted((cards.pop().position, card.position))
                cards += deck.rows[card.suit][low : high + 1]
            else:
                raise unreadable
        pending = []
    if pending:
        raise unreadable
    return cards
