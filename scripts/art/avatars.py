"""Twelve animal portraits, each drawn round the centre of its disc."""

from .geometry import pair, scallop, whole
from .palette import AMBER, BLUSH, BROWN, CREAM, GOLD, INK, RED, SAND, SLATE, TAN, UMBER, WHITE
from .svg import at, disc, dots, group, inked, line, oval, patch, shape, sprite, symbol

PINK = "#f7b0b4"
ROSE = "#e67f8c"
SMILE = pair("M0 16Q3 23 9 19")


def _eyes(x: float, y: float, size: float = 7.5) -> str:
    glint = y - size / 5
    return dots(size, INK, (-x, y), (x, y)) + dots(size / 3, WHITE, (1 - x, glint), (1 + x, glint))


def _cheeks(x: float, y: float) -> str:
    return dots(9, BLUSH, (-x, y), (x, y))


def _nose(colour: str = INK) -> str:
    return shape(whole("M0 9C8 9 5 14 0 16"), colour) + line(SMILE)


def _fox() -> str:
    head = whole("M0-23C18-23 28-12 30 0L37 10C26 22 12 26 0 34")
    return (
        shape(pair("M7-20Q16-33 28-36Q33-22 28-6Z"), "#ee7a2b")
        + patch(pair("M16-19L25-29Q27-21 25-13Z"), UMBER)
        + shape(head, "#ee7a2b")
        + patch(whole("M0 20C7 14 8 4 20 5Q28 6 36 10C26 22 12 26 0 34"), WHITE)
        + line(head)
        + _eyes(13, -1)
        + oval(0, 18, 4.5, 3, INK)
        + line(pair("M0 21Q3 26 7 23.5"), 1.8)
    )


def _owl() -> str:
    return (
        shape(whole("M0-25Q14-26 28-33Q31-25 28-18C40 4 32 37 0 37"), BROWN)
        + patch(whole("M0-10C10-26 32-16 30 1C28 15 12 18 0 12"), SAND)
        + disc(-14, -2, 10.5, GOLD)
        + disc(14, -2, 10.5, GOLD)
        + _eyes(14, -2, 12)
        + shape(whole("M0 5Q6 6 5 10L0 19"), AMBER)
        + line(pair("M7 23Q11 28 15 22") + "M-4 28Q0 33 4 28", 2.2, SAND)
    )


def _cat() -> str:
    return (
        shape(whole("M0-21Q7-21 11-19Q18-30 28-33Q32-22 29-9C41 14 26 31 0 31"), "#a9aebb")
        + patch(pair("M17-17L25-26Q27-20 25-12Z"), PINK)
        + line(pair("M7-17L6-11") + "M0-19L0-10", 3, SLATE)
        + oval(0, 18, 14, 10.5, WHITE, stroke="none")
        + _eyes(14, 2, 8.5)
        + _nose(ROSE)
        + line(pair("M21 13L39 10M21 18L37 22"), 1.6)
    )


def _dog() -> str:
    return (
        shape(whole("M0-29C20-29 26-14 26 2C29 22 16 32 0 32"), "#e9bb7c")
        + patch(whole("M0-27C6-27 2-6 8 2C22 10 20 30 0 30.5"), WHITE)
        + shape(pair("M16-26C32-30 43-6 39 8C36 18 26 14 25 4Q24-14 16-26Z"), BROWN)
        + _eyes(12, -5)
        + shape(whole("M0 18L5.5 20C7 34 0 33 0 33"), ROSE)
        + shape(whole("M0 6C11 6 8 14 0 15"), INK)
        + line(pair("M0 15Q5 25 13 17"))
    )


def _bear() -> str:
    return (
        disc(-23, -22, 11, BROWN)
        + disc(23, -22, 11, BROWN)
        + dots(10, TAN, (-24, -23), (24, -23))
        + shape(whole("M0-26C20-26 32-12 33 6C33 24 18 33 0 33"), BROWN)
        + oval(0, 15, 15, 12.5, SAND, stroke="none")
        + _eyes(14, -3)
        + _nose()
    )


def _rabbit() -> str:
    return (
        shape(pair("M3-8C0-26 6-44 15-42C26-38 21-18 16-6Z"), WHITE)
        + patch(pair("M9-14Q8-32 14-35Q18-28 13-13Z"), PINK)
        + shape(whole("M0-13C16-13 24-2 27 12C31 30 14 37 0 37"), WHITE)
        + dots(9, PINK, (-19, 19), (19, 19))
        + _eyes(12, 7)
        + group(shape("M-3.5 20V27H3.5V20", WHITE, stroke_width=1.6), _nose(ROSE), transform=at(0, 5))
    )


def _bull() -> str:
    return (
        shape(pair("M14-21C26-20 30-25 29-35C42-24 36-9 19-10Z"), CREAM)
        + shape(pair("M21-8Q33-11 40-2Q32 7 21 2Z"), SLATE)
        + shape(whole("M0-24C18-24 25-16 24-2L20 20L0 20"), SLATE)
        + shape("M-11-22Q0-33 11-22Q9-14 4-17Q0-10-4-17Q-9-14-11-22Z", UMBER)
        + dots(12, WHITE, (-11, -3), (11, -3))
        + _eyes(10.5, -2.5)
        + oval(0, 21, 23, 14, "#e5b096")
        + dots(5, INK, (-9, 17), (9, 17))
        + line("M-9 26Q0 31 9 26")
    )


def _frog() -> str:
    return (
        shape(whole("M0-15L5-15C6-35 34-35 31-10C46 10 34 31 0 31"), "#7cc242")
        + disc(-18, -16, 8.5, WHITE, stroke="none")
        + disc(18, -16, 8.5, WHITE, stroke="none")
        + _eyes(17.5, -15.5, 10)
        + _cheeks(27, 11)
        + dots(3, INK, (-4, 0), (4, 0))
        + shape("M-20 8Q0 15 20 8C14 27-14 27-20 8Z", RED)
    )


def _lion() -> str:
    return (
        shape(scallop(12, 36, 12), "#b9571d")
        + shape(pair("M10-22C14-34 31-26 23-12Z"), GOLD)
        + shape(whole("M0-24C18-24 26-10 26 4C26 20 14 29 0 29"), GOLD)
        + oval(0, 17, 13.5, 10, CREAM, stroke="none")
        + _eyes(11.5, -2)
        + _nose(UMBER)
    )


def _pig() -> str:
    return (
        oval(0, 4, 33, 29, PINK)
        + shape(pair("M11-23Q22-35 34-28Q36-17 29-9Q18-13 11-23Z"), ROSE)
        + _eyes(14, -2)
        + oval(0, 12, 13, 9, ROSE)
        + line(pair("M4.5 10L4.5 14"), 3.6)
        + line("M-7 25.5Q0 29 7 25.5")
    )


def _hen() -> str:
    return (
        shape("M-11-17C-24-30-11-39-7-30C-9-45 9-45 7-30C12-39 24-30 11-17Z", RED)
        + shape(whole("M0-22C20-22 26-6 27 8L32 25L22 25L20 35L10 32L0 40"), WHITE)
        + shape(pair("M0 14C10 16 10 30 4 29Q0 28 0 20Z"), RED)
        + _cheeks(18, 10)
        + _eyes(12.5, -1)
        + shape(whole("M0 2Q6 3 10 9L0 19"), GOLD)
    )


def _donkey() -> str:
    return (
        shape(pair("M7-14C6-28 14-40 24-39C29-30 24-16 17-8Z"), "#a39a94")
        + patch(pair("M13-18Q14-30 21-33Q22-24 16-16Z"), PINK)
        + shape(whole("M0-19C16-19 22-8 21 4L19 22L0 22"), "#a39a94")
        + shape("M-9-17L-7-27L-2-23L1-30L4-23L9-26L9-16Q5-8 2-12Q-4-6-9-17Z", SLATE)
        + dots(12, SAND, (-10.5, 0), (10.5, 0))
        + _eyes(10.5, 0)
        + oval(0, 24, 20.5, 15, CREAM)
        + dots(4.4, INK, (-7.5, 19), (7.5, 19))
        + line("M-10 28Q0 35 10 28")
    )


PORTRAITS = {
    "fox": ("#8fd0e8", _fox),
    "owl": ("#b7a3e3", _owl),
    "cat": ("#f9cf5a", _cat),
    "dog": ("#5b9fe3", _dog),
    "bear": ("#b5dc8a", _bear),
    "rabbit": ("#ee8fb2", _rabbit),
    "bull": ("#e8594a", _bull),
    "frog": ("#fbe9b0", _frog),
    "lion": ("#5cc7bd", _lion),
    "pig": ("#7f86dc", _pig),
    "hen": ("#f7a541", _hen),
    "donkey": ("#fbc2a0", _donkey),
}


def draw() -> str:
    return sprite(
        {},
        (
            symbol(
                f"avatar-{name}",
                "0 0 100 100",
                disc(50, 50, 50, ground, stroke="none"),
                group(inked(portrait(), width=2.2), transform=at(50, 50)),
            )
            for name, (ground, portrait) in PORTRAITS.items()
        ),
    )
