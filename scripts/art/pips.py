"""The Spanish number cards, 2 to 9, in their traditional arrangements."""

from . import emblems
from .geometry import Point, leaves, pair, whole
from .palette import GREEN, RED
from .svg import at, disc, group, shape, use

Placement = tuple[float, float, float]  # x, y and angle


def _pairs(*heights: float, spread: float = 18) -> list[Point]:
    return [(61 + side * spread, y) for y in heights for side in (-1, 1)]


def _row(y: float, angle: float, *xs: float) -> list[Placement]:
    return [(x, y, angle) for x in xs]


def _facing(y: float, *xs: float) -> list[Placement]:
    return _row(y, 0, *xs) + _row(190 - y, 180, *xs)


# For each rank, the scale and the centres of the coins or cups.
ROUND: dict[int, tuple[float, list[Point]]] = {
    2: (1.5, [(61, 53), (61, 137)]),
    3: (1.18, [(80, 41), (61, 95), (42, 149)]),
    4: (0.95, _pairs(73, 117, spread=22)),
    5: (0.9, [*_pairs(44, 146), (61, 95)]),
    6: (0.9, _pairs(40, 95, 150)),
    7: (0.82, [*_pairs(33, 112, 156), (61, 72)]),
    8: (0.82, _pairs(33, 74.3, 115.7, 157)),
    9: (0.76, [*_pairs(28, 63, 127, 162), (61, 95)]),
}

# For each rank, the size of the swords or clubs and where they lie.
LONG: dict[int, tuple[str, list[Placement]]] = {
    2: ("long", [(44, 95, 0), (78, 95, 180)]),
    3: ("long", [(61, 95, -17), (61, 95, 17), (61, 95, 0)]),
    4: ("medium", _facing(53, 44, 78)),
    5: ("short", [*_facing(46, 44, 78), (61, 95, 90)]),
    6: ("medium", _facing(53, 38.5, 61, 83.5)),
    7: ("short", [*_facing(46, 38.5, 61, 83.5), (61, 95, 90)]),
    8: ("small", [*_facing(41, 39, 61, 83), (61, 84, 90), (61, 106, -90)]),
    9: ("small", [*_row(39, 0, 39, 61, 83), *_row(95, 0, 39, 61, 83), *_row(151, 0, 39, 61, 83)]),
}
SIZES = {"long": (150, 1.35), "medium": (78, 1.0), "short": (66, 0.98), "small": (53, 0.9)}


def parts() -> dict[str, str]:
    drawn = {"es-coin": emblems.coin(), "es-cup": emblems.cup()}
    for size, (length, breadth) in SIZES.items():
        drawn[f"es-sword-{size}"] = emblems.sword(length, breadth)
        drawn[f"es-club-{size}"] = emblems.club(length, breadth * 0.95)
        drawn[f"es-brown-club-{size}"] = emblems.club(length, breadth * 0.95, brown=True)
    return drawn


def _bow() -> str:
    """The ribbon that ties a three together."""
    return group(
        shape(pair("M2 1C12 4 14 16 27 17L23 20L26 25C11 23 10 9 1 5Z"), RED),
        shape(pair("M2 0C10-14 26-14 25-4C24 5 12 4 2 0Z"), RED),
        shape(whole("M0-4L7-4Q9 1 7 6L0 6"), RED),
        transform=at(61, 95),
    )


def _sprig() -> str:
    """Fills the gap in a two without looking like a third pip."""
    foliage = leaves((4, 0, 90), (16, 0, 58), (16, 0, 122), (22, 0, 90), size=0.8)
    return group(shape(pair(foliage), GREEN), disc(0, 0, 2.6, RED), transform=at(61, 95), stroke_width=0.7)


def picture(rank: int, suit: str) -> str:
    if suit in "oc":
        scale, centres = ROUND[rank]
        if suit == "o":
            scale = min(scale, 0.83) if 5 <= rank <= 8 else scale
        name = "es-coin" if suit == "o" else "es-cup"
        return "".join(use(name, at(x, y, scale)) for x, y in centres) + (_sprig() if rank == 2 else "")
    size, placements = LONG[rank]
    drawn = []
    for x, y, angle in placements:
        # Only the middle clubs are brown, so that an overlapped card still shows green.
        name = "sword" if suit == "e" else "brown-club" if x == 61 else "club"
        drawn.append(use(f"es-{name}-{size}", at(x, y, turn=angle)))
    return "".join(drawn) + (_bow() if rank == 3 else "")
