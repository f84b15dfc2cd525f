"""Builds and transforms SVG path data. Paths given to these functions use absolute M, L, Q, C and Z only."""

import math
import re
from itertools import pairwise

from .svg import number

Point = tuple[float, float]
Segment = tuple[str, list[Point]]


def _read(d: str) -> list[Segment]:
    segments = []
    for command, arguments in re.findall(r"([A-Za-z])([^A-Za-z]*)", d):
        if command not in "MLQCZ":
            raise ValueError(f"unsupported path command {command!r} in {d!r}")
        values = [float(value) for value in re.findall(r"-?(?:\d*\.\d+|\d+)", arguments)]
        segments.append((command, list(zip(values[::2], values[1::2], strict=True))))
    return segments


def _write(segments: list[Segment]) -> str:
    return "".join(
        command + " ".join(number(round(value, 1)) for point in points for value in point)
        for command, points in segments
    ).replace(" -", "-")


def stretched(d: str, sx: float, sy: float, dx: float = 0, dy: float = 0) -> str:
    """Scales and moves the points, which unlike a transform leaves the outline's weight alone."""
    return _write([(c, [(x * sx + dx, y * sy + dy) for x, y in points]) for c, points in _read(d)])


def turned(d: str, degrees: float, dx: float = 0, dy: float = 0) -> str:
    cos, sin = math.cos(math.radians(degrees)), math.sin(math.radians(degrees))
    return _write(
        [(c, [(x * cos - y * sin + dx, x * sin + y * cos + dy) for x, y in points]) for c, points in _read(d)]
    )


def slanted(d: str, lean: float) -> str:
    """Leans to the right by `lean` for each unit above y = 0."""
    return _write([(c, [(x - lean * y, y) for x, y in points]) for c, points in _read(d)])


def pair(d: str) -> str:
    """A path and its reflection in x = 0."""
    return d + stretched(d, -1, 1)


def whole(half: str) -> str:
    """Closes half an outline, which starts and ends on x = 0, with its reflection."""
    segments = _read(half)
    back = [
        (command, [(-x, y) for x, y in [*reversed(points[:-1]), before[-1]]])
        for (_, before), (command, points) in pairwise(segments)
    ]
    return _write(segments + back[::-1]) + "Z"


def around(d: str, count: int, offset: float = 0) -> str:
    """A motif repeated round the origin."""
    return "".join(turned(d, offset + 360 * i / count) for i in range(count))


def _polar(radius: float, turns: float) -> Point:
    return radius * math.sin(turns * math.tau), -radius * math.cos(turns * math.tau)


def ring(count: int, radius: float) -> list[Point]:
    return [_polar(radius, i / count) for i in range(count)]


def star(points: int, outer: float, inner: float) -> str:
    corners = [_polar(inner if i % 2 else outer, i / points / 2) for i in range(2 * points)]
    return _write([("M", corners)]) + "Z"


def scallop(lobes: int, radius: float, bulge: float) -> str:
    arcs: list[Segment] = [
        ("Q", [_polar(radius + bulge, (i + 0.5) / lobes), _polar(radius, (i + 1) / lobes)])
        for i in range(lobes)
    ]
    return _write([("M", [(0, -radius)]), *arcs]) + "Z"


def leaves(*placements: tuple[float, float, float], size: float = 1) -> str:
    """Leaves, each given by the foot of its stalk and its angle clockwise from upright."""
    leaf = stretched("M0 0C-6-4-4-11 0-15C4-11 6-4 0 0Z", size, size)
    return "".join(turned(leaf, angle, x, y) for x, y, angle in placements)
