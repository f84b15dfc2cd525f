"""The Spanish number cards: 2 to 9 in their traditional arrangements, and our own tens for counting."""

from . import emblems
from .geometry import Point, leaves, pair, whole
from .palette import GOLD, GREEN, RED
from .svg import at, disc, group, shape, use

# A pip's x, y and angle.
Placement = tuple[float, float, float]


def _pairs(*heights: float, spread: float = 17.4) -> list[Point]:
    return [(61 + side * spread, y) for y in heights for side in (-1, 1)]


def _row(y: float, angle: float, *xs: float) -> list[Placement]:
    return [(x, y, angle) for x in xs]


def _facing(y: float, *xs: float) -> list[Placement]:
    return _row(y, 0, *xs) + _row(190 - y, 180, *xs)


# For each rank, the scale and the centres of the coins or cups.
ROUND: dict[int, tuple[float, list[Point]]] = {
    2: (1.42, [(61, 51), (61, 139)]),
    3: (1.12, [(82, 41), (61, 95), (40, 149)]),
    4: (0.88, _pairs(38, 152)),
    5: (0.88, [*_pairs(36, 154), (61, 95)]),
    6: (0.88, _pairs(36, 95, 154)),
    7: (0.82, [*_pairs(32, 114, 158), (61, 73)]),
    8: (0.82, _pairs(32, 74, 116, 158)),
    9: (0.7, [*_pairs(27, 62, 128, 163), (61, 95)]),
    10: (0.59, [(61, 23), *_pairs(49, 79, 111, 141, spread=16), (61, 167)]),
}

# For each rank, the size of the swords or clubs and where they lie.
LONG: dict[int, tuple[str, list[Placement]]] = {
    2: ("long", [(44, 95, 0), (78, 95, 180)]),
    3: ("slim", [(61, 92, -19), (61, 92, 19), (61, 98, 180)]),
    4: ("broad", _facing(53, 44, 78)),
    5: ("short", [*_facing(46, 44, 78), (61, 95, 90)]),
    6: ("medium", _facing(53, 39, 61, 83)),
    7: ("short", [*_facing(46, 39, 61, 83), (61, 95, 90)]),
    8: ("small", [*_facing(41, 39, 61, 83), (61, 84, 90), (61, 106, -90)]),
    9: ("small", [*_row(39, 0, 39, 61, 83), *_row(95, 0, 39, 61, 83), *_row(151, 0, 39, 61, 83)]),
    10: ("small", [*_row(39, 0, 50, 72, 94), *_row(95, 0, 28, 50, 72, 94), *_row(151, 0, 28, 50, 72)]),
}
SIZES = {
    "long": (156, 1.4),
    "slim": (144, 1.1),
    "broad": (78, 1.25),
    "medium": (78, 0.98),
    "short": (66, 0.98),
    "small": (53, 0.9),
}


def parts() -> dict[str, str]:
    drawn = {"es-coin": emblems.coin(), "es-cup": emblems.cup()}
    for size, (length, breadth) in SIZES.items():
        drawn[f"es-sword-{size}"] = emblems.sword(length, breadth)
        drawn[f"es-club-{size}"] = emblems.club(length, breadth * 0.95)
        if size not in ("long", "broad"):
            drawn[f"es-brown-club-{size}"] = emblems.club(length, breadth * 0.95, brown=True)
    return drawn


def _bow() -> str:
    """The ribbon that ties a three together."""
    return group(
        shape(pair("M2 1C12 4 14 16 27 17L23 20L26 25C11 23 10 9 1 5Z"), RED),
        shape(pair("M2 0C10-14 26-14 25-4C24 5 12 4 2 0Z"), RED),
        shape(whole("M0-4L7-4Q9 1 7 6L0 6"), RED),
        transform=at(61, 93, 0.9),
    )


def _sprig() -> str:
    """A sprig that fills the gap in a two or a four without looking like another pip."""
    foliage = leaves((4, 0, 90), (16, 0, 58), (16, 0, 122), (22, 0, 90), size=0.8)
    return group(shape(pair(foliage), GREEN), disc(0, 0, 2.6, RED), transform=at(61, 95), stroke_width=0.7)


def _arms() -> str:
    """By custom the four of oros bears a coat of arms, kept small so that it cannot pass for a five."""
    shield = whole("M0-15L13-15L13 3Q13 14 0 19")
    tower = whole("M0-9L1.5-9L1.5-6L4-6L4-9L7-9L7-3L5-1L6 9L2 9L2 4Q2 2 0 2")
    foliage = leaves((9, 19, 85), (17, 13, 70), (20, 5, 45), (19, -2, 22), size=0.85)
    return group(
        shape(pair(foliage), GREEN),
        shape(whole("M0-25L4-20L10-23L8-15L0-15"), GOLD),
        shape(shield, RED),
        shape(tower, GOLD),
        transform=at(61, 97, 0.8),
        stroke_width=0.8,
    )


def _round_pips(rank: int, suit: str) -> str:
    scale, centres = ROUND[rank]
    if suit == "o" and rank > 3:
        # Coins are wider than cups, so they have scales of their own.
        scale = {9: 0.77, 10: 0.69}.get(rank, 0.8)
    name = "es-coin" if suit == "o" else "es-cup"
    # The fives open the game, so their middle pip is drawn larger.
    pips = "".join(use(name, at(x, y, 1.3 if rank == 5 and x == 61 else scale)) for x, y in centres)
    if (rank, suit) == (4, "o"):
        return pips + _arms()
    return pips + (_sprig() if rank in (2, 4) else "")


def picture(rank: int, suit: str) -> str:
    if suit in "oc":
        return _round_pips(rank, suit)
    size, placements = LONG[rank]
    drawn = []
    for x, y, angle in placements:
        # Only the middle clubs are brown, so that an overlapped card still shows green.
        name = "sword" if suit == "e" else "brown-club" if x == 61 and angle % 90 == 0 else "club"
        drawn.append(use(f"es-{name}-{size}", at(x, y, turn=angle)))
    return "".join(drawn) + (_bow() if rank == 3 else "")
