"""Looking texts up. page/js/ui/words.js reads the same files in the same way."""

import json
import locale
import os
import re
from collections.abc import Iterable
from functools import cache
from pathlib import Path
from typing import Any

from cinquillo import Card, Move, Rules
from cinquillo.coach.findings import Difference, Reason
from cinquillo.game.auction import Sale
from cinquillo.game.cards import DECKS, Rank
from cinquillo.game.errors import MESSAGES, GameError
from cinquillo.game.moves import Bid

FOLDER = Path(__file__).parent
LANGUAGES = tuple(sorted(path.stem for path in FOLDER.glob("*.json")))
_NOT_FOR_THE_PAGE = ("typed.", "command.", "index.", "rules.", "server.", "terminal.")


def _sentence(text: str) -> str:
    return text[0].upper() + text[1:] + "." * (not text.endswith(("?", "}: {cause}", "): {cause}")))


@cache
def texts(lang: str) -> dict[str, str]:
    """Every text of a language, by key. The English errors come from the rulebook, which may read no file."""
    english = {f"error.{code}": _sentence(text) for code, text in MESSAGES.items() if lang == "en"}
    return english | dict(json.loads((FOLDER / f"{lang}.json").read_text("utf-8")))


def page_texts(lang: str) -> dict[str, str]:
    """The texts that the page needs. Those that only Python reads are left out, to keep the first
    load small."""
    return {key: text for key, text in texts(lang).items() if not key.startswith(_NOT_FOR_THE_PAGE)}


def first_language(tags: Iterable[str]) -> str | None:
    """The language of the first tag that has a catalogue. A tag is like "gl-ES", "eu_ES.UTF-8" or
    "Basque_Spain"."""
    for tag in tags:
        name = re.split("[^a-z]", tag.strip().lower())[0]
        if name in LANGUAGES:
            return name
        for lang in LANGUAGES if len(name) > 3 else ():
            if name == texts(lang)["language.in_english"].lower():
                return lang
    return None


def system_language() -> str:
    named = (os.environ.get(variable) for variable in ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG"))
    return first_language((next(filter(None, named), None) or locale.getlocale()[0] or "").split(":")) or "en"


class Catalogue:
    def __init__(self, lang: str) -> None:
        self.lang = lang
        self._texts = texts(lang)

    def __contains__(self, key: str) -> bool:
        return key in self._texts

    def __call__(self, key: str, /, **params: Any) -> str:
        """A text with its placeholders filled. With a `count` of 1, the key's `.one` form if it has one."""
        template = self._texts[key]
        if params.get("count") == 1:
            template = self._texts.get(f"{key}.one", template)
        text = template.format(**params)
        # A sentence may start with a card: "the 7 of cups has to come first".
        return text[0].upper() + text[1:] if template.startswith("{card}") else text

    def rank(self, family: str, rank: Rank) -> str:
        return self._texts.get(f"rank.{family}.{rank}", str(rank))

    def card(self, card: Card) -> str:
        """A card's name, such as "sota de copas"."""
        family, rank = DECKS[card.deck].family, card[:-1]
        forms = (f"with_suit.{family}.{rank}", f"with_suit.{rank}")
        name = next((self(key) for key in forms if key in self), self.rank(family, rank))
        return self("card.name", rank=name, suit=self(f"of.{family}.{card[-1]}"))

    def the_card(self, card: Card) -> str:
        """A card's name with its article, such as "la sota de copas"."""
        own = f"the.{DECKS[card.deck].family}.{card[:-1]}"
        return self(own if own in self else "the.number", name=self.card(card))

    def about(self, key: str, name: str | None, **params: Any) -> str:
        """The text for what `name` did. With no name, the key's `.you` form, which addresses the reader."""
        return self(key if name else f"{key}.you", name=name, **params)

    def move(self, name: str | None, move: Move) -> str:
        if isinstance(move, Card):
            return self.about("event.played", name, card=self.the_card(move))
        if isinstance(move, Bid):
            return self.about("event.bid", name, amount=move.amount)
        return self.about("event.passed", name)

    def sale(self, name: str | None, sale: Sale) -> str:
        return self.about("auction.sold", name, card=self.the_card(sale.card), price=sale.price)

    def game(self, rules: Rules) -> str:
        return self(f"game.{rules.game}")

    def label(self, move: str) -> str:
        if isinstance(move, Card):
            return self.card(move)
        return self("action.bid", amount=move.amount) if isinstance(move, Bid) else self("action.pass")

    def error(self, code: str, params: dict[str, Any]) -> str:
        return self._coded(f"error.{code}", params)

    def reason(self, reason: Reason) -> str:
        return self._coded(f"reason.{reason.code}", reason.params)

    def difference(self, difference: Difference) -> str:
        better, worse = difference.better, difference.worse
        said = [self._coded(f"count.{side.code}", side.params) for side in (better, worse)]
        if (remark := f"difference.{difference.code}") in self:
            said.append(self._coded(remark, better.params))
        return " ".join(said)

    def _coded(self, key: str, params: dict[str, Any]) -> str:
        spoken = dict(params)
        if isinstance(card := params.get("card"), Card):
            spoken |= {"card": self.the_card(card), "name": self.card(card)}
        if isinstance(cause := params.get("cause"), GameError):
            spoken["cause"] = self.error(cause.code, cause.params)
        return self(key, **spoken)
