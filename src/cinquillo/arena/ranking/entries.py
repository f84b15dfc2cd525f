"""Finding the entrants among folders, files and levels, without running any of their code."""

import os
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from cinquillo.arena.contest import Entrant
from cinquillo.arena.errors import ArenaError, printable
from cinquillo.arena.loader import BotFile, find_bot
from cinquillo.bots import LEVELS
from cinquillo.bots.levels import find_player
from cinquillo.game.errors import InvalidRules

MOST_ENTRIES = 1000


class Unranked(NamedTuple):
    name: str
    cause: str
    """Why the entry is not ranked, as the rest of a sentence that starts with its name."""


Entry = Entrant | Unranked
"""A bot to rank, or a name that cannot be ranked. A `BotFile` with no `attribute` means all its bots."""


def find_entries(names: Sequence[str]) -> list[Entry]:
    """The entries that these names stand for, without duplicates. Raises `ArenaError`."""
    found: dict[object, Entry] = {}
    folders: list[Path] = []
    for name in names:
        if built_in := _built_in(name):
            found[built_in] = built_in
            continue
        folder, entries = _entries(name)
        folders += [folder] if folder else []
        for entry in entries:
            found.setdefault(_identity(entry), entry)
            if len(found) > MOST_ENTRIES:
                raise ArenaError(f"A ranking may have at most {MOST_ENTRIES:,} entries.")
    entries = list(found.values())
    if all(isinstance(entry, Unranked) for entry in entries):
        raise ArenaError(printable(f"There is no .py file in {', '.join(names)}."))
    return _named_within(folders[0], entries) if len(folders) == 1 else entries


def name_of(entry: Entry) -> str:
    return entry if isinstance(entry, str) else entry.name


def _built_in(name: str) -> str | None:
    """The level or the character that a name stands for.

    The cast have common first names, so a student's folder such as "ines" comes before the character.
    """
    with suppress(InvalidRules):
        player = find_player(name)
        return player if player in LEVELS or not os.path.lexists(name) else None
    return None


def _identity(entry: Entry) -> object:
    return (Path(entry.name).absolute(), entry.path) if isinstance(entry, BotFile) else entry


def _entries(name: str) -> tuple[Path | None, Iterable[Entry]]:
    """Returns the folder that a name refers to, or None, and the entries that the name stands for."""
    try:
        path = Path(name).expanduser()
        if name and path.is_dir():
            return path, (entry for handed_in in _listed(path) for entry in _handed_in(handed_in))
        if name and path.exists():
            return None, _handed_in(path)
    except (OSError, RuntimeError) as error:
        raise ArenaError(printable(f"Cannot read {name}: {getattr(error, 'strerror', error)}")) from None
    if ":" in path.name:
        return None, [find_bot(name)]
    raise ArenaError(
        f"There is no file, folder or level called {name!r}. The levels are {', '.join(LEVELS)}."
    )


def _handed_in(path: Path) -> Sequence[Entry]:
    """The entries in one student's file or folder.

    One with no code is returned as `Unranked`, not dropped.
    """
    try:
        files = [
            BotFile(str(file), file.resolve(), "") for file in islice(_python_files(path), MOST_ENTRIES + 1)
        ]
        return files or [Unranked(str(path), "has no .py file" if path.is_dir() else "is not a .py file")]
    except (OSError, RuntimeError) as error:  # RuntimeError is a link that leads to itself
        return [Unranked(str(path), f"cannot be read: {error}")]


def _python_files(path: Path) -> Iterator[Path]:
    if not path.is_dir():
        if path.suffix.lower() == ".py":
            yield path
    elif not (path / "pyvenv.cfg").exists():
        for inside in _listed(path):
            if not (inside.is_symlink() and inside.is_dir()):  # a linked folder could form a loop
                yield from _python_files(inside)


def _listed(folder: Path) -> list[Path]:
    """A folder's contents, without names such as .git, __pycache__, __init__.py and __MACOSX."""
    return sorted(path for path in folder.iterdir() if not path.name.startswith((".", "__")))


def _named_within(folder: Path, entries: list[Entry]) -> list[Entry]:
    """Makes the entries' names relative to the folder, if every file is inside it."""
    if not all(isinstance(entry, str) or Path(entry.name).is_relative_to(folder) for entry in entries):
        return entries
    return [
        entry if isinstance(entry, str) else entry._replace(name=str(Path(entry.name).relative_to(folder)))
        for entry in entries
    ]
