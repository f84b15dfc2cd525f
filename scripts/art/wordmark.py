"""The game's name, in lettering of our own.

Letters stand on y = 0, with stems 22 wide and an x-height of 60. Outlines run clockwise and counters the
other way, so that strokes may overlap in one path.
"""

from . import emblems
from .geometry import slanted, star, stretched
from .palette import CREAM, GOLD, INK, PALE_GOLD, WHITE, WINE
from .svg import at, disc, document, element, group, inked, patch, use

WIDTH, HEIGHT = 576, 180
SLANT = 0.13

_HEAD = "M0-42Q0-48-5-48.5C-10-49-10-55-5-56.5L15-62Q22-63.5 22-56L22-20L0-20Z"
_FOOT = "M0-30L22-30L22-14Q22-8.5 26-8C31-7 30.5 0 25 0L-3 0C-8.5 0-9-7-4-8Q0-8.5 0-14Z"
_ARCH = "M18-44C24-56 33-62 44-62C58-62 63-53 63-40L63-20L41-20L41-38C41-50 27-49 21-35Z"
_CUP = "M45-18C39-5 31 2 20 2C6 2 0-7 0-21L22-21C22-10 36-11 42-27Z"
_TAIL = "M0-30L22-30L22-16Q22-10.5 27-10.5C32-10.5 32-4 27-3L7 1.5Q0 3 0-4Z"
_ROUND = "M33-62C54-62 66-49 66-31C66-11 52 2 33 2C12 2 0-11 0-29C0-49 14-62 33-62Z"
_COUNTER = "M31-51C25-51 22-45 23-33C24-19 28-9 35-9C41-9 44-15 43-27C42-41 38-51 31-51Z"
_BOWL = (
    "M29-62Q40-62 47-55L58-61Q66-65 66-56L66-20L46-8Q38 2 27 2C10 2 0-11 0-29C0-49 12-62 29-62Z"
    "M34-50C26-50 23-41 23-30C23-18 27-11 34-11C41-11 44-19 44-30C44-42 41-50 34-50Z"
)
_FLOURISH = (
    "M44-30L66-30L66 14C66 26 74 31 90 31C130 31 170 19 222 19C262 19 296 28 334 17Q340 16 335 21"
    "C304 42 262 33 222 34C176 35 130 50 86 50C58 50 44 37 44 16Z"
)
_CAPITAL = (
    "M60-106C84-106 100-95 100-79C100-69 93-63 85-63C76-63 70-69 70-77C70-84 73-86 71-90Q68-95 59-95"
    "C39-95 29-74 29-49C29-23 41-8 61-8C75-8 85-14 92-24C96-29 102-25 99-19C92-2 76 9 55 9"
    "C20 9 0-14 0-46C0-81 25-106 60-106Z"
)


def _moved(d: str, dx: float, dy: float = 0) -> str:
    return stretched(d, 1, 1, dx, dy)


_I = _HEAD + _FOOT
_L = _moved(_HEAD, 0, -40) + "M0-70L22-70L22-20L0-20Z" + _FOOT
# Each letter, and where its left stem or edge stands.
LETTERS = [
    (_CAPITAL, 0),
    (_I, 114),
    (_I + _ARCH + _moved(_FOOT, 41), 157),
    (_BOWL + _FLOURISH, 230),
    (_HEAD + _CUP + _moved(_HEAD + _TAIL, 41), 310),
    (_I, 394),
    (_L, 437),
    (_L, 479),
    (_ROUND + _COUNTER, 510),
]
DOTS = (126, 403)


def _coin(x: float) -> str:
    depth = "".join(disc(step / 2, step, 23.5, INK, stroke="none") for step in (0, 3, 6))
    return inked(group(depth, emblems.coin(), transform=at(x + 86 * SLANT, -86, 0.8)))


def lettering() -> str:
    """Draws the name, filling a box of WIDTH by HEIGHT."""
    outline = slanted("".join(_moved(d, x) for d, x in LETTERS), SLANT)
    shades = [(0.1, PALE_GOLD), (0.5, GOLD), (0.78, "#eda41f"), (1, GOLD)]
    stops = (element("stop", offset=offset, stop_color=colour) for offset, colour in shades)
    parts = (
        element("path", id="name", d=outline),
        element("clipPath", use("name"), id="within"),
        element("linearGradient", *stops, id="gold", x2=0, y2=1),
    )

    def side(colour: str, width: float, *steps: float) -> str:
        copies = (use("name", at(step / 2, step)) for step in steps)
        return group(*copies, fill=colour, stroke=colour, stroke_width=width, stroke_linejoin="round")

    glints = "".join(_moved(star(4, size, size / 5), x, y) for x, y, size in [(27, -88, 11), (570, -52, 8)])
    drawing = (
        side(INK, 8, 0, 3, 6, 8),
        side(WINE, 2.5, 4, 6, 8),
        side(INK, 4, 0, 1.5),
        # The gold copy is offset over this one, and the cream that it leaves bare is the lit edge.
        use("name", fill=CREAM),
        group(use("name", at(1.2, 2.2), fill="url(#gold)"), clip_path="url(#within)"),
        *map(_coin, DOTS),
        patch(glints, WHITE),
    )
    return element("defs", *parts) + group(*drawing, transform=at(4, 114, 0.965))


def draw() -> str:
    return document(lettering(), viewBox=f"0 0 {WIDTH} {HEIGHT}")
