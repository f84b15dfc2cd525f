"""The win shares and their intervals, as an SVG."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from html import escape
from math import ceil
from pathlib import Path
from typing import NamedTuple

from cinquillo.arena.contest import Contest
from cinquillo.arena.errors import ArenaError, printable
from cinquillo.arena.report import extent, figure, title
from cinquillo.arena.results import Result
from cinquillo.arena.tally import Estimate

COLOURS = ("#56b4e9", "#e69f00", "#3cb896", "#cc79a7", "#e8d93f", "#e5813a", "#7f9fe0", "#aaaaaa")
INK, FAINT, GRID = "#1c1c1c", "#5c5c5c", "#e2e2e2"
MARGIN, TOP, ROW, BARS, FIGURES = 24, 96, 36, 440, 130
LETTER = 8
"""A generous width for a letter, since an SVG cannot measure its text."""
LONGEST_NAME = 36


class Bar(NamedTuple):
    name: str
    win_share: Estimate
    colour: str


class Plot(NamedTuple):
    contest: Contest
    caption: str
    partial: bool
    bars: Sequence[Bar]


def plot_of(result: Result) -> Plot:
    colours = {row.name: colour for row, colour in zip(result.bots, COLOURS, strict=False)}
    bars = [Bar(row.name, row.win_share, colours[row.name]) for row in result.entrants]
    return Plot(result.contest, extent(result), result.partial, bars)


def check_plot_file(path: Path) -> None:
    """Checks that the plot can be written, before a long run and without changing any file."""
    if path.suffix.lower() != ".svg":
        raise ArenaError(printable(f"Cannot draw the plot in {path}: the name must end in .svg."))
    with _writing(path):
        existed = path.exists()
        path.open("a").close()
        if not existed:
            path.resolve().unlink()


def save_plot(plot: Plot, path: Path) -> None:
    with _writing(path):
        path.write_text(_draw(plot), "utf-8")


@contextmanager
def _writing(path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise ArenaError(printable(f"Cannot write the plot to {path}: {error.strerror}.")) from None


def _draw(plot: Plot) -> str:
    rows, par = plot.bars, plot.contest.par
    names = [_shortened(printable(row.name)) for row in rows]
    left, bottom = MARGIN + LETTER * max(map(len, names)) + 12, TOP + ROW * len(rows)
    heading = f"Share of {plot.contest.unit} won: {title(plot.contest)}"
    width, height = max(left + BARS + FIGURES, MARGIN + (LETTER + 1) * len(heading)) + MARGIN, bottom + 64
    highest = min(100, 100 * max(par, *(sum(row.win_share) for row in rows)))
    step = 5 if highest <= 35 else 10
    limit = step * ceil(highest / step)

    def x(share: float) -> float:
        return round(left + BARS * min(max(100 * share / limit, 0), 1), 1)

    parts = [
        f"<title>{escape(heading)}</title>",
        f'<rect width="{width}" height="{height}" fill="white"/>',
        _text(MARGIN, 34, heading, 'font-size="16" font-weight="bold"'),
        _text(MARGIN, 56, plot.caption, 'fill="#b3261e"' if plot.partial else f'fill="{FAINT}"'),
    ]
    for tick in range(0, limit + 1, step):
        parts.append(f'<path d="M{x(tick / 100)} {TOP}V{bottom}" stroke="{GRID}"/>')
        parts.append(_text(x(tick / 100), bottom + 18, f"{tick}%", f'text-anchor="middle" fill="{FAINT}"'))
    for index, (name, row) in enumerate(zip(names, rows, strict=True)):
        y, (mean, half) = TOP + ROW * index + ROW // 2, row.win_share
        low, high = x(mean - half), x(mean + half)
        parts += [
            _text(left - 12, y + 5, name, 'text-anchor="end"'),
            f'<path d="M{left} {y}H{x(mean)}" stroke="{row.colour}" stroke-width="22"/>',
            f'<path d="M{low} {y - 6}v12m0 -6H{high}m0 -6v12" stroke="{INK}" fill="none"/>',
            _text(left + BARS + FIGURES, y + 5, figure(row.win_share, 100), 'text-anchor="end"'),
        ]
    parts += [
        f'<path d="M{x(par)} {TOP - 6}V{bottom}" stroke="{FAINT}" stroke-dasharray="4 3"/>',
        _text(x(par), TOP - 12, "par", f'text-anchor="middle" fill="{FAINT}"'),
        _text(MARGIN, bottom + 46, "Whiskers are 95% intervals over deals.", f'fill="{FAINT}"'),
    ]
    opening = (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" role="img" '
        f'viewBox="0 0 {width} {height}" font-family="sans-serif" font-size="13" fill="{INK}">'
    )
    return "\n".join([opening, *parts, "</svg>\n"])


def _shortened(name: str) -> str:
    # Keep the end of a path, since that is the part in which bots' names differ.
    return name if len(name) <= LONGEST_NAME else "…" + name[1 - LONGEST_NAME :]


def _text(x: float, y: float, text: str, attributes: str) -> str:
    return f'<text x="{x}" y="{y}" {attributes}>{escape(text)}</text>'
