"""The built-in games, as data. To add one that needs no new rule, add an entry here and its texts."""

import difflib
import re
from collections.abc import Sequence
from dataclasses import dataclass

from cinquillo.game.cards import Rank
from cinquillo.game.errors import InvalidRules, quoted
from cinquillo.game.notation import MAX_TEXT, fold


@dataclass(frozen=True)
class Preset:
    picture: str
    """Cards that stand for the game in a picker."""
    deck: str = "spanish40"
    players: Sequence[int] = range(2, 7)
    anchor: Rank = 5
    scoring: str = "points"
    scorings: tuple[str, ...] = ("points", "wins", "penalty", "chips", "places")
    """What the `scoring` house rule may choose."""
    has_opening_card: bool = True
    auctions: bool = False
    teams: bool = False
    skips: bool = False
    aliases: tuple[str, ...] = ()


# The most played come first, in the order that pickers show them.
PRESETS = {
    "classic": Preset("4o 5o 6o", aliases=("cinquillo", "clásico", "clàssic", "cinquet")),
    "single": Preset("5c", scoring="wins", aliases=("one round", "una mano", "una mà")),
    "penalty": Preset("10e 11e 12e", scoring="penalty", aliases=("penalización", "penalització")),
    "parejas": Preset(
        "12o 12c",
        players=(4, 6),
        scorings=("points", "wins"),
        teams=True,
        aliases=("partners", "pairs", "parelles"),
    ),
    "doble": Preset("7b 8b 9b", "spanish48", range(2, 9), aliases=("double",)),
    "pujas": Preset(
        "5b 5e 5c",
        scoring="penalty",
        scorings=(),
        has_opening_card=False,
        auctions=True,
        aliases=("auction", "subasta", "subhasta"),
    ),
    "cabron": Preset(
        "1c 5c 11c",
        players=range(3, 7),
        scoring="stranded",
        scorings=(),
        skips=True,
        aliases=("saltos", "salts", "skips"),
    ),
    "seises": Preset("6e 6c 6o", "spanish48", range(2, 9), 6, aliases=("sixes", "sisos")),
    "setmeig": Preset("6c 7c 8c", "spanish48", range(2, 9), 7),
    "sevens": Preset("6d 7d 8d", "french52", range(2, 9), 7, aliases=("parliament", "sietes", "sets")),
    "fantan": Preset("7s 7h 7c", "french52", range(3, 9), 7, "chips", has_opening_card=False),
    "domino": Preset("10h Jh Qh", "french32", anchor="J", has_opening_card=False, aliases=("card domino",)),
}

_FILLERS = {"cinquillo", "a", "al", "amb", "con", "de", "el", "els", "los", "per", "por", "with"}


def _key(name: str) -> str:
    words = re.findall(r"\w+", fold(name[:MAX_TEXT]))
    return "".join([word for word in words if word not in _FILLERS] or words)


_NAMES = {_key(alias): name for name, preset in PRESETS.items() for alias in (name, *preset.aliases)}


def find_game(text: object) -> str:
    """The preset that someone means by "Cinquillo Doble", "cabrón" or "a pujas"."""
    if isinstance(text, str) and text in PRESETS:
        return text
    key = _key(text) if isinstance(text, str) else ""
    if key not in _NAMES:
        (nearest,) = difflib.get_close_matches(key or "classic", _NAMES, n=1, cutoff=0)
        raise InvalidRules("unknown_game", text=quoted(text), nearest=_NAMES[nearest])
    return _NAMES[key]
