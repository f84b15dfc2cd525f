"""What stands for the game elsewhere: its icon on a home screen, and the preview of a link to it."""

from . import icon, spanish
from .geometry import stretched
from .palette import FELT, GOLD, INK, LIT_FELT
from .svg import at, disc, document, element, group, inked, line, use

# Centre lines 21 high, like the cards' indices, each with the room that it takes.
LETTERS = {
    "C": ("M14.5 3C9-3 0 0 0 10.5C0 21 9 24 14.5 18", 21.5),
    "i": ("M0 8L0 21M0 .8L0 .9", 7.5),
    "n": ("M0 8L0 21M0 13C1 6 10.5 6 10.5 13L10.5 21", 17.5),
    "q": ("M11.5 8L11.5 27.5M11.5 14.5C11.5 5.5 0 5.5 0 14.5C0 23.5 11.5 23.5 11.5 14.5", 19),
    "u": ("M10.5 8L10.5 21M10.5 16C9.5 23 0 23 0 16L0 8", 18),
    "l": ("M0 0L0 21", 7.3),
    "o": ("M6 7.7C-2 7.7-2 21.3 6 21.3C14 21.3 14 7.7 6 7.7Z", 12),
}


def _fan(cards: list[str], turn: float, reach: float) -> str:
    """Centred on the middle card, which lies on top. They turn about a point `reach` below its centre."""
    middle = len(cards) // 2
    return "".join(
        use(
            f"es-{cards[index]}",
            f"rotate({(index - middle) * turn} 0 {reach})",
            x=-61,
            y=-95,
            width=122,
            height=190,
        )
        for index in sorted(range(len(cards)), key=lambda index: -abs(index - middle))
    )


def _name() -> str:
    strokes, x = "", 0.0
    for letter in "Cinquillo":
        stroke, room = LETTERS[letter]
        strokes += stretched(stroke, 1, 1, x, 0)
        x += room
    letters = line(strokes, 6, INK, transform=at(0, 0.8)) + line(strokes, 6, INK) + line(strokes, 4.2, GOLD)
    return inked(group(letters, transform=at(-x / 2, 0)))


def app_icon(scale: float, corner: float = 0) -> str:
    """A launcher may cut a maskable icon down to the middle 80%, and Apple rounds the corners itself."""
    cards = group(_fan(["12c", "5o", "11e"], 21, 150), transform=at(0, -22, 1.5))
    coin = group(icon.coin(), transform=at(-109, -22, 3.4))
    return document(
        element("defs", spanish.draw()),
        element("rect", width=512, height=512, rx=corner, fill=FELT),
        group(disc(0, 0, 222, LIT_FELT), cards, coin, transform=at(256, 256, scale)),
        viewBox="0 0 512 512",
    )


def preview() -> str:
    """Some messengers show only the middle square."""
    return document(
        element("defs", spanish.draw()),
        element("rect", width=1200, height=630, fill=FELT),
        element(
            "rect", x=24, y=24, width=1152, height=582, rx=150, fill=LIT_FELT, stroke=GOLD, stroke_width=4
        ),
        group(_fan(["1b", "12c", "1e", "5o", "11b", "10o", "1c"], 9, 480), transform=at(600, 215, 1.62)),
        group(_name(), transform=at(600, 444, 4.3)),
        viewBox="0 0 1200 630",
    )
