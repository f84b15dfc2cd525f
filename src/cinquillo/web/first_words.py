"""The part of a catalogue that home and the table need. A screen that loads late fetches the whole."""

import re
from functools import cache

from cinquillo.locales.catalogue import page_texts
from cinquillo.web.page import STATIC

_LATE = (
    *("ask.", "count.", "daily.", "door.", "faq.", "group.", "groups.", "help.", "history.", "import."),
    *("pad.", "puzzles.", "review.", "sheet.", "skill.", "theme.", "tournament."),
)
# A part that is awaited on its own, like the lobby, fetches no words, so it counts with the first load.
_IMPORT = re.compile(r'(?:from |await import\()"(\.[\w./]+)"\)*;$', re.MULTILINE)
_KEY = re.compile(r'["`](\w+\.[\w.]*)')


def first_words(lang: str) -> dict[str, str]:
    """Every text but those of the late screens, unless a script of the first load names one of these."""
    named = _named_at_first()
    return {
        key: text
        for key, text in page_texts(lang).items()
        if not key.startswith(_LATE) or key.startswith(named)
    }


@cache
def _named_at_first() -> tuple[str, ...]:
    """The late keys, or beginnings of keys, that are quoted in main.js and in all that it imports."""
    scripts = [(STATIC / "js/main.js").resolve()]
    named: set[str] = set()
    for script in scripts:
        source = script.read_text("utf-8")
        named.update(key for key in _KEY.findall(source) if key.startswith(_LATE))
        scripts.extend({(script.parent / name).resolve() for name in _IMPORT.findall(source)} - {*scripts})
    return tuple(named)
