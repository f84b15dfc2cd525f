"""The cast's portraits: busts on medallions, drawn on the court cards' head and in its units."""

from collections.abc import Callable

from . import heads
from . import palette as p
from .geometry import pair, scallop, stretched, whole
from .svg import at, disc, dots, group, inked, line, oval, patch, shape, sprite, symbol

OLIVE, DARK_SKIN = "#e8b283", "#b97a4e"
BLACK, GINGER, SILVER = "#2b2430", "#d9662b", "#c3c6cf"
FINE = 0.45
"""The width of a wrinkle or a strand of hair."""

# The lower edge of a bust is an arc of the medallion, whose rim then hides the join.
BUST = "M-15.3 16.1Q-11 13.4-4.5 12.6H5Q11 13.4 15.3 16.1A21.5 21.5 0 0 1-15.3 16.1Z"

LEVEL_BROWS = "M-6-3.2Q-3.5-4.6-1.3-3.6M3.2-3.6Q5.3-4.6 7.6-3.2"
RAISED_BROWS = "M-5.8-3.6Q-3.5-5.8-1.2-4.3M3.1-4.3Q5.3-5.8 7.5-3.6"
SLY_BROWS = "M-6-3.4L-1.2-2.6M3.1-3.8Q5.5-6 7.7-4"
CROWS_FEET = "M-6.2-.4L-7.6-1M-6.2 .5L-7.5 1.1M7.7-.4L8.7-.9M7.7 .5L8.6 1"
LAUGH_LINES = "M-1.6 4.2Q-3.6 5.4-3.8 7.4M4.2 4.2Q5.8 5.4 5.9 7.4"


def _head(skin: str = p.SKIN, *, blush: str = p.BLUSH) -> str:
    ears = oval(-9.7, 1.2, 1.7, 2.5, skin) + oval(9.7, 1.2, 1.4, 2.4, skin)
    cheeks = group(dots(3.8, blush, (-5.4, 4.2), (6.5, 4.2)), opacity=0.6)
    return ears + shape(heads.SKULL, skin) + cheeks + line("M1.3-.6L2.9 4L.9 4.7", 0.6)


def _neck(skin: str = p.SKIN, depth: float = 16) -> str:
    return shape(f"M-4 8V13Q.3 {2 * depth - 13} 4.6 13V8Z", skin)


def _eyes(look: float = 0, *, lid: float = -2.5, lashes: bool = False) -> str:
    """Almond eyes. `look` moves the pupils to the right, and a lower `lid` narrows them."""
    white = f"M-2.1 0Q0 {lid} 2.1 0Q0 1.9-2.1 0Z"
    eye = shape(white, p.WHITE, stroke_width=0.3) + dots(1.9, p.INK, (look, -0.05))
    eye += line(f"M-2.2 0Q0 {lid} 2.2 0", 0.7)
    both = group(eye, transform=at(-3.4, -0.3)) + group(eye, transform=at(5.2, -0.3))
    return both + (line("M-5.6-.3L-6.5-1.1M7.4-.3L8.2-1.1", 0.7) if lashes else "")


def _grin() -> str:
    return shape(
        "M-2.6 6.6Q1 7.5 4.7 6.6Q4 10 1 10Q-1.8 10-2.6 6.6Z", p.WHITE, stroke=p.WINE, stroke_width=0.6
    )


def _lips(colour: str, corner: float = 7.2) -> str:
    outline = f"M-1.9 7.3Q0 6.1 1.1 6.8Q2.2 6.1 4.1 {corner}Q3 9.4 1.1 9.3Q-.8 9.3-1.9 7.3Z"
    return patch(outline, colour) + line(f"M-2.1 7.2Q1.1 8.4 4.3 {corner}", 0.4)


def _kerchief(colour: str) -> str:
    return (
        shape("M.3 16L-4.6 20.4L-1.4 21.4ZM.3 16L5.4 20L2.4 21.4Z", colour)
        + shape("M-5.4 11.4Q.3 15.4 6 11.4L7 13.6Q.3 19-6.4 13.6Z", colour)
        + disc(0.3, 16.2, 1.6, colour)
    )


def _nico() -> str:
    """A student of the tuna, with his sash."""
    curls = stretched(scallop(13, 11.6, 3.6), 1.03, 0.92, 0, -5.6)
    fringe = "M10-2Q7.6-3.6 8-6.4Q5.4-5 4-7.6Q1.6-5-.6-7.6Q-3-5-5-7.4Q-6-5-8-5.4Q-8-3-10-2"
    return (
        shape(curls, GINGER)
        + shape(BUST, BLACK)
        + shape("M-10.6 13.9L.3 22.3L11 14L7 12.9L.3 18L-6.6 12.9Z", p.RED)
        + _neck()
        + shape("M-4.4 11.6L.3 16L-3.4 17.6L-6.6 13ZM5 11.6L.3 16L4 17.6L7.2 13Z", p.WHITE)
        + _head()
        + patch(fringe + "Q-12-9-7-12Q0-16 7-12Q12-9 10-2Z", GINGER)
        + line(fringe)
        + line("M-7-11q1-2.4 3.4-1.6M0-12.6q2-2 3.8 0M6-10q2.2-1 3 1", FINE, p.UMBER)
        + _eyes(lid=-3)
        + line("M-5.6-3.4Q-3.5-4.9-1.4-3.9M3.2-3.9Q5.3-4.9 7.3-3.4", 0.8, p.BROWN)
        + dots(0.7, p.BROWN, (-6.2, 3), (-4.6, 3.6), (-5.9, 4.6), (5.6, 3.2), (7.3, 3), (6.7, 4.5))
        + _grin()
    )


def _maruja() -> str:
    """A grandmother from the south, with a carnation and a spotted shawl."""
    hoops = "M-10.2 3.6a2.3 2.6 0 1 0 .1 0M10.2 3.6a2.1 2.6 0 1 0 .1 0"
    spots = ((-11.4, 16.2), (-7.4, 15.4), (-7.8, 19), (-3.6, 20), (11.6, 16.2), (7.8, 15.4), (8, 19), (4, 20))
    return (
        disc(-1, -14.4, 4.6, p.GREY)
        + line("M-4-15.4Q-1-18 2-15.6", FINE)
        + shape(BUST, p.RED)
        + dots(1.9, p.WHITE, *spots)
        + _neck(OLIVE, 17.4)
        + _head(OLIVE, blush=p.PALE_RED)
        + shape(pair("M0-13.6C10-14 13.4-6 10 1.4C9.4-3.6 5-5.4 0-9Z"), p.GREY)
        + line(pair("M2.4-11.4Q8-10 10-4"), FINE)
        + line("M-5.4 .2Q-3.4-2.2-1.4 .2M3.3 .2Q5.2-2.2 7.1 .2", 0.9)
        + line(RAISED_BROWS, 0.6)
        + line(CROWS_FEET + LAUGH_LINES, FINE)
        + _grin()
        + line(hoops, 1.7)
        + line(hoops, 0.9, p.GOLD)
        + shape("M-13-5L-17-2.6Q-13.6-1-11.4-4Z", p.GREEN)
        + group(
            shape(scallop(9, 3.9, 2), p.RED),
            line(scallop(6, 1.8, 1.4), FINE, p.WINE),
            transform=at(-10.4, -8.4),
        )
    )


def _benito() -> str:
    """A shopkeeper, with a pencil behind his ear."""
    whiskers = "M1.2 4.8C-3 3.4-6.6 6-7.4 10.2Q-2 10.6 1.2 7.6Q4.4 10.6 9.2 10.2C8.6 6 5.4 3.4 1.2 4.8Z"
    return (
        shape(BUST, p.WHITE)
        + shape(
            "M-11.4 14.2L-5.6 12.8L-1.6 22.3Q-7.4 22-11.4 19ZM11.6 14.2L6 12.8L2.2 22.3Q8 22 11.6 19Z",
            p.BROWN,
        )
        + _neck()
        + disc(0.3, 18.4, 2.5, p.GOLD)
        + disc(0.3, 18.4, 1.2, p.AMBER, stroke="none")
        + shape(pair("M8-9Q13-9.6 12.6-5.6Q14.6-3 11.6-.6L9 0Z"), p.SLATE)
        + shape("M-9.5-4C-10.6-19 10.6-19 9.5-4Z", p.SKIN)
        + _head()
        + patch("M-9-5C-9.4-16.6 9.4-16.6 9-5Z", p.SKIN)
        + line("M-5.4-10.6Q-4-12.8-1.4-13.2", 1.2, p.WHITE)
        + line("M-3.6-7.8Q1-9 5.4-7.8", FINE)
        + _eyes(-0.7, lid=-1.7)
        + line(SLY_BROWS, 1.5, p.SLATE)
        + shape(whiskers, p.SLATE)
        + oval(1.6, 3.5, 2.2, 1.8, p.BLUSH, stroke_width=0.5)
        + group(
            shape("M-1-6H1V4H-1Z", p.GOLD),
            shape("M-1 4L0 6.6L1 4Z", p.SAND),
            shape("M-1-6V-7.6H1V-6Z", p.RED),
            transform=at(-12, -4, turn=-32),
            stroke_width=0.5,
        )
    )


def _ines() -> str:
    """An islander, in a straw hat and a long plait."""
    plait = "".join(
        oval(x, y, 2.5, 2.1, BLACK) for x, y in ((-6.6, 18.4), (-7.8, 15.2), (-9, 12), (-10, 8.6))
    )
    return (
        shape("M-10-7C-14 0-13 8-8 11H8C13 8 13.6 0 10-7Z", BLACK)
        + shape(BUST, p.WHITE)
        + _neck(DARK_SKIN, 17.4)
        + line("M-6.4 13.6Q.3 24 7 13.6", 1.1, p.RED)
        + plait
        + _head(DARK_SKIN, blush="#c2553f")
        + shape("M-10.2 2C-12-9-6-11 0-11C7-11 12-9 10 0Q8-5 4-6.6Q-1-4.4-7.4-5Q-9-2-10.2 2Z", BLACK)
        + _eyes(0.5, lashes=True)
        + line(LEVEL_BROWS, 0.7)
        + _grin()
        + disc(10, 4.8, 1.2, p.GOLD, stroke_width=FINE)
        + group(
            shape("M-17.4-8.4Q0-15 17.4-8.4Q14-5.4 0-7.2Q-14-5.4-17.4-8.4Z", p.PALE_GOLD),
            shape("M-8.6-10L-7.4-16.4Q0-19 7.4-16.4L8.6-10Q0-11.6-8.6-10Z", p.PALE_GOLD),
            shape("M-8.6-10L-8.1-12.8Q0-14.6 8.1-12.8L8.6-10Q0-11.6-8.6-10Z", p.RED),
            line("M-14-8.2L-11-8.6M11-8.6L14-8.2M-5-15.6Q0-16.8 5-15.6", FINE, p.AMBER),
            transform=at(0, 0, turn=-5),
        )
    )


def _ramon() -> str:
    """A gentleman of La Mancha, in a ruff."""
    ruff = stretched(scallop(16, 10, 2.4), 1.2, 0.42, 0.4, 13.4)
    tips = "M1.3 5.2C-2 3.4-5 8-10.6 2.8C-9.6 9-2 9 1.3 6.9C4.6 9 11.4 9 12.4 2.8C7.4 8 4.6 3.4 1.3 5.2Z"
    return (
        shape(BUST, BLACK)
        + shape(ruff, p.WHITE)
        + line("M-10.4 13.2L-6 12M-7.4 16L-4 13M11 13.2L6.6 12M8 16L5 13", FINE)
        + group(
            _head(OLIVE),
            shape(
                "M-9.8 0C-13-8-9-14.6-3-14.4Q1-15.8 4.6-14C10-14 12.6-7 9.8 0Q8.8-6 6-9Q3-9.4 .6-7.4"
                "Q-2-9.6-6-9Q-8.6-6-9.8 0Z",
                p.WHITE,
            ),
            line("M-6.4-11.6Q-3-12.6-.6-10M2-10.4Q4-12.6 7-11", FINE),
            _eyes(0.8, lid=-1.7),
            line(SLY_BROWS, 1),
            line("M-5 2Q-3.4 2.8-1.8 2M3.8 2Q5.2 2.8 6.8 2", FINE),
            shape("M-2.8 9.8Q1.2 8.6 5 9.8Q4.6 15 1.2 19.4Q-2.2 15-2.8 9.8Z", p.WHITE),
            line("M1.2 11.4V15.4", FINE),
            shape(tips, p.WHITE, stroke_width=0.6),
            transform="scale(.93 1.05)",
        )
    )


def _begona() -> str:
    """A cook from the north, in her toque."""
    toque = "M-9-9L-9.4-11.6C-13.6-13-10.4-18-5.6-16.4C-4-20 4-20 5.6-16.4C10.4-18 13.6-13 9.4-11.6L9-9Z"
    return (
        shape("M-9-8C-15-6-14.6 0-13 2C-15 7-10 10-7 8H7C10 10 15 7 13 2C14.6 0 15-6 9-8Z", p.BROWN)
        + shape(BUST, p.WHITE)
        + dots(1.3, p.INK, (-7.6, 18.4), (8.2, 18.4))
        + _neck()
        + _kerchief(p.BLUE)
        + _head(blush=p.PALE_RED)
        + shape("M-10-.6Q-11.4-6-9-8H9Q11.4-6 10-.6Q8-3 8-6H-3Q-5-4.6-7.6-4.6Q-8.4-2-10-.6Z", p.BROWN)
        + shape(toque, p.WHITE)
        + line("M-5.6-16.4L-4.6-13M5.6-16.4L4.6-13M0-16V-13", FINE)
        + shape("M-9.8-10.6Q0-12.6 9.8-10.6L9.8-6.6Q0-8.4-9.8-6.6Z", p.WHITE)
        + _eyes(lashes=True)
        + line(LEVEL_BROWS, 0.8, p.UMBER)
        + line("M-2.6 6.8Q1 10.4 4.8 6.8", 1, p.WINE)
        + line("M-3.5 7.2L-2.2 6.1M5.7 7.2L4.4 6.1", FINE)
    )


def _xoan() -> str:
    """A skipper, in his cap and oilskin."""
    return (
        shape(BUST, p.GOLD)
        + shape(pair("M4 11L10 9.6L12.6 14.6L6 19.6Z"), p.GOLD)
        + _head(OLIVE, blush=p.PALE_RED)
        + shape(pair("M10-7L10.2 2L8.4 2.6L7.8-7Z"), p.UMBER)
        + group(heads.beard(p.BROWN), transform="translate(0 .6) scale(1.04 .84)")
        + _eyes(-0.6, lid=-1.6)
        + line("M-6.2-2.4L-1.4-2.9M3.2-2.9L7.8-2.4", 1.3, p.UMBER)
        + line(CROWS_FEET, FINE)
        + shape("M-10-9.6C-17-13-10-18 0-18C10-18 17-13 10-9.6Z", p.NAVY)
        + shape("M-10.2-10.4Q0-12.6 10.2-10.4V-7H-10.2Z", p.NAVY)
        + shape("M-10.6-7.2Q0-9.6 11-7.2Q9-4 1-4.8Q-8-4-10.6-7.2Z", BLACK)
        + line("M-9.4-8.2Q0-10.4 9.6-8.2", 0.7, p.GOLD)
        + line("M.4-16.4V-12.4M-1-15.2H1.8M-1.8-13.6Q.4-11.2 2.6-13.6", 0.7, p.GOLD)
    )


def _fermin() -> str:
    """A runner from Pamplona, in his red beret and neckerchief."""
    stubble = "M-9 2.4C-7 7-4 5.4 1 5.4C6 5.4 7.6 7 9 2.4C8.4 8.4 4.8 11.9 .8 11.9C-3.8 11.9-8.4 8.4-9 2.4Z"
    return (
        shape(BUST, p.WHITE)
        + _neck()
        + _kerchief(p.RED)
        + _head()
        + group(patch(stubble, p.SLATE), opacity=0.22)
        + shape("M-9.8 3.6L-10.6-8H10.4L9.8 3.6L8.2 3L7.8-5.4Q0-7.6-7.2-5.4L-7.6 3Z", BLACK)
        + _eyes()
        + line("M-6-3.8L-1.2-2.7M3.2-2.7L7.4-3.8", 1.4)
        + shape(
            "M-2.6 7.2Q1.6 7.6 5.2 6Q4.6 10 1.4 10Q-1.4 10-2.6 7.2Z", p.WHITE, stroke=p.WINE, stroke_width=0.6
        )
        + line("M-1.2-15.6L-1.8-18.2", 1.3)
        + shape("M-10.4-5.6C-21-6-15-15.6-1-16C11-16.6 17-10.6 10.4-7.4Q0-10.4-10.4-5.6Z", p.RED)
        + line("M-11.6-7.8Q-1-12.6 10.6-9.4", 0.6, p.WINE)
    )


def _montse() -> str:
    """An architect, with a bob and round glasses."""
    frames = "M-.2 0a3.6 3.6 0 1 0 0 .01M1.8 0a3.5 3.5 0 1 1 0 .01M-.2-.4H1.8"
    return (
        shape(whole("M0-15.4C12-15.4 14-6 13.6 9.6Q8 12 0 10"), BLACK)
        + shape(BUST, p.FOREST)
        + shape("M-4.8 9.6H5.4L6 15Q.3 17.4-5.4 15Z", p.FOREST)
        + dots(
            2.2,
            p.GOLD,
            (-7.6, 15.4),
            (-5.4, 17.6),
            (-2.7, 19),
            (0.3, 19.5),
            (3.3, 19),
            (6, 17.6),
            (8.2, 15.4),
        )
        + _head()
        + shape("M-8.6 10L-12 9V-8Q0-19 12-8V9L9 10Q10 2 8.8-5.4H-8.2Q-9.6 2-8.6 10Z", BLACK, stroke="none")
        + line("M-8.4-9.6Q-5.6-12.8-1.4-13", 1, "#6d6478")
        + _eyes(lid=-2.2)
        + line(frames, 1.1, p.RED)
        + _lips(p.RED, 6.6)
    )


def _amalia() -> str:
    """A lady of the capital, with her comb, mantilla and pearls."""
    lace = ((-12.6, -3), (-13.6, 1.6), (-14.2, 6.2), (-14.4, 10.8), (-11, 9), (-11.4, 13.4))
    pearls = ((-4.6, 14), (-3.4, 15.8), (-1.7, 17), (0.3, 17.4), (2.3, 17), (4, 15.8), (5.2, 14))
    return (
        shape("M-6-11L-9.4-16.8Q0-22.6 9.4-16.8L6-11Z", p.GOLD)
        + line("M-4.4-13L-6.2-17M-1.5-14L-2.1-18.4M1.5-14L2.1-18.4M4.4-13L6.2-17", 0.7, p.BROWN)
        + shape(whole("M0-14.4C12-15 15.6-4 17 14.4L12 19L0 19"), BLACK)
        + dots(1.2, "#8f86a0", *lace, *((-x, y) for x, y in lace))
        + shape("M-12 18.6Q-10 13.4-4.5 12.6H5Q10 13.4 12 18.6A21.5 21.5 0 0 1-12 18.6Z", p.WINE)
        + _neck(depth=19.4)
        + dots(2.5, p.INK, *pearls)
        + dots(1.8, p.WHITE, *pearls)
        + _head()
        + shape("M-10 1C-13.6-8-7-13.6 0-13C7-13.6 13.4-8 10 1C9.6-4 7-7.6 3-8.6C-1-5.6-8-8-10 1Z", SILVER)
        + line("M1.6-11Q-5-11.6-9.2-5.6M4.6-11Q8.6-9.6 9.8-5.6", FINE)
        + _eyes(lid=-1.6, lashes=True)
        + line("M-5.8-2.9Q-3.6-4.3-1.3-3.1M3.1-3.7Q5.4-6 7.5-3.8", 0.65)
        + line(LAUGH_LINES, 0.3)
        + _lips(p.WINE, 6.7)
        + dots(0.8, p.INK, (-4.8, 5.2))
        + disc(-10, 4.8, 1.3, p.WHITE, stroke_width=FINE)
        + disc(10, 4.8, 1.3, p.WHITE, stroke_width=FINE)
    )


PORTRAITS: dict[str, tuple[str, Callable[[], str]]] = {
    "nico": (p.PALE_GREEN, _nico),
    "maruja": (p.PALE_GOLD, _maruja),
    "benito": (p.BLUE, _benito),
    "ines": ("#5cc7bd", _ines),
    "ramon": (p.RED, _ramon),
    "begona": ("#4aa84f", _begona),
    "xoan": (p.PALE_BLUE, _xoan),
    "fermin": ("#f7a541", _fermin),
    "montse": ("#f3b3c3", _montse),
    "amalia": ("#9a82d0", _amalia),
}


def draw() -> str:
    rim = disc(50, 50, 48.6, "none", stroke=p.CREAM, stroke_width=2.8)
    return sprite(
        {},
        (
            symbol(
                f"avatar-{name}",
                "0 0 100 100",
                disc(50, 50, 49, ground, stroke="none"),
                group(inked(portrait(), width=0.7), transform=at(50, 47.8, 2.24)),
                rim,
            )
            for name, (ground, portrait) in PORTRAITS.items()
        ),
    )
