"""Collects the licences of everything in the built site into one text."""

import json
import zipfile
from pathlib import Path

from scripts.app.engine import wheels
from scripts.app.runtime import PACKAGE, pyodide_folder

# Pyodide's package comes with no licence texts, so SPDX's are used. This maps each component to its SPDX id.
IN_PYODIDE = {
    "Pyodide (source: https://github.com/pyodide/pyodide), with getPyEMTrampolinePtr returning 0": "MPL-2.0",
    "Emscripten, musl, libffi, expat and HACL*, each copyright its authors": "MIT",
    "LLVM's runtime libraries": "Apache-2.0",
    "zlib": "Zlib",
    "bzip2": "bzip2-1.0.6",
    "mpdecimal, copyright Stefan Krah": "BSD-2-Clause",
    "Zstandard, copyright Meta Platforms, Inc. and affiliates": "BSD-3-Clause",
}


def licences() -> bytes:
    spdx = pyodide_folder().with_name("spdx-license-list") / "licenses"
    texts = {
        "Cinquillo": (PACKAGE.parents[1] / "LICENSE").read_text("utf-8"),
        **{package.title(): _licence_in(path) for package, path in wheels().items()},
        "Python, copyright 2001 Python Software Foundation": _text(spdx, "Python-2.0.1"),
    } | {title: _text(spdx, name) for title, name in IN_PYODIDE.items()}
    return "\n\n\n".join(
        f"{title}\n{'=' * len(title)}\n\n{text.strip()}" for title, text in texts.items()
    ).encode()


def _licence_in(path: Path) -> str:
    with zipfile.ZipFile(path) as wheel:
        texts = [wheel.read(name).decode() for name in wheel.namelist() if "LICENSE" in Path(name).name]
    if not texts:
        raise ValueError(f"{path.name} has no licence file.")
    return "\n\n".join(texts)


def _text(folder: Path, name: str) -> str:
    return json.loads((folder / f"{name}.json").read_text("utf-8"))["licenseText"]
