"""The favicon: the coin that opens the game."""

from .card import GLYPHS
from .geometry import stretched
from .palette import AMBER, GOLD, UMBER, WINE
from .svg import disc, document, inked, line


def coin() -> str:
    face = disc(32, 32, 30.5, GOLD, stroke=UMBER) + disc(32, 32, 25, "none", stroke=AMBER)
    five = line(stretched(GLYPHS["5"], 1.45, 1.35, 22.8, 17.8), 7, WINE)
    return inked(face, five, width=2.5)


def draw() -> str:
    return document(coin(), viewBox="0 0 64 64")
