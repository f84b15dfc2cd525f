"""Writing to and reading from any terminal: piped, colourless or not UTF-8."""

import codecs
import io
import os
import sys
import unicodedata
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, TextIO

from rich.console import Console, RenderableType
from rich.text import Text

MAX_LINE = 1000

# Terminal themes change the first sixteen colours, including "black" and "white", so these are used instead.
_BLACK, _WHITE = "color(16)", "color(231)"

_LOOKALIKES = {"¿": "", "¡": "", "†": "+", "·": "-", "’": "'", "–": "-", "−": "-", "«": '"', "»": '"'}
_LOOKALIKES |= {"“": '"', "”": '"', "…": "...", "÷": "/", "\u00a0": " "}


def _simplify(error: UnicodeError) -> tuple[str, int]:
    """An encoding error handler that finds a lookalike: "pasó" becomes "paso", not "pas?"."""
    assert isinstance(error, UnicodeEncodeError)
    letters = error.object[error.start : error.end]
    plain = (_LOOKALIKES.get(c, unicodedata.normalize("NFKD", c)[0]) for c in letters)
    return "".join(plain).encode("ascii", "replace").decode(), error.end


class OutputError(Exception):
    """Standard output failed. It is not an `OSError`, so that no handler for a file's errors catches it."""

    def __init__(self, cause: OSError) -> None:
        self.cause = cause


class _Output:
    """Wraps standard output, so that a failed write raises `OutputError`, whichever library made it."""

    def __init__(self, stream: TextIO) -> None:
        self._stream = stream

    def __getattr__(self, name: str) -> Any:
        return getattr(self._stream, name)

    def write(self, text: str) -> int:
        with self._failing_once():
            return self._stream.write(text)

    def flush(self) -> None:
        with self._failing_once():
            self._stream.flush()

    @contextmanager
    def _failing_once(self) -> Iterator[None]:
        try:
            yield
        except OSError as error:
            # Discard what is still buffered, or Python would retry it on exit and print a second error.
            os.dup2(os.open(os.devnull, os.O_WRONLY), self._stream.fileno())
            raise OutputError(error) from None


def prepare_streams() -> None:
    codecs.register_error("simplify", _simplify)
    for stream, errors in ((sys.stdout, "simplify"), (sys.stderr, "simplify"), (sys.stdin, "replace")):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors=errors)
    sys.stdout = _Output(sys.stdout or io.StringIO())  # sys.stdout is None when closed


class Screen:
    def __init__(self, *, stderr: bool = False) -> None:
        # Without markup, a name like "[red]" stays text.
        self.console = Console(markup=False, emoji=False, highlight=False, stderr=stderr)

    def show(self, what: RenderableType = "", style: str | None = None) -> None:
        self.console.print(
            what, style=style, soft_wrap=isinstance(what, str) and not self.console.is_terminal
        )

    def show_qr(self, text: str) -> None:
        """Prints a QR code in black on white in any theme, since some cameras cannot read a negative."""
        import segno

        code, picture = segno.make_qr(text), Text()
        if self.console.encoding.startswith("utf"):
            blocks = io.StringIO()
            code.terminal(blocks, compact=True, border=2)  # the blocks are the code's light squares
            picture.append(blocks.getvalue(), f"{_WHITE} on {_BLACK}")
        elif self.console.is_terminal:
            for row in code.matrix_iter(border=2):
                for dark in row:
                    picture.append("  ", f"on {_BLACK if dark else _WHITE}")
                picture.append("\n")
        Console(no_color=False).print(picture, soft_wrap=True, end="")

    def ask(self, prompt: str) -> str:
        """Reads one line. Raises `EOFError` at the end of input."""
        self.console.print(prompt, style="bold", end=" ")
        line = sys.stdin.readline(MAX_LINE) if sys.stdin else ""
        rest = line
        while rest and not rest.endswith("\n"):
            rest = sys.stdin.readline(MAX_LINE)
        if not line or not sys.stdin.isatty():
            self.show()
        if not line:
            raise EOFError
        return line
