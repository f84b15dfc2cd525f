"""Reading from a SQLite file which browsers have been signed out, or have had their person deleted."""

import json
import sqlite3
from contextlib import suppress
from typing import NamedTuple


class Departed(NamedTuple):
    """The counts of a browser's `Tenure`."""

    forgotten: int
    erased: int


def departed(connection: sqlite3.Connection) -> dict[str, Departed]:
    found: dict[str, Departed] = {}
    # An early version has no documents, and a damaged file gives those that can still be read.
    with suppress(sqlite3.DatabaseError, UnicodeDecodeError):
        for browser, text in connection.execute("SELECT id, text FROM documents WHERE kind = 'alias'"):
            with suppress(ValueError, TypeError, KeyError):
                alias = json.loads(text)
                if alias["forgotten"]:
                    found[browser] = Departed(int(alias["forgotten"]), int(alias.get("erased", 0)))
    return found
