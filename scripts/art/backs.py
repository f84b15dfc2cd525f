"""The card backs. Each looks the same either way up, and has one bold shape that shows at a small size."""

from collections.abc import Callable

from .card import VIEW_BOX, blank
from .geometry import around, ring, scallop, star, stretched
from .palette import AMBER, BLUE, CREAM, FOREST, GOLD, GREEN, NAVY, PALE_BLUE, PALE_GOLD, RED, WINE
from .svg import at, box, disc, document, dots, element, group, line, shape, use

NIGHT = "#1d1b3f"


def framed(ground: str, field: str, centre: str) -> str:
    """Draws a back. `field` and `centre` are drawn about the origin, and `field` is clipped to the frame."""
    return document(
        element("clipPath", box(11, 2, ground), id="frame"),
        blank(),
        box(6.5, 4.5, ground),
        group(group(field, transform=at(61, 95)), clip_path="url(#frame)"),
        box(11, 2, "none", stroke=GOLD, stroke_width=1.8),
        group(centre, transform=at(61, 95), stroke_linejoin="round", stroke_linecap="round"),
        viewBox=VIEW_BOX,
    )


def tiled(width: float, height: float, *tile: str) -> str:
    """A wall of tiles, each drawn about its own centre, with one at the origin."""
    corner = {"x": -width / 2, "y": -height / 2, "width": width, "height": height}
    drawing = group(*tile, transform=at(width / 2, height / 2))
    pattern = element("pattern", drawing, id="tile", patternUnits="userSpaceOnUse", **corner)
    return pattern + shape("M-61-95H61V95H-61Z", "url(#tile)")


def corners(drawing: str, x: float, y: float) -> str:
    """The drawing at (x, y), and mirrored into the other three quarters."""
    mirrored = (use("corner", f"scale({scale})") for scale in ("-1 1", "1-1", "-1"))
    return group(group(drawing, transform=at(x, y)), id="corner") + "".join(mirrored)


def wine() -> str:
    """A lattice behind a rosette."""
    lattice = tiled(
        20,
        28,
        shape("M0-11.5L8.2 0L0 11.5L-8.2 0Z", "#bd2b28"),
        line("M0-14L10 0L0 14L-10 0Z", 0.9, AMBER),
        shape(stretched(star(4, 4, 1.5), 1, 1.3), GOLD),
    )
    rosette = (
        shape(scallop(16, 30, 8), WINE, stroke=GOLD, stroke_width=2.2)
        + disc(0, 0, 25, CREAM, stroke=GOLD, stroke_width=2.4)
        + shape(around("M0-5Q-7.5-15 0-23Q7.5-15 0-5Z", 8), RED)
        + disc(0, 0, 7, GOLD, stroke=WINE, stroke_width=1.6)
    )
    fans = disc(0, 0, 21, WINE, stroke=GOLD, stroke_width=1.8) + shape(star(12, 17, 9), GOLD)
    return framed(WINE, lattice + corners(fans, 50, 84), rosette)


def blue() -> str:
    """Azulejos (glazed tiles) behind a star."""
    edge = 100 / 6
    tiles = tiled(
        2 * edge,
        33.6,
        shape(star(8, 16.7, 12.8), BLUE, stroke=PALE_BLUE, stroke_width=1.1),
        shape(around("M0-2Q-6-7 0-11.5Q6-7 0-2Z", 4), CREAM),
        disc(0, 0, 2.6, GOLD),
        corners(shape(star(4, 4.5, 2.4), GOLD), edge, 16.8),
    )
    medallion = (
        shape(star(8, 41, 31.4), NAVY, stroke=NAVY, stroke_width=4)
        + shape(star(8, 38, 29), CREAM, stroke=GOLD, stroke_width=2.4)
        + shape(around("M0-6C-15-16-6-23 0-30C6-23 15-16 0-6Z", 4), BLUE)
        + shape(around("M0-9Q-6-20 0-28Q6-20 0-9Z", 4, 45), AMBER)
        + disc(0, 0, 7.5, GOLD, stroke=NAVY, stroke_width=1.8)
    )
    return framed(NAVY, tiles, medallion)


def green() -> str:
    """A sunburst."""
    rays = shape(around("M0 0L-8.7-110L8.7-110Z", 20), GREEN)
    fans = shape(scallop(16, 21, 6), FOREST, stroke=GOLD, stroke_width=1.8) + disc(0, 0, 13, GOLD)
    sun = (
        disc(0, 0, 38, FOREST, stroke=GOLD, stroke_width=1.8)
        + shape(around("M-6-17L0-31L6-17Z", 8, 22.5), AMBER)
        + shape(star(8, 35, 16), GOLD)
        + disc(0, 0, 17, PALE_GOLD, stroke=FOREST, stroke_width=1.8)
        + dots(2.6, AMBER, *ring(12, 12))
        + disc(0, 0, 6.5, RED)
    )
    return framed(FOREST, rays + corners(fans, 50, 84), sun)


def night() -> str:
    """Two moons and the stars."""
    spots = [(-36, -69, 8), (36, -69, 8), (-39, -36, 5), (39, -36, 5)]
    stars = "".join(stretched(star(4, size, size / 3), 1, 1, x, y) for x, y, size in spots)
    far = [(-22, -77), (22, -77), (-26, -47), (26, -47), (-43, -53), (43, -53), (-44, -17), (44, -17)]
    sky = shape("M-2-76A14 14 0 1 0 13-57A12 12 0 0 1-2-76Z", CREAM) + shape(stars, GOLD)
    sky += dots(2.6, PALE_BLUE, *far)
    rose = (
        group(sky, id="sky")
        + use("sky", "scale(-1)")
        + disc(0, 0, 31, "#3b3680", stroke=GOLD, stroke_width=1.8)
        + shape(around("M-7 0L0-28L7 0Z", 4, 45), PALE_BLUE)
        + shape(star(4, 41, 11), GOLD, stroke=NIGHT, stroke_width=1.2)
        + shape(around("M0 0L0-39L7.3-7.3Z", 4), PALE_GOLD)
    )
    return framed(NIGHT, disc(0, 0, 62, "#262358") + disc(0, 0, 45, "#2f2b6b"), rose)


BACKS: dict[str, Callable[[], str]] = {"wine": wine, "blue": blue, "green": green, "night": night}
