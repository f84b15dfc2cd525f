"""The journey's map. The coasts are simplified, and written as pairs of latitude and longitude."""

from itertools import pairwise

from cinquillo.table.journey import MAP_SIZE, on_map

from .geometry import Point, around, star
from .palette import AMBER, BROWN, CREAM, GOLD, NAVY, PALE_GOLD, RED, SAND, TAN
from .svg import at, disc, document, element, group, line, number, shape

SEA, SHALLOWS, ABROAD = "#8fc6dd", "#b4dcea", "#ddd3b8"

NORTH = """41.87 -8.87 42.15 -8.85 42.3 -8.7 42.55 -9.03 42.75 -9.05 42.92 -9.3 43.2 -9.12 43.32 -8.8
43.38 -8.35 43.58 -8.25 43.78 -7.7 43.56 -7.2 43.56 -6.3 43.66 -5.85 43.5 -5.3 43.39 -4.5 43.5 -3.6
43.35 -3.1 43.45 -2.75 43.3 -2.25 43.38 -1.78"""
PYRENEES = "43.25 -1.4 43.05 -1.4 42.8 -0.55 42.68 0.1 42.7 0.65 42.85 0.72 42.6 1.45 42.35 2.0 42.44 3.17"
EAST_AND_SOUTH = """42.3 3.32 42.2 3.12 41.9 3.22 41.65 2.8 41.28 2.12 41.05 1.0 40.85 0.75 40.7 0.88
40.55 0.55 40.0 0.03 39.45 -0.33 39.0 -0.15 38.74 0.23 38.35 -0.48 37.85 -0.76 37.62 -0.7 37.55 -1.3
37.3 -1.72 36.72 -2.17 36.83 -2.42 36.69 -2.75 36.74 -3.6 36.7 -4.42 36.5 -4.67 36.42 -5.15 36.0 -5.6
36.18 -6.03 36.55 -6.3 36.85 -6.4 37.17 -6.95 37.18 -7.4"""
PORTUGAL = """37.55 -7.5 38.0 -7.25 38.2 -6.95 38.45 -7.32 39.03 -6.96 39.66 -7.53 39.68 -7.0 40.0 -6.87
40.25 -7.0 40.35 -6.8 41.03 -6.9 41.57 -6.2 41.68 -6.55 41.96 -6.58 41.82 -7.45 41.82 -8.15 42.15 -8.2"""
ATLANTIC = """41.87 -8.87 41.1 -8.66 40.15 -8.88 39.35 -9.38 38.72 -9.5 38.68 -9.15 38.42 -9.2 38.48 -8.8
37.5 -8.8 37.0 -8.98 37.12 -8.55 36.98 -7.9 37.18 -7.4 38 -6 42 -6"""
FRANCE = """43.38 -1.78 43.6 -1.48 44.6 -1.2 44.6 5.2 43.3 5.2 43.38 4.6 43.55 4.0 43.28 3.45 43.0 3.05
42.44 3.17 42 2 42 -1"""
AFRICA = """33.5 -7.4 34.1 -6.8 35.0 -6.2 35.79 -5.92 35.91 -5.35 35.55 -5.2 35.17 -4.4 35.25 -3.8 35.2 -3.2
35.43 -2.97 35.1 -2.7 35.1 -2.0 35.7 -1.0 35.85 -0.3 35.8 0 36.3 0.6 36.55 1.5 36.6 2.5 36.8 3.1 36.9 4.2
36.75 5.2 33.5 5.2"""
BALEARICS = (
    "39.57 2.35 39.8 2.7 39.96 3.2 39.77 3.15 39.72 3.48 39.27 3.06 39.37 2.78 39.55 2.68 39.46 2.52",
    "40.0 3.8 40.09 4.1 39.98 4.28 39.8 4.3 39.93 3.98 39.92 3.82",
    "38.88 1.21 39.05 1.3 39.12 1.55 39.02 1.63 38.83 1.4",
    "38.74 1.4 38.68 1.6 38.63 1.38",
)
CANARIES = (
    "28.35 -16.92 28.42 -16.5 28.59 -16.14 28.38 -16.36 28.0 -16.62",
    "28.17 -15.7 28.15 -15.4 27.85 -15.37 27.73 -15.6 27.92 -15.83",
    "28.07 -14.5 28.22 -14.22 28.7 -14.02 28.74 -13.84 28.24 -13.92 28.05 -14.32",
    "28.85 -13.87 29.08 -13.78 29.24 -13.46 29.0 -13.47",
    "28.83 -17.98 28.83 -17.75 28.6 -17.74 28.45 -17.84",
    "28.2 -17.32 28.16 -17.1 28.02 -17.18 28.07 -17.35",
    "27.76 -18.16 27.85 -17.9 27.64 -17.98",
)
RIVERS = (
    "42.95 -4.1 42.47 -2.45 42.05 -1.6 41.65 -0.9 41.25 0.1 41.2 0.55 40.72 0.8",
    "41.9 -2.8 41.5 -2.5 41.68 -3.7 41.5 -5.0 41.5 -6.1 41.03 -6.9 41.14 -8.65",
    "40.5 -1.8 40.7 -2.4 40.03 -3.6 39.85 -4.0 39.95 -4.85 39.7 -6.9 39.45 -8.3 38.75 -9.1",
    "37.9 -2.9 38.03 -4.0 37.87 -4.8 37.6 -5.7 37.3 -6.05 36.83 -6.35",
)
PEAKS = """42.45 -0.3 42.4 0.35 42.35 1.0 42.2 1.6 43.0 -4.95 42.85 -6.6 40.3 -5.1 40.8 -4.3 41.1 -3.55
37.05 -2.85 38.15 -5.3 38.25 -4.6 40.4 -0.95 41.75 -2.2 38.2 -2.5"""
WAVES = "44.0 -6.4 43.9 -3.3 40.5 2.0 41.0 3.9 38.2 0.9 37.7 2.2 36.3 -7.2 36.1 -3.4 41.0 -9.4 36.7 -0.9"


def _points(*texts: str) -> list[Point]:
    values = [float(word) for word in " ".join(texts).split()]
    return [on_map(*pair) for pair in zip(values[::2], values[1::2], strict=True)]


def _pair(point: Point) -> str:
    return f"{number(point[0])} {number(point[1])}"


def _outline(*texts: str) -> str:
    return "M" + " ".join(map(_pair, _points(*texts))) + "Z"


def _winding(text: str) -> str:
    first, *rest = _points(text)
    bends = (f"Q{_pair(a)} {_pair(((a[0] + b[0]) / 2, (a[1] + b[1]) / 2))}" for a, b in pairwise(rest))
    return f"M{_pair(first)}{''.join(bends)}L{_pair(rest[-1])}"


def _at_each(text: str, relative_path: str) -> str:
    return "".join(f"M{_pair(point)}{relative_path}" for point in _points(text))


def _compass() -> str:
    return group(
        disc(0, 0, 4.2, CREAM, stroke=NAVY, stroke_width=0.3),
        shape(around("M-1 0L0-4L1 0Z", 4, 45), AMBER),
        shape(star(4, 6.2, 1.5), NAVY),
        shape("M-1.06-1.06L0-6.2L1.06-1.06L0 0Z", RED),
        disc(0, 0, 0.7, GOLD),
        transform=at(9.5, 75),
    )


def draw() -> str:
    width, height = MAP_SIZE
    spain = _outline(NORTH, PYRENEES, EAST_AND_SOUTH, PORTUGAL) + "".join(map(_outline, BALEARICS))
    abroad, canaries = [*map(_outline, (ATLANTIC, FRANCE, AFRICA))], "".join(map(_outline, CANARIES))
    coast = {"stroke": BROWN, "stroke_width": 0.35}
    frame = {"x": 59, "y": 66.5, "width": 39, "height": 17.5, "rx": 1.5}
    return document(
        shape(f"M0 0H{width}V{height}H0Z", SEA),
        line(spain + "".join(abroad), 3.4, SHALLOWS),
        line(_at_each(WAVES, "m-2 0q1-1 2 0t2 0"), 0.35, CREAM),
        *(shape(each, ABROAD, stroke="#b3a583", stroke_width=0.25) for each in abroad),
        shape(spain, PALE_GOLD, **coast),
        line("".join(map(_winding, RIVERS)), 0.4, "#6fb0cf"),
        shape(_at_each(PEAKS, "m-2 1l2-3l2 3z"), SAND, stroke=TAN, stroke_width=0.3),
        shape(_at_each(PEAKS, "m0-2l2 3h-1.6z"), TAN),
        # Ceuta and Melilla.
        *(disc(x, y, 0.6, PALE_GOLD, **coast) for x, y in _points("35.87 -5.35 35.29 -2.95")),
        element("rect", fill=SEA, stroke=CREAM, stroke_width=0.7, **frame),
        line(canaries, 2, SHALLOWS),
        shape(canaries, PALE_GOLD, **coast),
        _compass(),
        viewBox=f"0 0 {width} {height}",
        stroke_linejoin="round",
        stroke_linecap="round",
    )
