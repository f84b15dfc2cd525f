"""The felt's texture: a transparent tile of pale and dark fibres, to lay over any colour."""

from random import Random

SIDE = 96


def draw() -> str:
    random = Random(5)

    def fibres(colour: str, opacity: float, count: int) -> str:
        def any_of(span: int) -> int:
            # Only `random()` is used, since it is the one method whose sequence Python promises not to
            # change.
            return int(random.random() * span)

        strokes = (f"M{any_of(SIDE)} {any_of(SIDE)}l{any_of(5) - 2} {any_of(5) - 2}" for _ in range(count))
        return f'<path stroke="{colour}" stroke-opacity="{opacity}" d="{"".join(strokes)}"/>'

    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{SIDE}" height="{SIDE}" stroke-width=".8">'
        f"{fibres('#fff', 0.045, 420)}{fibres('#000', 0.09, 420)}</svg>\n"
    )
