"""The part of a catalogue that home and the table need. A screen that loads late fetches the whole."""

import json
import re
from posixpath import normpath

from cinquillo.locales.catalogue import LANGUAGES, page_texts
from cinquillo.web.page import STATIC

_LATE = (
    *("achievement.", "achievements.", "journey.", "town."),
    *("ask.", "count.", "daily.", "door.", "family.", "faq.", "group.", "groups.", "help.", "history."),
    *("duel.", "import.", "knock.", "league.", "leisure.", "newcomer.", "news."),
    *("pad.", "privacy.", "puzzles.", "review.", "sheet.", "skill.", "theme.", "tournament.", "you."),
    *("cast.", "remark."),
    "notifications.",
    # Only the family's screen and the score pad make calls that end in these errors.
    *("error.pad_", "error.member_", "error.group_", "error.old_group_link", "error.someone_else_here"),
)
# A part that is awaited on its own, like the lobby, fetches no words, so it counts with the first load.
_IMPORT = re.compile(r'(?:from |await import\()"(\.[\w./]+)"\)*;$', re.MULTILINE)
_KEY = re.compile(r'["`](\w+\.[\w.]*)')


def catalogues() -> dict[str, bytes]:
    """Each language's two files, the whole and the first part, by path."""
    named = named_at_first()
    return {
        f"locales/{name}.json": json.dumps(words, ensure_ascii=False, separators=(",", ":")).encode()
        for lang in LANGUAGES
        for name, words in ((lang, page_texts(lang)), (f"{lang}.first", first_words(lang, named)))
    }


def first_words(lang: str, named: tuple[str, ...]) -> dict[str, str]:
    """Every text but those of the late screens, except those that `named_at_first` found."""
    return {
        key: text
        for key, text in page_texts(lang).items()
        if not key.startswith(_LATE) or key.startswith(named)
    }


def named_at_first() -> tuple[str, ...]:
    """The late keys, or beginnings of keys, that are quoted in main.js and in all that it imports."""
    scripts = ["js/main.js"]
    named: set[str] = set()
    for script in scripts:
        source = (STATIC / script).read_text("utf-8")
        named.update(key for key in _KEY.findall(source) if key.startswith(_LATE))
        scripts.extend({normpath(f"{script}/../{name}") for name in _IMPORT.findall(source)} - {*scripts})
    return tuple(named)
