"""The sota: a page on foot, in a short tunic."""

from . import heads
from .arms import holding
from .costumes import COSTUMES
from .geometry import pair
from .palette import BROWN, GOLD, GREY, SAND, SKIN, UMBER, WHITE
from .svg import at, dots, group, line, oval, shape


def picture(suit: str) -> str:
    c = COSTUMES[suit]
    hat = {
        "o": heads.cap(c.cloak, c.trim),
        "c": heads.cap(c.coat, c.trim, c.hose),
        "e": heads.helmet(GREY, c.cloak),
        "b": heads.brimmed_hat(c.coat, c.trim, c.hose),
    }[suit]
    return "".join(
        [
            oval(52, 176, 29, 4, SAND, stroke="none"),
            shape("M46 56C32 66 28 104 21 131Q34 139 48 132Q68 136 87 126C82 104 80 72 72 56Z", c.cloak),
            shape("M46 70L31 131Q40 134 48 130Q66 133 81 126L73 70Z", c.lining, stroke="none"),
            shape(
                "M44 114C43 126 46 133 45 139C41 149 44 158 44 168H50.5C51 158 55 150 54 140"
                "C56 133 59 124 59 114ZM60 114C60 126 62 133 62 140C60 150 63 158 63 168H69.5"
                "C70 158 74 149 71 139C72 133 75 124 74 114Z",
                c.hose,
            ),
            shape(
                "M43 157H52.5L51 170L51.5 176Q40 178.5 33 176.5C34 172 42 172 43.7 168ZM61.5 157H71.5"
                "L70 168C71 172 78 172 79.5 176.5Q72 178.5 62.5 176L63 170Z",
                BROWN,
            ),
            shape(
                "M41.5 153Q48 155 54.5 153.5L53.5 159.5Q48 161 42.3 159ZM60 153.5Q66 155 73 153"
                "L72.2 159Q66 161 61 159.5Z",
                c.coat,
            ),
            shape("M48 89C43 98 39 109 37 119Q59 128 81 119C79 109 75 98 70 89Z", c.coat),
            line("M52 94L47 118M59 95V120M66 94L71 118", 0.7),
            shape("M38.2 114Q59 122.5 79.8 114L81 119.5Q59 128.5 37 119.5Z", c.trim),
            shape("M39 63L28.5 77C27 82 36 89 43 94L47 87L38.5 79.5L47 69Z", c.hose),
            holding(suit, c.hose),
            shape("M53 54L44 58C43 70 47 80 48 91H70C71 80 75 70 74 58L65 54Z", c.coat),
            shape("M56 57H63L62.3 90H56.7Z", c.trim, stroke_width=0.8),
            dots(1.9, UMBER, *((59.5, y) for y in (66, 72, 78, 84))),
            shape("M47 88Q59 91 71 88L71.5 93Q59 96 46.5 93Z", UMBER),
            shape("M56.5 89H62.5V95.5H56.5Z", GOLD),
            shape("M43 87C47 85 52 87 52 90.5C52 95 45 96 41.5 93Z", SKIN),
            shape("M41.8 84L45 86.5L41.3 94.5L37.7 92Z", WHITE),
            group(
                shape(pair("M12 57C20 53 27 63 23 70Q17 74 12 70Q10 63 12 57Z"), c.coat),
                line(pair("M15 59Q14 64 15.5 69M19 60Q21 64 20 68"), 1.5, c.trim),
                transform=at(59, 0),
            ),
            group(heads.youth("es-face", c.hair), hat, transform=at(59, 40), stroke_width=0.95),
            shape("M53.5 53L59.5 57L65 53L69 56.5L64 62L59.5 57.5L54.5 62L49.5 56.5Z", WHITE),
        ]
    )
