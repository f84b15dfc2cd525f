"""The backs. Both look the same either way up."""

from .card import VIEW_BOX, blank
from .geometry import around, scallop, star, stretched
from .palette import CREAM, GOLD
from .svg import at, box, disc, group, inked, patch, shape, symbol


def back(name: str, ground: str, tile: str) -> str:
    """A wall of eight-pointed tiles behind a rosette."""
    tiles = "".join(
        stretched(star(8, 9.4, 7), 1, 1, 61 + 19.6 * column, 95 + 18.6 * row)
        for column in range(-2, 3)
        for row in range(-4, 5)
    )
    sparks = "".join(
        stretched(star(4, 4, 1.6), 1, 1, 61 + 19.6 * column, 95 + 18.6 * row)
        for column in range(-2, 3)
        for row in range(-4, 5)
    )
    rosette = group(
        shape(scallop(16, 29, 7), ground, stroke=GOLD, stroke_width=1.6),
        disc(0, 0, 24, CREAM, stroke=GOLD, stroke_width=2),
        patch(around("M0-5Q-7-14 0-22Q7-14 0-5Z", 8), tile),
        patch(around("M0-13L-2-18L0-22L2-18Z", 8, 22.5), ground),
        disc(0, 0, 6.5, GOLD, stroke=ground),
        transform=at(61, 95),
    )
    border = box(9, 3, "none", stroke=GOLD, stroke_width=1.2)
    field = box(5.5, 5, ground, stroke="none") + patch(tiles, tile) + patch(sparks, GOLD)
    return symbol(name, VIEW_BOX, inked(blank(), field, border, rosette))
