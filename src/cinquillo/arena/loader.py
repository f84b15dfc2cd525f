"""A user's own bot, named as `path/to/file.py:Class`."""

import sys
import traceback
from collections.abc import Callable
from hashlib import sha256
from inspect import isabstract
from pathlib import Path
from types import ModuleType
from typing import Any, NamedTuple

from cinquillo.arena.errors import LoadError, printable
from cinquillo.bots import Bot

MAX_CAUSE = 500

_PACKAGE = Path(__file__).resolve().parents[1]
_LIBRARIES = tuple(sys.path)
_loaded: list["BotFile"] = []
"""The files that this process has run."""


class BotFile(NamedTuple):
    name: str
    """The bot's name, as the user typed it."""
    path: Path
    attribute: str
    position: int = 0
    """The bot's place in a line-up. Each place loads its own copy of the module, to share no variables."""


def names_a_file(name: str) -> bool:
    return any(sign in name for sign in ":/\\.")


def split_name(name: str) -> tuple[str, str]:
    """Splits a name into its path and its class at the last colon, since a Windows drive has a colon too."""
    path, _, attribute = name.rpartition(":")
    if not path or not attribute.isidentifier():
        raise LoadError(name, "name the file and its class, as in path/to/file.py:Class")
    return path, attribute


def find_bot(name: str) -> BotFile:
    """Finds a bot's file without running it. Raises `LoadError`."""
    text, attribute = split_name(name)
    try:
        path = Path(text).expanduser().resolve()
        found = path.is_file()
    except (OSError, RuntimeError, ValueError) as error:
        raise LoadError(name, str(error)) from None
    if not found:
        raise LoadError(name, f"there is no file {path}")
    return BotFile(name, path, attribute)


def load_bot(file: BotFile) -> Callable[[], Bot]:
    """Runs the file, once for each position in a process, and gives its class. Raises `LoadError`."""
    names = _names(file)
    if file.attribute not in names:
        bots = [name for name, value in names.items() if _is_bot(value) and value is not Bot]
        offer = f"; it has {', '.join(bots)}" if bots else ""
        raise LoadError(file.name, f"the file has no class {file.attribute}{offer}")
    if not _is_bot(names[file.attribute]):
        raise LoadError(file.name, f"{file.attribute} is not a class with a choose(view) method")
    factory: Callable[[], Bot] = names[file.attribute]
    return factory


def bots_in(file: BotFile) -> list[str]:
    """The names of the bot classes that a file defines, without imported, abstract or private ones."""
    names = _names(file)
    own = {
        value: name
        for name, value in reversed(names.items())  # a class with two names keeps its first
        if _is_bot(value) and value.__module__ == _module_name(file) and not isabstract(value)
    }
    public = [name for name in own.values() if not name.startswith("_")]
    return sorted(public or own.values())


def cause(error: BaseException, file: BotFile) -> str:
    """An exception on one line, with the last place in the bot's own code that it passed through."""
    places = [(frame.filename, frame.lineno) for frame in traceback.extract_tb(error.__traceback__)]
    if isinstance(error, SyntaxError) and error.filename:
        places.append((error.filename, error.lineno))
    own = [f" ({path}, line {line})" for path, line in places if _belongs(Path(path), file)]
    try:
        text = str(error.msg if isinstance(error, SyntaxError) else error)
    except Exception:
        text = ""
    text = f"{type(error).__name__}: {text[:MAX_CAUSE]}" if text else type(error).__name__
    return printable(text + (own[-1] if own else ""))


def _belongs(path: Path, file: BotFile) -> bool:
    # A clone of this project, or a virtual environment, may lie in the bot's folder.
    library = any(path.is_relative_to(root) for root in (_PACKAGE, sys.prefix, sys.base_prefix))
    return path == file.path or (path.is_relative_to(file.path.parent) and not library)


def _is_bot(value: object) -> bool:
    return isinstance(value, type) and callable(getattr(value, "choose", None))


def _names(file: BotFile) -> dict[str, Any]:
    try:
        return vars(_module(file))
    except BaseException as error:  # catches sys.exit() too; Ctrl-C never reaches a worker
        raise LoadError(file.name, cause(error, file)) from None


def _module_name(file: BotFile) -> str:
    """A module name made from the whole path, so that neither two bot.py files nor a random.py clash."""
    return f"cinquillo_bot_{sha256(bytes(file.path)).hexdigest()[:12]}_{file.position}"


def _module(file: BotFile) -> ModuleType:
    name = _module_name(file)
    if name not in sys.modules:
        _prepare_imports(file)
        module = sys.modules[name] = ModuleType(name)
        module.__file__ = str(file.path)
        try:
            exec(compile(file.path.read_bytes(), file.path, "exec"), vars(module))
        except BaseException:
            del sys.modules[name]
            raise
        _loaded.append(file)
    return sys.modules[name]


def _prepare_imports(file: BotFile) -> None:
    """Makes the file import its own neighbours afresh, and not get those that an earlier bot imported."""
    for name in {name for earlier in _loaded for name in _neighbours(earlier)}:
        del sys.modules[name]
    # Bots' folders go last, where they hide no library, and this bot's goes before the others'.
    sys.path[:] = dict.fromkeys(
        [*_LIBRARIES, *(str(each.path.parent) for each in (file, *_loaded)), *sys.path]
    )


def _neighbours(file: BotFile) -> list[str]:
    """The names of the imported Python modules and packages that are in the bot's own folder."""
    folder = file.path.parent
    return [
        name
        for name, module in list(sys.modules.items())
        if (source := getattr(module, "__dict__", {}).get("__file__"))
        and (top := name.partition(".")[0]) != "cinquillo"
        and source.endswith(".py")
        and (Path(source) == folder / f"{top}.py" or Path(source).is_relative_to(folder / top))
    ]
