"""The game's icon for a home screen, and the picture in the preview of a link to it."""

import hashlib
import re

from . import icon, spanish, wordmark
from .palette import FELT, GOLD, LIT_FELT
from .svg import at, disc, document, element, group, use


def _with_cards(*drawing: str, view_box: str) -> str:
    """An SVG document with `drawing` and only the parts of the deck that it uses.

    A change to any other card then leaves the document, and so its bitmap, up to date.
    """
    deck = dict(re.findall(r'^(?=<\w+ id="(.+?)")(.*)', spanish.draw().replace("</defs>", ""), re.M))
    parts, unread = dict[str, str](), list(drawing)
    while unread:
        for name in re.findall('href="#(es-.+?)"', unread.pop()):
            if name not in parts:
                parts[name] = deck[name]
                unread.append(deck[name])
    return document(element("defs", *parts.values()), *drawing, viewBox=view_box)


def _fan(cards: list[str], turn: float, reach: float) -> str:
    """Draws a fan of cards, centred on the middle one, which lies on top.

    The cards turn about a point `reach` below that card's centre.
    """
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


def app_icon(scale: float, corner: float = 0) -> str:
    """Draws the app's icon.

    `scale` is for a maskable icon, which a launcher may crop to its middle 80%. `corner` is left at 0 for
    Apple, which rounds the corners itself.
    """
    cards = group(_fan(["12c", "5o", "11e"], 21, 150), transform=at(0, -22, 1.5))
    coin = group(icon.coin(), transform=at(-109, -22, 3.4))
    return _with_cards(
        element("rect", width=512, height=512, rx=corner, fill=FELT),
        group(disc(0, 0, 222, LIT_FELT), cards, coin, transform=at(256, 256, scale)),
        view_box="0 0 512 512",
    )


def preview() -> str:
    """Draws the link preview. Its subject is centred, since some messengers show only the middle square."""
    return _with_cards(
        element("rect", width=1200, height=630, fill=FELT),
        element(
            "rect", x=24, y=24, width=1152, height=582, rx=150, fill=LIT_FELT, stroke=GOLD, stroke_width=4
        ),
        group(_fan(["1b", "12c", "1e", "5o", "11b", "10o", "1c"], 9, 480), transform=at(600, 205, 1.62)),
        group(wordmark.lettering(), transform=at(312, 408)),
        view_box="0 0 1200 630",
    )


def stamp(svg: str) -> bytes:
    """A PNG text chunk with the hash of the drawing that was rendered.

    The check for stale bitmaps compares this and not the pixels, on which browsers disagree.
    """
    return b"Source\0" + hashlib.sha256(svg.encode()).hexdigest()[:16].encode()


BITMAPS = {
    "icon-192.png": (app_icon(1, corner=112), 192, 192),
    "icon-512.png": (app_icon(1, corner=112), 512, 512),
    "maskable-512.png": (app_icon(0.8), 512, 512),
    "apple-180.png": (app_icon(1), 180, 180),
    "preview.png": (preview(), 1200, 630),
}
