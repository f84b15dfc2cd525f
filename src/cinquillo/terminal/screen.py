"""Writing to and reading from any terminal: piped, colourless or not UTF-8."""

import codecs
import io
import sys
import unicodedata

from rich.console import Console, RenderableType

MAX_LINE = 1000

_LOOKALIKES = {"¿": "", "¡": "", "†": "+", "·": "-", "’": "'", "–": "-", "−": "-", "«": '"', "»": '"'}
_LOOKALIKES |= {"“": '"', "”": '"', "…": "...", "÷": "/", "\u00a0": " "}


def _simplify(error: UnicodeError) -> tuple[str, int]:
    """For a character that the terminal lacks: "pasó" becomes "paso", not "pas?"."""
    assert isinstance(error, UnicodeEncodeError)
    letters = error.object[error.start : error.end]
    plain = (_LOOKALIKES.get(c, unicodedata.normalize("NFKD", c)[0]) for c in letters)
    return "".join(plain).encode("ascii", "replace").decode(), error.end


def prepare_streams() -> None:
    codecs.register_error("simplify", _simplify)
    for stream, errors in ((sys.stdout, "simplify"), (sys.stderr, "simplify"), (sys.stdin, "replace")):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors=errors)


class Screen:
    def __init__(self, *, stderr: bool = False) -> None:
        # Without markup, a name like "[red]" stays text.
        self.console = Console(markup=False, emoji=False, highlight=False, stderr=stderr)

    def show(self, what: RenderableType = "", style: str | None = None) -> None:
        self.console.print(
            what, style=style, soft_wrap=isinstance(what, str) and not self.console.is_terminal
        )

    def ask(self, prompt: str) -> str:
        """One line. Raises EOFError at the end of input."""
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
