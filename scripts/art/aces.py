"""The four Spanish aces, drawn round the centre of the card."""

from . import emblems, heads
from .geometry import around, leaves, pair, ring, stretched, whole
from .palette import AMBER, BLUE, BLUSH, GOLD, GREEN, INK, PALE_GOLD, PALE_GREEN, PALE_RED, RED, WINE
from .svg import at, cord, disc, dots, group, line, oval, shape


def _laurel() -> str:
    foliage = leaves((5, 68, 108), (7, 67, 38), (15, 63, 96), (15, 62, 22), (22, 56, 28), size=0.85)
    return line(pair("M-6 75Q14 66 23 55"), 1.3) + shape(pair(foliage), GREEN, stroke_width=0.8)


def _oros() -> str:
    return (
        group(_laurel(), transform=at(0, 8))
        + shape(pair("M12 38L30 44L25 48L28 53L10 49Z"), WINE)
        + shape(whole("M0 42Q12 42 20 37L21 47Q12 53 0 53"), RED)
        + group(heads.crown(RED), transform=at(0, -31, 1.75), stroke_width=0.7)
        + disc(0, 0, 43, GOLD, stroke_width=1.5)
        + dots(3.2, RED, *ring(32, 38.6))
        + disc(0, 0, 34, AMBER)
        + shape(around("M-4-16Q-5-23-1-25Q2-28 0-32Q6-27 4-23Q2-20 4-16Z", 8, 22.5), GOLD, stroke_width=0.6)
        + shape(around("M-5-16L0-33L5-16Z", 8), PALE_GOLD, stroke_width=0.6)
        + disc(0, 0, 18, PALE_GOLD)
        + dots(6, BLUSH, (-10, 5), (10, 5))
        + dots(3.2, INK, (-6.5, -2), (6.5, -2))
        + line(pair("M3.5-6.5Q7-9 10.5-6") + "M-2 3.5Q0 5.5 2 3.5M-6 8.5Q0 14 6 8.5")
    )


def _copas() -> str:
    return (
        cord(pair("M24-19C42-34 50-8 35 1C28 5 22 10 27 15C31 18 35 13 32 11"), 3.2, GOLD)
        + shape(whole("M0 18L8 18Q4 26 5 44C6 58 24 58 27 68L0 68"), GOLD)
        + shape(whole("M0 66L27 66Q31 70 30 76L0 76"), RED)
        + shape(whole("M0 33C16 33 16 45 0 45"), RED)
        + line(pair("M3 52Q5 60 13 63") + "M0 53L0 63", 1.2, AMBER)
        + shape(whole("M0-26L29-26C31 4 21 24 0 25"), RED)
        + shape(whole("M0 4Q5 4 6 10Q10 1 15 7Q19 0 24.5 6C20 18 11 25 0 25"), GOLD)
        + line(pair("M6 10Q6 18 3 24M15 7Q14 17 8 23"), 0.8)
        + shape("M-29.2-17Q0-12 29.2-17L27.8-5Q0 1-27.8-5Z", GOLD)
        + dots(5.4, GREEN, (-21, -9.8), (0, -8.2), (21, -9.8))
        + dots(4, BLUE, (-10.5, -8.6), (10.5, -8.6))
        + shape(whole("M0-62L4-62C5-50 26-52 27-30L0-30"), RED)
        + shape(whole("M0-60L2-60Q8-46 7-31L0-31"), GOLD, stroke_width=0.8)
        + line("M-20-35Q-18-43-11-46", 2.4, PALE_RED)
        + shape(whole("M0-32L30-32C35-31 35-25 30-24Q15-22 0-22"), GOLD)
        + shape(whole("M0-82C3-76 8-73 6-68Q5-65 3-64C10-63 9-58 0-58"), GOLD)
        + dots(2.6, GOLD, *((x, 71) for x in range(-21, 22, 7)))
    )


def _ribbon(behind: str, before: str, emblem: str) -> str:
    return shape(behind, WINE) + emblem + shape(before, RED)


def _espadas() -> str:
    foliage = leaves(
        (14, 24, 100), (17, 21, 10), (24, 15, 80), (25, 13, -5), (31, 4, 55), (32, 1, -20), (35, -8, 12)
    )
    blade = (
        emblems.sword(166, 2.3)
        + line("M-5-50L-5 30", 1.2, "#fff")
        + line("M-5 58L5 56M-5.5 63L5.5 61M-5 68L5 66", 1, GOLD)
        + disc(0, 46, 4, RED)
        + disc(0, 75.6, 2.6, RED)
    )
    return (
        line(pair("M4 30Q32 18 35-8"), 1.3)
        + shape(pair(foliage), GREEN, stroke_width=0.8)
        + _ribbon(
            "M20-38L-19-22L-19-12L20-28ZM19-4L8 0L8 10L19 6ZM-18-54C-4-66 20-58 40-72L37-63L45-60"
            "C22-46 0-58-18-44Z",
            "M-18-54C-18-44 20-50 20-38L20-28C20-40-18-34-18-44ZM-19-22C-19-12 19-16 19-4L19 6"
            "C19-6-19-2-19-12Z",
            blade,
        )
    )


def _bastos() -> str:
    foliage = leaves(
        (24, -46, 20),
        (24, -44, 85),
        (-22, -26, -65),
        (-22, -25, -125),
        (17, 0, 50),
        (17, 1, 110),
        (-15, 24, -60),
        (-15, 25, -125),
        size=1.25,
    )
    band = stretched("M-9 0Q0 5 9 0L8.4 6Q0 11-8.4 6Z", 1, 1, 0, 44)
    cudgel = group(emblems.club(104, 1.3), transform="scale(1.6)", stroke_width=0.9)
    return group(
        shape(foliage, PALE_GREEN, stroke_width=0.9),
        shape("M-4 46C-18 38-22 54-38 48L-34 55L-39 61C-22 66-18 48-4 53Z", RED),
        shape(
            "M4 46C12 44 14 30 22 26C28 23 32 26 37 22L35 29L40 32C32 36 28 31 24 35C18 42 16 52 4 53Z", RED
        ),
        cudgel,
        shape(band, RED),
        oval(3, -38, 3.8, 6, GOLD),
        oval(3, -38, 1.3, 2.8, AMBER, stroke_width=0.6),
        transform="rotate(7)",
    )


def picture(suit: str) -> str:
    draw = {"o": _oros, "c": _copas, "e": _espadas, "b": _bastos}[suit]
    return group(draw(), transform=at(61, 95))
