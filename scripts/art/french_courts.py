"""The French courts: one half-length figure, drawn twice head to foot."""

from dataclasses import dataclass

from . import emblems, heads
from .arms import fist
from .geometry import leaves, pair, scallop, whole
from .palette import (
    AMBER,
    BLUE,
    BROWN,
    GOLD,
    GREEN,
    GREY,
    INK,
    NAVY,
    PALE_BLUE,
    RED,
    SKIN,
    SLATE,
    TAN,
    UMBER,
    WHITE,
    WINE,
)
from .svg import at, cord, disc, dots, group, line, shape, use


@dataclass(frozen=True)
class Livery:
    coat: str
    cloak: str
    hair: str
    beard: str


LIVERIES = {
    "d": Livery(AMBER, RED, BROWN, TAN),
    "h": Livery(RED, WINE, GOLD, WHITE),
    "s": Livery(BLUE, NAVY, SLATE, GREY),
    "c": Livery(GREEN, SLATE, UMBER, BROWN),
}
# Figures are drawn about the card's centre and end at y = 0, where they meet their twin.
SHOULDERS = whole("M0-38L10-38C24-35 33-30 35-16L37 0L0 0")


def _head(*parts: str) -> str:
    return group(*parts, transform=at(0, -52, 1.22), stroke_width=0.85)


def _king(livery: Livery) -> str:
    return (
        shape(SHOULDERS, livery.cloak)
        + shape(whole("M0-30L18-30L15 0L0 0"), livery.coat)
        + shape(pair("M15-26L21-26L19 0L13 0Z"), GOLD)
        + shape(whole("M0-41L10-41C22-38 31-33 33-23Q26-17 18-19Q9-13 0-16"), WHITE)
        + line(pair("M26-27L26-24.5M18-34L18-31.5M18-26L18-23.5M10-23L10-20.5"), 1.6, INK)
        + _head(heads.youth("fr-face", livery.beard), heads.beard(livery.beard), heads.crown(livery.coat))
        + group(emblems.sword(52, 0.85), transform=at(37, -27, turn=4))
        + fist(35.5, -9)
    )


def _queen(livery: Livery) -> str:
    tiara = whole("M0-22L3.5-15L8-19L8.5-13L12.5-14L10-7.5Q5-10.5 0-10.5")
    rose = shape(scallop(6, 6, 4.5), RED) + disc(0, 0, 2.6, GOLD)
    return (
        shape(whole("M0-67C20-67 17-46 28-30L0-30"), PALE_BLUE)
        + shape(whole("M0-36L9-36C20-34 30-31 30-20Q35-10 37 0L0 0"), livery.cloak)
        + shape(whole("M0-35L19-33L14 0L0 0"), livery.coat)
        + shape(whole("M0-42L14-35Q13-21 0-20"), SKIN)
        + cord("M-15-34Q-13-20 0-19.5Q13-20 15-34", 2.2, GOLD)
        + line(pair("M24-26Q23-12 26-5"), 1.6, GOLD)
        + dots(3, WHITE, (0, -13), (-6, -14.5), (6, -14.5))
        + _head(
            heads.long_hair("fr-face", livery.hair),
            line("M-3.5-1L-5.3-1.8M5.4-1L7.2-1.8", 0.7),
            shape("M-1.6 7.4Q1 6.8 3.6 7.4Q1 10.8-1.6 7.4Z", RED, stroke="none"),
            shape(tiara, GOLD),
            dots(3, RED, (0, -14), (0, -22.5)),
        )
        + cord("M34-6Q39-22 38-38", 1.2, GREEN)
        + shape(leaves((37.5, -20, 45), size=0.8), GREEN)
        + group(rose, transform=at(38, -40))
        + fist(35, -10)
    )


def _jack(livery: Livery) -> str:
    return (
        shape(SHOULDERS, livery.cloak)
        + shape(whole("M0-38L10-38L20-35L17 0L0 0"), livery.coat)
        + shape(whole("M0-34L4-34L4 0L0 0"), GOLD)
        + dots(2.2, UMBER, (0, -24), (0, -17), (0, -10))
        + shape(pair("M19-35C30-38 39-27 34-18Q26-13 19-18Q16-26 19-35Z"), GOLD)
        + line(pair("M23-32Q21.5-26 23.5-19M28-31Q31-26 29.5-20"), 2, livery.coat)
        + _head(heads.youth("fr-face", livery.hair), heads.cap(livery.coat, GOLD))
        + shape(pair("M0-32L7-38L13-34L7-26Z"), WHITE)
        + cord("M36-3L39-38", 2, TAN)
        + shape("M40.2-55C45-46 46-41 39-35C33-42 35-47 40.2-55Z", PALE_BLUE)
        + fist(36, -10)
    )


def half(rank: str, suit: str) -> str:
    figure = {"J": _jack, "Q": _queen, "K": _king}[rank](LIVERIES[suit])
    return group(figure, use(f"fr-sign-{suit}", at(35, -71, 0.29)), transform=at(61, 95))


def belt() -> str:
    """A belt that hides the seam between the figure's two halves."""
    band = shape(whole("M0-3.5L38-3.5Q41 0 38 3.5L0 3.5"), GOLD)
    return group(band, dots(3, RED, *((x, 0) for x in range(-32, 33, 8))), transform=at(61, 95))
