"""The folder that scripts/build-app writes, and the list of files in it that its service worker keeps."""

import hashlib
import json
import os
from base64 import b64encode
from pathlib import Path

from cinquillo import __version__
from cinquillo.locales import LANGUAGES
from cinquillo.protocol.sync import VERSION

INDEX = "index.html"
MANIFEST = "manifest.webmanifest"
WORKER = "service_worker.js"
BUILD = "build.json"
"""The build's id, what made it and its files' hashes. A page reads it to learn of a newer build."""
MADE_BY = {"release": __version__, "version": VERSION}
# The files that the service worker does not store. A `.first.json` has only the texts that a first visit
# needs, and an installed app reads the whole catalogue instead.
_NOT_KEPT = (
    ".nojekyll",
    "icons/preview.png",
    BUILD,
    WORKER,
    *(f"locales/{lang}.first.json" for lang in LANGUAGES),
)
_AGAIN = "build it again with scripts/build-app FOLDER"


def is_built_app(folder: Path) -> bool:
    # Path.exists would raise for a name that is too long.
    return all(os.path.exists(folder / name) for name in (WORKER, "engine"))  # noqa: PTH110


def read_app(folder: Path) -> dict[str, bytes]:
    """The app's files by path. Raises `ValueError`, with the cause, if this server cannot offer them."""
    if not is_built_app(folder):
        raise ValueError("there is no app in that folder; write one with scripts/build-app FOLDER")
    try:
        listed = json.loads((folder / BUILD).read_bytes()) if (folder / BUILD).exists() else {}
        is_ours = MADE_BY.items() <= listed.items()
        paths = (
            [*listed["files"], *filter(lambda path: (folder / path).exists(), _NOT_KEPT)] if is_ours else []
        )
        files = {path: (folder / path).read_bytes() for path in paths}
    except (OSError, ValueError, LookupError, AttributeError, TypeError) as error:
        raise ValueError(f"the app in that folder cannot be read ({error}); {_AGAIN}") from None
    if not is_ours:
        raise ValueError(f"that app was built by another version of Cinquillo; {_AGAIN}")
    if changed := [path for path, hashed in hashes(files).items() if listed["files"][path] != hashed]:
        raise ValueError(f"{changed[0]} has changed since that app was built; {_AGAIN}")
    return files


def with_list(files: dict[str, bytes]) -> dict[str, bytes]:
    """Lists the files afresh in build.json and on the service worker's first line.

    Those two come last, so that when they are written in order neither lists a file that is not there yet.
    """
    listed = json.dumps(json.loads(files[BUILD]) | {"files": hashes(files)}, separators=(",", ":")).encode()
    others = {path: data for path, data in files.items() if path not in (BUILD, WORKER)}
    code = files[WORKER].partition(b"\n")[2]
    return others | {BUILD: listed, WORKER: b"self.BUILD = " + listed + b";\n" + code}


def hashes(files: dict[str, bytes]) -> dict[str, str]:
    return {path: file_hash(data) for path, data in sorted(files.items()) if path not in _NOT_KEPT}


def file_hash(data: bytes) -> str:
    return b64encode(hashlib.sha256(data).digest()).decode()
