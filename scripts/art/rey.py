"""The rey: crowned, bearded and robed to the ground."""

from . import heads
from .arms import holding
from .costumes import COSTUMES
from .geometry import star, stretched
from .palette import GOLD, INK, RED, SAND, SKIN, UMBER, WHITE
from .svg import at, disc, dots, group, line, oval, shape


def picture(suit: str) -> str:
    c = COSTUMES[suit]
    brocade = "".join(stretched(star(4, 3.6, 1.4), 1, 1, 59, y) for y in range(110, 160, 11))
    figure = "".join(
        [
            oval(47, 176, 34, 4, SAND, stroke="none"),
            shape("M44 58H74C86 76 92 104 92 128C91 140 84 146 78 152L40 160Z", c.cloak),
            shape("M70 80C80 92 86 112 85 130Q84 142 76 152Z", c.lining, stroke="none"),
            shape("M47 168C44 172 41 174 41 177H54L56 168ZM62 168L63 177H77C76 174 73 172 71 168Z", UMBER),
            shape("M46 58H72L73 96C77 120 79 148 79.5 171Q58 176 36 171Z", c.coat),
            shape("M54.5 96H63.5L66 168H52Z", c.trim, stroke_width=0.8),
            shape(brocade, c.cloak, stroke="none"),
            line("M69 104Q73 132 73.5 160", 0.7),
            shape("M37 164Q58 169 79.3 164L79.5 171Q58 176 36 171Z", c.trim),
            shape("M45 92Q59 96 73 92L73.6 98Q59 102 45 98Z", GOLD),
            disc(59.5, 97, 3.8, RED),
            shape(
                "M45 58C32 62 28 80 26 100C24 126 21 152 12 172Q26 179 42 174C47 144 47 100 50 66Z", c.cloak
            ),
            line("M31 112Q30 144 22 168M36 116Q36 146 31 170", 1.2, c.lining),
            shape("M45 70C43 104 42 146 36 175.5L44.5 174C49 144 50 104 52 70Z", WHITE),
            line("M46.3 112v2.5M45.3 125v2.5M44.2 138v2.5M43 151v2.5M41.3 164v2.5", 1.5, INK),
            shape("M34 70C29 80 26 92 29 99Q33 110 43 108L48 89L39 87L43 74Z", c.coat),
            shape("M47 90C52 87 57 89 57 93C56 98 50 99 46 97.5Z", SKIN),
            line("M53 92H56.5M52.5 94.8H56", 0.6),
            shape("M44.5 87.5L49 88.5L45 108.5L40 108Z", c.trim),
            holding(suit, c.coat),
            shape(
                "M50 53C39 55 33 63 31.5 73Q38 79 45 77Q52 82 59 79Q66 82 73 77Q80 78 84 72"
                "C82 62 77 55 68 53Z",
                WHITE,
            ),
            line(
                "M37 69v2.5M43 61v2.5M45 70v2.5M52 73v2.5M67 73v2.5M73 69v2.5M74 60v2.5M79 68v2.5", 1.5, INK
            ),
            dots(3, c.trim, (53, 84), (59.5, 86), (66, 84)),
            group(
                heads.youth("es-face", c.beard),
                heads.beard(c.beard),
                heads.crown(c.cloak),
                transform=at(59, 42, 1.06),
                stroke_width=0.9,
            ),
        ]
    )
    # Shift the figure left, or its hem would touch the lower index.
    return group(figure, transform=at(-1.5, 0))
