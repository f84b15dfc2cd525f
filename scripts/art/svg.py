"""SVG elements as strings.

Only presentation attributes are used: the page inlines the sprites under a policy that forbids styles.
"""

from collections.abc import Iterable

from .palette import INK

Value = str | float


def number(value: float) -> str:
    # Adding zero turns -0 into 0.
    return f"{round(value, 2) + 0.0:g}"


def element(tag: str, *children: str, **attributes: Value) -> str:
    written = "".join(
        f' {name.replace("_", "-")}="{value if isinstance(value, str) else number(value)}"'
        for name, value in attributes.items()
        if value != ""
    )
    return f"<{tag}{written}>{''.join(children)}</{tag}>" if children else f"<{tag}{written}/>"


def group(*children: str, **attributes: Value) -> str:
    return element("g", *children, **attributes)


def inked(*children: str, width: float = 1.1) -> str:
    """Sets the outline that `shape`, `disc` and `line` inherit."""
    return group(*children, stroke=INK, stroke_width=width, stroke_linejoin="round", stroke_linecap="round")


def shape(d: str, fill: str, **attributes: Value) -> str:
    return element("path", d=d, fill=fill, **attributes)


def patch(d: str, fill: str) -> str:
    """A shape with no outline."""
    return shape(d, fill, stroke="none")


def line(d: str, width: Value = "", colour: str = "", **attributes: Value) -> str:
    return shape(d, "none", stroke=colour, stroke_width=width, **attributes)


def cord(d: str, width: float, colour: str) -> str:
    """A thick line with an outline."""
    return line(d, width + 2) + line(d, width, colour)


def disc(x: float, y: float, radius: float, fill: str, **attributes: Value) -> str:
    return element("circle", cx=x or "", cy=y or "", r=radius, fill=fill, **attributes)


def oval(x: float, y: float, rx: float, ry: float, fill: str, **attributes: Value) -> str:
    return element("ellipse", cx=x or "", cy=y or "", rx=rx, ry=ry, fill=fill, **attributes)


def dots(diameter: float, colour: str, *centres: tuple[float, float]) -> str:
    """Draws any number of dots as one element. Each dot is the round cap of a tiny line."""
    return line("".join(f"M{number(x)} {number(y)}h.01" for x, y in centres), diameter, colour)


def box(inset: float, radius: float, fill: str, **attributes: Value) -> str:
    """A rounded rectangle that follows the edge of a card."""
    width, height = 122 - 2 * inset, 190 - 2 * inset
    return element("rect", x=inset, y=inset, width=width, height=height, rx=radius, fill=fill, **attributes)


def at(x: float, y: float, scale: float = 1, turn: float = 0) -> str:
    steps = [f"translate({number(x)} {number(y)})"] if x or y else []
    if turn:
        steps.append(f"rotate({number(turn)})")
    if scale != 1:
        steps.append(f"scale({number(scale)})")
    return " ".join(steps)


def use(name: str, transform: str = "", **attributes: Value) -> str:
    return element("use", href=f"#{name}", transform=transform, **attributes)


def symbol(name: str, view_box: str, *children: str) -> str:
    return element("symbol", *children, id=name, viewBox=view_box)


def document(*children: str, **attributes: Value) -> str:
    return element("svg", *children, xmlns="http://www.w3.org/2000/svg", **attributes) + "\n"


def sprite(parts: dict[str, str], symbols: Iterable[str]) -> str:
    """Builds a sprite with one definition on each line, so that a diff shows which drawings changed."""
    shared = "".join(f"\n{group(body, id=name)}" for name, body in parts.items())
    return document(element("defs", shared) if parts else "", *(f"\n{each}" for each in symbols), "\n")
