"""A user's own bot, named as `path/to/file.py:Class`."""

import sys
import traceback
from collections.abc import Callable
from hashlib import sha256
from pathlib import Path
from types import ModuleType
from typing import NamedTuple

from cinquillo.arena.errors import ArenaError, printable
from cinquillo.bots import Bot

MAX_CAUSE = 500

_PACKAGE = Path(__file__).resolve().parents[1]


class BotFile(NamedTuple):
    name: str
    """As the user wrote it."""
    path: Path
    attribute: str


def names_a_file(name: str) -> bool:
    return any(sign in name for sign in ":/\\.")


def split_name(name: str) -> tuple[str, str]:
    """The path and the class. Only the last colon divides them, since a Windows drive has one too."""
    path, _, attribute = name.rpartition(":")
    if not path or not attribute.isidentifier():
        raise _unloadable(name, "name the file and its class, as in path/to/file.py:Class")
    return path, attribute


def find_bot(name: str) -> BotFile:
    """Checks the name and runs none of the file. Raises `ArenaError`."""
    text, attribute = split_name(name)
    try:
        path = Path(text).expanduser().resolve()
        found = path.is_file()
    except (OSError, RuntimeError, ValueError) as error:
        raise _unloadable(name, str(error)) from None
    if not found:
        raise _unloadable(name, f"there is no file {path}")
    return BotFile(name, path, attribute)


def load_bot(file: BotFile) -> Callable[[], Bot]:
    """Runs the file, once in a process, and gives its class. Raises `ArenaError`."""
    try:
        names = vars(_module(file.path))
    except (Exception, SystemExit) as error:
        raise _unloadable(file.name, cause(error, file)) from None
    if file.attribute not in names:
        bots = [name for name, value in names.items() if _is_bot(value) and value is not Bot]
        offer = f"; it has {', '.join(bots)}" if bots else ""
        raise _unloadable(file.name, f"the file has no class {file.attribute}{offer}")
    if not _is_bot(names[file.attribute]):
        raise _unloadable(file.name, f"{file.attribute} is not a class with a choose(view) method")
    factory: Callable[[], Bot] = names[file.attribute]
    return factory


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


def _module(path: Path) -> ModuleType:
    # Named after the whole path, so that neither two files called bot.py nor a random.py can clash.
    name = "cinquillo_bot_" + sha256(bytes(path)).hexdigest()[:12]
    if name not in sys.modules:
        if str(path.parent) not in sys.path:
            sys.path.append(str(path.parent))
        module = sys.modules[name] = ModuleType(name)
        module.__file__ = str(path)
        try:
            exec(compile(path.read_bytes(), path, "exec"), vars(module))
        except BaseException:
            del sys.modules[name]
            raise
    return sys.modules[name]


def _unloadable(name: str, reason: str) -> ArenaError:
    return ArenaError(printable(f"Cannot load {name}: {reason}"))
