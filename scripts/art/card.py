"""What every card has: the cream face and the index in two corners.

The index takes x < 40 down to y = 38 and x < 27 down to y = 62, and the same turned half round. Pictures
stay out of both corners, which is why the courts hold their emblem at the top right.
"""

from .geometry import stretched
from .palette import CREAM, EDGE
from .svg import at, box, group, inked, line, symbol, use

VIEW_BOX = "0 0 122 190"
SIGN_BOX = "0 0 100 100"
HALF_TURN = "rotate(180 61 95)"

# Centre lines in a box of 13 by 21. The 6 and the 9 have straight, open stems: curled ones blur into an 8.
GLYPHS = {
    "0": "M6.5 0C1 0 0 5 0 10.5C0 16 1 21 6.5 21C12 21 13 16 13 10.5C13 5 12 0 6.5 0Z",
    "1": "M2 4.5L8 0L8 21",
    "2": "M.5 4.5C1.5-1.5 12.5-1.8 12.5 5.5C12.5 10.5 5 14.5 .5 21L13 21",
    "3": "M1 0L12 0L5.5 8.2C15.5 8 15 21 6 21C3.5 21 1.5 20 .3 18.3",
    "4": "M5.5 0L-.3 15L13.6 15M10.8 8L10.8 21",
    "5": "M11.8 0L2.3 0L1.3 9.3C16 4 16 21 6 21C3.5 21 1.5 20 .3 18.5",
    "6": "M9 0C5 4 0 9.5 0 14.7C0 23.2 13 23.2 13 14.7C13 7.5 3.5 6.5 .6 12",
    "7": "M0 0L13 0C8.5 7 6 13 4.5 21",
    "8": "M6.5 9.6C-.5 8 -.5 0 6.5 0C13.5 0 13.5 8 6.5 9.6C-2 11.5-2 21 6.5 21C15 21 15 11.5 6.5 9.6Z",
    "9": "M4 21C8 17 13 11.5 13 6.3C13-2.2 0-2.2 0 6.3C0 13.5 9.5 14.5 12.4 9",
    "A": "M-.5 21L6.5 0L13.5 21M2 15L11 15",
    "J": "M5 0L11.5 0L11.5 14.5C11.5 23 1 22.5 .5 16.5",
    "Q": "M6.5 0C-2.5 0-2.5 20 6.5 20C15.5 20 15.5 0 6.5 0ZM7.5 15L14 22",
    "K": "M.5 0L.5 21M12.5 0L1 12.5M5 9L13 21",
}


def blank() -> str:
    return box(0.6, 8.4, CREAM, stroke=EDGE, stroke_width=1.2)


def _lettering(text: str, colour: str) -> str:
    if len(text) == 1:
        return line(stretched(GLYPHS[text], 1, 1, 10.7, 13), 5, colour)
    second = stretched(GLYPHS[text[1]], 0.85, 1, 22.5 if text == "11" else 24.5, 13)
    return line(stretched(GLYPHS[text[0]], 0.9, 1, 9.3, 13) + second, 4.8, colour)


def card(name: str, face: str, rank: str, colour: str, sign: str, picture: str) -> str:
    """Draws a card as an SVG symbol.

    `face` and `sign` are ids of shared parts. The sign is 100 units across, centred on the origin.
    The page's `largePrint` (js/cards/faces.js) finds the parts by their order here.
    """
    index = _lettering(rank, colour) + use(sign, at(16.3, 50.5, 0.205))
    return symbol(name, VIEW_BOX, inked(use(face), picture, index, group(index, transform=HALF_TURN)))


def suit_sign(name: str, drawing: str) -> str:
    return symbol(name, SIGN_BOX, inked(group(drawing, transform=at(50, 50))))
