"""The journey's prizes, by town: card backs, and the faint patterns that are woven into felts.

css/late/prizes.css gives each felt its colours.
"""

from collections.abc import Callable
from functools import partial

from .backs import corners, framed, tiled
from .geometry import around, ring, scallop, star, stretched
from .palette import (
    AMBER,
    BLUE,
    CREAM,
    FOREST,
    GOLD,
    GREEN,
    INK,
    NAVY,
    PALE_BLUE,
    PALE_GOLD,
    PALE_GREEN,
    PALE_RED,
    RED,
    SAND,
    TAN,
    UMBER,
    WHITE,
    WINE,
)
from .svg import at, disc, document, dots, group, line, shape

TEAL, PLUM = "#0f6470", "#55246b"


def _medallion(radius: float, fill: str) -> str:
    return disc(0, 0, radius, fill, stroke=GOLD, stroke_width=2.4)


def _both_ways(drawing: str) -> str:
    return drawing + group(drawing, transform="scale(-1)")


def cadiz() -> str:
    """Waves round a ship's wheel."""
    waves = tiled(24, 14, line("M-12 0Q-6-7 0 0T12 0", 2.4, PALE_BLUE))
    wheel = line(around("M0 0L0-31", 8), 4, UMBER) + dots(7, UMBER, *ring(8, 30))
    wheel += disc(0, 0, 20, "none", stroke=UMBER, stroke_width=6) + disc(0, 0, 6.5, GOLD)
    return framed(TEAL, waves, _medallion(38, CREAM) + wheel)


def granada() -> str:
    """Interlaced stars."""
    tiles = tiled(
        25,
        25,
        shape(star(8, 12.5, 9.5), GREEN, stroke=CREAM, stroke_width=1),
        shape(star(8, 5.5, 3), AMBER),
    )
    stars = zip((41, 31, 21, 11), (CREAM, RED, GOLD, FOREST), strict=True)
    centre = (shape(star(8, size, size * 0.765), fill, stroke=INK, stroke_width=1.4) for size, fill in stars)
    return framed(INK, tiles, "".join(centre))


def valencia() -> str:
    """Orange blossom round half an orange."""
    blossom = tiled(25, 28, shape(around("M0 0Q-5-6 0-9Q5-6 0 0Z", 6), WHITE), disc(0, 0, 2, GOLD))
    leaves = _both_ways(shape("M0-30Q-20-48 0-68Q20-48 0-30Z", PALE_GREEN, stroke=FOREST, stroke_width=2))
    orange = disc(0, 0, 36, "#ef7d14", stroke=FOREST, stroke_width=2) + disc(0, 0, 31, CREAM)
    return framed(
        FOREST, blossom, leaves + orange + shape(around("M0-5L-7.5-27Q0-30 7.5-27Z", 10), "#f7992b")
    )


def barcelona() -> str:
    """Broken tiles round the four-petalled flower of the pavements."""
    shards = {
        "M-16-19L-2-19L-5-6L-16-2Z": BLUE,
        "M1-19L16-19L16-9L-2-6Z": GOLD,
        "M-16 1L-4-3L1 8L-16 12Z": PALE_RED,
        "M-1-3L16-6L16 4L4 8Z": PALE_BLUE,
        "M-16 15L1 11L-2 19L-16 19Z": PALE_GREEN,
        "M4 11L16 7L16 19L1 19Z": RED,
    }
    wall = tiled(34, 40, shape("M-17-20H17V20H-17Z", CREAM), *(shape(d, fill) for d, fill in shards.items()))
    petals = "".join(disc(x, y, 13, CREAM, stroke=NAVY, stroke_width=2) for x, y in ring(4, 17))
    return framed(
        NAVY, wall, _medallion(37, NAVY) + petals + disc(0, 0, 10, GOLD, stroke=NAVY, stroke_width=2)
    )


def pamplona() -> str:
    """Two red neckerchiefs on white."""
    cloth = tiled(16, 16, shape("M-8-8H8V8H-8Z", WHITE), disc(0, 0, 1.8, RED))
    kerchief = shape("M-42-22Q0-10 42-22L0-72Z", RED, stroke=WINE, stroke_width=2)
    kerchief += line("M-27-26L0-59L27-26", 1.6, GOLD)
    return framed(RED, cloth, _both_ways(kerchief) + _medallion(15, RED) + shape(star(8, 11, 5), WHITE))


def oviedo() -> str:
    """An orchard round a six-leaved rosette, as carved on granaries."""
    apples = tiled(25, 28, disc(0, 0, 6, PALE_GREEN), disc(0, 0, 1.6, NAVY))
    rosette = shape(around("M0 0Q-11-16 0-32Q11-16 0 0Z", 6), GOLD) + dots(5, CREAM, *ring(12, 24)[1::2])
    return framed(BLUE, apples, _medallion(36, NAVY) + rosette)


def leon() -> str:
    """A rose window."""
    panes = tiled(20, 28, shape("M0-12L8.5 0L0 12L-8.5 0Z", "#7b3a96"), disc(0, 0, 2, PALE_BLUE))
    lancet = "M-3.5-17L-8-32Q-6-39 0-41Q6-39 8-32L3.5-17Z"
    window = shape(around(lancet, 6), RED) + shape(around(lancet, 6, 30), BLUE) + dots(6, GOLD, *ring(12, 32))
    return framed(
        PLUM, panes, _medallion(44, INK) + window + shape(scallop(8, 11, 6), GOLD) + disc(0, 0, 6, GREEN)
    )


def salamanca() -> str:
    """Shells on sandstone, round a filigree button."""
    shell = shape("M0 7L-8-2Q0-12 8-2Z", SAND) + line("M0 7L-4-5M0 7L0-6M0 7L4-5", 0.8, UMBER)
    wall = tiled(25, 48, *(group(shell, transform=at(0, y, 1, turn)) for y, turn in ((-12, 0), (12, 180))))
    button = dots(11, WHITE, *ring(12, 27)) + dots(8, PALE_BLUE, *ring(8, 15)) + disc(0, 0, 7, WHITE)
    return framed("#a5662b", wall, _medallion(37, UMBER) + button)


def almagro() -> str:
    """Bobbin lace."""
    net = tiled(10, 10, line("M-5-5L5 5M5-5L-5 5", 0.6, TAN))
    edge = shape(scallop(16, 36, 9), WHITE) + dots(5, INK, *ring(16, 32)) + disc(0, 0, 26, INK)
    flower = line(around("M0-4Q-10-15 0-24Q10-15 0-4Z", 8), 1.8, WHITE) + disc(0, 0, 4, RED)
    fans = shape(scallop(16, 22, 6), WHITE) + dots(4, INK, *ring(16, 18)) + disc(0, 0, 12, INK)
    return framed(INK, net + corners(fans, 50, 84), edge + flower)


def madrid() -> str:
    """Seven stars and two crowns, in a blaze of gold."""
    rays = shape("M-61-95H61V95H-61Z", AMBER) + shape(around("M0 0L-8.7-110L8.7-110Z", 20), GOLD)
    crown = shape("M-17-47L-23-71L-10-60L0-76L10-60L23-71L17-47Z", PALE_GOLD, stroke=WINE, stroke_width=2.4)
    stars = "".join(stretched(star(4, 9, 3.4), 1, 1, x, y) for x, y in [(0, 0), *ring(6, 21)])
    seal = shape(scallop(20, 37, 6), WINE) + _medallion(33, RED) + shape(stars, WHITE)
    return framed(WINE, rays, _both_ways(crown) + seal)


def _weave(motif: str, side: int = 84) -> str:
    """A transparent tile with the motif twice, so that its rows are staggered. It is faint, so that cards and
    words stand out as they do on a plain felt."""
    twice = (group(line(motif), transform=at(side * part, side * part)) for part in (0.25, 0.75))
    pen = {"stroke": "#fff", "stroke_opacity": 0.09, "stroke_width": 1.8, "stroke_linejoin": "round"}
    return document(*twice, width=side, height=side, **pen)


WEAVES = {
    "tenerife": "M-18 10L-4-10L4-10L18 10ZM-9-3L-4 1L0-3L4 1L9-3",  # the volcano
    "sevilla": "M0 11L-18-3Q0-22 18-3ZM0 11L-10-9M0 11L0-12M0 11L10-9",  # a fan
    "murcia": "M-15 0Q-12-1-10-5Q0-15 10-5Q12-1 15 0Q12 1 10 5Q0 15-10 5Q-12 1-15 0Z",  # a lemon
    "palma": "M0 7L0-16L13 4L0 4M-3-9L-11 4L-3 4ZM-14 8L14 8L9 14L-9 14Z",  # a sailing boat
    "zaragoza": star(8, 16, 12.2) + star(8, 8, 6.1),  # a Mudejar star
    "bilbao": around("M0 0C-9-3-9-16 0-16C7-16 7-8 2-7Q-1-5 0 0Z", 4),  # a lauburu
    "santiago": "M-6 13L-4 9L-15-2Q0-23 15-2L4 9L6 13ZM-2 8L-7-10M0 8L0-12M2 8L7-10",  # a scallop
    "burgos": "M-11 14L-11-2Q-10-11 0-17Q10-11 11-2L11 14ZM0 14L0-2Q-5-9-11-2M0-2Q5-9 11-2",  # a window
    "caceres": "M-9 14L-9-5L-12-8L-12-14L-7-14L-7-10L-2-10L-2-14L2-14L2-10L7-10L7-14L12-14L12-8L9-5L9 14Z",
    "cuenca": "M0-16L8-5L4-5L12 7L2 7L2 14L-2 14L-2 7L-12 7L-4-5L-8-5Z",  # a pine
}
BACKS = (cadiz, granada, valencia, barcelona, pamplona, oviedo, leon, salamanca, almagro, madrid)
PRIZES: dict[str, Callable[[], str]] = {draw.__name__: draw for draw in BACKS} | {
    town: partial(_weave, motif) for town, motif in WEAVES.items()
}
