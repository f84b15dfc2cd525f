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
    *("cast.", "remark.", "challenge.", "hub."),
    *("notifications.", "room."),
    # Only the family's screen and the score pad make calls that end in these errors.
    *("error.pad_", "error.member_", "error.group_", "error.old_group_link", "error.someone_else_here"),
    *(
        "error.keeper_only",
        "error.last_keeper",
        "error.door_crowded",
        "error.who_imports",
        "error.no_such_zone",
    ),
    *(
        "error.too_many_pads",
        "error.too_many_unfinished_pads",
        "error.too_many_corrections",
        "error.merge_too_old",
    ),
    # These belong to the screens of a tournament, of a link to rules, and of a person's devices.
    *("error.entrant_", "error.organiser_only", "error.too_few_entrants", "error.too_many_tournaments"),
    *("error.rules_link_", "error.passkey_", "error.unknown_passkey", "error.no_passkeys_here"),
    *("error.too_many_passkeys", "error.old_device_code", "error.device_in_use"),
    *(
        "error.history_",
        "error.no_such_puzzle",
        "error.record_too_big",
        "error.record_not_text",
        "error.reopen",
    ),
    # Only the terminal says these.
    *("error.folder_in_use", "error.already_running", "error.database_missing", "error.database_not_empty"),
    *("error.database_older", "error.database_encoding", "error.bad_database", "error.needs_extra"),
    *("error.file_exists", "error.no_database", "error.no_folder", "error.not_a_backup", "error.no_backups"),
    *(
        "error.no_such_backup",
        "error.cannot_write",
        "error.cannot_output",
        "error.cannot_read",
        "error.count_",
    ),
    *("error.unreadable_cards", "error.anchor_needed", "error.empty_hand"),
    *("error.given_twice", "error.not_opened", "error.row_gap", "error.not_a_count", "error.ambiguous_cards"),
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
