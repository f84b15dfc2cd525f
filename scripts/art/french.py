"""Assembles the French deck."""

from . import french_courts, heads
from .card import HALF_TURN, blank, card, suit_sign
from .geometry import Point, leaves, pair, ring, scallop, whole
from .palette import AMBER, CREAM, GOLD, SAND, WHITE
from .svg import at, box, disc, dots, group, patch, shape, sprite, use

RED, BLACK = "#c9211f", "#211c24"
COLOURS = {"d": RED, "h": RED, "s": BLACK, "c": BLACK}
SIGNS = {
    "d": whole("M0-49Q17-22 39 0Q17 22 0 49"),
    "h": whole("M0-24C8-52 46-48 45-16C44 8 14 24 0 46"),
    "s": whole("M0-49C13-28 43-14 43 10C43 33 14 37 4 20Q6 38 17 47L0 47"),
    "c": whole("M0-47C22-47 28-22 12-8C30-20 47-7 46 10C45 33 15 37 4 16Q5 37 17 47L0 47"),
}
RANKS = ("A", *map(str, range(2, 11)), "J", "Q", "K")


def _pairs(*heights: float, spread: float = 17.5) -> list[Point]:
    return [(61 + side * spread, y) for y in heights for side in (-1, 1)]


# For each rank, the scale and the centres of the pips.
PIPS: dict[str, tuple[float, list[Point]]] = {
    "2": (0.46, [(61, 50), (61, 140)]),
    "3": (0.42, [(61, 42), (61, 95), (61, 148)]),
    "4": (0.3, _pairs(35, 155)),
    "5": (0.3, [*_pairs(35, 155), (61, 95)]),
    "6": (0.3, _pairs(35, 95, 155)),
    "7": (0.3, [*_pairs(33, 95, 157), (61, 64)]),
    "8": (0.3, [*_pairs(33, 95, 157), (61, 64), (61, 126)]),
    "9": (0.28, [*_pairs(31, 70, 120, 159), (61, 95)]),
    "10": (0.22, [*_pairs(49, 80, 110, 141, spread=21), (61, 64), (61, 126)]),
}


def _ace(suit: str) -> str:
    spray = shape(pair(leaves((3, -50, 58), (14, -50, 88))) + leaves((0, -52, 0), size=1.4), GOLD)
    return group(
        spray,
        group(spray, transform="rotate(180)"),
        shape(scallop(24, 41, 5), GOLD),
        dots(2, AMBER, *ring(24, 39)),
        disc(0, 0, 36.5, WHITE),
        use(f"fr-sign-{suit}", at(0, 2 if suit == "h" else -1 if suit in "sc" else 0, 0.58)),
        transform=at(61, 95),
        stroke_width=0.9,
    )


def _picture(rank: str, suit: str) -> str:
    if rank == "A":
        return _ace(suit)
    if rank in PIPS:
        scale, centres = PIPS[rank]
        return "".join(use(f"fr-sign-{suit}", at(x, y, scale, 180 if y > 95 else 0)) for x, y in centres)
    return use(f"fr-half-{rank}{suit}") + use(f"fr-half-{rank}{suit}", HALF_TURN) + use("fr-belt")


def draw() -> str:
    parts = {
        "fr-blank": blank() + box(5, 4, "none", stroke=SAND, stroke_width=1.2),
        "fr-face": heads.face(),
        "fr-belt": french_courts.belt(),
        **{f"fr-sign-{suit}": patch(SIGNS[suit], colour) for suit, colour in COLOURS.items()},
        **{f"fr-half-{rank}{suit}": french_courts.half(rank, suit) for rank in "JQK" for suit in COLOURS},
    }
    cards = [
        card(f"fr-{rank}{suit}", "fr-blank", rank, colour, f"fr-sign-{suit}", _picture(rank, suit))
        for rank in RANKS
        for suit, colour in COLOURS.items()
    ]
    # On their own the signs lie on the felt, where red and black need a pale edge.
    signs = [
        suit_sign(
            f"fr-suit-{suit}",
            shape(SIGNS[suit], colour, stroke=CREAM, stroke_width=4, transform="scale(.95)"),
        )
        for suit, colour in COLOURS.items()
    ]
    return sprite(parts, [*cards, *signs])
