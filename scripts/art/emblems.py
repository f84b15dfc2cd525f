"""The four Spanish suits, each upright and centred on the origin."""

from .geometry import ring, star, stretched, whole
from .palette import (
    AMBER,
    BLUE,
    BROWN,
    FOREST,
    GOLD,
    GREEN,
    PALE_BLUE,
    PALE_GOLD,
    PALE_GREEN,
    PALE_RED,
    RED,
    TAN,
    UMBER,
)
from .svg import at, disc, dots, group, line, oval, patch, shape


def coin() -> str:
    """A coin, 40 units across."""
    return (
        disc(0, 0, 20, GOLD, stroke_width=1.3)
        + dots(2, AMBER, *ring(18, 16.7))
        + disc(0, 0, 13.4, PALE_GOLD, stroke=BROWN, stroke_width=0.9)
        + shape(star(8, 12.2, 6.2), GOLD, stroke=BROWN, stroke_width=0.7)
        + disc(0, 0, 3.8, RED, stroke="none")
    )


def cup() -> str:
    """A cup, 32 units wide and 44 tall."""
    return (
        shape(whole("M0 0L3 0L2.4 11C3 16 11 16 12 19L12 22L0 22"), GOLD)
        + shape(whole("M0 18.5L11.6 18.5Q13 20 12.5 22L0 22") + whole("M0 6C7 6 7 11 0 11"), RED)
        + shape(whole("M0-18L14.5-18C15-6 11 2.5 0 3.5"), RED)
        + shape("M-14.2-12Q0-9 14.2-12L12.7-6.5Q0-3-12.7-6.5Z", GOLD, stroke_width=0.8)
        + dots(2.3, FOREST, (-8, -8.2), (0, -7.5), (8, -8.2))
        + oval(0, -18.5, 16, 3.6, GOLD)
        + oval(0, -18.7, 12, 1.5, AMBER, stroke="none")
    )


def sword(length: float, breadth: float = 1) -> str:
    """A sword, whose hilt keeps its proportions at any length."""
    tip, guard = -length / 2, length / 2 - 17 * breadth

    def hilt(d: str) -> str:
        return stretched(d, breadth, breadth, 0, guard)

    edge = f"M0 {tip:g}Q4 {tip + 6 * breadth:.1f} 4.6 {tip + 13 * breadth:.1f}L4.6 {guard:.1f}L0 {guard:.1f}"
    return (
        shape(stretched(whole(edge), breadth, 1), PALE_BLUE)
        + shape(stretched(edge + "Z", breadth, 1), BLUE, stroke_width=0.6)
        + shape(hilt(whole("M0 1L2.2 1Q3.2 7 2 12L0 12")), RED)
        + shape(hilt(whole("M0-2.6Q4 0 7-1.6C8-5.5 12.5-3 10 .8Q7 3.8 3 3L0 4.6")), GOLD)
        + disc(0, guard + 13.8 * breadth, 3.2 * breadth, GOLD)
    )


def club(length: float, breadth: float = 1, *, brown: bool = False) -> str:
    """A cudgel, thick end up, with the stumps of lopped branches."""
    bark, light, dark = (BROWN, TAN, UMBER) if brown else (GREEN, PALE_GREEN, FOREST)

    def fit(d: str) -> str:
        return stretched(d, breadth, length / 80)

    body = (
        "M0-40C6-40 9.5-36 8.6-30Q8-27 8-25L11-27L12-22Q7-18 6.4-13C8 -9 5-6 5-1L8-2L8.4 2Q4 6 3.8 12"
        "C5 16 3 19 3 24L3.2 35C5 41.5-5 41.5-3.4 35L-3.4 20Q-4 16-7.4 13L-6.6 9.5L-4.4 10.5"
        "C-4 4-6.5 1-5.6-4Q-7-9-11-13L-9.8-17.5L-7.2-15.5C-7-20-9.6-23-8.6-28C-10-35-6-40 0-40Z"
    )
    return (
        shape(fit(body), bark)
        + patch(fit("M-2.5-36.5C-7-35-5.5-27-5-22Q-3-5-1.4 14Q-1-8-1-22C-1-29 2-37-2.5-36.5Z"), light)
        + shape(
            fit(
                "M11-27Q14-26 12-22Q9-23 11-27ZM8-2Q11-1 8.4 2Q6 1 8-2ZM-9.8-17.5Q-13.5-16.5-11-13"
                "Q-8-14-9.8-17.5ZM-6.6 9.5Q-10 10-7.4 13Q-5 12-6.6 9.5Z"
            ),
            GOLD,
            stroke_width=0.7,
        )
        + line(fit("M4-33Q5.5-30 4-26M3-17Q1-14 2.8-10M1.6 1L1.2 8"), 1.1, dark)
        + shape(fit("M-3.4 25L3 24L3.2 35C5 41.5-5 41.5-3.4 35Z"), UMBER if brown else BROWN)
    )


def signs() -> dict[str, str]:
    """Bold suit signs for a card's corner index. They differ in outline and slant as well as in colour."""
    drawings = {
        "o": disc(0, 0, 40, GOLD) + disc(0, 0, 22, "none", stroke=AMBER, stroke_width=8),
        "c": shape(whole("M0 0L7 0L7 23Q10 33 26 36L26 46L0 46"), GOLD)
        + shape(whole("M0-44L35-44C37-10 24 12 0 13"), RED)
        + shape(whole("M0-46L38-46L36-31L0-31"), GOLD)
        + line("M-21-20Q-19-7-11-1", 6, PALE_RED),
        "e": shape(whole("M0 26L5.5 26L5.5 37C14 49 0 47.5 0 47.5"), GOLD)
        + shape(whole("M0-47.5Q13-38 15.5-24L15.5 22L0 22"), BLUE)
        + patch("M-2-41Q-11-33-13-24L-13 20L-2 20Z", PALE_BLUE)
        + shape(whole("M0 20L24 20C36 10 41 33 26 33L0 33"), GOLD),
        "b": group(
            shape(
                "M0-54C14-54 21-45 19-33L18-27L26-29L27-19Q16-13 14-4Q15 6 11 14L8 46C9 57-9 57-8 46"
                "L-11 18L-21 9L-20 0L-14 1C-14-10-19-20-19-32C-21-46-13-54 0-54Z",
                GREEN,
            ),
            shape("M-9 35L9 35L8 46C9 57-9 57-8 46Z", BROWN),
            line("M-5-40Q-7-25-1 2", 7, PALE_GREEN),
            transform=at(-2, 1, 0.96, 26),
        ),
    }
    return {suit: group(drawing, stroke_width=5) for suit, drawing in drawings.items()}
